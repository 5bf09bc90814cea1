// Sketched roads that cross or branch become junctions and bridges.
import { createHash } from 'node:crypto';
import { openDocument } from 'laneway/document';
import { createSimulation } from 'laneway/sim';
import { createHills, sketchRoads } from 'laneway/terrain';
import { expect, test } from 'vitest';
import { open } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';

const places = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
const ray = (degrees, from, to) =>
  [from, to].map((r) => ({ x: r * Math.cos((degrees * Math.PI) / 180), y: r * Math.sin((degrees * Math.PI) / 180) }));

const flat = await createHills({ seed: 1, relief: 0 });
const hills = await createHills({ seed: 3, relief: 40 });
const MAIN = places(-200, 0, 200, 0);
const SIDE = places(0, -200, 0, 200);
const KNOT = places(-200, -150, 100, 50, 120, 250, -120, 250, -100, 50, 200, -150);
/** These leave roads that overlap, or that stop on each other. */
const UNMADE = new Set(['crossing', 'branch', 'no-ramp', 'one-way', 'cramped', 'sharp-angle']);

const network = (terrain, roads, options) => sketchRoads(terrain, roads, { junctions: true, ...options });
const lanesOf = (map) => Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1));
const isInJunction = (map, lane) => map.road(lane.road).junction !== null;
const endOf = (map, lane, isExit) =>
  map.lanePoint({ road: lane.road, lane: lane.lane, s: lane.lane < 0 === isExit ? lane.sEnd : lane.sStart });
const placed = ({ problems }) =>
  problems.map(({ code, position: { x, y } }) => [code, 10 * Math.round(x / 10) + 0, 10 * Math.round(y / 10) + 0]);

async function errorsIn(xodr) {
  const document = await openDocument(xodr);
  const findings = await document.check();
  document.dispose();
  return findings.filter(({ severity }) => severity === 'error').map(({ rule, message }) => `${rule}: ${message}`);
}

/** Every lane of a junction has one lane before it and one after, and meets both exactly. */
function expectSeamless(map) {
  for (const lane of lanesOf(map).filter((one) => isInJunction(map, one))) {
    expect([lane.predecessors.length, lane.successors.length]).toEqual([1, 1]);
    for (const [key, isExit] of [
      [lane.predecessors[0], false],
      [lane.successors[0], true],
    ]) {
      const other = map.lane(key);
      const [a, b] = [endOf(map, lane, isExit), endOf(map, other, !isExit)];
      expect(other.type).toBe(lane.type);
      expect(Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z, a.width - b.width)).toBeLessThan(1e-3);
      expect(Math.cos(a.heading - b.heading)).toBeGreaterThan(Math.cos(0.02));
    }
  }
}

test.each([
  ['a cross', [MAIN, SIDE], {}, 1, 12],
  ['a cross with pavements and an odd lane', [MAIN, SIDE], { lanes: 3, pavementWidth: 2 }, 1, 14],
  ['a wide cross', [MAIN, SIDE], { lanes: 6, pavementWidth: 3 }, 1, 20],
  ['a cross at 25°', [MAIN, ray(25, -200, 200)], { pavementWidth: 2 }, 1, 12],
  ['an end on a road', [MAIN, places(20, 200, 0, 0)], { pavementWidth: 2 }, 1, 6],
  ['an end just short of a road', [MAIN, places(0, 200, 0, 5)], {}, 1, 6],
  ['an end just past a road', [MAIN, places(0, 200, 0, -4)], {}, 1, 6],
  ['three ends', [0, 110, 230].map((angle) => ray(angle, 0, 200)), { pavementWidth: 2 }, 1, 6],
  ['five ends', [0, 70, 140, 200, 290].map((angle) => ray(angle, 200, 0)), {}, 1, 20],
  ['a road that crosses itself', [KNOT], { pavementWidth: 2 }, 1, 12],
  [
    'a spur at the joint of a loop',
    [places(0, 0, 150, 0, 150, 200, -150, 200, -150, 0, 0, 0), ray(270, 0, 150)],
    {},
    1,
    6,
  ],
  ['two crossings close together', [MAIN, SIDE, places(24, -200, 24, 200)], { pavementWidth: 2 }, 1, 30],
  ['two crossings apart', [MAIN, SIDE, places(50, -200, 50, 200)], { pavementWidth: 2 }, 2, 24],
])('%s becomes a network on hills', async (_, roads, options, junctionCount, drivingLanes) => {
  const sketch = network(hills, roads, options);
  const map = await open(sketch.xodr);
  const lanes = lanesOf(map);
  const inside = lanes.filter((lane) => isInJunction(map, lane));
  const outside = lanes.filter((lane) => !isInJunction(map, lane));
  expect([map.diagnostics, sketch.problems, await errorsIn(sketch.xodr)]).toEqual([[], [], []]);
  expect([sketch.junctionCount, inside.filter(({ type }) => type === 'driving').length]).toEqual([
    junctionCount,
    drivingLanes,
  ]);
  expectSeamless(map);
  const middle = ({ road, lane, sStart, sEnd }) => ({ road, lane, s: (sStart + sEnd) / 2 });
  const driving = outside.filter(({ type }) => type === 'driving');
  for (const from of driving.filter(({ predecessors }) => !predecessors.length)) {
    for (const to of driving.filter(({ successors, road }) => !successors.length && road !== from.road))
      expect(map.route(middle(from), middle(to))).not.toBeNull();
  }
  // Each arm has two pavements, and each corner joins two of those.
  const arms = sketch.xodr.match(/elementType="junction"/g).length;
  expect(inside.filter(({ type }) => type === 'walking').length).toBe(options.pavementWidth ? arms : 0);
});

test('the arms of a square cross stop a kerb radius from the other road, and traffic turns through it', async () => {
  const sketch = network(flat, [MAIN, SIDE]);
  const map = await open(sketch.xodr);
  for (const road of ['1', '2', '3', '4']) {
    expect(200 - map.road(road).length).toBeGreaterThanOrEqual(9.5);
    expect(200 - map.road(road).length).toBeLessThan(11.5);
  }
  const simulation = createSimulation(map, { seed: 1, vehicles: 12 });
  let turning = 0;
  for (let second = 0; second < 90; second++) {
    simulation.step(1);
    const { count, heading } = simulation.vehicles;
    turning += heading.slice(0, count).filter((angle) => Math.abs(Math.sin(2 * angle)) > 0.5).length;
  }
  expect(turning).toBeGreaterThan(5);
});

test('one-way roads are joined only in their direction, and need a way in and a way out', async () => {
  const map = await open(network(flat, [MAIN, SIDE], { lanes: 1, pavementWidth: 2 }).xodr);
  const joined = lanesOf(map)
    .filter((lane) => isInJunction(map, lane) && lane.type === 'driving')
    .map(({ predecessors, successors }) => [predecessors[0], successors[0]].map((key) => map.lane(key).road).join());
  expect([joined.toSorted(), map.diagnostics]).toEqual([['1,3', '1,4', '2,3', '2,4'], []]);
  const inwards = [0, 120, 240].map((angle) => ray(angle, 200, 0));
  expect(placed(network(flat, inwards, { lanes: 1 }))).toEqual([['one-way', 0, 0]]);
  expect(placed(network(flat, [ray(0, 0, 200), ...inwards.slice(1)], { lanes: 1 }))).toEqual([]);
});

test.each([
  [[MAIN, SIDE], [0, 1], 0, [6, 0]],
  [[MAIN, SIDE], [0, 1], 1, [0, 6]],
  [[MAIN, SIDE], [1, 0], 0, [0, 6]],
])('a bridge lifts the chosen road by 6 m, and no more than its ramps', async (roads, pair, top, rises) => {
  const sketch = network(hills, roads, { bridges: [{ roads: pair, top, position: { x: 30, y: 9 } }] });
  const map = await open(sketch.xodr);
  const rise = (road, s) => {
    const { x, y, z } = map.roadPoint({ road, s, t: 0 });
    return z - hills.heightAt(x, y);
  };
  expect([rise('1', 200), rise('2', 200), rise('1', 70), rise('2', 330)]).toEqual(
    [...rises, 0, 0].map((metres) => expect.closeTo(metres, 0)),
  );
  expect([sketch.junctionCount, sketch.problems, map.diagnostics, await errorsIn(sketch.xodr)]).toEqual([
    0,
    [],
    [],
    [],
  ]);
  expect(sketch.crossings).toMatchObject([{ roads: [0, 1], top: rises.indexOf(6), isMade: true }]);
  expect(sketch.xodr.match(/<bridge /g)).toHaveLength(1);
  const { origin, positions } = sketch.mesh;
  const lifts = Array.from(
    { length: positions.length / 3 },
    (_, i) =>
      origin.z + positions[3 * i + 2] - hills.heightAt(origin.x + positions[3 * i], origin.y + positions[3 * i + 1]),
  );
  expect(lifts.reduce((a, b) => Math.max(a, b))).toBeCloseTo(6.01, 2);
});

test('a road can bridge itself, and each crossing of two roads has its own choice', async () => {
  const knot = network(hills, [KNOT], { bridges: [{ roads: [0, 0], top: 1, position: { x: 0, y: 0 } }] });
  expect([knot.junctionCount, knot.crossings.map(({ isMade }) => isMade), await errorsIn(knot.xodr)]).toEqual([
    0,
    [true],
    [],
  ]);
  const arch = places(-150, -150, -150, 300, 150, 300, 150, -150);
  const { crossings, junctionCount } = network(flat, [MAIN, arch], {
    bridges: [{ roads: [0, 1], top: 1, position: { x: 90, y: 0 } }],
  });
  expect([junctionCount, crossings.map(({ position, top }) => [Math.sign(position.x), top])]).toEqual([
    1,
    [
      [-1, null],
      [1, 1],
    ],
  ]);
});

test('where no junction or bridge can be made, a problem says so at that place', () => {
  const bridges = [{ roads: [0, 1], top: 1, position: { x: 0, y: 0 } }];
  const first = (roads, options) => placed(network(flat, roads, options))[0];
  expect(first([MAIN, ray(15, -200, 200)])).toEqual(['sharp-angle', 0, 0]);
  expect(first([MAIN, ray(15, -200, 200)], { bridges })).toEqual(['sharp-angle', 0, 0]);
  expect(first([MAIN, SIDE, places(9, -200, 9, 200)], { pavementWidth: 1 })).toEqual(['cramped', 0, 0]);
  expect(first([MAIN, places(0, 9, 0, 0)])).toEqual(['cramped', 0, 0]);
  expect(first([MAIN, places(0, 200, 0, -11)])).toEqual(['cut-off', 0, -10]);
  expect(first([MAIN, places(0, 200, 0, -18)])).toBeUndefined();
  expect(first([MAIN, places(0, 200, 0, -50)], { bridges })).toEqual(['no-ramp', 0, 0]);
  expect(first([MAIN, places(0, 200, 0, -70)], { bridges })).toBeUndefined();
  expect(first([MAIN, SIDE, places(-200, 60, 200, 60)], { bridges })).toEqual(['no-ramp', 0, 0]);
  expect(first([MAIN, places(-100, 90, 0, -80, 100, 90)])[0]).toBe('crossing');
});

test.each([
  [{ junctions: 'yes' }, /junctions/],
  [{ junctions: false, bridges: [{ roads: [0, 1], top: 0, position: { x: 0, y: 0 } }] }, /Bridges need/],
  [{ bridges: [{ roads: [0, 2], top: 0, position: { x: 0, y: 0 } }] }, /indices of two roads/],
  [{ bridges: [{ roads: [0, 1], top: null, position: { x: 0, y: 0 } }] }, /0 or 1/],
  [{ bridges: [{ roads: [0, 1], top: 0 }] }, /finite/],
])('the options %j are refused', (options, message) => {
  expect(() => network(flat, [MAIN, SIDE], options)).toThrow(message);
});

test('without the option, crossing roads give the file that was released', () => {
  const { xodr, junctionCount, crossings } = sketchRoads(hills, [MAIN, KNOT, places(200, 0, 260, 90, 300, 0)], {
    lanes: 3,
    pavementWidth: 2,
  });
  expect([createHash('sha256').update(xodr).digest('hex').slice(0, 16), junctionCount, crossings]).toEqual([
    '49821ba8c52ad7ad',
    0,
    [],
  ]);
});

test('a random sketch passes the check with no error, or else says where it is not a network', async () => {
  const random = seeded(17);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const place = () => ({ x: 700 * random() - 350, y: 700 * random() - 350 });
  const counts = { whole: 0, junctions: 0, bridges: 0 };
  for (let run = 0; run < 60; run++) {
    const hub = place();
    const roads = Array.from({ length: pick(2, 3, 4) }, () => [
      pick(hub, place()),
      ...Array.from({ length: pick(1, 1, 2, 3) }, place),
    ]);
    const options = { lanes: pick(1, 2, 2, 3, 4), laneWidth: pick(3, 3.5), pavementWidth: pick(0, 2) };
    const terrain = pick(flat, hills);
    let crossings;
    try {
      ({ crossings } = network(terrain, roads, options));
    } catch (error) {
      expect(error.code).toBe('tight-bend');
      continue;
    }
    const bridges = crossings.filter(() => random() < 0.3).map((crossing) => ({ ...crossing, top: pick(0, 1) }));
    const sketch = network(terrain, roads, { ...options, bridges });
    const map = await open(sketch.xodr);
    expect(map.diagnostics).toEqual([]);
    expectSeamless(map);
    if (sketch.problems.some(({ code }) => UNMADE.has(code))) continue;
    expect([run, await errorsIn(sketch.xodr), sketch.crossings.every(({ isMade }) => isMade)]).toEqual([run, [], true]);
    counts.whole++;
    counts.junctions += sketch.junctionCount;
    counts.bridges += bridges.length;
  }
  expect([counts.whole > 20, counts.junctions > 15, counts.bridges > 1]).toEqual([true, true, true]);
});
