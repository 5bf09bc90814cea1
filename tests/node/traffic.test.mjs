import { readdirSync, readFileSync } from 'node:fs';
import { createSimulation } from 'laneway/sim';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { expectNoFaults, ONLY_CARS, watchTraffic } from '../support/traffic.mjs';

const limit = (max) => `<type s="0" type="town"><speed max="${max}" unit="m/s"/></type>`;
const dashed = '<roadMark sOffset="0" type="broken" laneChange="both"/>';

/** A circle that leads into itself. */
function ring(radius, right, speed) {
  const link =
    '<link><predecessor elementType="road" elementId="1" contactPoint="end"/><successor elementType="road" elementId="1" contactPoint="start"/></link>';
  const lanes = right.map((id) =>
    lane(id, { inner: `<link><predecessor id="${id}"/><successor id="${id}"/></link>${dashed}` }),
  );
  return document(
    road({
      length: 2 * Math.PI * radius,
      shape: `<arc curvature="${1 / radius}"/>`,
      inner: link + limit(speed),
      lanes: section({ left: [], right: lanes }),
    }),
  );
}

test.each([1, 2])('ten minutes in the sample town, with seed %i', async (seed) => {
  const { redsMet, left, metres } = expectNoFaults(await open(sampleTown()), { seed, vehicles: 30 }, 600);
  expect([redsMet > 10, left > 10, metres > 30 * 600 * 2]).toEqual([true, true, true]);
});

describe.skipIf(!hasRealMaps)('ten minutes on a real map, if ../shared has it', () => {
  const maps = [
    ['Town05', 150, false],
    ['Town03', 60, false],
    ['Town10HD', 60, true],
    ['multi_intersections', 60, true],
  ];
  test.each(maps.flatMap((row) => [1, 2, 3].map((seed) => [...row, seed])))(
    '%s with %i vehicles; lights: %s; seed %i',
    async (name, vehicles, hasLights, seed) => {
      const path = readdirSync(realMaps, { recursive: true }).find((each) => each.endsWith(`/${name}.xodr`));
      const { placed, redsMet } = expectNoFaults(
        await open(readFileSync(new URL(path, realMaps))),
        { seed, vehicles },
        600,
      );
      expect([placed, redsMet > 50]).toEqual([vehicles, hasLights]);
    },
  );

  // These have lane drops, direct junctions, roads that overlap without a junction, rough joints and inner dead ends.
  test.each([
    ['highway_example_with_merge_and_split', 25, 1800],
    ['cloverleaf', 60, 200],
    ['circle_cross', 20, 200],
    ['star', 20, 200],
    ['velodrome', 20, 200],
  ])('the untidy %s with %i vehicles, for %i s', async (name, vehicles, seconds) => {
    const path = readdirSync(realMaps, { recursive: true }).find((each) => each.endsWith(`/${name}.xodr`));
    const map = await open(readFileSync(new URL(path, realMaps)));
    const { placed, fewest, metres } = expectNoFaults(map, { seed: 7, vehicles }, seconds);
    expect([placed, fewest > 0.7 * placed, metres > 2 * placed * seconds]).toEqual([vehicles, true, true]);
  });
});

test("a queue on a ring settles at IDM's equilibrium gap", async () => {
  const simulation = createSimulation(await open(ring(400, [-1], 25)), {
    seed: 1,
    vehicles: 100,
    mix: ONLY_CARS,
    tick: 0.1,
  });
  simulation.step(6000);
  const { count, x, y, speed, length } = simulation.vehicles;
  const cars = Array.from({ length: count }, (_, i) => ({
    along: 402 * Math.atan2(y[i] - 400, x[i]),
    speed: speed[i],
    length: length[i],
  })).toSorted((a, b) => a.along - b.along);
  const gaps = cars.slice(1).map((ahead, i) => ahead.along - cars[i].along - (cars[i].length + ahead.length) / 2);
  const pace = cars[0].speed;
  const equilibrium = (share, headway) => (2 + headway * pace) / Math.sqrt(1 - (pace / (25 * share)) ** 4);
  // The calmest driver wants 85% of the limit and 1.7 s, and the pushiest all of it and 1 s. Both ends are met.
  expect(pace).toBeGreaterThan(5);
  expect(Math.max(...gaps) / equilibrium(0.85, 1.7)).toBeCloseTo(0.99, 1.6);
  expect(Math.min(...gaps) / equilibrium(1, 1)).toBeCloseTo(1.01, 1.6);
});

test('cars slow for a bend, and overtake where there are two lanes', async () => {
  const bend = createSimulation(await open(ring(18, [-1], 30)), { seed: 1, vehicles: 1 });
  bend.step(60);
  expect(bend.vehicles.speed[0] ** 2 / 20).toBeGreaterThan(1.5);
  expect(bend.vehicles.speed[0] ** 2 / 20).toBeLessThan(2.25);

  const map = await open(ring(500, [-1, -2], 30));
  const simulation = createSimulation(map, { seed: 1, vehicles: 50 });
  const lanes = () => Array.from(simulation.vehicles.x, (x, i) => map.locate({ x, y: simulation.vehicles.y[i] }).lane);
  const before = lanes();
  expect(Object.values(watchTraffic(map, simulation, 300).faults).flat()).toEqual([]);
  expect(lanes().filter((id, i) => id !== before[i]).length).toBeGreaterThan(5);
});

test('cars leave a lane that tapers out for the one that goes on', async () => {
  const tapering = lane(-2, {
    width:
      cubic('width', 4) +
      cubic('width', 4, -0.1).replace('sOffset="0"', 'sOffset="300"') +
      cubic('width', 0).replace('sOffset="0"', 'sOffset="340"'),
  });
  const map = await open(
    document(road({ length: 600, lanes: section({ left: [], right: [lane(-1, { inner: dashed }), tapering] }) })),
  );
  expect(expectNoFaults(map, { seed: 1, vehicles: 12 }, 300).left).toBeGreaterThan(30);
});

test('a lane that a wild polynomial makes endless gets no cars', async () => {
  const map = await open(
    document(road({ inner: `<elevationProfile>${cubic('elevation', 0, 0, 0, 0.5)}</elevationProfile>` })),
  );
  expect(createSimulation(map, { seed: 1, vehicles: 10 }).placed).toBe(0);
});

test('with left-hand traffic, cars keep left', async () => {
  const { vehicles } = createSimulation(await open(document(road({ attributes: 'rule="LHT"' }))), {
    seed: 1,
    vehicles: 12,
  });
  expect(Array.from(vehicles.y, (y, i) => Math.round(y * Math.cos(vehicles.heading[i])))).toEqual(
    Array.from({ length: 12 }, () => 2),
  );
});

test('it says how many vehicles fitted, which is none without a driving lane', async () => {
  const crowded = createSimulation(await open(document(road())), { seed: 1, vehicles: 1000 });
  expect([crowded.placed, crowded.vehicles.count]).toEqual([22, 22]);
  const path = document(road({ lanes: section({ left: [], right: [lane(-1, { type: 'sidewalk' })] }) }));
  const empty = createSimulation(await open(path), { seed: 1, vehicles: 10 });
  empty.step(1);
  expect([empty.placed, empty.vehicles.count]).toEqual([0, 0]);
});
