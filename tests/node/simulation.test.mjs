// The ego against closed forms, its follower and its sensors.
import { createSimulation } from 'laneway/sim';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, document, near, open, road } from '../support/maps.mjs';

const START = { road: '1', lane: -1, s: 10 };
const alone = async (options, shape) =>
  createSimulation(await open(document(road({ length: 2000, ...shape }))), {
    seed: 1,
    vehicles: 0,
    ego: START,
    ...options,
  });
const code = (name) => expect.objectContaining({ code: name });

function hold(simulation, speed, steering, seconds) {
  for (let i = 0; i < seconds / 0.02; i++) {
    const lack = Math.abs(speed) - Math.abs(simulation.ego.speed);
    simulation.setControl({ throttle: 5 * lack, brake: -lack, steering, reverse: speed < 0 });
    simulation.step(0.02);
  }
  return simulation.ego;
}

test.each([1, -1])('at a crawl of %i m/s, full lock gives the kinematic turning circle', async (speed) => {
  const simulation = await alone();
  const ys = Array.from({ length: 400 }, () => hold(simulation, speed, 1, 0.1).y);
  // The centre of mass is 1.5 m ahead of the rear axle.
  expect((Math.max(...ys) - Math.min(...ys)) / 2).toBeCloseTo(Math.hypot(2.7 / Math.tan(Math.PI / 6), 1.5), 2);
  expect(Math.sign(simulation.ego.yawRate)).toBe(speed);
  expect(simulation.ego.steeringWheel).toBeCloseTo((16 * Math.PI) / 6, 9);
});

test.each([10, 20, 30])('at %i m/s the steady yaw rate shows the understeer', async (wanted) => {
  const { speed, yawRate } = hold(await alone(), wanted, 0.02, 40);
  const understeer = (1500 / 2.7) * (1.5 / 80_000 - 1.2 / 80_000);
  expect(yawRate / ((speed * 0.02 * Math.PI) / 6 / (2.7 + understeer * speed ** 2))).toBeCloseTo(1, 2);
});

test('the stopping distance is that of 8 m/s², rolling resistance and drag, and it stays stopped', async () => {
  const simulation = await alone();
  const { x, speed } = hold(simulation, 25, 0, 20);
  simulation.setControl({ brake: 1 });
  simulation.step(20);
  const [drag, steady] = [0.4 / 1500, 8 + 0.012 * 9.81];
  expect(simulation.ego.x - x).toBeCloseTo(Math.log(1 + (drag * speed ** 2) / steady) / (2 * drag), 1);
  expect(simulation.ego.speed).toBe(0);
});

test("it follows the surface's height, pitch and roll, and knows its lane", async () => {
  const slope = `<elevationProfile>${cubic('elevation', 0, 0.1)}</elevationProfile><lateralProfile>${cubic('superelevation', 0.05)}</lateralProfile>`;
  const ego = hold(await alone({}, { inner: slope }), 5, 0, 10);
  expect(ego).toMatchObject({
    ...near({ z: 0.1 * ego.x - 2 * Math.sin(0.05), pitch: Math.atan(0.1), roll: 0.05 }, 2),
    lane: { road: '1', lane: -1 },
  });
  expect(ego.x).toBeGreaterThan(40);
});

test('a run depends on the seed, and not on how it is stepped, nor on reading it', async () => {
  const map = await open(sampleTown());
  const run = (seed, steps, read) => {
    const simulation = createSimulation(map, { seed, vehicles: 30, ego: map.locate({ x: 60, y: -2 }) });
    simulation.setControl({ throttle: 0.1 });
    for (let i = 0; i < steps; i++) {
      simulation.step(21 / steps);
      read?.(simulation);
    }
    return `${simulation.time.toFixed(6)} ${simulation.hash()}`;
  };
  const whole = run(7, 1);
  expect([run(7, 210), run(7, 3000), run(7, 70, (simulation) => [simulation.radar(), simulation.vehicles])]).toEqual([
    whole,
    whole,
    whole,
  ]);
  expect(run(8, 1)).not.toBe(whole);
});

test.each([1, 2, 3])('the follower drives a route through traffic with seed %i, and stops at its end', async (seed) => {
  const map = await open(sampleTown());
  const [from, to] = [map.locate({ x: -90, y: -2 }), map.locate({ x: -123, y: 2, z: 7 })];
  const route = map.route(from, to);
  const simulation = createSimulation(map, { seed, vehicles: 20, ego: from });
  simulation.follow(route);
  const faults = [];
  while (simulation.time < 300) {
    simulation.step(0.5);
    const { ego, collisions } = simulation;
    if (collisions.length || !map.locate(ego, { types: ['driving'] })) faults.push({ ego, collisions });
  }
  expect(faults.slice(0, 1)).toEqual([]);
  const goal = map.lanePoint(to);
  expect(Math.hypot(simulation.ego.x - goal.x, simulation.ego.y - goal.y)).toBeLessThan(2.5);
  expect(simulation.ego.speed).toBe(0);
});

test('traffic queues behind the ego, and backing into it is one collision', async () => {
  const simulation = await alone({ vehicles: 60, ego: { ...START, s: 1500 } });
  simulation.step(240);
  const { count, id, x, y, length } = simulation.vehicles;
  const behind = Array.from({ length: count }, (_, i) => ({ id: id[i], front: x[i] + length[i] / 2, y: y[i] }))
    .filter((car) => car.y < 0 && car.front < 1500)
    .toSorted((a, b) => b.front - a.front)[0];
  expect(1500 - 2.25 - behind.front).toBeGreaterThan(1);
  expect(1500 - 2.25 - behind.front).toBeLessThan(5);
  simulation.setControl({ throttle: 0.2, reverse: true });
  simulation.step(5);
  expect(simulation.collisions).toEqual([
    { id: behind.id, kind: expect.any(String), time: expect.closeTo(243.5, -0.5), relativeSpeed: expect.closeTo(2, -0.3) },
  ]);
});

test('each radar beam gives the nearest face in its way, with its radial speed', async () => {
  const quiet = { rangeNoise: 0, azimuthNoise: 0, speedNoise: 0 };
  const [exact, noisy] = await Promise.all(
    [quiet, {}].map((radar) => alone({ vehicles: 300, ego: { ...START, s: 1000 }, radar })),
  );
  for (const simulation of [exact, noisy]) simulation.step(3);
  const { count, id, x, y, heading, speed, length, width } = exact.vehicles;
  const carAt = (px, py, margin) =>
    Array.from({ length: count }, (_, i) => i).find(
      (i) => Math.abs(px - x[i]) < length[i] / 2 + margin && Math.abs(py - y[i]) < width[i] / 2 + margin,
    );
  const echoes = exact.radar();
  expect(echoes.length).toBeGreaterThan(10);
  for (const echo of echoes) {
    const car = carAt(echo.x, echo.y, 1e-4);
    expect(echo).toMatchObject({
      id: id[car],
      ...near({ radialSpeed: speed[car] * Math.cos(heading[car] - echo.azimuth) }, 4),
    });
    expect([
      echo.range <= 50,
      Math.abs(echo.azimuth) <= Math.PI / 4 + 1e-9,
      echo.intensity > 0 && echo.intensity <= 1,
    ]).toEqual([true, true, true]);
    for (let range = 0; range < echo.range; range += 0.2)
      expect(
        carAt(1002.25 + range * Math.cos(echo.azimuth), -2 + range * Math.sin(echo.azimuth), -1e-4),
      ).toBeUndefined();
  }
  const errors = noisy.radar().map(({ range }, i) => range - echoes[i].range);
  expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeCloseTo(0.1, 1);
  expect(noisy.radar()).toEqual(noisy.radar());
});

test.each([-1, 1])("lane %i's borders are given in the ego's frame", async (id) => {
  const simulation = await alone(
    { ego: { road: '1', lane: id, s: 200, offset: 0.5 } },
    { length: 400, shape: '<arc curvature="0.01"/>' },
  );
  const { left, right } = simulation.laneBorders();
  // The centre of the bend, and the radius of each border.
  const [centre, radii] = id < 0 ? [101.5, [100, 104]] : [-97.5, [100, 96]];
  expect([left.length, left.at(-1).x > 40]).toEqual([21, true]);
  for (const [side, points] of [left, right].entries()) {
    for (const { x, y } of points) expect(Math.hypot(x, y - centre)).toBeCloseTo(radii[side], 5);
  }
});

test('bad input is refused, and a simulation outlives its map', async () => {
  const map = await open(document(road()));
  const good = { seed: 1, vehicles: 1 };
  for (const bad of [{ seed: 0.5 }, { vehicles: -1 }, { tick: 0 }, { vehicle: { mass: 0 } }, { radar: { range: '5' } }])
    expect(() => createSimulation(map, { ...good, ...bad })).toThrow(code('invalid-argument'));
  expect(() => createSimulation(map, { ...good, ego: { ...START, road: 'x' } })).toThrow(code('unknown-road'));
  const simulation = createSimulation(map, good);
  expect(() => simulation.step(-1)).toThrow(code('invalid-argument'));
  expect(() => simulation.setControl({})).toThrow(code('no-ego'));
  map.dispose();
  simulation.step(1);
  expect([simulation.ego, simulation.time]).toEqual([null, 1]);
  simulation.dispose();
  simulation.dispose();
  expect(() => simulation.vehicles).toThrow(code('disposed'));
});
