import { readFileSync } from 'node:fs';
import { EXPORT_FORMATS, exportMap } from 'laneway/export';
import { buildNavMesh } from 'laneway/nav';
import { expect, test } from 'vitest';
import { document, open, road } from '../support/maps.mjs';

// These are not named .xodr, since the C tests and the fuzzer mesh every such file under the sanitizers.
const hostile = (name) => open(readFileSync(new URL(`../fixtures/limits/${name}.xml`, import.meta.url)));
const geo = { definition: '+proj=tmerc +lat_0=49 +lon_0=8' };
const PAST_LIMIT = { code: 'limit-triangles' };

const repeated = (attributes, distance, length = 100) =>
  `<objects><object id="1" s="0" t="-9" ${attributes}><repeat s="0" length="${length}" distance="${distance}" tStart="-9" tEnd="-9"/></object></objects>`;

test.each(EXPORT_FORMATS)('two million poles are refused in %s', async (format) => {
  await expect(exportMap(await hostile('many-repeats'), { format, geo })).rejects.toMatchObject(PAST_LIMIT);
});

test.each(EXPORT_FORMATS.filter((format) => format !== 'geojson'))(
  'five million dashes are refused in %s, long before they are written',
  async (format) => {
    let bytes = 0;
    const options = { format, geo, layers: ['lanes', 'marks'], write: (file) => void (bytes += file.bytes.length) };
    await expect(exportMap(await hostile('tiny-dashes'), options)).rejects.toMatchObject(PAST_LIMIT);
    expect(bytes).toBeLessThan(5e7);
  },
);

test('what is left out does not count', async () => {
  for (const name of ['tiny-dashes', 'many-repeats'])
    for (const format of ['ply', 'geojson'])
      expect((await exportMap(await hostile(name), { format, geo, layers: ['lanes'] })).files).toHaveLength(1);
});

test('a navigation mesh counts the copies and crosswalks within its bounds', async () => {
  await expect(buildNavMesh(await hostile('many-repeats'))).rejects.toMatchObject(PAST_LIMIT);
  const crosswalks = repeated('type="crosswalk" length="1" width="200"', 0.01);
  await expect(buildNavMesh(await open(document(road({ inner: crosswalks }))))).rejects.toMatchObject(PAST_LIMIT);
  const poles = road({ id: 2, x: 9000, inner: repeated('type="pole" height="2"', 0.1) });
  const map = await open(document(road(), poles), { limits: { triangles: 1e5 } });
  await expect(buildNavMesh(map)).rejects.toMatchObject(PAST_LIMIT);
  const bounds = { min: { x: 0, y: -9, z: -1 }, max: { x: 30, y: 9, z: 5 } };
  expect((await buildNavMesh(map, { bounds })).report.polygons).toBeGreaterThan(0);
});

test.each([
  ['a pole', 'type="pole" height="2"'],
  ['a tree', 'type="tree" height="8"'],
  ['a box', 'type="obstacle" length="1" width="1" height="1"'],
])('%s counts as its triangles, six times if written out, and far roads share the limit', async (_, attributes) => {
  const roads = [1, 2, 3].map((id) => road({ id, x: 9000 * id, inner: repeated(attributes, 1) }));
  const within = async (triangles, instancing) =>
    exportMap(await open(document(...roads), { limits: { triangles } }), {
      format: 'glb',
      layers: ['objects'],
      instancing,
    });
  const { triangles } = await within(Infinity, false);
  for (const [limit, instancing] of [
    [triangles, true],
    [6 * triangles, false],
  ]) {
    await within(limit, instancing);
    await expect(within(limit - 1, instancing)).rejects.toMatchObject(PAST_LIMIT);
  }
});

test('a failed allocation is named, and no other error is taken for one', async () => {
  const map = await open(document(road()));
  const allocate = () => new ArrayBuffer(2 ** 52);
  await expect(exportMap(map, { format: 'ply', write: allocate })).rejects.toMatchObject({ code: 'out-of-memory' });
  const reason = new RangeError('enough');
  await expect(exportMap(map, { format: 'ply', signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
});
