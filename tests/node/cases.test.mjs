// The small maps in fixtures/cases, against their known answers.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failureOf, fixture, near, open } from '../support/maps.mjs';

const cases = Object.entries(
  JSON.parse(readFileSync(new URL('../fixtures/cases/expected.json', import.meta.url), 'utf8')),
);

test.each(cases.filter(([, { refused }]) => refused))('%s is refused with its line', async (name) => {
  const error = await failureOf(fixture(`cases/${name}`));
  expect(error.code).toBe('malformed-xml');
  expect(error.line).toBeGreaterThan(0);
});

test.each(cases.filter(([, { refused }]) => !refused))('%s', async (name, { points = [], roadNames = {}, warns }) => {
  const map = await open(fixture(`cases/${name}`));
  for (const { road, lane, s, ...expected } of points)
    expect(map.lanePoint({ road, lane, s })).toMatchObject(near(expected, 3));
  for (const [id, expected] of Object.entries(roadNames)) expect(map.road(id).name).toBe(expected);
  expect(map.diagnostics.some(({ severity }) => severity !== 'info')).toBe(Boolean(warns));
  for (const { lanes } of map.buildMesh().tiles) expect(lanes.positions.every(Number.isFinite)).toBe(true);
});
