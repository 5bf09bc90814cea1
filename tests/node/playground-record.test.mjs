// What the playground keeps of a run stays within its budgets, and its numbers never flatter a run.
import { expect, test } from 'vitest';
import { Checkpoints } from '../../web/app/tools/playground/checkpoints.ts';
import { Drawings } from '../../web/app/tools/playground/drawings.ts';
import { RunLog } from '../../web/app/tools/playground/log.ts';
import { passes, percentText, scoreText } from '../../web/app/tools/playground/outcome.ts';

test('checkpoints stay evenly spread within their budget, also after a cut', () => {
  const checkpoints = new Checkpoints(100);
  const run = (from, to, take) => {
    for (let step = from; step <= to; step++) checkpoints.offer(step, () => ({ byteLength: 1, step, take }));
  };
  run(0, 36_000, 1);
  checkpoints.cutTo(20_000);
  run(20_001, 50_000, 2);
  expect(checkpoints.byteLength).toBeLessThanOrEqual(100);
  for (let wanted = 0; wanted <= 50_000; wanted += 333) {
    const { step, state } = checkpoints.before(wanted);
    expect([state.step, state.take, step <= wanted && wanted - step < 1000]).toEqual([
      step,
      step > 20_000 ? 2 : 1,
      true,
    ]);
  }
});

test('the oldest drawings go first', () => {
  const drawings = new Drawings(100_000);
  const points = Array.from({ length: 1000 }, (_, x) => ({ x, y: 0 }));
  for (let step = 1; step <= 50; step++) drawings.add(step, { x: step, y: 0, z: 0, heading: 0 }, [{ points }]);
  expect([drawings.droppedUpTo, drawings.at(38), drawings.at(39).pose.x]).toEqual([38, undefined, 39]);
});

test('a plot that starts late or has gaps keeps to its rows, and its name is text in the CSV', async () => {
  const log = new RunLog();
  for (const [time, plot] of [{}, { '=a,"b"': 2 }, {}].entries())
    log.add({ observation: { time, lane: null, gap: null }, ego: {}, newCollisions: 0, plot });
  const lines = (await log.toCsv().text()).trim().split('\n');
  expect(lines.map((line) => line.split(',').slice(10).join())).toEqual(['"plot.=a,""b"""', '', '2', '']);
});

test('a score is not rounded up to its mark, nor a route to its end, and an error fails', () => {
  expect([scoreText(89.97, 90), scoreText(59.999999, 90), percentText(0.998), percentText(1)]).toEqual([
    '89.9',
    '60.0',
    '99%',
    '100%',
  ]);
  expect([passes({ score: 90 }, 90), passes({ score: 100, error: '' }, 90)]).toEqual([true, false]);
});
