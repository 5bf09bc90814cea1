// Each graded task can be passed, and only by doing what it asks.
import { loadMap } from 'laneway';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { PRESETS } from '../../web/app/tools/playground/presets.ts';
import { TASKS } from '../../web/app/tools/playground/tasks.ts';
import { runDemo } from '../support/demos.mjs';

let town;
beforeAll(async () => void (town = await loadMap(new TextEncoder().encode(sampleTown()))));
afterAll(() => {
  town.dispose();
  vi.unstubAllGlobals();
});

const byId = (id) => TASKS.find((task) => task.id === id);
const run = ({ setup }, code) => runDemo(town, setup, code).score;

/** Gives the starter with these lines in place of its hint. */
const solved = ({ code }, lines) => code.replace(/( {2}\/\/.*\n)+/, lines);
const AHEAD = 'const ahead = observation.neighbours.own.ahead;';
const stopAt = (gap) => `${AHEAD} wanted = Math.min(wanted, approach(ahead.gap - ${gap}));`;
const signs = (before, hasStood = false) => `
  control.hasStood ||= ${hasStood} || speed < 0.1;
  for (const { kind, distance } of horizon.stopLines)
    if (kind !== 'stop' || !control.hasStood)
      wanted = Math.min(wanted, approach(distance - 2.25 - (kind === 'stop' ? 1 : ${before})));`;

/** For each task: the event that the starter causes, and a solution that does only what the hint says. */
const CASES = {
  'keep-lane': [
    'offRoad',
    ({ code }) => code.replace('steering = 0', 'steering = lane ? -0.2 * lane.lateral - lane.headingError : 0'),
  ],
  'stop-behind-car': ['collision', (task) => solved(task, stopAt(3))],
  'follow-bus': [
    'collision',
    (task) =>
      solved(task, `${AHEAD} if (ahead) wanted = Math.min(wanted, approach(ahead.gap - 4 - 2 * speed, ahead.speed));`),
  ],
  'stop-sign-red-light': ['stopSign', (task) => solved(task, signs(1))],
  pedestrian: [
    'collision',
    (task) =>
      solved(
        task,
        `for (const { kind, x, y, path } of observation.objects)
          if (kind === 'pedestrian' && x > 0 && [{ y }, ...path].some((at) => Math.abs(at.y) < 2))
            wanted = Math.min(wanted, approach(x - 6));`,
      ),
  ],
  overtake: [
    'collision',
    (task) =>
      solved(
        task,
        `const { left, own, right } = observation.neighbours;
        const lorry = observation.objects.find(({ kind }) => kind === 'truck');
        if (lorry?.x > -12 && own.oncoming) line = own.centre;
        else if (lorry?.x > 0 && left.ahead) wanted = Math.min(wanted, approach(own.ahead.gap - 15, 3));
        else if (lorry?.x > 0) line = left.centre;`,
      ),
  ],
  'left-turn': [
    'giveWay',
    (task) =>
      solved(
        task,
        `const entry = horizon.junctions[0]?.distance;
        for (const { givesWay, approaching } of horizon.conflicts)
          if (entry > 0 && givesWay && approaching && approaching.gap < 7 * approaching.speed)
            wanted = Math.min(wanted, approach(entry - 3));`,
      ),
  ],
};

test('each task has its case, and is worded in both languages', () => {
  expect(TASKS.map(({ id }) => id)).toEqual(Object.keys(CASES));
  for (const [lang, script] of [
    ['en', /^[ -~]+$/],
    ['zh-Hans', /\p{Script=Han}/u],
  ]) {
    vi.stubGlobal('document', { documentElement: { lang } });
    for (const { title, goal } of TASKS) expect(`${title()} ${goal()}`).toMatch(script);
  }
});

describe.each(TASKS)('$id', (task) => {
  const [fault, solution] = CASES[task.id];

  test('is failed by its starter, by standing still and by full throttle', () => {
    const starter = run(task, task.code);
    expect(starter.events.map(({ kind }) => kind)).toContain(fault);
    expect(starter.score).toBeLessThan(task.passMark);
    for (const pedal of ['brake', 'throttle'])
      expect(run(task, `const control = () => ({ ${pedal}: 1 })`).score).toBeLessThan(task.passMark);
    const racing = PRESETS['Following a route'].code.replace('...pedals(wanted, speed)', 'throttle: 1');
    expect(run(task, racing).score).toBeLessThan(task.passMark);
  });

  test('is passed by following its hint, and by an example', () => {
    for (const code of [solution(task), PRESETS[task.id === 'overtake' ? 'Overtaking' : 'Town driver'].code]) {
      const { score, events } = run(task, code);
      expect(events).toEqual([]);
      expect(score).toBeGreaterThanOrEqual(task.passMark);
    }
  });
});

test.each([
  ['stop-behind-car', 'stopping 4.7 m behind it', stopAt(4.7), true],
  ['stop-behind-car', 'stopping 5.5 m behind it', stopAt(5.5), false],
  ['stop-sign-red-light', 'waiting 4 m before the line', signs(4), true],
  ['stop-sign-red-light', 'waiting 6 m before the line', signs(6), false],
  ['stop-sign-red-light', 'heeding only the light', signs(1, true), false],
  ['stop-sign-red-light', 'heeding only the sign', signs(-100), false],
  ['follow-bus', 'dawdling', 'wanted = 6.5;', false],
  ['overtake', 'staying behind', stopAt(3), false],
  [
    'overtake',
    'pulling out at once',
    'line = observation.neighbours.left?.centre ?? observation.neighbours.own.centre;',
    false,
  ],
])('the mark of %s judges %s', (id, _, lines, passes) => {
  const task = byId(id);
  const { score } = run(task, solved(task, lines));
  expect(score >= task.passMark, `The score is ${score}.`).toBe(passes);
});
