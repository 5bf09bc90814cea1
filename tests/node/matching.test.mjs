import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { accuracyOf, matchers, simulateDrives } from '../support/drives.mjs';
import { hasRealMaps, open, realMaps } from '../support/maps.mjs';

const along = (count, at) => Array.from({ length: count }, (_, i) => at(i));

describe.each([
  ['the sample town', sampleTown, true],
  ['Town05 (needs ../shared)', () => new URL('carla/Town05.xodr', realMaps), hasRealMaps],
])('noisy drives through %s', (_, source, isThere) => {
  test.skipIf(!isThere)('are matched well, whole and live', async () => {
    const map = await open(source());
    const drives = simulateDrives(map, 40);
    const [whole, live] = [matchers(map).whole, matchers(map).live].map((match) => accuracyOf(map, drives, match));
    expect(whole.fixes).toBeGreaterThan(5000);
    expect(Math.min(whole.all, whole.junctions)).toBeGreaterThan(98);
    expect(live.all).toBeGreaterThan(97);
    expect(live.junctions).toBeGreaterThan(90);
  });
});

test('a sparse trace gives every lane between its fixes', async () => {
  const map = await open(sampleTown());
  for (const { route, fixes } of simulateDrives(map, 15, 0.2)) {
    const { runs } = map.matchTrace(fixes.filter((_, i) => i % 25 === 0));
    expect(runs).toHaveLength(1);
    for (const [i, key] of runs[0].slice(1).entries()) {
      const { left, right } = map.neighbours(runs[0][i]);
      expect([...map.lane(runs[0][i]).successors, left?.key, right?.key]).toContain(key);
    }
    expect(route.steps.map(({ road }) => road)).toEqual(
      expect.arrayContaining(runs[0].slice(1, -1).map((key) => map.lane(key).road)),
    );
  }
});

test('a stray fix is skipped, a jump starts a new run, and an empty trace is fine', async () => {
  const map = await open(sampleTown());
  const eastwards = along(40, (i) => ({ x: 30 + i, y: i === 20 ? -60 : -1.7 }));
  const { positions, runs } = map.matchTrace([...eastwards, ...along(20, (i) => ({ x: 1.7, y: 30 + i }))]);
  expect(positions[20]).toBeNull();
  expect(positions[21]).toMatchObject({
    road: '2',
    lane: -1,
    x: expect.closeTo(51, 6),
    confidence: expect.closeTo(1, 2),
  });
  expect(runs.map((run) => run.map((key) => map.lane(key).road))).toEqual([['2'], ['4']]);
  expect(map.matchTrace([])).toEqual({ positions: [], runs: [] });
  expect(() => map.matchTrace([{ x: 1 }])).toThrow(/y must be/);
});

test('a live matcher keeps to the road under a bridge, and to its side of the road', async () => {
  const map = await open(sampleTown());
  const matcher = map.createMatcher();
  const matches = along(60, (i) => matcher.update({ x: -150 + i, y: i % 10 === 9 ? 0.3 : -1.7 }));
  expect(new Set(matches.map(({ road, lane }) => `${road}/${lane}`))).toEqual(new Set(['1/-1']));
});

test('a live matcher is unsure at a fork, sure after it, and finds a vehicle that was moved', async () => {
  const map = await open(sampleTown());
  const matcher = map.createMatcher();
  const southwards = along(50, (i) => matcher.update({ x: -1.75, y: 40.2 - i }));
  expect([southwards[10].confidence > 0.95, southwards[24].confidence < 0.9, southwards[35].confidence > 0.95]).toEqual(
    [true, true, true],
  );
  expect(along(3, (i) => matcher.update({ x: 80 + i, y: -5.2 })).at(-1)).toMatchObject({ road: '2', lane: -2 });
  matcher.reset();
  expect(map.lanePoint(matcher.update({ x: 1.7, y: -5.2, heading: Math.PI / 2 })).heading).toBeCloseTo(Math.PI / 2, 3);
  expect(matcher.update({ x: 60, y: 60 })).toBeNull();
});
