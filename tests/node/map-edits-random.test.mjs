// After random edits a map loads with no new dangling reference, and undoing them all gives the first bytes.
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { openDocument } from 'laneway/document';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { hasRealMaps, open, realMaps } from '../support/maps.mjs';
import { randomEdits } from '../support/random-edits.mjs';
import { dangling } from '../support/references.mjs';

const REAL = [
  'carla/Town01',
  'esmini/multi_intersections',
  'esmini/soderleden',
  'esmini/highway_example_with_merge_and_split',
];
const MAPS = [
  ['the sample town', () => Buffer.from(sampleTown())],
  ...(hasRealMaps ? REAL : []).map((name) => [name, () => readFileSync(new URL(`${name}.xodr`, realMaps))]),
];

test.each(MAPS)(
  'random edits of %s',
  async (_, read) => {
    const bytes = read();
    const known = new Set(dangling(bytes));
    const document = await openDocument(bytes);
    const draws = fc.sample(fc.noBias(fc.nat(999)), { seed: 17, numRuns: 2000 });
    let made = 0;
    for (const [name, edit] of randomEdits(document, () => draws.pop() / 1000, 3)) {
      const { revision } = document;
      try {
        edit();
      } catch (error) {
        if (!['edit-conflict', 'unknown-lane', 'unknown-element'].includes(error.code)) throw error;
      }
      if (document.revision === revision) continue;
      made++;
      expect(
        dangling(document.save()).filter((line) => !known.has(line)),
        name,
      ).toEqual([]);
    }
    await open(document.save());
    expect(made).toBeGreaterThan(20);
    for (; made; made--) expect(document.undo()).toBe(true);
    expect(bytes.equals(document.save())).toBe(true);
  },
  60_000,
);
