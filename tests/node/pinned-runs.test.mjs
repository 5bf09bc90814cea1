// A shared demo must replay exactly, so these runs must end as they did in the release that gave DEMO_VERSIONS its
// values.
import { createHash } from 'node:crypto';
import { buildNavMesh } from 'laneway/nav';
import { createDemo, createSimulation, DEMO_VERSIONS, demoNavOptions } from 'laneway/sim';
import { expect, onTestFinished, test } from 'vitest';
import { fixture, open, released } from '../support/maps.mjs';

/**
 * By DEMO_VERSIONS.model. Each value is the run's `hash()`, and then a digest of its poses and lights along the way.
 * A version's values never change. A new version gets an entry of its own.
 */
const STATES = {
  1: {
    'traffic with lights': 'dd415ce8cfb8f111 03de2e97da78cde2',
    'the follower in traffic': 'fcf2bdbdc559afeb e9f5a2dd944f8346',
    'controls, with another vehicle and tick': '6b9bc4647e810e57 cee728ef2ad458a0',
    pedestrians: '3171acbb0361bd22 8fd25806572c43fd',
    'left-hand traffic': 'c434a84060a1beff fd8b5228eaafcef4',
    'a direct junction': '0d40ff6f66236430 ddcae8f80b855c8e',
    'a virtual junction': '6419e52db215e148 5161669f6601e829',
    demo: '992f918297cf890c 48d59e568993851a',
  },
  2: {
    'traffic with lights': '0e4e457abb025d6e 6ffd63abaa582c3e',
    'the follower in traffic': '0efa13ab998d3275 6e58364b32423cf3',
    'controls, with another vehicle and tick': '86739a59a08f3c0a 62085a73fcfa6884',
    pedestrians: '4c5440d1fc5aa78d 1c9a5587c7cb4d58',
    'left-hand traffic': '0be07047b61d62da 1d2e8aec3ffb2bf6',
    'a direct junction': '5abb0c668c469b76 393b644ba9f6c905',
    'a virtual junction': '1a23fae087c71cf2 0cefe4e6660a9544',
    demo: 'ae683e1f6c4b65f1 c254a218cbd4abc2',
  },
};

/** By DEMO_VERSIONS.model, and then by DEMO_VERSIONS.observation: a digest of all that the demo's controller saw. */
const OBSERVATIONS = { 1: { 1: '3b1a1f0e800d0fb3' }, 2: { 2: '0728f792c4630324' } };

const advice = (version, table) =>
  `The result differs from the one pinned for DEMO_VERSIONS ${JSON.stringify(DEMO_VERSIONS)}, so shared demos would ` +
  `replay differently. If that is a mistake, undo it. If it is meant, raise DEMO_VERSIONS.${version} in web/sim/demo.ts, ` +
  `and add the new values to ${table} under the new number. Never change the values of a released version`;

const town = () => open(released('town.xodr.gz'));
const START = { road: '2', lane: -1, s: 5 };
const goalIn = (map) => map.locate({ x: 2, y: 60 });

/** JSON keeps every bit of a number. The keys are sorted, since their order means nothing. */
function digestOf(data) {
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.entries(value).toSorted(([a], [b]) => (a < b ? -1 : 1)) : value;
  return createHash('sha256').update(JSON.stringify(data, sorted)).digest('hex').slice(0, 16);
}

/** What a viewer shows of a run. The state's hash holds neither the cars' poses nor the lights. */
function sceneOf({ ego, vehicles, pedestrians, signals }) {
  const poses = (actors) => ['id', 'x', 'y', 'z', 'heading', 'speed'].map((name) => Array.from(actors[name]));
  return [ego && [ego.x, ego.y, ego.z, ego.heading, ego.pitch, ego.roll], poses(vehicles), poses(pedestrians), signals];
}

/** Calls `playSecond` for each second, and gives the value that STATES pins. */
function play(simulation, seconds, playSecond = () => simulation.step(1)) {
  onTestFinished(() => simulation.dispose());
  const scenes = Array.from({ length: seconds }, (_, second) => {
    playSecond(second);
    return sceneOf(simulation);
  });
  return `${simulation.hash()} ${digestOf(scenes)}`;
}

/** The controller uses only arithmetic that every engine rounds alike. */
async function playDemo() {
  const map = await town();
  const setup = { seed: 5, vehicles: 40, pedestrians: 30, start: START, goal: goalIn(map) };
  const demo = createDemo(map, setup, await buildNavMesh(map, demoNavOptions(map, setup)));
  const observations = [];
  const state = play(demo.simulation, 40, () => {
    for (let step = 0; step < 10; step++) {
      const observation = demo.observe();
      const { speed, gap, route } = observation;
      const aim = route[2] ?? { x: 1, y: 0 };
      const lack = Math.min(6, route.length - 3, (gap ?? Infinity) / 2 - 2) - speed;
      demo.advance({ throttle: lack, brake: -lack, steering: (8 * aim.y) / (aim.x * aim.x + aim.y * aim.y + 4) });
      observations.push(observation);
    }
  });
  return { state, observations };
}

const RUNS = {
  async 'traffic with lights'() {
    const simulation = createSimulation(await town(), { seed: 1, vehicles: 120 });
    const state = play(simulation, 120);
    expect(Object.values(simulation.signals)).toEqual(expect.arrayContaining(['red', 'green']));
    return state;
  },
  async 'the follower in traffic'() {
    const map = await town();
    const simulation = createSimulation(map, { seed: 2, vehicles: 40, ego: START });
    simulation.follow(map.route(START, goalIn(map)));
    const state = play(simulation, 90);
    expect(simulation.ego.lane.road).not.toBe(START.road);
    return state;
  },
  async 'controls, with another vehicle and tick'() {
    const vehicle = { mass: 2400, wheelbase: 3.2 };
    const simulation = createSimulation(await town(), { seed: 3, vehicles: 10, ego: START, tick: 0.05, vehicle });
    const controls = [
      { throttle: 1 },
      { throttle: 0.4, steering: 0.3 },
      { brake: 1, steering: -0.5 },
      { throttle: 0.6, steering: -1, reverse: true },
    ];
    return play(simulation, 16, (second) => {
      simulation.setControl(controls[Math.floor(second / 4)]);
      simulation.step(1);
    });
  },
  async pedestrians() {
    const map = await town();
    const navMesh = await buildNavMesh(map, demoNavOptions(map, { start: START }));
    const simulation = createSimulation(map, { seed: 4, vehicles: 40, pedestrians: { count: 80, navMesh } });
    const seen = new Set();
    const state = play(simulation, 60, () => {
      simulation.step(1);
      for (const doing of simulation.pedestrians.state) seen.add(doing);
    });
    expect(seen).toContain('crossing');
    return state;
  },
  async 'left-hand traffic'() {
    return play(createSimulation(await open(fixture('cases/left-hand-traffic')), { seed: 6, vehicles: 6 }), 30);
  },
  async 'a direct junction'() {
    return play(createSimulation(await open(fixture('cases/direct-junction')), { seed: 7, vehicles: 12 }), 30);
  },
  async 'a virtual junction'() {
    return play(createSimulation(await open(fixture('virtual-junction')), { seed: 8, vehicles: 8 }), 30);
  },
};

test.each(Object.keys(RUNS))('the run "%s" goes as its version of the model did', async (name) => {
  expect(await RUNS[name](), advice('model', 'STATES')).toBe(STATES[DEMO_VERSIONS.model]?.[name]);
});

test('a demo goes as its version of the model did, and its controller sees the same', async () => {
  const { state, observations } = await playDemo();
  expect(observations.some(({ gap, speed }) => gap !== null && speed > 3)).toBe(true);
  expect(state, advice('model', 'STATES')).toBe(STATES[DEMO_VERSIONS.model]?.demo);
  expect(digestOf(observations), advice('observation', 'OBSERVATIONS')).toBe(
    OBSERVATIONS[DEMO_VERSIONS.model]?.[DEMO_VERSIONS.observation],
  );
});
