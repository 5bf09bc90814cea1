import { createDemo, createMath } from 'laneway/sim';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { PRESETS } from '../../web/app/tools/playground/presets.ts';
import { chooseTrip } from '../../web/app/tools/playground/trip.ts';
import { controllerOf } from '../support/demos.mjs';
import { document, open, road } from '../support/maps.mjs';

function drive(map, setup, name, seconds) {
  const demo = createDemo(map, { seed: 1, vehicles: PRESETS[name].vehicles, ...setup });
  const control = controllerOf(PRESETS[name].code, 1);
  const seen = [];
  while (demo.simulation.time < seconds) {
    seen.push(demo.observe());
    demo.advance(control(seen.at(-1)));
    expect(demo.simulation.collisions).toEqual([]);
  }
  return { demo, seen };
}

const bend = () => open(document(road({ length: 1500, shape: '<arc curvature="0.003"/>' })));
const START = { road: '1', lane: -1, s: 10, offset: 1 };

test('lane keeping comes back to the middle of a bend', async () => {
  const { seen } = drive(await bend(), { start: START }, 'Lane keeping', 40);
  expect([seen[0].lane.lateral, seen.at(-1).speed]).toEqual([expect.closeTo(1), expect.closeTo(13.9, 0)]);
  expect(Math.abs(seen.at(-1).lane.lateral)).toBeLessThan(0.1);
});

test('adaptive cruise settles at its gap behind a car', async () => {
  const { seen } = drive(await bend(), { start: START, vehicles: 80 }, 'Adaptive cruise', 80);
  const { gap, speed } = seen.at(-1);
  expect(speed).toBeGreaterThan(8);
  expect(gap).toBeCloseTo(4 + 1.5 * speed, -0.6);
});

test("following a route keeps to the driving lanes, and stops at the playground's goal", async () => {
  const map = await open(sampleTown());
  const trip = chooseTrip(map, null, null);
  const { demo, seen } = drive(map, trip, 'Following a route', 200);
  const [{ ego }, goal] = [demo.simulation, map.lanePoint(trip.goal)];
  expect([ego.speed, Math.hypot(ego.x - goal.x, ego.y - goal.y) < 5, demo.route.length > 300]).toEqual([0, true, true]);
  expect(Math.max(...seen.map(({ route }) => Math.abs(route[0].y)))).toBeLessThan(0.9);
});

test("the controller's Math agrees with the engine's, and its random is seeded", () => {
  const math = createMath(3);
  for (const name of Object.getOwnPropertyNames(Math).filter(
    (each) => typeof Math[each] === 'function' && each !== 'random',
  )) {
    const values = name === 'acosh' ? [1.7] : [0.7, 1.3, 2];
    expect(math[name](...values)).toBeCloseTo(Math[name](...values), 14);
  }
  expect([math.sin === Math.sin, math.PI]).toEqual([false, Math.PI]);
  const draws = [3, 3, 4].map((seed) => createMath(seed).random());
  expect([draws[0] === draws[1], draws[0] === draws[2]]).toEqual([true, false]);
});
