// Actors, held lights and the ego's starting speed.
import { createDemo } from 'laneway/sim';
import { expect, test } from 'vitest';
import { star } from '../support/junctions.mjs';
import { cubic, document, near, open, road } from '../support/maps.mjs';
import { failure, ON_LANE, run, straight } from '../support/runs.mjs';

const LIGHTS = `<signals><signal id="cars" type="1000001" dynamic="yes" s="96" t="-5" orientation="+"/>
<signal id="people" type="1000002" dynamic="yes" s="99" t="-5" orientation="+"/>
<signal id="sign" type="206" country="DE" s="200" t="-5" orientation="+"/></signals>`;

test('an actor is added, moved and removed, and no id comes twice', async () => {
  const simulation = run(await straight());
  const bus = simulation.addActor({ kind: 'bus', x: 50, y: -2, speed: 4 });
  const box = simulation.addActor({ kind: 'other', x: 9, y: 9, z: 3, length: 2 });
  simulation.step(1);
  simulation.moveActor(box, { y: 8, heading: 3 * Math.PI });
  expect(simulation.actors).toEqual([
    near({ id: 2e9, kind: 'bus', x: 54, y: -2, z: 0, heading: 0, speed: 4, length: 12, width: 2.55, height: 3.1 }),
    near({ id: 2e9 + 1, kind: 'other', x: 9, y: 8, z: 3, heading: Math.PI, speed: 0, length: 2, width: 1, height: 1 }),
  ]);
  simulation.moveActor(box, { z: null });
  simulation.removeActor(bus);
  simulation.addActor({ x: 0, y: 0 });
  expect(simulation.actors).toMatchObject([{ id: box, z: 0 }, { id: box + 1 }]);
});

test('an actor keeps to a slope, and to the height of the edge beside a banked road', async () => {
  const inner = `<elevationProfile>${cubic('elevation', 0, 0.1)}</elevationProfile>
    <lateralProfile>${cubic('superelevation', 0.2)}</lateralProfile>`;
  const map = await open(document(road({ inner })));
  const simulation = run(map);
  simulation.addActor({ x: 10, y: 0, speed: 10 });
  simulation.addActor({ x: 50, y: 20 });
  simulation.step(2);
  const [climber, bystander] = simulation.actors;
  expect(climber.z).toBeCloseTo(3);
  expect(bystander.z).toBeCloseTo(5 + 4 * Math.sin(0.2), 0);
});

test('an actor on a lane keeps its true speed round a bend, until a pose takes it off', async () => {
  const simulation = run(await open(document(road({ length: 60, shape: '<arc curvature="0.05"/>' }))));
  const id = simulation.addActor({ lane: { ...ON_LANE, s: 0, offset: -1 }, speed: 10 });
  simulation.step(2);
  simulation.moveActor(id, { speed: 3 });
  simulation.step(1);
  // Its circle has a radius of 23 m, so 23 m are one radian.
  expect(simulation.actors[0]).toMatchObject(near({ x: 23 * Math.sin(1), y: 20 - 23 * Math.cos(1), heading: 1 }));
  simulation.moveActor(id, { heading: 0 });
  simulation.step(1);
  expect(simulation.actors[0]).toMatchObject(near({ x: 23 * Math.sin(1) + 3, heading: 0 }));
});

test('an actor on a lane goes straight through a junction, can reverse, and stops where the lanes end', async () => {
  const simulation = run(await open(star()));
  const id = simulation.addActor({ lane: { road: '0', lane: 1, s: 20, offset: 0.5 }, speed: 10 });
  simulation.step(6);
  expect(simulation.actors[0]).toMatchObject(near({ x: -28, y: 2.25 }));
  simulation.moveActor(id, { speed: -10 });
  simulation.step(6);
  expect(simulation.actors[0]).toMatchObject(near({ x: 32, y: 2.25 }));
  simulation.step(20);
  expect(simulation.actors[0]).toMatchObject(near({ x: 112, speed: 0 }));
});

test('the radar sees an actor at once, and an ego that starts at speed hits it once', async () => {
  const simulation = run(await straight(), { ego: ON_LANE, egoSpeed: 20 });
  const id = simulation.addActor({ kind: 'truck', x: 40, y: -2, speed: 5 });
  expect([simulation.ego.speed, ...new Set(simulation.radar().map((echo) => echo.id))]).toEqual([20, id]);
  simulation.step(4);
  expect(simulation.collisions).toEqual([{ id, kind: 'truck', ...near({ time: 1.6, relativeSpeed: 14.6 }, 0) }]);
});

test('traffic is placed clear of the first actors, and stops behind one', async () => {
  const actors = [{ kind: 'bus', lane: { ...ON_LANE, s: 150 } }];
  const simulation = run(await straight(), { vehicles: 200, actors });
  for (let second = 0; second < 30; second++, simulation.step(1)) {
    const { x, y } = simulation.vehicles;
    expect(Array.from(x).filter((at, i) => Math.abs(y[i] + 2) < 1.5 && Math.abs(at - 150) < 6.5)).toEqual([]);
  }
});

test('a wrong call is refused with its cause, and changes nothing', async () => {
  const map = await straight(LIGHTS);
  const simulation = run(map);
  const id = simulation.addActor({ x: 1, y: 2 });
  const before = simulation.hash();
  const refusals = [
    [() => simulation.addActor({ x: 1 }), 'invalid-argument', 'y must be a finite number'],
    [() => simulation.addActor({ x: 1e10, y: 0 }), 'invalid-argument', 'within 1e9 m'],
    [() => simulation.addActor({ x: 1, y: 2, kind: 'tram' }), 'invalid-argument', 'kind must be one of'],
    [() => simulation.addActor({ x: 1, y: 2, lane: ON_LANE }), 'invalid-argument', 'lane must be left out'],
    [() => simulation.addActor({ lane: { ...ON_LANE, road: 'x' } }), 'unknown-lane', 'Road "x" has no lane -1'],
    [() => simulation.addActor({ lane: { ...ON_LANE, section: 0, s: 999 } }), 'out-of-range', 's = 999'],
    [() => simulation.moveActor(id, { x: 5, width: -1 }), 'invalid-argument', 'from 0 to 100 m'],
    [() => simulation.moveActor(id, { speed: 1001 }), 'invalid-argument', 'speed must be'],
    [() => simulation.moveActor(1, {}), 'unknown-actor', 'no actor with the id 1'],
    [() => simulation.removeActor(id + 1), 'unknown-actor', 'no actor'],
    [() => simulation.setLight('sign', 'red'), 'unknown-signal', 'no light with the id "sign"'],
    [() => simulation.setLight('cars', 'blue'), 'invalid-argument', 'red, yellow, green or null'],
    [() => run(map, { egoSpeed: -1 }), 'invalid-argument', 'egoSpeed must be from 0 to 100'],
    [() => run(map, { actors: Array.from({ length: 10_001 }, () => ({ x: 0, y: 0, z: 0 })) }), 'limit-actors', '10000'],
  ];
  for (const [call, code, words] of refusals)
    expect(failure(call)).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(simulation.hash()).toBe(before);
});

test('lights for cars and for pedestrians are held and released, and the hash tells', async () => {
  const simulation = run(await straight(LIGHTS));
  const [free, cycling] = [simulation.hash(), simulation.signals];
  const hashes = ['red', 'yellow', 'green'].map((state) => {
    simulation.setLight('people', state);
    simulation.setLight('cars', 'yellow');
    expect(simulation.signals).toEqual({ cars: 'yellow', people: state });
    return simulation.hash();
  });
  expect(new Set([free, ...hashes]).size).toBe(4);
  for (const id of ['cars', 'people', 'cars']) simulation.setLight(id, null);
  expect([simulation.hash(), simulation.signals]).toEqual([free, cycling]);
});

test('a demo is staged from plain data', async () => {
  const map = await straight(LIGHTS);
  const actors = [
    { kind: 'cyclist', lane: { road: '1', lane: 1, s: 80 }, speed: 5 },
    { kind: 'pedestrian', lane: { ...ON_LANE, s: 60, offset: -3 }, turn: Math.PI / 2, speed: 1 },
  ];
  const setup = { seed: 1, vehicles: 0, start: ON_LANE, egoSpeed: 7, actors, lights: { cars: 'red' } };
  const demo = createDemo(map, setup);
  expect(demo.observe()).toMatchObject({ speed: 7, horizon: { stopLines: [{ id: 'cars', state: 'red' }] } });
  demo.advance();
  expect(demo.simulation.actors).toMatchObject([near({ x: 79.5, y: 2 }), near({ x: 60, y: -4.9 })]);
  demo.simulation.dispose();
  expect(failure(() => createDemo(map, { ...setup, lights: { none: 'red' } })).code).toBe('unknown-signal');
});
