// The artwork of signs: which one each code gets, and how it reaches the exports.
import { readFileSync } from 'node:fs';
import { Logger, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import { exportMap } from 'laneway/export';
import { describe, expect, test } from 'vitest';
import { write } from '../../web/signs/font.ts';
import { artOf, pictureOf } from '../../web/signs/faces.ts';
import { figure } from '../../web/signs/pictograms.ts';
import { rasterize } from '../../web/signs/raster.ts';
import { document, near, open, road } from '../support/maps.mjs';
import { instances } from '../support/meshes.mjs';
import { gltfFaults } from '../support/read-back.mjs';
import { signal, signals, withSignals } from '../support/signs.mjs';

/** Gives the face on each signal's plate, or undefined for paint. */
function facesOf(map) {
  const all = map[Symbol.for('laneway.engine')].faces();
  const plates = map
    .buildMesh()
    .tiles.flatMap(({ instances: batches }) => batches.filter(({ shape }) => shape === 'plate'));
  const byKey = new Map(
    plates.flatMap(({ keys, looks }) => Array.from(keys, (key, i) => [key, all[looks[2 * i + 1]]])),
  );
  return map.signals.map(({ key }) => byKey.get(key));
}

const facesFor = async (...all) => facesOf(await withSignals(all.map(signal)));
const print = (face) => JSON.stringify(pictureOf(face));

function hueOf([r, g, b, alpha = 255]) {
  if (alpha < 128) return 'none';
  if (Math.max(r, g, b) < 70) return 'dark';
  if (Math.max(r, g, b) - Math.min(r, g, b) < 40) return r > 245 ? 'white' : 'grey';
  return b > r && b > g ? 'blue' : g > r ? 'green' : g > r / 2 ? 'yellow' : 'red';
}

/** Names the colours at points of a face, which run from -50 to 50. */
function huesAt(face, ...points) {
  const pixels = rasterize(artOf(face), 100);
  return points.map(([x, y]) => hueOf(pixels.subarray(4 * (100 * (y + 50) + x + 50))));
}

describe('every code in the catalogue', () => {
  /** These meanings are whole classes of signs, or signs that are all text. They show their frame alone. */
  const FRAMES = /^(mandatory|prohibition|information|destination|streetName|supplementary|forSpecialVehicles|board)$/;
  const PAINT = /^(stopLine|crosswalk|arrow|waitingLine|cycleCrossing|marking)$/;
  /** These really look alike, or differ only by a plate below them. */
  const ALIKE = ['timedSpeedLimit', 'allWayStop'];

  test.each(Object.entries({ DE: 'germany', US: 'usa', CN: 'china', SE: 'sweden', OpenDRIVE: 'opendrive' }))(
    'of %s has artwork that no other meaning has',
    async (country, name) => {
      const table = readFileSync(new URL(`../../xodr/src/catalog/codes_${name}.c`, import.meta.url), 'utf8');
      const types = Array.from(table.matchAll(/CODE\("(.*?)"/g), ([, code]) =>
        code.replaceAll('#', '9').replace(/[*$]/, ''),
      );
      const map = await withSignals(types.map((type) => signal({ country, type, value: 30 })));
      const [unknown] = await facesFor({ type: 'none' });
      const meanings = new Map([[print(unknown), 'other']]);
      const faults = facesOf(map).flatMap((face, i) => {
        const { meaning, arrows } = map.signals[i];
        if (!face || meaning === 'board') return PAINT.test(meaning) || face ? [] : `${types[i]} has no plate`;
        const { art, width, height } = pictureOf(face);
        const isInside = art.every(({ polygons }) =>
          polygons.flat().every(([x, y]) => Math.abs(x) < width / 2 + 1 && Math.abs(y) < height / 2 + 1),
        );
        if (!isInside || art.some(({ text, color }) => text || color === 'ink' || color === 'paper'))
          return `${types[i]} is malformed`;
        if (print(face) === print(unknown)) return `${types[i]} is blank`;
        if (FRAMES.test(meaning) || ALIKE.includes(meaning) || (meaning === 'mandatoryDirection' && !arrows.length))
          return [];
        const before = meanings.get(print(face)) ?? meaning;
        meanings.set(print(face), before);
        const frame = print({
          ...face,
          code: face.code.slice(0, 3),
          meaning: map.signals[i].kind in CLASSES ? map.signals[i].kind : 'other',
        });
        if (meaning !== map.signals[i].kind && print(face) === frame) return `${types[i]} is a bare frame`;
        return before === meaning ? [] : `${types[i]} looks like ${before}`;
      });
      expect([faults, types.length > 10]).toEqual([[], true]);
    },
  );
  const CLASSES = { mandatory: 1, prohibition: 1, warning: 1, information: 1, supplementary: 1 };
});

test('signs have the shapes and colours of their countries', async () => {
  const [right, left, german, swedish, american, chinese] = await facesFor(
    { type: 222 },
    { type: 222, subtype: 10 },
    { type: 123 },
    { country: 'SE', type: 'A20' },
    { country: 'US', type: 'W11-2' },
    { country: 'CN', type: '1010103500001111' },
  );
  expect([right, left].map((face) => huesAt(face, [20, 20], [-20, 20], [45, 45]))).toEqual([
    ['white', 'blue', 'none'],
    ['blue', 'white', 'none'],
  ]);
  expect([german, swedish, chinese].map((face) => huesAt(face, [0, 40], [0, -18]))).toEqual([
    ['red', 'white'],
    ['red', 'yellow'],
    ['dark', 'yellow'],
  ]);
  expect(huesAt(american, [35, 0], [35, 35])).toEqual(['yellow', 'none']);
});

test('a sign shows its meaning, and not a code that was overruled or is unknown', async () => {
  const semantics = '<semantics><priority type="yield"/></semantics>';
  const [plain, overruled, named, unknown, other, worded] = await facesFor(
    { type: 205 },
    { type: 605, inner: semantics },
    { type: 'x', name: 'Sign_Yield' },
    { type: 9999, name: 'Private' },
    { country: 'BE', type: 274, value: 50 },
    { type: 9999, text: 'Hotel' },
  );
  expect([overruled, named, other].map(print)).toEqual([plain, plain, unknown].map(print));
  expect(new Set(pictureOf(unknown).art.map(({ color }) => color))).toEqual(new Set(['pale', 'grey']));
  expect(pictureOf(worded).art.at(-1).color).toBe('black');
});

test('numbers are those on the sign, and an invalidated sign is crossed out', async () => {
  const faces = await facesFor(
    { type: 274, subtype: 55 },
    { type: 274, value: 13.89, unit: 'm/s' },
    { country: 'US', type: 'R2-1', value: 45 },
    { type: 265, value: 3.8, unit: 'm' },
    { type: 274, value: 50, invalidated: 'true' },
  );
  expect(faces.map(({ number }) => number)).toEqual([50, 50, 45, expect.closeTo(3.8), 50]);
  expect([faces[0], faces[4]].map((face) => huesAt(face, [40, 40])[0] === 'none')).toEqual([true, false]);
  expect(pictureOf(faces[3]).art.at(-1).polygons.length).toBe(write('3,8m', 0, 10, 100)[0].polygons.length);
});

test('the font has every letter of the languages that it serves, and leaves others to the system', () => {
  const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzÄÖÜäöüßåé0123456789.,:-/!%()+';
  const glyphs = Array.from(letters, (letter) => write(letter, 0, 10, 100)[0]);
  expect(glyphs.filter(({ text, polygons }) => text || !polygons.flat(2).every(Number.isFinite))).toEqual([]);
  expect(new Set(glyphs.map((glyph) => JSON.stringify(glyph))).size).toBe(letters.length);
  expect([write('北京', 0, 10, 100)[0].text, figure('ting')[0].text]).toEqual(['北京', undefined]);
});

test('a map with more pictures than the atlas holds still shows each meaning', async () => {
  const many = Array.from({ length: 1100 }, (_, i) => ({ type: 437, text: `Street ${i}` }));
  const faces = await facesFor(...many, { type: 206 });
  expect([new Set(faces).size < 1030, faces.at(-1).meaning]).toEqual([true, 'stop']);
});

test("a sign stands in front of the file's own pole, and a beacon stays on the ground", async () => {
  const pole = '<objects><object id="p" type="pole" s="20" t="-5" radius="0.1" height="3"/></objects>';
  const map = await open(
    document(road({ inner: pole + signals(signal({ type: 222 }), signal({ type: 605, s: 40, zOffset: 0.2 })) })),
  );
  const plates = instances(map.buildMesh()).filter(({ shape }) => shape === 'plate');
  expect(plates).toMatchObject([near({ x: 19.86, z: 2 }, 4), near({ z: 0.2 }, 4)]);
});

describe('in exports', () => {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  const geo = { definition: '+proj=tmerc +lat_0=49 +lon_0=8' };
  const all = [{ type: 222 }, { type: 222, s: 40 }, { type: 1000001, dynamic: 'yes', s: 60 }].map(signal);

  test.each([
    ['glb', {}],
    ['glb', { instancing: false }],
    ['3dtiles', { geo }],
  ])('%s %o carries each picture once, the right way round, and no lamp is lit', async (format, options) => {
    const { files } = await exportMap(await withSignals(all), { format, ...options });
    const file = files.findLast(({ name }) => name.endsWith('.glb'));
    expect(await gltfFaults(file)).toEqual([]);
    const root = (await io.readBinary(file.bytes)).getRoot();
    const signs = root.listMeshes().flatMap((mesh) => (mesh.getName() === 'signals_sign' ? mesh.listPrimitives() : []));
    const [arrow, light] = signs.map((primitive) => {
      const { data, width, height } = decode(primitive.getMaterial().getBaseColorTexture().getImage(), {
        checkCrc: true,
      });
      const uv = (corner) => primitive.getAttribute('TEXCOORD_0').getElement(corner, []);
      // Each side's corners run anticlockwise from the bottom left, as seen from before it.
      return (side, across, up) => {
        const [[left, bottom], [right, top]] = [uv(4 * side), uv(4 * side + 2)];
        const row = Math.floor((bottom + (top - bottom) * up) * height);
        return hueOf(data.subarray(4 * (row * width + Math.floor((left + (right - left) * across) * width))));
      };
    });
    expect(root.listTextures()).toHaveLength(2);
    expect([arrow(0, 0.7, 0.3), arrow(0, 0.3, 0.3), arrow(1, 0.5, 0.5), arrow(1, 0.03, 0.03)]).toEqual([
      'white',
      'blue',
      'grey',
      'none',
    ]);
    expect([1 / 6, 0.5, 5 / 6].map((up) => light(0, 0.5, up))).toEqual(['dark', 'dark', 'dark']);
  });

  test('pictures can be left out', async () => {
    const [file] = (await exportMap(await withSignals(all), { format: 'glb', pictures: false })).files;
    expect((await io.readBinary(file.bytes)).getRoot().listTextures()).toEqual([]);
  });
});
