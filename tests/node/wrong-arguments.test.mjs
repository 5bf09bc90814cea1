// Every function and method that runs in Node, with each argument wrong in turn.
import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import * as core from 'laneway';
import { listTraceVehicles, readTrace } from 'laneway/geo';
import * as geometry from 'laneway/geometry';
import * as nav from 'laneway/nav';
import * as scenarios from 'laneway/scenario';
import * as sim from 'laneway/sim';
import * as terrain from 'laneway/terrain';
import { createTerrainObject } from 'laneway/terrain/three';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, open, road } from '../support/maps.mjs';
import { distribution, kept, parameter, scenario, tag } from '../support/scenarios.mjs';
import { methodsOf, optional, sweep, unswept } from '../support/sweep.mjs';

const XODR = document(road());
const POINT = { x: 5, y: -2, z: 0 };
const FIX = { ...POINT, heading: 0 };
const AT = { road: '1', lane: -1, s: 5, offset: 0 };
const BOX = { min: { x: 0, y: -9, z: -1 }, max: { x: 9, y: 9, z: 1 } };
const JOB = { signal: new AbortController().signal, onProgress() {} };
const NEAREST = optional({ count: 2, maxDistance: 90, filter: () => true });
const OBJ = 'v 0 0 0\nv 6 0 0\nv 6 0 -6\nv 0 0 -6\nf 1 2 3 4';

/** Each group is a prefix, an object, and the arguments of all its functions. */
async function expectNoFaults(groups, allowed) {
  const calls = Object.assign({}, ...groups.map((group) => methodsOf(...group)));
  expect(groups.flatMap(([prefix, object]) => unswept(prefix, object, calls))).toEqual([]);
  expect(await sweep(calls, allowed)).toEqual([]);
}

test('laneway', async () => {
  onTestFinished(() => core.setAssetUrls({}));
  const options = optional({
    ...JOB,
    layer: 'permanent',
    limits: { bytes: 1e6 },
    signs: [{ type: '1', meaning: 'stop' }],
  });
  await expectNoFaults([
    [
      '',
      core,
      {
        loadMap: [XODR, options],
        readLines: [XODR, 1, optional(2)],
        readExcerpts: [XODR, options],
        loadTranslator: ['zh'],
        setAssetUrls: [optional({ wasm: 'a.wasm' })],
      },
    ],
  ]);
});

test('a map', async () => {
  const map = await open(sampleTown());
  const at = map.locate({ x: -60, y: -2 });
  const place = { road: at.road, lane: at.lane, s: at.s, section: 0, offset: 0 };
  const locating = optional({ maxDistance: 9, hint: 1, types: ['driving'] });
  const matching = optional({ accuracy: 1, maxDistance: 9 });
  const [junction] = map.junctionIds;
  const methods = {
    road: [at.road],
    junction: [junction],
    junctionBounds: [junction],
    junctionConflicts: [junction, optional({ by: 'movement' })],
    laneBorders: [1, optional({ tolerance: 0.1 })],
    objectParts: [map.objects[0].key],
    lane: [1],
    neighbours: [1],
    signalStops: [map.signals[0].key],
    laneKey: [place],
    laneProperties: [place, optional({ vehicle: 'bus', direction: 1 })],
    lanePoint: [place],
    roadPoint: [{ road: at.road, s: 1, t: 0 }],
    locate: [FIX, locating],
    locateAll: [FIX, locating],
    locateMany: [[1, 2, 3], locating],
    nearestLanes: [FIX, NEAREST],
    nearestSignals: [POINT, NEAREST],
    nearestObjects: [POINT, NEAREST],
    withinBox: [BOX],
    lanesCrossed: [[POINT, BOX.max]],
    advance: [place, 5, optional({ vehicle: 'bus' })],
    route: [place, place, optional({ cost: 'time', vehicle: 'bus', laneChanges: true })],
    horizon: [place, optional({ length: 50, vehicle: 'bus', direction: 1, route: null })],
    laneGuidance: [place, optional(null), optional({ vehicle: 'bus' })],
    matchTrace: [[{ ...FIX, accuracy: 1 }], matching],
    createMatcher: [matching],
    buildMesh: [optional({ tolerance: 1 })],
  };
  // Whatever is no id or key of the map is reported as unknown.
  const allowed = Object.fromEntries(Object.keys(methods).map((name) => [`map.${name}`, /: unknown-\w+$/]));
  await expectNoFaults(
    [
      ['map.', map, methods],
      ['horizon.', map.horizon(place), { pointAt: [1, optional(1)], project: [POINT] }],
      ['matcher.', map.createMatcher(), { update: [FIX] }],
    ],
    allowed,
  );
});

test('the readers of traces', async () => {
  const options = optional({ coordinates: 'map', vehicle: 'a' });
  const csv = 'id,x,y\na,1,2';
  await expectNoFaults([
    ['', { listTraceVehicles, readTrace }, { listTraceVehicles: [csv, options], readTrace: [csv, options] }],
  ]);
});

test('laneway/sim', async () => {
  const light = '<signals><signal id="light" type="1000001" dynamic="yes" s="90" t="-5" orientation="+"/></signals>';
  const map = await open(document(road({ inner: light })));
  const navMesh = await nav.buildNavMesh(nav.readObj(OBJ));
  const setup = {
    seed: 1,
    vehicles: 1,
    start: AT,
    goal: { ...AT, s: 50 },
    pedestrians: 0,
    egoSpeed: 1,
    mix: { buses: 0 },
    actors: [{ lane: { ...AT, s: 70 }, turn: 1 }],
    lights: { light: 'red' },
    timeLimit: 9,
  };
  const options = {
    seed: 1,
    vehicles: 1,
    ego: AT,
    tick: 0.02,
    vehicle: {},
    radar: {},
    actors: [POINT],
    pedestrians: { count: 1, navMesh },
  };
  const control = { throttle: 1, brake: 0, steering: 0, reverse: false };
  const demo = sim.createDemo(map, setup);
  const simulation = {
    step: [0.1],
    setControl: [control],
    follow: [{ points: [0, 0, 0, 9, 0, 0] }],
    setRoute: [{ points: [0, 0, 0, 9, 0, 0] }],
    laneBorders: [optional({ spacing: 1, length: 9 })],
    addActor: [{ kind: 'bus', lane: { ...AT, section: 0 }, speed: 1, length: 9 }],
    moveActor: [demo.simulation.addActor(POINT), { ...FIX, speed: 1 }],
    removeActor: [demo.simulation.addActor(POINT)],
    setLight: ['light', 'red'],
    objects: [optional({ range: 9 })],
    horizon: [optional({ length: 9 })],
    restore: [demo.simulation.save()],
  };
  // Null forgets a route and releases a light.
  const allowed = { 'simulation.setRoute': /0 = null: accepted/, 'simulation.setLight': /1 = null: accepted/ };
  const functions = {
    createMath: [1],
    createSimulation: [map, options],
    createDemo: [map, setup],
    demoNavOptions: [map, { start: AT }],
    suggestTrip: [map, optional(AT)],
    checkAnswer: [],
  };
  await expectNoFaults(
    [
      ['', sim, functions],
      ['simulation.', demo.simulation, simulation],
      ['demo.', demo, { advance: [optional(control)], restore: [demo.save()] }],
    ],
    allowed,
  );
});

test('laneway/scenario', async () => {
  const text = scenario({ parameters: parameter('a', 'double', 1) });
  const files = { 'ground.xodr': XODR, 'base.xosc': text };
  const variant = { variation: 0, parameters: { a: 2 } };
  const loaded = kept(await scenarios.loadScenario(distribution(tag('Deterministic')), { files }));
  const options = { tick: 0.02, seed: 1, vehicles: 0, mix: { buses: 0 } };
  const run = kept(loaded.createRun());
  const demo = loaded.createDemo();
  kept(demo.run);
  const functions = {
    loadScenario: [
      scenario({ map: null, init: {} }),
      optional({ files, path: 'a.xosc', variation: 0, parameters: {}, signal: JOB.signal }),
    ],
    listScenarios: [{ 'base.xosc': text }],
    unzipScenarios: [zipSync({})],
  };
  const methods = {
    vary: [optional(variant)],
    createRun: [optional(options)],
    createDemo: [optional({ ...options, entity: 'Ego', controls: 'all', follower: false, timeLimit: 9 })],
  };
  // Whatever is no id has no name.
  await expectNoFaults(
    [
      ['', scenarios, functions],
      ['scenario.', loaded, methods],
      ['distribution.', loaded.distribution, { valuesOf: [0] }],
      ['run.', run, { step: [0.1], seek: [0.1], restore: [run.save()] }],
      ['demo.', demo, { advance: [optional({ throttle: 1 })], nameOf: [1], restore: [demo.save()] }],
    ],
    { 'demo.nameOf': /accepted$/ },
  );
});

test('laneway/geometry', async () => {
  const cubic = { a: 1, b: 2, c: 3, d: 4 };
  const transform = { location: POINT, rotation: { pitch: 0, yaw: 0, roll: 0 } };
  const frame = optional('carla');
  const segment = { start: POINT, end: BOX.max };
  const filter = optional(() => true);
  const functions = {
    cubicValue: [cubic, 1],
    cubicSlope: [cubic, 1],
    shiftCubic: [cubic, 1],
    scaleCubic: [cubic, 1],
    sumCubics: [cubic, cubic],
    nearestOnArc: [POINT, { start: POINT, heading: 0, curvature: 0, length: 1 }],
    boxToEngine: [{ ...FIX, length: 1 }, frame],
    boxFromEngine: [{ ...transform, extent: POINT }, frame],
    poseToEngine: [FIX, frame],
    poseFromEngine: [transform, frame],
    encodeCarla: ['transforms', [transform]],
    decodeCarla: ['location', geometry.encodeCarla('location', POINT)],
    createRTree: [optional([segment])],
  };
  const tree = { add: [[POINT]], nearest: [POINT, NEAREST], within: [BOX, filter], crossing: [segment, filter] };
  await expectNoFaults([
    ['', geometry, functions],
    ['tree.', geometry.createRTree([POINT]), tree],
  ]);
});

test('laneway/nav', async () => {
  const triangles = nav.readObj(OBJ);
  const mesh = await nav.buildNavMesh(triangles);
  const inside = { x: 3, y: 3, z: 0 };
  const obstacle = { shape: 'box', center: inside, size: { x: 1, y: 1, z: 1 }, heading: 0 };
  const areas = [{ shape: 'convex', points: [inside, POINT, BOX.max], bottom: 0, top: 1, cost: 2 }];
  const functions = {
    readObj: [OBJ, optional({ up: 'y', scale: 1 })],
    buildNavMesh: [
      triangles,
      optional({ ...JOB, mode: 'solo', cellSize: 0.5, costs: { road: 2 }, areas, bounds: BOX }),
    ],
    importNavMesh: [mesh.save()],
  };
  const methods = {
    findPath: [inside, inside],
    raycast: [inside, POINT],
    nearestPoint: [inside, optional({ maxDistance: 9 })],
    randomPoint: [optional({ areas: ['pavement'], random: () => 0.5 })],
    addObstacle: [obstacle],
    removeObstacle: [mesh.addObstacle(obstacle)],
  };
  await expectNoFaults([
    ['', nav, functions],
    ['mesh.', mesh, methods],
  ]);
});

test('laneway/terrain', async () => {
  const grid = { heights: [0, 0, 0, 0], columns: 2, rows: 2, cellSize: 200, origin: { x: -50, y: -50 } };
  const ground = await terrain.createTerrain(grid);
  const points = [POINT, { x: 60, y: 0 }];
  const sketching = optional({ lanes: 1, laneWidth: 3, name: 'a', geoReference: 'EPSG:32632' });
  const style = optional({ theme: 'dark', screenError: 2 });
  const png = encode({ width: 2, height: 2, channels: 1, data: new Uint8Array(4) });
  const functions = {
    createTerrain: [grid],
    createHills: [{ seed: 1, size: 64, cellSize: 8, relief: 1 }],
    createGround: [await open(XODR), optional({ terrain: ground, cellSize: 8, seed: 1, relief: 1 })],
    readHeights: [png, optional({ cellSize: 1, range: [0, 9] })],
    sketchRoad: [ground, points, sketching],
    sketchRoads: [ground, [points], sketching],
  };
  const object = createTerrainObject(ground);
  await expectNoFaults([
    ['', terrain, functions],
    ['terrain.', ground, { heightAt: [1, 2], raycast: [POINT, POINT] }],
    ['', { createTerrainObject }, { createTerrainObject: [ground, style] }],
    ['object.', { setStyle: (given) => object.setStyle(given) }, { setStyle: [style] }],
  ]);
});

test('the message names the argument, and says what it was', async () => {
  await expect(core.loadMap(XODR, 'fast')).rejects.toThrow('options must be an object, not "fast".');
  await expect(core.loadMap(XODR, { signal: Object.create(null) })).rejects.toThrow(
    'signal must be an AbortSignal, not this object.',
  );
});
