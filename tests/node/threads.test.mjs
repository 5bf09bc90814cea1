// Helpers must change nothing about a large map: not its keys, its diagnostics, its mesh or its errors.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { MessagePort } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { loadMap } from 'laneway';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, failureOf, open, road } from '../support/maps.mjs';
import { multiply } from '../support/multiply.mjs';

const TOWNS = multiply(sampleTown(), 20, { x: 500, y: 360 }).toString();

/** Puts text before the first road that starts after this share of the file. */
function planted(share, text, into = TOWNS) {
  const at = into.indexOf('<road ', share * into.length);
  return into.slice(0, at) + text + into.slice(at);
}

/** Gives a function that counts the requests of one kind that helpers have had since. */
function watchRequests() {
  const spy = vi.spyOn(MessagePort.prototype, 'postMessage');
  onTestFinished(() => spy.mockRestore());
  return (kind) => spy.mock.calls.filter(([request]) => request && kind in request).length;
}

async function summary(source, threads) {
  const map = await open(source, { threads });
  const hash = createHash('sha256');
  for (const { lanes, marks, objects } of map.buildMesh().tiles)
    for (const { positions, keys } of [lanes, marks, objects]) hash.update(positions).update(keys);
  const { header, diagnostics, signals, objects, roadIds, junctionIds } = map;
  const described = [
    header,
    signals,
    objects,
    roadIds.map((id) => map.road(id)),
    junctionIds.map((id) => map.junction(id)),
  ];
  return { diagnostics, hash: hash.update(JSON.stringify(described)).digest('hex') };
}

// A helper takes part only once it has started.
beforeAll(async () => {
  (await loadMap(TOWNS, { threads: 2 })).dispose();
  await new Promise((resolve) => setTimeout(resolve, 1000));
});

test('a map with faults all over is the same from two threads as from one', async () => {
  const requests = watchRequests();
  const faults = [
    road({ id: '3.1' }),
    `<!-- </road>${' '.repeat(200_000)}${road({ id: 'hidden' })} -->`,
    road({ id: 'odd', attributes: 'name="Straße &amp; Co" unknown="1"', length: '1,5' }),
    road({ id: 'foreign', inner: '<x:y/>' }),
  ];
  const text = faults.reduce((into, fault, i) => planted(0.3 + 0.17 * i, fault, into), TOWNS);
  const alone = await summary(text, 1);
  expect(requests('record')).toBe(0);
  expect(alone.diagnostics.map(({ code }) => code)).toEqual(expect.arrayContaining(['duplicate-id', 'odd-number']));
  expect(await summary(text, 2)).toEqual(alone);
  expect([requests('record'), requests('tile')]).not.toContain(0);
  expect(await summary(gzipSync(text), 2)).toEqual(alone);
});

test.each([
  ['malformed-xml', planted(0.7, '<a>\n</b>')],
  ['malformed-xml', planted(0.7, '<a b>').replaceAll('\n', '')],
  ['truncated', TOWNS.slice(0, 0.95 * TOWNS.length)],
  ['limit-road-length', planted(0.6, road({ id: 'long', length: 1e8 }))],
  ['limit-nesting', planted(0.6, `${'<a>'.repeat(20)}${'</a>'.repeat(20)}`), { nesting: 16 }],
  ['limit-bytes', TOWNS, { bytes: 2_100_000 }],
])('%s is reported in the same words and at the same place', async (code, text, limits) => {
  const [alone, together] = [
    await failureOf(text, { limits, threads: 1 }),
    await failureOf(text, { limits, threads: 2 }),
  ];
  expect([together.code, together.message, together.line, together.column]).toEqual([
    code,
    alone.message,
    alone.line,
    alone.column,
  ]);
});

test('the limit on triangles counts those that helpers make', async () => {
  const meshed = (await open(TOWNS, { threads: 1 }))
    .buildMesh()
    .tiles.flatMap(({ lanes, ground, marks, objects, instances }) => [
      ...[lanes, ground, marks, objects].map(({ indices }) => indices.length / 3),
      ...instances.map(({ keys }) => 12 * keys.length),
    ]);
  const map = await open(TOWNS, { threads: 2, limits: { triangles: meshed.reduce((sum, count) => sum + count) - 1 } });
  expect(() => map.buildMesh()).toThrow(/limit "triangles"/);
});

test.each([
  ['keep no process alive', ''],
  ['are not needed', 'setAssetUrls({ worker: new URL("file:///absent.js") });'],
])('helpers %s', (_, setting) => {
  const script = `import { loadMap, setAssetUrls } from 'laneway'; import { readFileSync } from 'node:fs'; ${setting}
    const map = await loadMap(readFileSync(0), { threads: 3 });
    console.log(map.buildMesh().tiles.length > 0, process.getActiveResourcesInfo().includes('Timeout'));`;
  const options = { cwd: root, input: TOWNS, encoding: 'utf8' };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], options)).toBe('true false\n');
});

test('roads are given as they are read, and wrong options are named', async () => {
  const batches = [];
  await open(document(road({ length: 60, y: 5 })), { onRoads: (lines) => batches.push(...lines) });
  expect(batches).toEqual([0, 5, 0, 30, 5, 0, 60, 5, 0, NaN, NaN, NaN]);
  for (const options of [{ threads: 0 }, { onRoads: 1 }, { cache: {} }, { cache: true }])
    expect((await failureOf(document(road()), options)).message).toContain(Object.keys(options)[0]);
});

test('locateMany gives what locate does, to the bit, wherever its points lie', async () => {
  const map = await open(sampleTown());
  const points = Array.from({ length: 3000 }, (_, i) => ({
    x: ((i * 37.3) % 260) - 130,
    y: ((i * 0.071) % 200) - 100,
    z: i % 3 ? i % 7 : NaN,
  }));
  for (const options of [{}, { maxDistance: 6 }, { types: ['sidewalk'] }]) {
    const { keys, s, t } = map.locateMany(Float64Array.from(points.flatMap(Object.values)), options);
    const each = points.map(({ x, y, z }) => map.locate({ x, y, z: Number.isNaN(z) ? undefined : z }, options));
    expect(points.map((_, i) => [keys[i], s[i], t[i]])).toEqual(
      each.map((at) => (at ? [at.key, at.s, at.t] : [0, NaN, NaN])),
    );
    expect(each.filter(Boolean).length).toBeGreaterThan(50);
  }
});
