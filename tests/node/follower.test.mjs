// The built-in follower, with a staged run for each thing that it must mind. The score is the judge.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../scripts/town/furniture.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { randomAddress } from '../support/drives.mjs';
import { hasRealMaps, open, realMaps } from '../support/maps.mjs';
import { ON_LANE, straight } from '../support/runs.mjs';
import { limit, signal } from '../support/signs.mjs';
import { avenue, begin, crossroads, GIVE_WAY, LIGHT, lineThrough, STOP } from '../support/staged.mjs';

const INNER = -1.75;
const OUTER = -5.25;
const FRONT = 2.25;
const CLEAN = { score: 100, finish: 'goal', events: [] };
const at = (s, lane = -1) => ({ road: '1', lane, s });

function setOff(map, from, to, speed = 0, options = {}) {
  const simulation = begin(map, from, speed, options);
  simulation.follow(map.route(from, to));
  return simulation;
}

/** Runs to the goal, or for these seconds, and gives the ego ten times a second. */
function trace(simulation, seconds = 120) {
  const egos = [];
  for (const end = simulation.time + seconds; simulation.time < end && !simulation.score.isFinished;) {
    simulation.step(0.1);
    egos.push({ ...simulation.ego, time: simulation.time });
  }
  return egos;
}

const slowest = (egos) => Math.min(...egos.map(({ speed }) => speed));

/** Starts 60 m up arm 0 of a crossroads at 10 m/s. The junction begins at x = 12. */
const approach = (map, exit) => setOff(map, { road: '0', lane: 1, s: 60 }, { road: exit, lane: -1, s: 60 }, 10);

/** A car that comes down an arm at 10 m/s, and goes straight across. */
const carOn = (road, s) => ({ lane: { road, lane: 1, s }, speed: 10 });

describe('on a plain road', () => {
  test.each([
    { tick: 0.005 },
    { tick: 0.2 },
    { vehicle: { mass: 9000, wheelbase: 4.5 } },
    { vehicle: { mass: 400, wheelbase: 1.5 } },
  ])('it is at a lower limit when that begins, and stops gently at the goal, with %j', async (options) => {
    const simulation = setOff(await avenue({ signs: [limit(36, { s: 300 })] }), at(10), at(400), 0, options);
    const egos = trace(simulation);
    expect(Math.max(...egos.map(({ speed }) => speed))).toBeCloseTo(20, 0);
    expect(egos.find(({ x }) => x > 300).speed).toBeCloseTo(10, 0);
    expect(simulation.score).toMatchObject(CLEAN);
    expect(simulation.score.measures.maxBraking).toBeLessThan(2);
    expect(simulation.score.measures.maxJerk).toBeLessThan(3.1);
    simulation.step(10);
    expect(simulation.ego).toMatchObject({ x: expect.closeTo(400, 0), y: expect.closeTo(INNER, 1), speed: 0 });
  });

  test('it follows an actor, and stops behind it', async () => {
    const simulation = setOff(await avenue(), at(10), at(590), 15);
    const id = simulation.addActor({ lane: at(70), speed: 8 });
    const gap = () => simulation.actors[0].x - simulation.ego.x - 2 * FRONT;
    simulation.step(30);
    expect([simulation.ego.speed, gap()]).toEqual([expect.closeTo(8, 0), expect.closeTo(2 + 1.3 * 8, 0)]);
    simulation.moveActor(id, { speed: 0 });
    simulation.step(15);
    expect([simulation.ego.speed, gap()]).toEqual([0, expect.closeTo(2, 0)]);
    expect(simulation.score.events).toEqual([]);
  });

  test.each([
    [-2, false],
    [-4, true],
  ])('a solid object at t = %d lets it pass: %s', async (t, passes) => {
    const box = `<objects><object id="1" s="100" t="${t}" type="obstacle" length="2" width="1" height="1"/></objects>`;
    const simulation = setOff(await straight(box), ON_LANE, at(200));
    simulation.step(35);
    expect(simulation.score.events).toEqual([]);
    expect(simulation.ego.x).toBeCloseTo(passes ? 200 : 95, -0.4);
  });

  test('it waits for a pedestrian who crosses, and not for one who walks beside the road', async () => {
    const slowestWith = async (pedestrian) => {
      const simulation = setOff(await avenue({ kmh: 36 }), at(10), at(200), 10);
      simulation.addActor({ kind: 'pedestrian', x: 60, y: -8, speed: 1.2, ...pedestrian });
      const egos = trace(simulation).filter(({ x }) => x < 100);
      expect(simulation.score).toMatchObject(CLEAN);
      return slowest(egos);
    };
    expect(await slowestWith({ heading: Math.PI / 2 })).toBeLessThan(5);
    expect(await slowestWith({ heading: 0 })).toBeCloseTo(10, 0);
  });
});

describe('at lights and signs', () => {
  const light = () => avenue({ kmh: 54, signs: [signal({ id: 'light', s: 200, t: -8, type: LIGHT, dynamic: 'yes' })] });

  test('it waits before a red light, and goes on green', async () => {
    const simulation = setOff(await light(), at(10), at(300));
    simulation.setLight('light', 'red');
    simulation.step(40);
    expect(simulation.ego).toMatchObject({ x: expect.closeTo(200 - FRONT - 1, 0), speed: 0 });
    simulation.setLight('light', 'green');
    trace(simulation);
    expect(simulation.score).toMatchObject(CLEAN);
  });

  test.each([
    [45, true],
    [25, false],
  ])('yellow from %d m before the line stops it: %s', async (metres, stops) => {
    const simulation = setOff(await light(), at(200 - FRONT - metres), at(300), 15);
    simulation.setLight('light', 'yellow');
    simulation.step(10);
    expect(simulation.ego.x < 200).toBe(stops);
    expect(simulation.score.events).toEqual([]);
    expect(simulation.score.measures.maxBraking).toBeLessThan(3.5);
  });

  test('it stands at a stop sign, and rolls through a give-way sign', async () => {
    const [stopping, rolling] = [
      approach(await crossroads({ 0: STOP }), '2'),
      approach(await crossroads({ 0: GIVE_WAY }), '2'),
    ];
    expect(trace(stopping).filter(({ speed }) => speed < 0.1).length).toBeGreaterThanOrEqual(10);
    expect(slowest(trace(rolling).filter(({ x }) => x > 0))).toBeGreaterThan(9);
    expect([stopping.score, rolling.score]).toMatchObject([CLEAN, CLEAN]);
  });
});

describe('at a junction', () => {
  test.each([
    ['a sign', { 0: GIVE_WAY, 2: GIVE_WAY }, '3', '2'],
    ['the right', {}, '1', '2'],
    ['a turn across oncoming traffic', {}, '2', '3'],
    ['such a turn at a green light', { 0: LIGHT, 2: LIGHT }, '2', '3'],
    ['a road that it joins', { 0: GIVE_WAY, 2: GIVE_WAY }, '3', '1'],
  ])('it gives way for %s, whenever the other comes', async (_, signs, arm, exit) => {
    const map = await crossroads(signs);
    const times = [20, 40, 50, 60, 70, 80, 99].map((s) => {
      const simulation = approach(map, exit);
      if (signs[0] === LIGHT) for (const id of ['s0', 's2']) simulation.setLight(id, 'green');
      simulation.addActor(carOn(arm, s));
      trace(simulation);
      expect(simulation.score, `from ${s} m`).toMatchObject(CLEAN);
      expect(simulation.score.measures.maxBraking).toBeLessThan(3.6);
      return simulation.time;
    });
    expect(Math.max(...times)).toBeGreaterThan(times[0] + 1);
  });

  test('it keeps its speed where the other waits, and brakes for one who does not', async () => {
    const map = await crossroads({ 1: GIVE_WAY, 3: GIVE_WAY });
    const [free, forced] = [approach(map, '2'), approach(map, '2')];
    free.addActor({ ...carOn('1', 4), speed: 0 });
    forced.addActor(carOn('1', 45));
    expect(slowest(trace(free).filter(({ x }) => x > 0))).toBeGreaterThan(9.9);
    trace(forced);
    expect([free.score, forced.score]).toMatchObject([CLEAN, CLEAN]);
    expect(forced.time).toBeGreaterThan(free.time + 0.5);
  });

  test('it does not enter while it could not leave', async () => {
    const simulation = approach(await crossroads(), '2');
    const id = simulation.addActor({ lane: { road: '2', lane: -1, s: 5 } });
    simulation.step(20);
    expect(simulation.ego.speed).toBe(0);
    expect(simulation.ego.x - FRONT).toBeGreaterThan(12);
    simulation.moveActor(id, { speed: 8 });
    trace(simulation);
    expect(simulation.score).toMatchObject(CLEAN);
  });
});

describe('changing lanes', () => {
  const TURNS_OUT = lineThrough([50, INNER], [120, INNER], [160, OUTER], [400, OUTER]);

  test.each(['route', 'line'])('on a %s, it lets a car in the other lane be, wherever that is', async (kind) => {
    const map = await avenue({ kmh: 54 });
    for (const [s, speed] of [
      [50, 15],
      [44, 15],
      [56, 15],
      [20, 20],
      [0, 25],
      [80, 10],
    ]) {
      const simulation = begin(map, at(50), 15);
      simulation.follow(kind === 'line' ? TURNS_OUT : map.route(at(50), at(400, -2)));
      simulation.addActor({ lane: at(s, -2), speed });
      const egos = trace(simulation);
      expect(simulation.score, `from ${s} m`).toMatchObject(CLEAN);
      expect(egos.at(-1).y).toBeCloseTo(OUTER, 0);
      expect(simulation.score.measures.maxLateralAcceleration).toBeLessThan(2.2);
    }
  });

  test('it waits at its last chance while the other lane is full', async () => {
    const simulation = setOff(await avenue(), at(10), at(120, -2));
    const ids = Array.from({ length: 20 }, (_, i) => simulation.addActor({ lane: at(5 + 6 * i, -2) }));
    simulation.step(25);
    expect(simulation.ego).toMatchObject({ x: expect.closeTo(104, 0), y: expect.closeTo(INNER, 1), speed: 0 });
    for (const id of ids) simulation.removeActor(id);
    simulation.step(15);
    expect(simulation.ego).toMatchObject({ x: expect.closeTo(120, 0), y: expect.closeTo(OUTER, 0) });
    expect(simulation.score).toMatchObject(CLEAN);
  });

  test.each(['route', 'line'])('on a %s, dense traffic lets it in', async (kind) => {
    const map = await avenue({ kmh: 50 });
    for (const seed of [1, 2, 3]) {
      const simulation = begin(map, at(300), 0, { seed, vehicles: 120, tick: 0.05 });
      const route = map.route(at(300), at(320, -2));
      simulation.follow(kind === 'line' ? { points: route.points } : route);
      trace(simulation, 25);
      expect(simulation.score, `seed ${seed}`).toMatchObject(CLEAN);
    }
  });

  test('it leaves out a change that the route undoes, but not one of a bare line', async () => {
    const map = await avenue();
    const [out, back] = [map.route(at(10), at(200, -2)), map.route(at(200, -2), at(400))];
    const detour = { ...out, steps: [...out.steps, ...back.steps], points: [...out.points, ...back.points] };
    const furthest = (route) => {
      const simulation = begin(map, at(10));
      simulation.follow(route);
      const egos = trace(simulation);
      expect(simulation.score).toMatchObject(CLEAN);
      return Math.min(...egos.map(({ y }) => y));
    };
    expect(furthest(detour)).toBeCloseTo(INNER, 1);
    expect(furthest({ points: detour.points })).toBeCloseTo(OUTER, 0);
  });

  test('a state that is saved during a change goes on in the same way', async () => {
    const map = await avenue();
    const [first, second] = [setOff(map, at(10), at(300, -2), 10), begin(map, at(10), 10)];
    while (first.ego.y > -3) first.step(0.02);
    second.restore(first.save());
    for (const simulation of [first, second]) simulation.step(10);
    expect(second.hash()).toBe(first.hash());
  });
});

describe('a bare line', () => {
  test('may leave the lanes, turn sharply, and be of any length', async () => {
    const map = await avenue();
    const [field, far] = [begin(map, at(10)), begin(map, at(10))];
    field.follow(lineThrough([10, INNER], [40, INNER], [40, -60], [0, -60]));
    far.follow(lineThrough([10, INNER], [1e12, INNER]));
    for (const simulation of [field, far]) simulation.step(40);
    expect(field.ego).toMatchObject({ x: expect.closeTo(0, 0), y: expect.closeTo(-60, 0), speed: 0 });
    expect(far.ego.x).toBeGreaterThan(600);
  });

  test('without length, or behind the ego, keeps it where it is', async () => {
    const map = await avenue();
    for (const line of [lineThrough([50, INNER], [50, INNER]), lineThrough([10, INNER], [30, INNER])]) {
      const simulation = begin(map, at(50));
      simulation.follow(line);
      simulation.step(3);
      expect(simulation.ego).toMatchObject({ x: 50, speed: 0 });
    }
  });
});

function sweep(map, vehicles, runs) {
  const random = seeded(3);
  for (let seed = 1; seed <= runs;) {
    const from = randomAddress(map, random);
    const route = map.road(from.road).junction ? null : map.route(from, randomAddress(map, random));
    if (!route || route.length < 200 || route.length > 1000) continue;
    const simulation = begin(map, from, 0, { seed: seed++, vehicles, tick: 0.05 });
    simulation.follow(route);
    while (!simulation.score.isFinished) simulation.step(5);
    expect(simulation.score, `seed ${seed - 1}`).toMatchObject(CLEAN);
  }
}

test('it scores 100 on random routes through the traffic of the sample town', async () => {
  sweep(await open(sampleTown()), 30, 12);
});

test.skipIf(!hasRealMaps).each([
  ['carla/Town03', 80],
  ['tencent/circle_cross', 30],
  ['esmini/fabriksgatan', 12],
])('it does so on %s', async (name, vehicles) => {
  sweep(await open(readFileSync(new URL(`${name}.xodr`, realMaps))), vehicles, 6);
});
