import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cubic, document, failureOf, lane, open, road, section } from '../support/maps.mjs';

const repeated = (distance) =>
  road({
    inner: `<objects><object id="1" s="0" t="9"><repeat s="0" length="100" distance="${distance}"/></object></objects>`,
  });

test.each([
  ['limit-nesting', document(`<userData>${'<a>'.repeat(300)}${'</a>'.repeat(300)}</userData>`), { nesting: 400 }],
  ['limit-road-length', document(road({ length: 2e6 })), { roadLength: 3e6 }],
  ['limit-repeats', document(repeated(1e-5)), { repeats: Infinity }],
])('%s holds by default, names its line, and can be raised', async (code, source, limits) => {
  expect(await failureOf(source)).toMatchObject({ code, line: 2 });
  expect((await open(source, { limits })).header.version).toBe('1.7');
});

test('the byte limit counts after decompression, and stops reading', async () => {
  const padded = gzipSync(document(' '.repeat(50e6)), { level: 1 });
  expect((await failureOf(padded, { limits: { bytes: 1e6 } })).code).toBe('limit-bytes');
  let pulled = 0;
  const endless = new ReadableStream({
    pull: (stream) => stream.enqueue(Buffer.from(pulled++ ? ' '.repeat(1e5) : '<OpenDRIVE>')),
  });
  expect((await failureOf(endless, { limits: { bytes: 1e6 } })).code).toBe('limit-bytes');
  expect(pulled).toBeLessThan(20);
});

test('the length of all roads, and the lanes of one section, are limited', async () => {
  expect((await failureOf(document(road(), road({ id: 2 })), { limits: { networkLength: 150 } })).code).toBe(
    'limit-network-length',
  );
  const right = Array.from({ length: 300 }, (_, i) => lane(-i - 1));
  expect((await failureOf(document(road({ lanes: section({ right }) })))).code).toBe('limit-lanes');
});

test('a mesh past the triangle limit fails, and leaves the map usable', async () => {
  const map = await open(document(road({ shape: '<arc curvature="0.05"/>' })), { limits: { triangles: 1000 } });
  expect(() => map.buildMesh({ tolerance: 1e-4 })).toThrow(expect.objectContaining({ code: 'limit-triangles' }));
  expect(map.buildMesh().tiles).toHaveLength(1);
});

test.each(['NaN', 'INF', '-1e999', '1e300', '9e8', ''])('%j in any attribute never reaches a buffer', async (bad) => {
  const inner = `<elevationProfile>${cubic('elevation', 1, 0.01)}</elevationProfile><lateralProfile>${cubic('superelevation', 0.1)}</lateralProfile>`;
  const marked = lane(-1, {
    inner: '<roadMark sOffset="0" type="broken" width="0.1"/><height sOffset="0" inner="0.1" outer="0.1"/>',
  });
  const source = document(
    road({ inner, shape: '<spiral curvStart="0" curvEnd="0.01"/>', lanes: section({ right: [marked] }) }),
  );
  for (const { index, 0: old } of source.matchAll(/(?<==")[-\d.]+(?=")/g)) {
    const map = await open(source.slice(0, index) + bad + source.slice(index + old.length)).catch((error) => error);
    const arrays = map.code
      ? []
      : map
          .buildMesh()
          .tiles.flatMap((tile) => [
            tile.lanes.positions,
            tile.marks.positions,
            tile.marks.coords,
            tile.ground.positions,
          ]);
    expect(map.code ?? 'limit-').toMatch(/^limit-/);
    expect(arrays.every((array) => array.every(Number.isFinite))).toBe(true);
    map.dispose?.();
  }
});
