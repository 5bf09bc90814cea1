import { encode } from 'fast-png';
import { writeArrayBuffer } from 'geotiff';
import { createGround, createHills, createTerrain, readHeights, sketchRoad } from 'laneway/terrain';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { cubic, document, fixture, hasRealMaps, near, open, realMaps, road } from '../support/maps.mjs';
import { triangles } from '../support/meshes.mjs';

const square = (heights) => ({
  heights: Float32Array.from(heights),
  columns: Math.sqrt(heights.length),
  rows: Math.sqrt(heights.length),
  cellSize: 10,
  origin: { x: 100, y: 200 },
});

test('heights lie on two triangles a cell, and rays meet them', async () => {
  const terrain = await createTerrain(square([0, 10, 20, 0]));
  expect(
    [
      [105, 205],
      [110, 200],
      [100, 210],
      [108, 202],
      [110.1, 205],
    ].map(([x, y]) => terrain.heightAt(x, y)),
  ).toEqual([0, 10, 20, expect.closeTo(6), NaN]);
  expect(
    [
      { x: 0, y: 0, z: -1 },
      { x: 0, y: 0, z: 1 },
    ].map((direction) => terrain.raycast({ x: 108, y: 202, z: 50 }, direction)),
  ).toEqual([near({ x: 108, y: 202, z: 6 }, 4), null]);
  expect(terrain.raycast({ x: 105, y: 205, z: 3 }, { x: 2, y: 0, z: 0 })).toEqual(near({ x: 108, y: 205, z: 3 }));
  terrain.dispose();
  terrain.dispose();
  expect(() => terrain.heightAt(105, 205)).toThrow('disposed');
});

test('a hole without data is filled smoothly', async () => {
  const isHole = (i) => Math.hypot((i % 65) - 32, Math.floor(i / 65) - 32) < 20;
  const terrain = await createTerrain(
    square(Array.from({ length: 65 * 65 }, (_, i) => (isHole(i) ? NaN : 500 + (i % 65)))),
  );
  for (const column of [15, 25, 32, 45])
    expect(Math.abs(terrain.heightAt(100 + 10 * column, 520) - 500 - column)).toBeLessThan(0.7);
});

test.each([
  [square([NaN, NaN, NaN, NaN]), /no data at all/],
  [square([0, Infinity, 0, 0]), /heights\[1\]/],
  [{ ...square([0, 0, 0, 0]), rows: 3 }, /2 times 3/],
  [{ ...square([0, 0, 0, 0]), rows: 1e9 }, /too large/],
  [{ ...square([0, 0, 0, 0]), cellSize: 0 }, /cellSize/],
])('a faulty grid is refused', async (grid, message) => {
  await expect(createTerrain(grid)).rejects.toThrow(message);
});

// Links hold only the seed.
test('the hills of a seed never change', async () => {
  const [first, second] = await Promise.all([1, 2].map((seed) => createHills({ seed })));
  expect([first.heightAt(0, 0), first.heightAt(-300, 412), second.heightAt(0, 0)].map((height) => height.toFixed(4)))
    .toMatchInlineSnapshot(`
    [
      "26.2807",
      "49.3457",
      "31.5960",
    ]
  `);
});

test('8- and 16-bit PNGs, with north at the top and transparency for no data', async () => {
  const read = async (data, more) => [
    ...(await readHeights(encode({ width: 2, height: 2, data, channels: 1, ...more }), { range: [10, 20] })).heights,
  ];
  expect(await read(Uint8Array.of(255, 51, 0, 0))).toEqual([10, 10, 20, 12]);
  expect(await read(Uint16Array.of(65_535, 1, 0, 13_107), { depth: 16 })).toEqual([
    10,
    12,
    20,
    expect.closeTo(10.000_15, 5),
  ]);
  expect(
    await read(Uint8Array.of(255, 255, 255, 255, 51, 51, 51, 255, 9, 0, 0, 0, 0, 0, 0, 255), { channels: 4 }),
  ).toEqual([NaN, 10, 20, 12]);
  expect(
    await read(Uint8Array.of(0, 1, 1, 1), {
      palette: [
        [255, 255, 255],
        [51, 51, 51],
      ],
    }),
  ).toEqual([12, 12, 20, 12]);
});

const tiff = (values, tags) => writeArrayBuffer(Float32Array.from(values), { width: 3, height: 2, ...tags });

test('a GeoTIFF keeps its place and its no-data cells, and one in degrees becomes metres', async () => {
  const projected = {
    ModelPixelScale: [30, 30, 0],
    ModelTiepoint: [0, 0, 0, 500_000, 5_400_000, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32_632,
    GDAL_NODATA: '-1\0',
  };
  expect(await readHeights(new Blob([tiff([1, 2, -1, 4, -32_768, 6], projected)]))).toEqual({
    heights: Float32Array.of(4, NaN, 6, 1, 2, NaN),
    columns: 3,
    rows: 2,
    cellSize: 30,
    origin: { x: 500_015, y: 5_399_955 },
    missing: 2,
    geoReference: 'EPSG:32632',
  });
  const geographic = {
    ModelPixelScale: [0.001, 0.001, 0],
    ModelTiepoint: [0, 0, 0, 10, 60.001, 0],
    GTModelTypeGeoKey: 2,
    GeographicTypeGeoKey: 4326,
  };
  // At 60 degrees north, a degree is 111,412 m northwards and 55,800 m eastwards.
  expect(await readHeights(tiff([0, 10, 20, 0, 10, 20], geographic))).toMatchObject({
    columns: 2,
    cellSize: expect.closeTo(111.412, 2),
    heights: { 1: expect.closeTo(19.97, 1) },
    geoReference: expect.stringContaining('+lat_0=60.00000000 +lon_0=10.0015'),
  });
});

test('a file that is unreadable or too large gets a clear error', async () => {
  const png = Buffer.from(
    encode({ width: 2, height: 2, data: Uint8Array.of(255, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3), channels: 3 }),
  );
  const huge = Buffer.from(png);
  huge.writeUInt32BE(90_000_000, 16);
  const cases = [
    [png, /must be grey/],
    [huge, /too large/],
    [png.subarray(0, 45), /cannot be read/],
    [png.subarray(0, 9), /cut short/],
    [Buffer.from('GIF89a'), /neither a PNG nor a TIFF/],
    [Buffer.alloc(0), /empty/],
    [tiff([1, 2, 3, 4, 5, 6]).slice(0, 30), /cannot be read/],
    [tiff([1, 2, 3, 4, 5, 6]).slice(0, -9), /cut short/],
  ];
  for (const [bytes, message] of cases)
    await expect(readHeights(bytes)).rejects.toMatchObject({
      code: expect.stringMatching(/-terrain$/),
      message: expect.stringMatching(message),
    });
});

/** The most that the ground is above any lane. */
function worstPoke(map, ground) {
  const points = triangles(map.buildMesh(), 'lanes').flatMap(([a, b, c]) =>
    [
      [1, 0],
      [0.33, 0.33],
      [0.5, 0.5],
      [0.1, 0.2],
      [0, 0.7],
    ].map(([p, q]) => ['x', 'y', 'z'].map((axis) => p * a[axis] + q * b[axis] + (1 - p - q) * c[axis])),
  );
  return points.reduce((worst, [x, y, z]) => Math.max(worst, ground.heightAt(x, y) - z), -Infinity);
}

const real = hasRealMaps ? ['carla/Town04', 'esmini/velodrome', 'maliput/cloverleaf'] : [];
test.each([
  ['the sample town', sampleTown()],
  ['curved surfaces', fixture('surfaces')],
  ...real.map((name) => [name, new URL(`${name}.xodr`, realMaps)]),
])('ground never pokes through a lane of %s', async (_, source) => {
  const map = await open(source);
  for (const cellSize of [undefined, 13]) expect(worstPoke(map, await createGround(map, { cellSize }))).toBeLessThan(0);
});

test("ground meets a banked road's edges, and passes under bridges, declared or not", async () => {
  const profile = (height, grade, roll) =>
    `<elevationProfile>${cubic('elevation', height, grade)}</elevationProfile><lateralProfile>${cubic('superelevation', roll)}</lateralProfile>`;
  const bridge = '<objects><bridge id="1" s="150" length="60" type="concrete"/></objects>';
  const map = await open(
    document(
      road({ length: 300, hdg: 0.4, inner: profile(8, 0.05, 0.1) + bridge }),
      road({ id: 2, x: 60, y: -50, hdg: Math.PI / 2, length: 150 }),
    ),
  );
  const ground = await createGround(map);
  const gapAt = (s, t) => {
    const { x, y, z } = map.roadPoint({ road: '1', s, t });
    return z - ground.heightAt(x, y);
  };
  for (const s of [1, 20, 120, 140, 230, 299]) for (const t of [-4, 4]) expect(gapAt(s, t)).toBeCloseTo(0.02, 1);
  expect([gapAt(65, 0) > 11, gapAt(75, 0) > 5, gapAt(180, 0) > 10]).toEqual([true, true, true]);
});

test('in a landscape, ground changes only beside the roads', async () => {
  const terrain = await createHills({ seed: 3, relief: 150 });
  const map = await open(
    sketchRoad(terrain, [
      { x: -300, y: 0 },
      { x: 0, y: 200 },
      { x: 300, y: 0 },
    ]).xodr,
  );
  const ground = await createGround(map, { terrain });
  expect(worstPoke(map, ground)).toBeLessThan(0);
  for (const [x, y] of [
    [0.3, 50.7],
    [-400.1, -333.3],
    [1.9, 140.2],
  ])
    expect(ground.heightAt(x, y)).toBeCloseTo(terrain.heightAt(x, y), 4);
});
