// Each event of the score, with a run that must cause it and a near miss that must not.
import { describe, expect, test } from 'vitest';
import { star } from '../support/junctions.mjs';
import { near, open } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';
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
  STOP,
} from '../support/staged.mjs';

const INNER = -1.75;
const OUTER = -5.25;
const ONCOMING = 1.75;
const at = (s, lane = -1) => ({ road: '1', lane, s });
const crash = ({ events }) => events.find(({ kind }) => kind === 'collision');

/** Starts 40 m up arm 0 of a crossroads at 8 m/s, so the ego's centre is at the middle after 6.5 s. */
function approach(map, exit, { tick, side = 1 } = {}) {
  const start = { road: '0', lane: side, s: 40 };
  const simulation = begin(map, start, 8, { tick });
  return { simulation, driver: blindly(map.route(start, { road: exit, lane: -side, s: 80 }), 8) };
}

/** A car at 10 m/s from an arm, which is at the middle of the crossroads after these seconds. */
function carFrom(arm, seconds, side = 1) {
  const [cos, sin] = [Math.cos((arm * Math.PI) / 2), Math.sin((arm * Math.PI) / 2)];
  const [out, aside] = [10 * seconds, 1.75 * side];
  return { x: out * cos - aside * sin, y: out * sin + aside * cos, heading: Math.atan2(-sin, -cos), speed: 10 };
}

describe.each([0.01, 0.02, 0.1])('at a tick of %s s', (tick) => {
  const start = async (speed, place = at(20), options = {}) => begin(await avenue(options), place, speed, { tick });

  describe('collisions', () => {
    test.each([
      ['car', 0.6],
      ['truck', 0.6],
      ['cyclist', 0.5],
      ['pedestrian', 0.5],
      ['other', 0.65],
    ])('with a %s that stands, and passing it closely', async (kind, penalty) => {
      const [hit, missed] = [await start(10), await start(10)];
      const id = hit.addActor({ kind, x: 60, y: INNER, length: 2, width: 1 });
      missed.addActor({ kind, x: 60, y: INNER - 1.5, length: 2, width: 1 });
      const score = drive(hit, 6, along(10));
      expect(score.events).toMatchObject([
        { kind: 'collision', other: { id, kind }, isAtFault: true, penalty, lane: { road: '1', lane: -1 } },
      ]);
      expect(Math.abs(score.events[0].time - 3.68)).toBeLessThan(0.11);
      expect(score.events[0]).toMatchObject(near({ relativeSpeed: 10, y: INNER }, 1));
      expect(score).toMatchObject({ ...near({ score: 100 * penalty }), measures: { minTimeToCollision: 0 } });
      expect(drive(missed, 6, along(10))).toMatchObject({ score: 100, events: [] });
    });

    test.each([0, 10])('being hit from behind at %s m/s costs nothing', async (speed) => {
      const simulation = await start(speed, at(50));
      simulation.addActor({ x: 20, y: INNER, speed: speed + 20 });
      const score = drive(simulation, 4, along(speed));
      expect(score).toMatchObject({ score: 100, events: [{ isAtFault: false, cause: 'rearEnd', penalty: 1 }] });
    });

    test.each([
      ['too close', 70, { isAtFault: true, cause: 'cutIn' }],
      ['with room to spare', 10, { isAtFault: false, cause: 'rearEnd' }],
    ])('changing lanes %s ahead of a faster car', async (_, x, blame) => {
      const simulation = await start(10, at(100));
      simulation.addActor({ x, y: OUTER, speed: 18 });
      expect(drive(simulation, 12, along(10, OUTER)).events).toMatchObject([blame]);
    });

    test('a side swipe is the fault of whoever moves across', async () => {
      const [steering, keeping] = [await start(10), await start(10)];
      steering.addActor({ x: 20, y: OUTER, speed: 10 });
      keeping.addActor({ x: 20, y: OUTER, speed: 10, heading: 0.1 });
      expect(crash(drive(steering, 3, along(10, OUTER)))).toMatchObject({ isAtFault: true, cause: 'cutIn' });
      expect(crash(drive(keeping, 3, along(10, INNER)))).toMatchObject({ isAtFault: false, cause: 'cutIn' });
    });

    test.each([
      [38, { isAtFault: false, cause: 'cutIn' }],
      [70, { isAtFault: true, cause: 'rearEnd' }],
    ])('a slow car that cuts in from x = %s', async (x, blame) => {
      const simulation = await start(15);
      const id = simulation.addActor({ x, y: OUTER, speed: 5, heading: 0.3 });
      drive(simulation, 2, along(15));
      simulation.moveActor(id, { heading: 0 });
      expect(crash(drive(simulation, 5, along(15)))).toMatchObject(blame);
    });

    test('a head-on collision is the fault of whoever is on the wrong side', async () => {
      const [passing, keeping] = [await start(10, at(20), { centre: 'broken' }), await start(10)];
      passing.addActor({ x: 140, y: ONCOMING, heading: Math.PI, speed: 10 });
      keeping.addActor({ x: 140, y: INNER, heading: Math.PI, speed: 10 });
      expect(crash(drive(passing, 7, along(10, ONCOMING)))).toMatchObject({ isAtFault: true, cause: 'wrongSide' });
      expect(crash(drive(keeping, 7, along(10)))).toMatchObject({ isAtFault: false, cause: 'wrongSide' });
    });

    test('so is one in reverse of whoever reverses', async () => {
      const [backing, waiting] = [await start(0), await start(0)];
      backing.addActor({ x: 12, y: INNER });
      waiting.addActor({ x: 28, y: INNER, speed: -2 });
      const reversed = drive(backing, 3, () => ({ throttle: 0.5, reverse: true }));
      expect(crash(reversed)).toMatchObject({ isAtFault: true, cause: 'reversing' });
      expect(crash(drive(waiting, 3))).toMatchObject({ isAtFault: false, cause: 'reversing' });
    });

    test.each([
      ['from the right', {}, 1, 6.5, { isAtFault: true, cause: 'priority' }],
      ['from the left', {}, 3, 6.2, { isAtFault: false, cause: 'priority' }],
      ['against a red light', { 0: 'red', 1: 'green' }, 1, 6.5, { isAtFault: true, cause: 'redLight' }],
      ['that runs a red light', { 0: 'green', 1: 'red' }, 1, 6.5, { isAtFault: false, cause: 'redLight' }],
    ])('at a crossroads, with a car %s', async (_, lights, arm, seconds, blame) => {
      const map = await crossroads(lights[0] ? { 0: LIGHT, 1: LIGHT } : {});
      const { simulation, driver } = approach(map, '2', { tick });
      for (const [id, state] of Object.entries(lights)) simulation.setLight(`s${id}`, state);
      simulation.addActor(carFrom(arm, seconds));
      expect(crash(drive(simulation, 9, driver))).toMatchObject(blame);
    });
  });

  describe('lights', () => {
    /** The line is at x = 120, and the light takes each state at its time. */
    async function pass(states, speed, y = INNER, options = {}) {
      const signs = [signal({ id: 'light', s: 120, type: LIGHT, dynamic: 'yes' })];
      const simulation = await start(typeof speed === 'number' ? speed : 10, at(20), { signs, kmh: 120, ...options });
      return drive(simulation, 16, (ego, time) => {
        for (const [from, state] of states) if (time > from - 0.01) simulation.setLight('light', state);
        return along(speed, y)(ego, time);
      });
    }

    test('red is an event, and green just in time is none', async () => {
      const { events, score } = await pass([[0, 'red']], 10);
      expect(events).toMatchObject([{ kind: 'redLight', signal: 'light', state: 'red', penalty: 0.7, duration: 0 }]);
      expect(Math.abs(events[0].x - 120.5)).toBeLessThan(0.6);
      expect(score).toBeCloseTo(70);
      const lateGreen = [
        [0, 'red'],
        [9.5, 'green'],
      ];
      expect(kindsOf(await pass(lateGreen, 10))).toEqual([]);
    });

    test('going round the line by the oncoming lane does not help', async () => {
      const y = (ego) => (ego.x > 70 && ego.x < 125 ? ONCOMING : INNER);
      expect(kindsOf(await pass([[0, 'red']], 10, y, { centre: 'broken' }))).toEqual(['redLight']);
    });

    test('stopping with the bumper over the line is none', async () => {
      const score = await pass([[0, 'red']], (ego) => (ego.x < 112 ? 10 : 0));
      expect(score.measures.distance).toBeGreaterThan(98);
      expect(kindsOf(score)).toEqual([]);
    });

    test.each([
      ['yellow that it could stop for', 10, 6.5, 20, [{ kind: 'redLight', state: 'yellow', penalty: 0.9 }]],
      ['yellow that it could not stop for', 10, 7.6, 20, []],
      ['red after yellow that it could stop for', 10, 6, 9, [{ kind: 'redLight', state: 'red' }]],
      ['red after yellow that it could not stop for', 25, 0.5, 3.5, []],
    ])('%s', async (_, speed, yellow, red, events) => {
      const states = [
        [0, 'green'],
        [yellow, 'yellow'],
        [red, 'red'],
      ];
      expect((await pass(states, speed)).events).toMatchObject(events);
    });

    test.each([
      ['3', ['redLight']],
      ['2', []],
    ])('of two on overlapping lanes, that of the way to arm %s counts', async (exit, kinds) => {
      const withLight = (text, id) =>
        text.replace(
          new RegExp(`(<road id="${id}".*?)<lanes>`),
          `$1${signals(signal({ id, s: 0, type: LIGHT, dynamic: 'yes' }))}<lanes>`,
        );
      const { simulation, driver } = approach(await open(withLight(withLight(star(), '0-2'), '0-3')), exit, { tick });
      simulation.setLight('0-2', 'green');
      simulation.setLight('0-3', 'red');
      expect(kindsOf(drive(simulation, 10, driver))).toEqual(kinds);
    });
  });

  test.each([
    ['rolling through at 1 m/s', 1, 70, ['stopSign']],
    ['stopping 15 m early', 0, 57, ['stopSign']],
    ['stopping at the line', 0, 70, []],
  ])('a stop sign: %s', async (_, least, x, kinds) => {
    const simulation = await start(8, at(20), { signs: [signal({ id: 'stop', s: 80, type: STOP })] });
    let slowedAt = Infinity;
    const speed = (ego, time) => {
      if (ego.x > x) slowedAt = Math.min(time, slowedAt);
      return time >= slowedAt && time < slowedAt + (least ? 8 : 2) ? least : 8;
    };
    const score = drive(simulation, 18, along(speed));
    expect(simulation.ego.x).toBeGreaterThan(90);
    expect(score.events).toMatchObject(kinds.map((kind) => ({ kind, signal: 'stop', penalty: 0.8 })));
  });

  describe('giving way', () => {
    test.each([
      ['just ahead of a car from the right', {}, 1, 7.8, true],
      ['well ahead of it', {}, 1, 9.5, false],
      ['just behind it', {}, 1, 5.2, false],
      ['just ahead of a car from the left', {}, 3, 7.8, false],
      ['the same behind a give-way sign', { 0: GIVE_WAY, 2: GIVE_WAY }, 3, 7.8, true],
      ['ahead of a car from the right that has that sign', { 1: GIVE_WAY, 3: GIVE_WAY }, 1, 7.8, false],
    ])('crossing %s', async (_, types, arm, seconds, isWrong) => {
      const { simulation, driver } = approach(await crossroads(types), '2', { tick });
      const id = simulation.addActor(carFrom(arm, seconds));
      const expected = { kind: 'giveWay', cause: 'priority', other: { id, kind: 'car' }, penalty: 0.75 };
      expect(drive(simulation, 11, driver).events).toMatchObject(isWrong ? [expected] : []);
    });

    test.each([
      [6.6, ['giveWay', 'collision']],
      [9.5, []],
    ])('joining a priority road at 4 m/s, with a car due after %s s', async (seconds, kinds) => {
      const map = await crossroads({ 0: GIVE_WAY, 2: GIVE_WAY });
      const from = { road: '0', lane: 1, s: 12 };
      const simulation = begin(map, from, 4, { tick });
      simulation.addActor(carFrom(3, seconds));
      const score = drive(simulation, 8, blindly(map.route(from, { road: '1', lane: -1, s: 80 }), 4));
      expect(score.events).toMatchObject(kinds.map((kind) => ({ kind, cause: 'priority' })));
    });

    test.each([
      ['RHT', 'green', 8, ['turn']],
      ['LHT', 'green', 8, ['turn']],
      ['RHT', 'green', 10, []],
      ['RHT', 'red', 8, []],
    ])(
      'turning across an oncoming car in %s, whose light is %s, due after %s s',
      async (rule, state, seconds, causes) => {
        const side = rule === 'RHT' ? 1 : -1;
        const map = await crossroads({ 0: LIGHT, 1: LIGHT, 2: LIGHT, 3: LIGHT }, { rule, sections: 2 });
        const { simulation, driver } = approach(map, side > 0 ? '3' : '1', { tick, side });
        simulation.setLight('s0', 'green');
        simulation.setLight('s2', state);
        simulation.addActor(carFrom(2, seconds, side));
        expect(drive(simulation, 11, driver).events.map(({ cause }) => cause)).toEqual(causes);
      },
    );

    test.each([
      ['just ahead of one who crosses', { y: 5.5, heading: -Math.PI / 2 }, ['giveWay']],
      ['behind one', { y: 0.5, heading: -Math.PI / 2 }, []],
      ['one who stepped off the kerb too late to stop for', { y: -9.8, heading: Math.PI / 2 }, []],
      ['one who walks along the road', { y: -3.5, heading: 0 }, []],
    ])('pedestrians: passing %s', async (_, place, kinds) => {
      const simulation = await start(10);
      simulation.addActor({ kind: 'pedestrian', x: 60, speed: 1, ...place });
      expect(drive(simulation, 6, along(10)).events).toMatchObject(
        kinds.map((kind) => ({ kind, cause: 'pedestrian' })),
      );
    });
  });

  /** Drives at 10 m/s, and keeps to this y from 2 s on, for these seconds. */
  const swerve = (simulation, y, seconds, home = INNER) =>
    drive(
      simulation,
      seconds + 9,
      along(10, (_, time) => (time > 2 && time < 2 + seconds ? y : home)),
    );

  test('a drive over the pavement is one event, and two wheels on it are none', async () => {
    const { events } = swerve(await start(10, at(20, -2)), -8.75, 8, OUTER);
    expect(events).toMatchObject([{ kind: 'offRoad', isOngoing: false, lane: { lane: -3 } }]);
    expect(Math.abs(events[0].duration - 7.8)).toBeLessThan(0.4);
    expect(events[0].penalty).toBeCloseTo(0.8 * 0.7 ** (events[0].distance / 100));
    expect(kindsOf(swerve(await start(10, at(20, -2)), -6.7, 8, OUTER))).toEqual([]);
  });

  test.each([
    ['solid', ONCOMING, 6, true],
    ['solid', -0.3, 6, false],
    ['broken', ONCOMING, 6, false],
    ['solid broken', ONCOMING, 6, false],
    ['broken solid', ONCOMING, 6, true],
    ['broken', 5.25, 6, true],
    ['broken', ONCOMING, 15, true],
  ])('over a %s line to y = %s for %s s: wrong is %s', async (centre, y, seconds, isWrong) => {
    const score = swerve(await start(10, at(20), { centre }), y, seconds);
    expect(kindsOf(score)).toEqual(isWrong ? ['wrongDirection'] : []);
  });

  test('a long overtake is legal while there is someone to pass, and backing far is not', async () => {
    const simulation = await start(10, at(20), { centre: 'broken' });
    simulation.addActor({ kind: 'truck', x: 45, y: INNER, speed: 7.5 });
    expect(kindsOf(swerve(simulation, ONCOMING, 15))).toEqual([]);
    const back = () => ({ throttle: 0.3, reverse: true });
    expect(kindsOf(drive(await start(0, at(200)), 5, back))).toEqual([]);
    expect(kindsOf(drive(await start(0, at(200)), 10, back))).toEqual(['wrongDirection']);
  });

  test('speeding is one event that grows, and a little or a moment over the limit is none', async () => {
    const simulation = await start(25);
    const early = drive(simulation, 5, along(25));
    const [event, ...others] = drive(simulation, 5, along(25)).events;
    expect(early.events).toMatchObject([{ kind: 'speeding', isOngoing: true, ...near({ duration: 4.9 }) }]);
    expect(event).toMatchObject(near({ time: 0.1, duration: 9.9, speedLimit: 20, speed: 25 }, 1));
    expect(event.penalty).toBeCloseTo(0.95 * 0.85 ** 0.5, 2);
    expect([others, drive(simulation, 5, along(15)).events[0].isOngoing]).toEqual([[], false]);
    expect(kindsOf(drive(await start(21.8), 10, along(21.8)))).toEqual([]);
    expect(kindsOf(drive(await start(25), 10, along(20)))).toEqual([]);
  });

  test('standing is an event after 30 s, but not at a red light or in a queue', async () => {
    const signs = [signal({ id: 'light', s: 25, type: LIGHT, dynamic: 'yes' })];
    const [idle, held, queued] = [await start(0), await start(0, at(20), { signs }), await start(0)];
    held.setLight('light', 'red');
    queued.addActor({ x: 28, y: INNER });
    idle.addActor({ x: 28, y: OUTER });
    for (const simulation of [idle, held, queued]) simulation.step(29);
    expect(kindsOf(idle.score)).toEqual([]);
    for (const simulation of [idle, held, queued]) simulation.step(11);
    expect(idle.score.events).toMatchObject([{ kind: 'blocked', penalty: 0.7, ...near({ time: 0, duration: 40 }) }]);
    expect([kindsOf(held.score), kindsOf(queued.score)]).toEqual([[], []]);
    held.setLight('light', 'green');
    held.step(31);
    expect(kindsOf(held.score)).toEqual(['blocked']);
  });
});

test('a tight turn to the right hinders nobody in the other lane, even if they brake for it', async () => {
  const map = await crossroads({}, { radius: 7 });
  const from = { road: '0', lane: 1, s: 20 };
  const route = map.route(from, { road: '1', lane: -1, s: 80 });
  for (let seed = 1; seed <= 20; seed++)
    expect(kindsOf(drive(begin(map, from, 4, { seed, vehicles: 8 }), 9, blindly(route, 4)))).toEqual([]);
});
