// Saving and restoring the whole state of a run.
import { buildNavMesh } from 'laneway/nav';
import { createDemo, demoNavOptions } from 'laneway/sim';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, open, road } from '../support/maps.mjs';
import { failure, ON_LANE, run, steeringFor, straight } from '../support/runs.mjs';

const START = { road: '2', lane: -1, s: 5 };

/** JSON keeps every bit of a number. */
function sceneOf(simulation) {
  const { time, ego, vehicles, pedestrians, actors, signals, collisions, distanceToGoal } = simulation;
  const poses = [vehicles.x, vehicles.heading, pedestrians.x, pedestrians.heading].map((column) => Array.from(column));
  const sensed = [simulation.radar(), simulation.laneBorders(), distanceToGoal];
  return JSON.stringify([simulation.hash(), time, ego, poses, actors, signals, collisions, sensed]);
}

test('a run goes on bit for bit from any state, in any order, and in another simulation', async () => {
  const [map, again] = [await open(sampleTown()), await open(sampleTown())];
  const start = async (on) => {
    const navMesh = await buildNavMesh(on, demoNavOptions(on, { start: START }));
    return run(on, { vehicles: 30, ego: START, pedestrians: { count: 60, navMesh } });
  };
  const [first, second] = [await start(map), await start(again)];
  const [light] = Object.keys(first.signals);
  const script = {
    1: (simulation) => simulation.follow(map.route(START, map.locate({ x: 2, y: 60 }))),
    2: (simulation) => simulation.addActor({ lane: { ...START, lane: 1, s: 20 }, speed: 3 }),
    3: (simulation) => simulation.setLight(light, 'yellow'),
    6: (simulation) => simulation.removeActor(simulation.addActor({ x: 0, y: 0 }) - 1),
    8: (simulation) => simulation.setControl({ throttle: 0.2, steering: 0.1 }),
  };
  // A step leaves part of a tick over, and ends between two steps of the crowd.
  const play = (simulation, step) => {
    script[step]?.(simulation);
    simulation.step(3.033);
    return sceneOf(simulation);
  };
  const [states, scenes] = [[], [sceneOf(first)]];
  for (let step = 0; step < 11; step++) {
    states.push(first.save());
    scenes.push(play(first, step));
  }
  expect(new Set(first.pedestrians.state).size).toBeGreaterThan(1);
  for (const [simulation, from] of [7, 0, 4, 4, 9, 2].map((step, i) => [i % 2 ? first : second, step])) {
    simulation.restore(states[from]);
    expect(simulation.time).toBe(states[from].time);
    const seen = [sceneOf(simulation), play(simulation, from), play(simulation, from + 1)];
    expect(seen).toEqual(scenes.slice(from, from + 3));
  }
});

test('a collision is neither lost nor counted twice', async () => {
  const simulation = run(await straight(), { ego: ON_LANE, egoSpeed: 5, actors: [{ x: 20, y: -2 }] });
  const before = simulation.save();
  simulation.step(1.5);
  const [during, collisions] = [simulation.save(), simulation.collisions];
  simulation.step(9);
  simulation.restore(during);
  expect([collisions.length, simulation.collisions]).toEqual([1, collisions]);
  simulation.step(0.1);
  expect(simulation.collisions).toEqual([]);
  simulation.restore(before);
  simulation.step(1.5);
  expect(simulation.collisions).toEqual(collisions);
});

test('the state of another run, and what is no state, are refused', async () => {
  const map = await straight();
  const options = { vehicles: 5, ego: ON_LANE };
  const simulation = run(map, options);
  const own = simulation.save();
  simulation.step(1);
  const before = sceneOf(simulation);
  const navMesh = await buildNavMesh(map, { mode: 'tiled' });
  const others = [
    run(await open(document(road({ length: 400, y: 1 }))), options),
    ...[{ seed: 2 }, { tick: 0.01 }, { vehicle: { mass: 900 } }, { pedestrians: { count: 1, navMesh } }].map((change) =>
      run(map, { ...options, ...change }),
    ),
  ];
  for (const other of others) expect(failure(() => simulation.restore(other.save())).code).toBe('invalid-state');
  for (const wrong of [{ ...own }, null, 7])
    expect(failure(() => simulation.restore(wrong)).code).toBe('invalid-argument');
  expect(sceneOf(simulation)).toBe(before);
});

test('a demo shows its controller the same again', async () => {
  const map = await open(sampleTown());
  const setup = { seed: 3, vehicles: 20, start: START, goal: map.locate({ x: 2, y: 60 }) };
  const demos = [setup, setup, { ...setup, goal: { ...START, s: 30 } }].map((each) => createDemo(map, each));
  onTestFinished(() => demos.forEach(({ simulation }) => simulation.dispose()));
  const drive = (demo) =>
    Array.from({ length: 60 }, () => {
      const seen = demo.observe();
      demo.advance({ throttle: 5 - seen.speed, steering: steeringFor(seen.route, seen.speed) });
      return JSON.stringify(seen);
    });
  drive(demos[0]);
  const state = demos[0].save();
  const expected = drive(demos[0]);
  for (const demo of demos.slice(0, 2)) {
    demo.restore(state);
    expect(drive(demo)).toEqual(expected);
  }
  expect(failure(() => demos[2].restore(state)).code).toBe('invalid-state');
  expect(failure(() => demos[0].restore(demos[0].simulation.save())).code).toBe('invalid-argument');
});
