// The score's completion, its measures, and how it is read.
import { readFileSync } from 'node:fs';
import { createDemo } from 'laneway/sim';
import { describe, expect, test } from 'vitest';
import { loop } from '../support/junctions.mjs';
import { cubic, document, hasRealMaps, lane, near, open, realMaps, road, section } from '../support/maps.mjs';
import { signal } from '../support/signs.mjs';
import {
  along,
  avenue,
  begin,
  blindly,
  crossroads,
  drive,
  GIVE_WAY,
  kindsOf,
  LIGHT,
  lineThrough,
} from '../support/staged.mjs';

const at = (s, id = -1) => ({ road: '1', lane: id, s });

/** A paved square, from x = 0 to 400 and y = 0 to -400, on which any direction is right. */
function square() {
  const paved = lane(-1, { type: 'bidirectional', width: cubic('width', 400) });
  return open(document(road({ length: 400, lanes: section({ left: [], right: [paved] }) })));
}
const ON_SQUARE = { road: '1', lane: -1, s: 20, offset: 0 };

describe('completion', () => {
  test('rises along the route, and the score stays as it is from the goal on', async () => {
    const map = await avenue();
    const simulation = begin(map, at(20), 10);
    simulation.setRoute(map.route(at(20), at(220)));
    expect(simulation.score).toMatchObject({ score: 0, completion: 0, penalty: 1, isFinished: false, finish: null });
    expect(drive(simulation, 10, along(10, -5.25))).toMatchObject(near({ completion: 0.5 }, 2));
    const finished = drive(simulation, 10, along(10));
    expect(finished).toMatchObject({ score: 100, completion: 1, isFinished: true, finish: 'goal', events: [] });
    expect(drive(simulation, 10, along(10, -30))).toEqual(finished);
    simulation.setRoute(null);
    expect(drive(simulation, 1, along(10))).toMatchObject({
      completion: 1,
      finish: null,
      events: [{ kind: 'offRoad' }],
    });
  });

  test('is set by the follower and by a demo', async () => {
    const map = await avenue();
    const simulation = begin(map, at(20));
    expect(simulation.score).toMatchObject({ score: 100, completion: 1, isFinished: false });
    simulation.follow(map.route(at(20), at(120)));
    expect(simulation.score.completion).toBe(0);
    simulation.step(40);
    expect(simulation.score).toMatchObject({ score: 100, finish: 'goal' });
    const demo = createDemo(map, { seed: 1, vehicles: 0, start: at(20), goal: at(120) });
    expect(demo.simulation.score.completion).toBe(0);
    demo.simulation.dispose();
  });

  test('counts each lap of a route that ends where it starts', async () => {
    const map = await open(loop({ radius: 15, straight: 30 }));
    const [from, half] = ['r0', 'r2'].map((id) => ({ road: id, lane: -1, s: 10 }));
    const lap = [...map.route(from, half).points, ...map.route(half, from).points];
    const route = { points: [...lap, ...lap] };
    const simulation = begin(map, from, 6);
    simulation.setRoute(route);
    const driver = blindly(route, 6);
    expect(drive(simulation, 37.8, driver)).toMatchObject({ isFinished: false, ...near({ completion: 0.5 }, 1) });
    expect(drive(simulation, 40, driver)).toMatchObject({ score: 100, finish: 'goal' });
  });

  test('gives nothing for what a short cut leaves out', async () => {
    const simulation = begin(await square(), ON_SQUARE, 8);
    // The route has 200 m along x, and a detour of 300 m that the ego drives past.
    const corners = [20, -200, 100, -200, 100, -350, 120, -350, 120, -200, 220, -200];
    simulation.setRoute(lineThrough(...[0, 2, 4, 6, 8, 10].map((i) => corners.slice(i, i + 2))));
    const { finish, completion } = drive(simulation, 30, along(8));
    expect(finish).toBe('goal');
    expect(Math.abs(completion - 185 / 500)).toBeLessThan(0.03);
  });

  test('nor for turning early where the route comes back beside itself', async () => {
    const simulation = begin(await square(), ON_SQUARE, 4);
    simulation.setRoute(lineThrough([20, -200], [220, -200], [220, -190], [20, -190]));
    const early = lineThrough([20, -200], [70, -200], [75, -195], [70, -190], [10, -190]);
    const { finish, completion } = drive(simulation, 35, blindly(early, 4));
    expect(finish).toBe('goal');
    expect(completion).toBeLessThan(110 / 410);
  });

  test('nor for what is driven off the road', async () => {
    const map = await avenue();
    const simulation = begin(map, at(20, -2), 10);
    simulation.setRoute(map.route(at(20, -2), at(220, -2)));
    const score = drive(
      simulation,
      21,
      along(10, (_, time) => (time < 10 ? -8.75 : -5.25)),
    );
    expect(score).toMatchObject({ finish: 'goal', ...near({ completion: 0.5 }, 1) });
    expect(score.score).toBeCloseTo(100 * score.completion * score.events[0].penalty);
  });

  test('ends after a wrong turn', async () => {
    const map = await crossroads();
    const from = { road: '0', lane: 1, s: 40 };
    const [wanted, taken] = ['1', '2'].map((id) => map.route(from, { road: id, lane: -1, s: 80 }));
    const simulation = begin(map, from, 8);
    simulation.setRoute(wanted);
    const score = drive(simulation, 15, blindly(taken, 8));
    expect(score).toMatchObject({ finish: 'offRoute', events: [{ kind: 'offRoute', penalty: 1, isOngoing: false }] });
    expect(Math.abs(score.completion * wanted.length - 52)).toBeLessThan(5);
  });

  test('ends after a minute of standing, or five behind an obstacle', async () => {
    const map = await avenue();
    const [idle, queued] = [begin(map, at(20)), begin(map, at(20))];
    queued.addActor({ x: 28, y: -1.75 });
    for (const simulation of [idle, queued]) {
      simulation.setRoute(map.route(at(20), at(220)));
      simulation.step(310);
    }
    expect(idle.score).toMatchObject({ finish: 'blocked', penalty: 0.7, measures: near({ time: 60 }, 0) });
    expect(queued.score).toMatchObject({ finish: 'blocked', penalty: 1, measures: near({ time: 300 }, 0) });
  });

  test('a route must be a line, and a run needs an ego', async () => {
    const map = await avenue();
    const simulation = begin(map, at(20));
    for (const route of [undefined, {}, { points: [1, 2, 3] }, { points: [0, 0, 0, Number.NaN, 0, 0] }])
      expect(() => simulation.setRoute(route)).toThrow(/at least two points/);
    simulation.setRoute(lineThrough([-1e308, 0], [1e308, 0]));
    simulation.step(1);
    expect(simulation.score.score).toBe(0);
    expect(() => begin(map).score).toThrow(/no ego/);
  });
});

describe('measures', () => {
  test('headway and time to collision are to whoever is in the path', async () => {
    const simulation = begin(await avenue(), at(20), 10);
    simulation.addActor({ x: 40, y: -5.25, speed: 1 });
    simulation.addActor({ x: 60, y: 1.75, speed: 10, heading: Math.PI });
    expect(drive(simulation, 4, along(10)).measures).toMatchObject({ minHeadway: null, minTimeToCollision: null });
    simulation.addActor({ x: simulation.ego.x + 4.5 + 30, y: -1.75, speed: 6 });
    // The gap falls from 30 to 10 m, at 4 m/s.
    expect(drive(simulation, 5, along(10)).measures).toMatchObject(
      near({ minHeadway: 1, minTimeToCollision: 2.5, time: 9, maxSpeed: 10 }, 1),
    );
    expect(simulation.score.measures.distance).toBeCloseTo(simulation.ego.x - 20);
  });

  test('the path follows a bend', async () => {
    const map = await avenue({ length: 150, shape: '<arc curvature="0.025"/>' });
    const simulation = begin(map, at(5), 8);
    const place = (s, id) => ({ ...map.lanePoint(at(s, id)), z: undefined });
    simulation.addActor(place(50, -2));
    simulation.addActor(place(60, 1));
    const driver = blindly(map.route(at(5), at(145)), 8);
    expect(drive(simulation, 8, driver).measures.minTimeToCollision).toBe(null);
    simulation.addActor(place(simulation.ego.lane.s + 50, -1));
    // Lane -1 is 41.75 / 40 times as long as s.
    expect(drive(simulation, 1, driver).measures.minTimeToCollision).toBeCloseTo((52.2 - 4.5 - 8) / 8, 1);
  });

  test('a crossing pedestrian has a time to collision', async () => {
    const simulation = begin(await avenue(), at(20), 10);
    simulation.addActor({ kind: 'pedestrian', x: 72.5, y: -6.75, heading: Math.PI / 2, speed: 1 });
    expect(drive(simulation, 2, along(10)).measures).toMatchObject({
      minHeadway: null,
      ...near({ minTimeToCollision: 3 }, 1),
    });
  });

  test('comfort has the values of the motion, at any tick', async () => {
    const map = await square();
    const [usual, ...others] = [0.02, 0.01, 0.1, 0.03, 0.2].map((tick) => {
      const simulation = begin(map, ON_SQUARE, 0, { tick });
      for (const control of [{ throttle: 0.5 }, { steering: 0.1, throttle: 0.05 }, {}, { brake: 0.5 }]) {
        simulation.setControl(control);
        simulation.step(6);
      }
      return simulation.score.measures;
    });
    // The pedals give 1.75 and 4 m/s², and rolling takes 0.12. A step in acceleration peaks at 1 / (0.2 e) times it.
    expect(usual).toMatchObject(near({ maxAcceleration: 1.63, maxBraking: 4.13 }, 1));
    expect(usual.maxJerk).toBeCloseTo(4.06 / (0.2 * Math.E), 0);
    expect(usual.maxLateralAcceleration).toBeCloseTo((9.7 ** 2 * Math.tan(Math.PI / 60)) / 2.7, 0);
    // The last two ticks do not divide a tenth of a second.
    for (const [index, measures] of others.entries()) {
      for (const [name, value] of Object.entries(usual))
        if (value !== null) expect(Math.abs(measures[name] / value - 1), name).toBeLessThan(index < 2 ? 0.001 : 0.1);
    }
  });
});

describe('events', () => {
  test('are the same however the run is stepped and read, and those that are over are not read again', async () => {
    const map = await avenue({ signs: [signal({ id: 'light', s: 120, type: LIGHT, dynamic: 'yes' })] });
    const [whole, parts] = [0, 1].map(() => {
      const simulation = begin(map, at(20), 25);
      simulation.setLight('light', 'red');
      simulation.addActor({ x: 200, y: -1.75 });
      return simulation;
    });
    whole.step(20);
    const readings = Array.from({ length: 200 }, () => (parts.step(0.1), parts.score));
    expect(kindsOf(whole.score)).toEqual(['speeding', 'redLight', 'collision']);
    expect(readings.at(-1)).toEqual(whole.score);
    expect(readings[50].events[0].duration).toBeCloseTo(5);
    expect(parts.score.events).toBe(parts.score.events);
    expect(whole.score.penalty).toBeCloseTo(whole.score.events.reduce((all, { penalty }) => all * penalty, 1));
  });

  test('stop being listed after a thousand, and still count', async () => {
    const simulation = begin(await avenue(), at(20), 10);
    for (let i = 0; i < 1010; i++) {
      const id = simulation.addActor({ x: simulation.ego.x + 4, y: -1.75 });
      simulation.step(0.02);
      simulation.removeActor(id);
    }
    const { events, unlistedEvents, penalty } = simulation.score;
    expect([events.length, unlistedEvents]).toEqual([1000, 10]);
    expect(Math.log(penalty)).toBeCloseTo(1010 * Math.log(0.6));
  });

  test('an ego that ignores traffic fails to give way behind a sign, and never on the priority road', async () => {
    const count = async (types) => {
      const map = await crossroads(types);
      const from = { road: '0', lane: 1, s: 3 };
      const route = map.route(from, { road: '2', lane: -1, s: 60 });
      const events = Array.from({ length: 30 }, (_, seed) => {
        const simulation = begin(map, from, 0, { seed, vehicles: 10 });
        simulation.step(10);
        const score = drive(simulation, 6, blindly(route, 8));
        simulation.dispose();
        return score.events;
      });
      return events.flat().filter(({ kind }) => kind === 'giveWay').length;
    };
    expect(await count({ 0: GIVE_WAY, 2: GIVE_WAY })).toBeGreaterThan(0);
    expect(await count({ 1: GIVE_WAY, 3: GIVE_WAY })).toBe(0);
  });
});

test.skipIf(!hasRealMaps).each(['carla/Town03', 'esmini/route_strategy_test_road_LHT', 'esmini/soderleden'])(
  'the follower keeps to the road and its direction on %s',
  async (name) => {
    const map = await open(readFileSync(new URL(`${name}.xodr`, realMaps)));
    const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1)).filter(
      ({ type, sStart, sEnd }) => type === 'driving' && sEnd - sStart > 30,
    );
    const places = lanes.map(({ road: id, lane: own, sStart }) => ({ road: id, lane: own, s: sStart + 15 }));
    const trips = places
      .slice(0, 12)
      .map((from, i) => ({ from, route: map.route(from, places[(7 * i + 3) % places.length]) }))
      .filter(({ route }) => route)
      .slice(0, 4);
    expect(trips.length).toBeGreaterThan(1);
    for (const { from, route } of trips) {
      const simulation = begin(map, from);
      simulation.follow(route);
      while (!simulation.score.isFinished) simulation.step(10);
      expect(simulation.score).toMatchObject({ finish: 'goal', completion: 1 });
      expect(kindsOf(simulation.score).filter((kind) => /offRoad|wrongDirection|offRoute/.test(kind))).toEqual([]);
    }
  },
);
