// The matcher under a receiver's error that drifts slowly.
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { accuracyOf, BIASES, matchers, normal, simulateDrives, withBias } from '../support/drives.mjs';
import { document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';

const threeLanes = document(road({ length: 2000, lanes: section({ right: [lane(-1), lane(-2), lane(-3)] }) }));
const along = (count, at) => Array.from({ length: count }, (_, i) => at(i));

describe.each([
  ['the sample town', sampleTown, true],
  ['Town05 (needs ../shared)', () => new URL('carla/Town05.xodr', realMaps), hasRealMaps],
])('in %s', (_, source, isThere) => {
  test.skipIf(!isThere)('confident answers are right under a bias of 2 m, and still common', async () => {
    const map = await open(source());
    const drives = simulateDrives(map, 20, 0.3);
    const { whole, live } = matchers(map, { accuracy: 1.5 });
    for (const startBias of Object.values(BIASES)) {
      for (const match of [whole, live]) {
        const { sure, sureButWrong } = accuracyOf(map, withBias(drives, startBias), match);
        expect(sure).toBeGreaterThan(60);
        expect(sureButWrong).toBeLessThan(3);
      }
    }
  });
});

test('a steady offset to half way between two lanes earns no confidence, however long it lasts', async () => {
  const { whole, live } = matchers(await open(threeLanes), { accuracy: 1.5 });
  const draw = normal(seeded(1));
  const fixes = along(600, (i) => ({ x: 10 + i + 0.3 * draw(), y: -4.2 + 0.3 * draw() }));
  for (const match of [whole, live])
    expect(Math.max(...match(fixes).map(({ confidence }) => confidence))).toBeLessThan(0.85);
});

test.each([1, 10, 50])('at %i Hz a drift over the border is no lane change, but a swerve is', async (rate) => {
  const { whole, live } = matchers(await open(threeLanes), { accuracy: 1.5 });
  const ramp = (time, start, seconds) => Math.min(Math.max((time - start) / seconds, 0), 1);
  for (const hasTime of [true, false]) {
    const draw = normal(seeded(1));
    const fixes = along(60 * rate, (i) => {
      const time = i / rate;
      const y = -6 + 2.3 * ramp(time, 15, 15) - 4 * ramp(time, 36, 3);
      return { x: 10 + 12 * time + 0.2 * draw(), y: y + 0.2 * draw(), time: hasTime ? time : undefined };
    });
    for (const match of [whole, live]) {
      const lanes = match(fixes).map((position) => position.lane);
      expect([new Set(lanes.slice(0, 36 * rate)), new Set(lanes.slice(40 * rate))]).toEqual([
        new Set([-2]),
        new Set([-3]),
      ]);
    }
  }
});

test('times that are no seconds, or that stand still, are ignored', async () => {
  const map = await open(threeLanes);
  const match = (timeOf) =>
    map.matchTrace(
      along(30, (i) => ({ x: 10 + i, y: -4.5, time: timeOf(i) })),
      { accuracy: 1.5 },
    );
  for (const timeOf of [() => 0, (i) => new Date(i), (i) => `10:00:${i}`, (i) => 100 * i, (i) => -i])
    expect(match(timeOf)).toEqual(match(() => undefined));
});
