// The ego's lane in junctions, its tracked objects, its horizon and its neighbours.
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { star } from '../support/junctions.mjs';
import { document, fixture, hasRealMaps, lane, near, open, realMaps, road, section } from '../support/maps.mjs';
import { failure, middleOf, ON_LANE, run, steeringFor, straight } from '../support/runs.mjs';

/** This is on the star's eastern arm, 30 m before the junction. Arm 1 lies to the right, and arm 3 to the left. */
const EAST = { road: '0', lane: 1, s: 30 };
const outOn = (arm) => ({ road: String(arm), lane: -1, s: 40 });
const signal = (attributes) => `<signals><signal id="a" s="2" t="5" orientation="-" ${attributes}/></signals>`;

const BY_BORDERS = (simulation, { speed }) => steeringFor(middleOf(simulation.laneBorders()), speed);
function byLane(simulation, { heading, lane: place }, map) {
  const turn = heading - map.lanePoint(place).heading;
  return -0.6 * place.lateral - 2 * Math.atan2(Math.sin(turn), Math.cos(turn));
}

/** Drives at 6 m/s until the time is up or the goal is near, and gives the roads that the ego's lane was on. */
function drive(map, simulation, steer, seconds) {
  const roads = [];
  while (simulation.time < seconds && !(simulation.distanceToGoal < 9 && simulation.distanceToGoal !== null)) {
    const { ego } = simulation;
    if (!ego.lane || map.lane(ego.lane.key).type !== 'driving') return [...roads, 'off the road'];
    if (roads.at(-1) !== ego.lane.road) roads.push(ego.lane.road);
    simulation.setControl({ throttle: 6 - ego.speed, steering: steer(simulation, ego, map) });
    simulation.step(0.1);
  }
  return roads;
}

test.each([
  ['borders', BY_BORDERS],
  ['lane', byLane],
])("a keeper that steers by its %s takes the route's branch, or else the straightest", async (_, steer) => {
  const map = await open(star({ sections: 5 }));
  expect(drive(map, run(map, { ego: EAST }), steer, 14)).toEqual(['0', '0-2', '2']);
  for (const arm of [1, 3]) {
    const route = map.route(EAST, outOn(arm));
    for (const tell of [(it) => it.setRoute(route), (it) => it.follow({ points: route.points })]) {
      const simulation = run(map, { ego: EAST });
      tell(simulation);
      expect(drive(map, simulation, steer, 20)).toEqual(['0', `0-${arm}`, `${arm}`]);
    }
  }
});

test('a driver who takes another branch gets that one, and has left the route', async () => {
  const map = await open(star({ sections: 5 }));
  const simulation = run(map, { ego: EAST });
  const elsewhere = map.horizon(EAST, { route: map.route(EAST, outOn(3)) });
  simulation.setRoute(map.route(EAST, outOn(1)));
  const steer = (_, { x, y, heading }) => {
    const aim = elsewhere.pointAt(elsewhere.project({ x, y }).distance + 5);
    const [dx, dy, cos, sin] = [aim.x - x, aim.y - y, Math.cos(heading), Math.sin(heading)];
    return steeringFor([{ x: cos * dx + sin * dy, y: cos * dy - sin * dx }], 0);
  };
  expect(drive(map, simulation, steer, 13)).toEqual(['0', '0-1', '0-3', '3']);
  expect(simulation.horizon().followsRoute).toBe(false);
});

test('a route that turns off in the middle of a road is followed', async () => {
  const map = await open(fixture('virtual-junction'));
  const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1)).filter(
    ({ type }) => type === 'driving',
  );
  const places = lanes.map(({ road: id, lane: number, sStart, sEnd, direction }) => ({
    road: id,
    lane: number,
    s: direction < 0 ? sEnd - 1 : sStart + 1,
  }));
  const turns = places
    .flatMap((from) => places.map((to) => [from, map.route(from, to)]))
    .filter(([, route]) => route?.steps.length === 3 && route.manoeuvres.length === 1);
  expect(turns.length).toBeGreaterThan(0);
  for (const [ego, route] of turns) {
    const simulation = run(map, { ego });
    simulation.setRoute(route);
    const roads = drive(map, simulation, BY_BORDERS, 60);
    expect(roads.slice(0, 2)).toEqual(route.steps.slice(0, 2).map((step) => step.road));
  }
});

const TOWNS = [
  ['the sample town', sampleTown, { road: '2', lane: -1, s: 5 }, { x: 2, y: 60 }],
  ...(hasRealMaps
    ? [
        ['Town01', () => new URL('carla/Town01.xodr', realMaps), { road: '1', lane: -1, s: 20 }],
        ['Town03', () => new URL('carla/Town03.xodr', realMaps), { road: '3', lane: -1, s: 20 }],
      ]
    : []),
];

test.each(TOWNS)('a plain lane keeper gets round %s', async (_, source, ego, goal) => {
  const map = await open(source());
  for (const steer of [BY_BORDERS, byLane]) {
    const simulation = run(map, { ego });
    if (goal) simulation.setRoute(map.route(ego, map.locate(goal)));
    const roads = drive(map, simulation, steer, 150);
    expect([roads.includes('off the road'), roads.length > 2, simulation.distanceToGoal < 9]).toEqual([
      false,
      true,
      true,
    ]);
  }
});

test("objects are in the ego's frame, with their lanes, their paths and whether they are in sight", async () => {
  const map = await straight(
    '<objects><object id="1" type="building" s="60" t="12" length="9" width="9" height="6"/></objects>',
  );
  const actors = [
    { kind: 'bus', lane: { road: '1', lane: 1, s: 80 }, speed: 4 },
    { lane: { road: '1', lane: 1, s: 60 } },
    { lane: { ...ON_LANE, s: 110 }, speed: 10 },
    { kind: 'pedestrian', x: 50, y: 15, heading: -Math.PI / 2, speed: 1 },
    { x: 250, y: 2 },
    { x: 90, y: 2, z: 9 },
  ];
  const simulation = run(map, { ego: { road: '1', lane: 1, s: 100 }, actors });
  const objects = simulation.objects();
  expect(objects).toMatchObject([
    near({ id: 2e9 + 2, x: -10, y: 4, lane: 'left', along: -10, lateral: 4, hidden: false }),
    near({ id: 2e9, kind: 'bus', x: 20, y: 0, heading: 0, length: 12, lane: 'own', hidden: false }),
    near({ id: 2e9 + 1, x: 40, lane: 'own', hidden: true }),
    near({ kind: 'pedestrian', x: 50, y: -13, heading: Math.PI / 2, lane: null, hidden: true }),
  ]);
  expect([objects[0].velocity, objects[1].path[7], objects[3].path[1]]).toEqual([
    near({ x: -10, y: 0 }),
    near({ x: 36, y: 0 }),
    near({ x: 50, y: -12 }),
  ]);
  expect(simulation.objects({ range: 200 })).toHaveLength(5);
});

test('the paths of traffic come true round a bend', async () => {
  const map = await open(document(road({ length: 300, shape: '<arc curvature="0.02"/>' })));
  const simulation = run(map, { vehicles: 6, ego: { ...ON_LANE, s: 150, offset: -9 } });
  simulation.step(8);
  const before = simulation.objects({ range: 200 });
  simulation.step(2);
  const misses = simulation.objects({ range: 200 }).flatMap(({ id, x, y }) => {
    const foreseen = before.find((object) => object.id === id)?.path[3];
    return foreseen ? Math.hypot(foreseen.x - x, foreseen.y - y) : [];
  });
  expect(misses.length).toBeGreaterThan(1);
  expect(misses.toSorted((a, b) => a - b)[1]).toBeLessThan(1.5);
});

test('the neighbours have their marks, and who is nearest on each', async () => {
  const mark = (s, type, change) => `<roadMark sOffset="${s}" type="${type}" laneChange="${change}"/>`;
  const lanes = section({
    centre: mark(0, 'broken', 'none') + mark(201, 'solid', 'both'),
    right: [lane(-1, { inner: mark(0, 'solid', 'none') }), lane(-2), lane(-3, { type: 'sidewalk' })],
  });
  const map = await open(document(road({ length: 400, lanes })));
  const at = (id, s, speed) => ({ lane: { road: '1', lane: id, s }, speed });
  const actors = [at(-1, 130, 5), at(-1, 160, 0), at(1, 300, 12), at(-2, 98, 7)];
  const { own, left, right } = run(map, { ego: { ...ON_LANE, s: 100, offset: 0.5 }, actors }).neighbours();
  expect(own).toMatchObject({
    ...near({ offset: -0.5, width: 4 }),
    ahead: near({ gap: 25.5, speed: 5 }),
    behind: null,
  });
  expect(left).toMatchObject(near({ oncoming: true, mayChange: true, changeLength: 100, offset: 3.5 }));
  expect([left.ahead, left.centre[20]]).toMatchObject([near({ gap: 195.5, speed: -12 }), near({ x: 50, y: 3.5 })]);
  expect(right).toMatchObject({
    oncoming: false,
    mayChange: false,
    ahead: null,
    behind: near({ gap: -2.5, speed: 7 }),
  });
  expect(run(map, { ego: { ...ON_LANE, lane: -2 } }).neighbours().right).toBeNull();
});

test('on the oncoming lane, the lanes go on through a junction and the horizon stays on its own side', async () => {
  const simulation = run(await open(star()), { ego: { ...EAST, offset: -3.5 } });
  const { own, right } = simulation.neighbours();
  expect([own.oncoming, right.oncoming, own.centre[20]]).toEqual([true, false, near({ x: 50, y: 0 })]);
  expect(simulation.horizon().points[20]).toMatchObject(near({ x: 50, y: -3.5 }, 3));
});

test('the horizon of a left turn has its line, its bend, and whom to give way to', async () => {
  const map = await open(star({ onArm: (arm) => (arm ? '' : signal('type="206" country="DE"')) }));
  const simulation = run(map, { ego: EAST, actors: [{ lane: { road: '2', lane: 1, s: 20 }, speed: 8 }] });
  const route = map.route(EAST, outOn(3));
  simulation.setRoute(route);
  const horizon = simulation.horizon();
  expect(horizon).toMatchObject({
    ...near({ length: route.length, followsRoute: true, laneChange: null }, 1),
    speedLimits: [{ distance: 0, limit: null }],
    stopLines: [near({ distance: 28, kind: 'stop', id: 'a', state: null }, 1)],
    junctions: [near({ distance: 30, length: (13.75 * Math.PI) / 2, turn: 'left', rule: 'giveWay' }, 1)],
  });
  expect(horizon.points[16].curvature).toBeCloseTo(1 / 13.75, 2);
  // The oncoming lane is 3.5 m to the left, and the turn's centre line meets it this far round its circle.
  const angle = Math.acos(10.25 / 13.75);
  const crossing = horizon.conflicts.find(({ x, y }) => Math.hypot(x - 30 - 13.75 * Math.sin(angle), y - 3.5) < 0.5);
  expect(crossing).toMatchObject({ kind: 'cross', givesWay: true, approaching: near({ id: 2e9, speed: 8 }) });
  expect([crossing.distance < 30 + 13.75 * angle, crossing.distance + crossing.length > 30 + 13.75 * angle]).toEqual([
    true,
    true,
  ]);
  expect(simulation.distanceToGoal).toBeCloseTo(route.length);
});

test('under lights, only a turn across oncoming traffic gives way', async () => {
  const map = await open(star({ onArm: () => signal('type="1000001" dynamic="yes"') }));
  const yielding = [1, 2, 3].map((arm) => {
    const simulation = run(map, { ego: EAST });
    simulation.setRoute(map.route(EAST, outOn(arm)));
    return simulation.horizon().conflicts.filter(({ givesWay }) => givesWay);
  });
  expect(yielding.map((all) => all.map(({ kind }) => kind).sort())).toEqual([[], [], ['cross', 'merge']]);
});

test('the horizon says where the route needs a lane change, and where a crosswalk is', async () => {
  const map = await open(fixture('cases/lane-change-needed'));
  const [inner, beyond] = [map.lane(3), map.lane(4)];
  const simulation = run(map, { ego: { ...inner, s: 100 } });
  expect(simulation.horizon()).toMatchObject(near({ length: 100, laneChange: null, followsRoute: false }));
  simulation.setRoute(map.route({ ...inner, s: 100 }, { ...beyond, s: 15 }));
  const { laneChange, points } = simulation.horizon();
  expect([laneChange, points.at(-1)]).toMatchObject([
    near({ side: 'right', lanes: 1, within: 100 }),
    near({ y: -4 }, 1),
  ]);
  const zebra = await straight(
    '<objects><object id="1" type="crosswalk" s="50" t="0" length="4" width="8"/></objects>',
  );
  expect(run(zebra, { ego: ON_LANE }).horizon().crosswalks).toEqual([near({ distance: 38, length: 4 }, 2)]);
});

test.skipIf(!hasRealMaps)('a lane change waits until the other lane has stopped turning off', async () => {
  const map = await open(new URL('maliput/dual_opposing_dedicated_right_turn_lanes.xodr', realMaps));
  const ego = { road: '5', lane: 1, s: 4 };
  const simulation = run(map, { ego });
  simulation.setRoute(map.route(ego, { road: '1', lane: 2, s: 237 }));
  expect(simulation.horizon().laneChange).toMatchObject(near({ side: 'right', distance: 4 }, 1));
});

test('beside the lanes there is little to sense, and a route of another map is refused', async () => {
  const simulation = run(await straight(), { ego: { ...ON_LANE, offset: -9 }, actors: [{ x: 20, y: -2 }] });
  expect(simulation.neighbours()).toEqual({ own: null, left: null, right: null });
  expect(simulation.horizon()).toMatchObject({ length: 0, points: [], stopLines: [] });
  expect(simulation.objects()).toMatchObject([{ lane: null, along: null }]);
  const foreign = (await open(star())).route(EAST, outOn(3));
  expect(failure(() => simulation.setRoute(foreign)).message).toBe('The route is not one of this map.');
  expect(simulation.distanceToGoal).toBeNull();
});
