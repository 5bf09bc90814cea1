// What sensing, saving and staging cost, against a tenth of a second of the run itself.
import { loadMap } from 'laneway';
import { createDemo, createSimulation } from 'laneway/sim';
import { race } from './measure.mjs';

const [VEHICLES, ACTORS, CALLS, ROUNDS] = [150, 1000, 50, 9];

const repeated = (call) => () => {
  for (let i = 0; i < CALLS; i++) call();
};

/** The trip starts on the longest lane, and ends on the next longest that is between 500 m and 3 km away. */
function tripOn(map) {
  const [start, ...goals] = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type }) => type === 'driving')
    .toSorted((a, b) => b.sEnd - b.sStart - (a.sEnd - a.sStart))
    .map(({ road, lane, sStart, sEnd }) => ({ road, lane, s: (sStart + sEnd) / 2 }));
  return { start, goal: goals.find((goal) => Math.abs((map.route(start, goal)?.length ?? 0) - 1750) < 1250) };
}

async function measureDemo(map) {
  const setup = { seed: 1, vehicles: VEHICLES, ...tripOn(map) };
  const demo = createDemo(map, setup);
  if (demo.route) demo.simulation.follow(demo.route);
  const state = demo.save();
  const other = createDemo(map, setup);
  const times = await race(
    {
      advance: repeated(() => demo.advance()),
      observe: repeated(() => demo.observe()),
      save: repeated(() => demo.save()),
      restore: repeated(() => other.restore(state)),
    },
    ROUNDS,
  );
  for (const { simulation } of [demo, other]) simulation.dispose();
  return {
    [`a demo with ${VEHICLES} vehicles: µs for a step of 0.1 s`]: (1000 * times.advance) / CALLS,
    '  an observation, in steps': times.observe / times.advance,
    '  saving, in steps': times.save / times.advance,
    '  restoring, in steps': times.restore / times.advance,
    '  kB in a state': state.byteLength / 1000,
  };
}

/** Moves every actor and runs a tick, as a scenario's player would. */
async function measureActors(map) {
  const places = Array.from({ length: ACTORS }, (_, i) => map.lane(1 + (i % map.laneCount))).map((lane) =>
    map.lanePoint({ ...lane, s: (lane.sStart + lane.sEnd) / 2 }),
  );
  const simulation = createSimulation(map, { seed: 1, vehicles: 0 });
  const ids = places.map(({ x, y }) => simulation.addActor({ x, y }));
  const play = (hasHeights) => () => {
    for (const [i, { x, y, z, heading }] of places.entries())
      simulation.moveActor(ids[i], { x, y, z: hasHeights ? z : null, heading, speed: 5 });
    simulation.step(0.02);
  };
  const times = await race({ given: repeated(play(true)), found: repeated(play(false)) }, 3, 1);
  simulation.dispose();
  return {
    'µs to move an actor for a tick': (1000 * times.given) / CALLS / ACTORS,
    '  without its z, against that': times.found / times.given,
  };
}

export async function measureStaging(bytes) {
  const map = await loadMap(bytes);
  const rows = { ...(await measureDemo(map)), ...(await measureActors(map)) };
  map.dispose();
  return rows;
}
