import { buildNavMesh } from 'laneway/nav';
import { createSimulation } from 'laneway/sim';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { watchCrowd } from '../support/crowds.mjs';
import { document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';

async function start(source, count, options, carriageway = 'forbidden') {
  const map = await open(source);
  const navMesh = await buildNavMesh(map, { mode: 'tiled', carriageway });
  const simulation = createSimulation(map, { seed: 1, vehicles: 0, pedestrians: { count, navMesh }, ...options });
  onTestFinished(() => simulation.dispose());
  return { map, navMesh, simulation };
}

const PAVED = section({
  left: [lane(1), lane(2, { type: 'sidewalk' })],
  right: [lane(-1), lane(-2, { type: 'sidewalk' })],
});
const ZEBRA = '<objects><object id="1" type="crosswalk" s="100" t="0" length="4" width="8"/></objects>';
const street = (inner = '') => document(road({ length: 200, lanes: PAVED, inner: ZEBRA + inner }));

test('a seed gives the same crowd, however the time is cut up', async () => {
  const { map, navMesh } = await start(street(), 0);
  const hashOf = (seed, seconds) => {
    const simulation = createSimulation(map, { seed, vehicles: 4, pedestrians: { count: 30, navMesh } });
    for (let time = 0; time < 29.99; time += seconds) simulation.step(seconds);
    return simulation.hash();
  };
  expect(hashOf(1, 0.06)).toBe(hashOf(1, 30));
  expect(hashOf(2, 30)).not.toBe(hashOf(1, 30));
  expect(() => createSimulation(map, { seed: 1, vehicles: 0, pedestrians: { count: 3 } })).toThrow(
    'a mesh from laneway/nav',
  );
});

test('a tracked pedestrian faces the way that it walks', async () => {
  const { simulation } = await start(street(), 30, { ego: { road: '1', lane: 1, s: 110 } });
  simulation.step(5);
  const walking = simulation.objects().filter(({ velocity }) => Math.hypot(velocity.x, velocity.y) > 1);
  const agreements = walking.map(({ heading, velocity }) => Math.cos(heading - Math.atan2(velocity.y, velocity.x)));
  expect(agreements.length).toBeGreaterThan(10);
  expect(agreements.filter((cosine) => cosine < 0.9).length).toBeLessThan(3);
});

test('nobody steps out while the cars have green, and people do wait for it', async () => {
  const light = '<signals><signal id="light" type="1000001" dynamic="yes" s="96" t="-9" orientation="+"/></signals>';
  const { simulation } = await start(street(light), 40, { vehicles: 4 });
  const shown = [];
  const { crossings, hits } = watchCrowd(simulation, 240, () => shown.push(simulation.signals.light));
  // One who set off in the last moment of red is seen up to a step later.
  expect([crossings > 30, hits, shown.filter((state) => state !== 'red').length < crossings / 20]).toEqual([
    true,
    [],
    true,
  ]);
  const unlit = await start(street(), 40);
  const waiting = ({ pedestrians }) => pedestrians.state.filter((state) => state === 'waiting').length;
  const counts = [simulation, unlit.simulation].map((run) =>
    Array.from({ length: 200 }, () => run.step(0.5) ?? waiting(run)).reduce((a, b) => a + b),
  );
  expect(counts[0]).toBeGreaterThan(20 + 10 * counts[1]);
});

test('the ego sees them by radar, its follower stops for them, and a careless driver hits one', async () => {
  const ego = { road: '1', lane: -1, s: 20 };
  const { map, navMesh, simulation } = await start(street(), 120, { ego });
  simulation.step(30);
  simulation.follow(map.route(ego, { ...ego, s: 180 }));
  const seen = { echoes: [], stops: 0, collisions: [] };
  while (simulation.time < 400 && simulation.ego.x < 170) {
    simulation.step(0.2);
    const { pedestrians: people } = simulation;
    for (const { id, x, y } of simulation.radar())
      seen.echoes.push(Math.hypot(x - people.x[id - 1e9], y - people.y[id - 1e9]));
    seen.stops += Number(simulation.ego.speed < 0.3 && simulation.ego.x > 80);
    seen.collisions.push(...simulation.collisions);
  }
  expect([
    seen.echoes.length > 100,
    Math.max(...seen.echoes) < 1.5,
    seen.stops > 0,
    seen.collisions,
    simulation.ego.x > 170,
  ]).toEqual([true, true, true, [], true]);
  const careless = createSimulation(map, {
    seed: 1,
    vehicles: 0,
    ego: { ...ego, lane: -2 },
    pedestrians: { count: 120, navMesh },
  });
  careless.setControl({ throttle: 0.5 });
  careless.step(10);
  expect(careless.collisions[0].id).toBeGreaterThanOrEqual(1e9);
});

const real = (name) => new URL(`${name}.xodr`, realMaps);
test.each([
  ['the sample town', sampleTown(), 'forbidden'],
  ['the sample town, crossing anywhere', sampleTown(), 'costly'],
  ...(hasRealMaps
    ? [
        ['Town10HD', real('carla/Town10HD'), 'forbidden'],
        ['Town03', real('carla/Town03'), 'forbidden'],
      ]
    : []),
])('on %s vehicles stop for them, and both get on', async (_, source, carriageway) => {
  const { simulation } = await start(source, 150, { vehicles: 40 }, carriageway);
  const { hits, crossings, longestStand } = watchCrowd(simulation, 240);
  expect([hits, crossings > 100, longestStand < 180]).toEqual([[], true, true]);
});
