// The example controllers drive: for ten minutes in towns, and through staged situations.
import { readdirSync, readFileSync } from 'node:fs';
import { buildNavMesh } from 'laneway/nav';
import { createDemo, createMath, demoNavOptions, suggestTrip } from 'laneway/sim';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { PRESET_NAMES, PRESETS, SCENARIO_PRESET } from '../../web/app/tools/playground/presets.ts';
import { USUAL_SETUP } from '../../web/app/tools/playground/setup.ts';
import { controllerOf, runDemo } from '../support/demos.mjs';
import { cubic, document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { roadType } from '../support/signs.mjs';
import { avenue, kindsOf } from '../support/staged.mjs';

const FOLDER = new URL('../../examples/controllers/', import.meta.url);
const CODES = Object.values(PRESETS).map(({ code }) => code);
/** example-scenarios.test.mjs drives the other one. */
const FOR_TRIPS = PRESET_NAMES.filter((name) => name !== SCENARIO_PRESET);
const at = (s, id = -1) => ({ road: '1', lane: id, s });

describe('the files', () => {
  test('are the presets, fit the editor, and use nothing that differs between engines', () => {
    const files = readdirSync(FOLDER).map((name) => readFileSync(new URL(name, FOLDER), 'utf8'));
    expect(new Set(files)).toEqual(new Set(CODES));
    expect(files.flatMap((code) => code.split('\n')).filter((line) => line.length > 60)).toEqual([]);
    expect(files.join('')).not.toMatch(/\*\*|Date|performance/);
  });

  test('agree on each function that they share', () => {
    const known = new Map();
    for (const [text, name] of CODES.join('\n').matchAll(/^(?:\/\/.*\n)*function (\w+)[^]*?\n\}\n/gm)) {
      if (name !== 'control') expect(text).toBe(known.get(name) ?? text);
      known.set(name, text);
    }
    expect([...known.keys()]).toEqual(expect.arrayContaining(['steerAlong', 'middleOf', 'trafficSpeed', 'pedals']));
  });
});

/** Gives a function that finds a route of 500 to 2,000 m, from a given place or else from any. */
function routesIn(map) {
  const { random } = createMath(1);
  const places = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type, length }) => type === 'driving' && length > 50)
    .map((one) => ({ road: one.road, section: one.section, lane: one.lane, s: (one.sStart + one.sEnd) / 2 }));
  const pick = () => places[Math.floor(random() * places.length)];
  return () => {
    for (;;) {
      const trip = { start: pick(), goal: pick() };
      const length = map.route(trip.start, trip.goal)?.length;
      if (length > 500 && length < 2000) return trip;
    }
  };
}

/** Each example must avoid all events but these, which it says that it does not heed. */
const BLIND = ['redLight', 'stopSign', 'giveWay'];
const EXCUSED = {
  'Lane keeping': ({ kind }) => [...BLIND, 'offRoute'].includes(kind),
  'Adaptive cruise': ({ kind, cause }) =>
    [...BLIND, 'offRoute'].includes(kind) || ['redLight', 'stopSign', 'priority', 'turn'].includes(cause),
  'Following a route': ({ kind }) => BLIND.includes(kind),
  'Town driver': () => false,
  Overtaking: () => false,
};

describe.each(['the sample town', 'Town01', 'Town03'])('ten minutes in %s', (town) => {
  const isReal = town.startsWith('Town');
  test.skipIf(isReal && !hasRealMaps).each(FOR_TRIPS)('%s', async (name) => {
    const map = await open(isReal ? new URL(`carla/${town}.xodr`, realMaps) : sampleTown());
    const { code, vehicles } = PRESETS[name];
    const nextTrip = routesIn(map);
    let metres = 0;
    for (let left = 600, seed = 1; left > 1; seed++) {
      const { score, time } = runDemo(map, { ...nextTrip(), seed, vehicles, timeLimit: left }, code);
      left -= time;
      metres += score.measures.distance;
      expect(score.events.filter((event) => event.isAtFault !== false && !EXCUSED[name](event))).toEqual([]);
      if (left > 1 && !EXCUSED[name]({ kind: 'offRoute' })) expect(score.finish).toBe('goal');
    }
    expect(metres).toBeGreaterThan(3000);
  });
});

test("the usual set-up scores 100 on the sample town's usual trip, among pedestrians", async () => {
  const map = await open(sampleTown());
  const setup = { ...suggestTrip(map), vehicles: USUAL_SETUP.vehicles, pedestrians: 80 };
  const navMesh = await buildNavMesh(map, demoNavOptions(map, setup));
  expect(runDemo(map, setup, USUAL_SETUP.code, { navMesh }).score).toMatchObject({ score: 100, finish: 'goal' });
});

describe.each(FOR_TRIPS)('%s', (name) => {
  test.each([
    ['at the goal', at(150), 150],
    ['where the lanes end, without a route', undefined, 200],
  ])('stops %s', async (_, goal, end) => {
    const map = await open(document(road({ length: 200, shape: '<arc curvature="0.01"/>' })));
    const demo = createDemo(map, { seed: 1, vehicles: 0, start: at(10), goal });
    onTestFinished(() => demo.simulation.dispose());
    const control = controllerOf(PRESETS[name].code, 1);
    while (demo.simulation.time < 30) demo.advance(control(demo.observe()));
    const { ego, score } = demo.simulation;
    expect([ego.speed, score.score, ego.lane.s > end - 7, ego.lane.s < end - 2]).toEqual([0, 100, true, true]);
  });
});

test('the town driver waits for a gap to change lanes in', async () => {
  const actors = [18, 28, 38].map((s) => ({ lane: at(s, -2), speed: 9 }));
  const setup = { start: at(20), goal: at(300, -2), egoSpeed: 12, actors };
  const { score, ego } = runDemo(await avenue({ kmh: 45 }), setup, PRESETS['Town driver'].code);
  expect([score.score, score.events, ego.lane.lane]).toEqual([100, [], -2]);
});

test('the town driver stops for a gap rather than miss its turn', async () => {
  const map = await open(sampleTown());
  const queue = Array.from({ length: 18 }, (_, i) => ({ lane: { road: '1', lane: -2, s: 60 + 8 * i }, speed: 7 }));
  const trip = { start: { road: '1', lane: -1, s: 170 }, goal: { road: '7', lane: 1, s: 440 } };
  let hasStood = false;
  const watch = ({ speed, horizon }) => (hasStood ||= speed === 0 && !!horizon.laneChange);
  const setup = { ...trip, egoSpeed: 7, actors: queue, lights: { 30: 'green' } };
  const { score } = runDemo(map, setup, PRESETS['Town driver'].code, { watch });
  expect([hasStood, score.score]).toEqual([true, 100]);
});

describe('the overtaker', () => {
  const width = cubic('width', 3.5);
  const mark = (type, from = 0) => `<roadMark sOffset="${from}" type="${type}"/>`;
  const LORRY = { kind: 'truck', lane: at(60), speed: 5 };
  const oncoming = (s) => ({ lane: at(s, 1), speed: 12 });

  function twoWay(centre = mark('broken'), rule = 'RHT') {
    const lanes = section({ left: [lane(1, { width })], right: [lane(-1, { width })], centre });
    return open(document(road({ length: 600, lanes, inner: roadType(60), attributes: `rule="${rule}"` })));
  }

  /** Gives where the ego left its lane and came back, as `{ x, time }`, and whether it is ahead of the first actor. */
  function overtake(map, actors, { side = -1, meddle } = {}) {
    const crossings = [];
    let isOut = false;
    const watch = ({ time }, _, simulation) => {
      const { x, lane: now } = simulation.ego;
      if (isOut !== (now.lane !== side)) crossings.push({ x, time });
      isOut = now.lane !== side;
      meddle?.(simulation);
    };
    const setup = { start: at(10, side), goal: at(590, side), egoSpeed: 10, actors, timeLimit: 45 };
    const simulation = runDemo(map, setup, PRESETS.Overtaking.code, { watch });
    expect(kindsOf(simulation.score)).toEqual([]);
    return { crossings, isAhead: simulation.ego.x > simulation.actors[0].x };
  }

  test.each([
    ['a lorry', [LORRY]],
    ['a car that stands', [{ lane: at(60) }]],
    ['a cyclist', [{ ...LORRY, kind: 'cyclist' }]],
    ['two that leave no gap', [72, 60].map((s) => ({ lane: at(s), speed: 3 }))],
  ])('passes %s, and comes back', async (_, actors) => {
    expect(overtake(await twoWay(), actors)).toMatchObject({ crossings: { length: 2 }, isAhead: true });
  });

  test('passes on the right where traffic keeps left', async () => {
    const result = overtake(await twoWay(mark('broken'), 'LHT'), [{ ...LORRY, lane: at(60, 1) }], { side: 1 });
    expect(result).toMatchObject({ crossings: { length: 2 }, isAhead: true });
  });

  test('passes on a road of two lanes, once a faster car has gone by', async () => {
    const actors = [
      { ...LORRY, lane: at(60, -2) },
      { lane: at(1), speed: 14 },
    ];
    expect(overtake(await avenue({ kmh: 45 }), actors, { side: -2 })).toMatchObject({
      crossings: { length: 2 },
      isAhead: true,
    });
  });

  test.each([
    ['oncoming traffic', mark('broken'), [150, 250, 350].map(oncoming)],
    ['a car that stands in the way', mark('broken'), [{ lane: at(130, 1) }]],
    ['a broken line that is long enough', mark('broken') + mark('solid', 80) + mark('broken', 150), []],
  ])('waits because of %s', async (_, centre, others) => {
    const { crossings, isAhead } = overtake(await twoWay(centre), [LORRY, ...others]);
    expect([crossings.length, crossings[0].x > 125, isAhead]).toEqual([2, true, true]);
  });

  test('comes back behind a second one that it cannot pass', async () => {
    const actors = [{ lane: at(60) }, { lane: at(100) }];
    const { crossings } = overtake(await twoWay(mark('broken') + mark('solid', 112)), actors);
    expect([crossings.length, crossings[1]?.x < 95]).toEqual([2, true]);
  });

  test('stays behind at a solid line', async () => {
    expect(overtake(await twoWay(mark('solid')), [LORRY])).toEqual({ crossings: [], isAhead: false });
  });

  test.each([0.5, 1.5, 2.5])('gives up if a car turns up when it is %s m out, and tries again', async (aside) => {
    let car;
    let meeting;
    const meddle = (simulation) => {
      const { x, y } = simulation.ego;
      if (y > aside - 1.75) car ??= simulation.addActor(oncoming(x + 100));
      if (car && simulation.actors[1].x < x) meeting ??= { y, isBehind: x < simulation.actors[0].x };
    };
    expect(overtake(await twoWay(), [LORRY], { meddle }).isAhead).toBe(true);
    expect(meeting).toEqual({ y: expect.closeTo(-1.75, 0), isBehind: true });
  });
});
