// The rules, the repairs and the edits together.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { compareMaps, openDocument } from 'laneway/document';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document as xodr, geometry, hasRealMaps, open, realMaps, road, section } from '../support/maps.mjs';
import { kmhAt, roadType } from '../support/signs.mjs';

const VALIDITY = { rules: ['asam.net:xodr:1.0.0:xml.valid_schema'] };

function countsByRule(findings) {
  const counts = {};
  for (const { rule } of findings) counts[rule] = (counts[rule] ?? 0) + 1;
  return counts;
}

/** Fixes a file, expects no rule to find more and a second run to change nothing, and gives what was fixed. */
async function expectSafeFix(source, name) {
  const document = await openDocument(source);
  const before = countsByRule(await document.check());
  const { fixed } = document.fix();
  const worse = Object.entries(countsByRule(await document.check())).filter(
    ([rule, count]) => count > (before[rule] ?? 0),
  );
  const { revision } = document;
  expect([worse, document.fix().fixed, document.revision], name).toEqual([[], [], revision]);
  return { fixed, saved: document.save() };
}

test('repairs of order, length and spelling give back the map that was meant', async () => {
  const records = [geometry({ length: 40 }), geometry({ s: 40, x: 40, length: 60 })];
  const meant = xodr(road({ planView: records.join('') }));
  const faulty = xodr(road({ planView: records.toReversed().join('') }))
    .replace('length="100"', 'length="100,0"')
    .replace('type="driving"', 'type="Driving"');
  const { fixed, saved } = await expectSafeFix(faulty);
  expect(fixed.length).toBeGreaterThanOrEqual(3);
  expect(await compareMaps(meant, saved)).toEqual([]);
  expect((await (await openDocument(saved)).check()).filter(({ fixable }) => fixable)).toEqual([]);
});

test('fixing the sample town changes nothing that it means', async () => {
  expect(await compareMaps(sampleTown(), (await expectSafeFix(sampleTown())).saved)).toEqual([]);
});

test.skipIf(!hasRealMaps)("a fix is safe on ASAM's examples, and on real maps", async () => {
  const files = [realMaps, new URL('../rules/', realMaps)].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith('.xodr') ? new URL(name, folder) : [])),
  );
  let repairs = 0;
  for (const file of files.filter((url) => statSync(url).size < 100_000)) {
    const bytes = readFileSync(file);
    const opens = await openDocument(bytes).then(Boolean, () => false);
    if (opens) repairs += (await expectSafeFix(bytes, file.pathname)).fixed.length;
  }
  expect(repairs).toBeGreaterThan(100);
});

test.each([30, 48.28032, 33.3])(
  "before version 1.5, a road's limit of %d km/h is set exactly, and stays valid",
  async (kmh) => {
    const document = await openDocument(xodr(road({ inner: roadType(50) })).replace('revMinor="7"', 'revMinor="4"'));
    const before = (await document.check(VALIDITY)).length;
    document.setSpeedLimit({ road: '1', sStart: 20, sEnd: 60 }, kmh / 3.6);
    const map = await open(document.save());
    const limits = [-1, 1].map((lane) => [10, 40, 80].map((s) => kmhAt(map, lane, s)));
    expect(limits).toEqual([-1, 1].map(() => [50, expect.closeTo(kmh, 1), 50]));
    expect(await document.check(VALIDITY)).toHaveLength(before);
  },
);

test.each([
  ['two-way', {}, [-1, 1]],
  ['left-hand', { attributes: 'rule="LHT"' }, [-1, 1]],
  ['one-way', { lanes: section({ left: [] }) }, [-1, -1]],
])('on a %s road, a new sign governs the lane that it stands beside', async (_, options, lanes) => {
  const document = await openDocument(xodr(road(options)));
  for (const t of [-6, 6]) document.addSignal({ road: '1', s: 50, t }, { country: 'DE', type: '206' });
  const map = await open(document.save());
  expect(map.signals.flatMap((signal) => signal.lanes.map((key) => map.lane(key).lane))).toEqual(lanes);
});
