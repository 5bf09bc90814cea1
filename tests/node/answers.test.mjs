// What a controller returns, and when its run is over.
import { checkAnswer, createDemo, suggestTrip } from 'laneway/sim';
import { expect, onTestFinished, test } from 'vitest';
import { document, lane, open, road, section } from '../support/maps.mjs';
import { failure, ON_LANE, straight } from '../support/runs.mjs';

const LINE = [
  { x: 0, y: 0 },
  { x: 9, y: 1 },
];

test('an answer becomes plain data', () => {
  const answer = {
    throttle: 2,
    plot: { gap: 3, braking: true, lead: null, wild: Infinity },
    draw: [LINE, { points: LINE.map((point) => ({ ...point, more: () => 0 })), color: 'red' }],
  };
  expect(checkAnswer(answer)).toEqual({
    control: { throttle: 2, brake: 0, steering: 0, reverse: false },
    plot: { gap: 3, braking: 1, lead: NaN, wild: NaN },
    draw: [{ points: LINE }, { points: LINE, color: 'red' }],
    ignored: [],
  });
});

test.each([
  [{ plot: 5 }, 'plot'],
  [{ plot: { state: 'stop' } }, 'plot'],
  [{ plot: Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`v${i}`, i])) }, 'plot'],
  [{ draw: LINE }, 'draw'],
  [{ draw: [[{ x: NaN, y: 0 }]] }, 'draw'],
  [{ draw: [Array.from({ length: 2001 }, () => LINE[0])] }, 'draw'],
  [{ draw: Array.from({ length: 33 }, () => LINE) }, 'draw'],
  [{ steer: 1 }, 'steer'],
])('what is left out of answer %# is named, and stops nothing', (answer, name) => {
  expect(checkAnswer({ brake: 1, ...answer })).toMatchObject({ control: { brake: 1 }, ignored: [name] });
});

test('a wrong answer is shown', () => {
  expect(checkAnswer([1, 0])).toEqual({ wrong: { shown: '[1, 0]' } });
  expect(checkAnswer({ brake: '1' })).toEqual({ wrong: { name: 'brake', shown: '"1"' } });
});

test('a demo is over at its goal, or when its time is up', async () => {
  const map = await straight();
  const play = (setup, control) => {
    const demo = createDemo(map, { seed: 1, vehicles: 0, start: ON_LANE, goal: { ...ON_LANE, s: 110 }, ...setup });
    onTestFinished(() => demo.simulation.dispose());
    while (!demo.isOver) demo.advance(control);
    return [demo.timeLimit, Math.round(10 * demo.simulation.time) / 10, demo.simulation.score.finish];
  };
  expect(play({ egoSpeed: 10 }, { throttle: 0.05 })).toEqual([170, expect.closeTo(9.5, -0.2), 'goal']);
  expect(play({ timeLimit: 3.3 }, {})).toEqual([3.3, 3.3, null]);
  expect(play({ goal: undefined }, {})).toEqual([120, 120, null]);
  expect(failure(() => play({ timeLimit: 0 })).message).toMatch(/timeLimit/);
});

test('a trip is suggested from any start, and none without a driving lane', async () => {
  const map = await straight();
  expect(suggestTrip(map, ON_LANE)).toMatchObject({ start: ON_LANE, goal: { lane: -1 } });
  const { start, goal } = suggestTrip(map);
  expect(map.route(start, goal).length).toBeCloseTo(320);
  const lanes = section({ left: [], right: [lane(-1, { type: 'sidewalk' })] });
  expect(suggestTrip(await open(document(road({ lanes }))))).toBeNull();
});
