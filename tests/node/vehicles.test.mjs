// What the picture works out from poses and speeds, and the finer kinds that files give.
import { createRecorder, readRecording } from 'laneway/recording';
import { describe, expect, test } from 'vitest';
import { Gait } from '../../web/three/late/vehicles/gait.ts';
import { chooseLevels } from '../../web/three/late/vehicles/levels.ts';
import { stockModel } from '../../web/three/late/vehicles/stock.ts';
import { load, onLane, start, vehicle } from '../support/scenarios.mjs';

/** Drives along +x from 20 m/s for two seconds, and gives whether the brake lights were on at each pose. */
function braking(slowing, rate, looks = () => ({}), order = (poses) => poses) {
  const gait = new Gait(0);
  const poses = Array.from({ length: 2 * rate + 1 }, (_, i) => {
    const time = i / rate;
    return [20 * time - (slowing * time ** 2) / 2, { speed: 20 - slowing * time, ...looks(i) }];
  });
  return order(poses).map(([x, actor]) => (gait.moveTo(x, 0, 0, 4.5, actor), gait.isBraking));
}

describe('brake lights from speeds', () => {
  test.each([1, 10, 60])('show braking but not coasting, at %i poses a second', (rate) => {
    expect(braking(3, rate).slice(Math.ceil(rate / 3))).not.toContain(false);
    for (const slowing of [1, 0, -3]) expect(braking(slowing, rate)).not.toContain(true);
  });

  test('are not lit by noise, by winding back, or against what the source says', () => {
    expect(braking(0, 10, (i) => ({ speed: 20 + 0.15 * (-1) ** i }))).not.toContain(true);
    expect(braking(-3, 10, undefined, (poses) => poses.toReversed())).not.toContain(true);
    expect(braking(3, 10, () => ({ lights: {} }))).not.toContain(true);
    expect(braking(3, 10, (i) => (i ? {} : { lights: { lowBeam: 'on' } }))).not.toContain(true);
  });
});

test.each([1, -1])('wheels roll and steer by the path, in direction %i', (direction) => {
  const gait = new Gait(0);
  for (let i = 0; i <= 100; i++) {
    const angle = 0.05 * direction * i;
    gait.moveTo(10 * Math.sin(angle), -10 * Math.cos(angle), Math.atan2(Math.sin(angle), Math.cos(angle)), 4.5, {});
  }
  expect(gait.travelled).toBeCloseTo(50 * direction, 1);
  expect(gait.steering).toBeCloseTo(Math.atan(2.7 / 10), 3);
});

test('a kind gets coarser from afar and in a crowd', () => {
  const levelOf = (count, pixels) => {
    const demand = { model: stockModel('car'), count, pixels, level: 0, before: 0 };
    chooseLevels([demand], 0);
    return demand.level;
  };
  expect([200, 40, 10, 5].map((pixels) => levelOf(10, pixels))).toEqual([0, 1, 2, 3]);
  expect([levelOf(100, 200), levelOf(5000, 200), levelOf(5000, 10)]).toEqual([1, 2, 3]);
  expect(stockModel('car').level(2).count / 3).toBeLessThan(130);
});

test.each(['csv', 'osi'])('vans and motorcycles keep their variant in a recording saved as %s', async (format) => {
  const rows = ['car', 'delivery_van', 'motorbike', 'bicycle'].map((type, id) => `0,${id},${type},${9 * id},0,0,1`);
  const read = await readRecording(new Blob([['time,id,type,x,y,heading_rad,speed', ...rows].join('\n')]));
  const recorder = createRecorder();
  recorder.add({ time: 0, actors: read.actorsAt(0), signals: {} });
  const again = await readRecording(await recorder.save(format));
  for (const recording of [read, again])
    expect(recording.actorsAt(0).map(({ kind, variant }) => [kind, variant])).toEqual([
      ['car', undefined],
      ['car', 'van'],
      ['cyclist', 'motorcycle'],
      ['cyclist', undefined],
    ]);
});

test("a scenario's vans and motorbikes have a variant", async () => {
  const categories = ['car', 'van', 'motorbike'];
  const scenario = await load({
    objects: Object.fromEntries(categories.map((category) => [category, vehicle({ category })])),
    init: Object.fromEntries(categories.map((category, i) => [category, start(onLane(10 + 20 * i))])),
  });
  const run = scenario.createRun();
  expect(run.actors.map(({ variant }) => variant)).toEqual([undefined, 'van', 'motorcycle']);
  run.dispose();
});
