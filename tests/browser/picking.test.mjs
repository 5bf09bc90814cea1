import { beforeAll, describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { document, fixture, lane, road, section } from '../support/maps.mjs';

const UTM = { x: 612_345, y: 5_812_345, z: 0 };
const shifted = (xml) =>
  xml.replaceAll(
    /(?<=<geometry [^>]*) ([xy])="([^"]*)"/g,
    (_, axis, value) => ` ${axis}="${Number(value) + UTM[axis]}"`,
  );
const manyLanes = section({ left: [], right: Array.from({ length: 100 }, (_, i) => lane(-i - 1)) });
const openPage = useBrowser({
  '/town.xodr': sampleTown(),
  '/utm.xodr': shifted(sampleTown()),
  '/furniture.xodr': fixture('furniture'),
  '/many.xodr': document(
    ...Array.from({ length: 700 }, (_, id) => road({ id, x: 10 * id, length: 10, lanes: manyLanes })),
  ),
});
const blank = () => openPage('/tests/browser/blank.html');
const OVERPASS = { x: -125, y: 0, z: 3 };

const SETUPS = [
  ['y up', '/town.xodr', {}],
  ['z up, at a device pixel ratio of 2', '/town.xodr', { up: 'z' }, { deviceScaleFactor: 2 }],
  ['UTM coordinates without an origin', '/utm.xodr', {}],
  ['UTM coordinates with an origin, under a transformed parent', '/utm.xodr', { origin: UTM, isTransformed: true }],
  ['a logarithmic depth buffer', '/town.xodr', { rendererOptions: { logarithmicDepthBuffer: true } }],
  ['a reversed depth buffer', '/town.xodr', { rendererOptions: { reversedDepthBuffer: true } }],
  ['an orthographic camera', '/town.xodr', { isOrthographic: true }],
].map(([name, url, options, pageOptions]) => ({
  name,
  url,
  options,
  pageOptions,
  at: url === '/utm.xodr' ? UTM : { x: 0, y: 0 },
}));

describe.each(SETUPS)('with $name', ({ url, options, pageOptions, at }) => {
  const moved = ({ x, y, z }) => ({ x: x + at.x, y: y + at.y, z });
  const page = openPage.forSuite('/tests/browser/blank.html', pageOptions);
  beforeAll(() =>
    page().evaluate(
      async (input) => {
        window.stage = await createScene(input.url, input.options);
      },
      { url, options },
    ),
  );

  test('each pick projects back to the cursor, on a lane that is there', async () => {
    const views = [
      [moved(OVERPASS), 35, 0],
      [moved(OVERPASS), 30, 1.1],
      [moved({ x: 10, y: 10, z: 0 }), 9, 1.2],
    ];
    const rows = await page().evaluate(
      async (input) => {
        const all = [];
        for (const view of input.views) {
          stage.look(...view);
          all.push(...(await pickGrid(stage)));
        }
        return all.filter(({ hit }) => hit);
      },
      { views },
    );
    expect(rows.length).toBeGreaterThan(250);
    expect(
      rows.filter(({ pixels, isLocated, offSurface }) => !(pixels <= 1 && isLocated && offSurface < 1e-3)),
    ).toEqual([]);
    expect(rows.filter(({ hit }) => hit.z > 6).length).toBeGreaterThan(50);
  });

  test('the bridge hides the road below, in the picture and in the pick', async () => {
    const result = await page().evaluate(
      async (input) => {
        const { layer, renderer, camera, look, colorAt } = stage;
        look(input.overpass, 12, 0);
        const hit = await layer.pick(renderer, camera, { x: 0, y: 0 });
        const onBridge = colorAt(input.hidden);
        look(input.open, 6, 0.9);
        return { z: hit.z, onBridge, inTheOpen: colorAt(input.open) };
      },
      // The avenue's yellow centre line runs along y = 0.14.
      {
        overpass: moved({ ...OVERPASS, x: -123 }),
        hidden: moved({ x: -123, y: 0.14, z: 0 }),
        open: moved({ x: -60, y: 0.14, z: 0 }),
      },
    );
    expect(result.z).toBeCloseTo(6.5, 1);
    expect(result.onBridge).toEqual([0x66, 0x6e, 0x79].map((value) => expect.closeTo(value, -1)));
    expect(result.inTheOpen).toEqual([0xf7, 0xce, 0x55].map((value) => expect.closeTo(value, -1)));
  });

  test('pickAt agrees with locateAll, off screen too', async () => {
    const fixes = Array.from({ length: 300 }, (_, i) =>
      moved({ x: (i % 2 ? -125 : 0) + 13 * Math.sin(i * 7.3), y: 13 * Math.cos(i * 3.1), z: [0, 7, undefined][i % 3] }),
    );
    const rows = await page().evaluate(
      async (input) => {
        const { map, layer, renderer, look } = stage;
        look(input.elsewhere, 5, 0);
        return Promise.all(
          input.fixes.map(async (fix) => ({
            hit: await layer.pickAt(renderer, fix),
            all: map.locateAll(fix).map((found) => ({ ...found, z: map.lanePoint(found).z })),
          })),
        );
      },
      { fixes, elsewhere: moved({ x: 0, y: 90, z: 0 }) },
    );
    expect(rows.filter(({ all }) => all.some(({ z }) => z > 6) && all.some(({ z }) => z < 1)).length).toBeGreaterThan(
      30,
    );
    for (const [i, { hit, all }] of rows.entries()) {
      expect(hit === null).toBe(all.length === 0);
      if (!hit) continue;
      expect(hit).toMatchObject({
        x: expect.closeTo(fixes[i].x, 4),
        s: all.find(({ key }) => key === hit.key).s,
        z: expect.closeTo(all[0].z, 0),
      });
    }
  });
});

test('keys above 65,535 survive the trip through a colour', async () => {
  const rows = await (
    await blank()
  ).evaluate(async () => {
    const stage = await createScene('/many.xodr');
    stage.look({ x: 6900, y: -200, z: 0 }, 100, 0.5);
    const fix = { x: 6995, y: -2 };
    return [
      ...(await pickGrid(stage)),
      { hit: await stage.layer.pickAt(stage.renderer, fix), pixels: 0, isLocated: true },
    ];
  });
  expect(rows.filter(({ hit, pixels, isLocated }) => !(hit.key > 65_535 && pixels <= 1 && isLocated))).toEqual([]);
  expect(rows.at(-1).hit.key).toBe(70_000);
});

test('a heading chooses among the lanes of a junction', async () => {
  const headings = await (
    await blank()
  ).evaluate(async () => {
    const { map, layer, renderer } = await createScene('/town.xodr');
    return Promise.all(
      [0, Math.PI / 2].map(
        async (heading) => map.lanePoint(await layer.pickAt(renderer, { x: 1.7, y: -5, heading })).heading,
      ),
    );
  });
  expect(headings).toEqual([expect.closeTo(0, 3), expect.closeTo(Math.PI / 2, 3)]);
});

test('a hole in a junction looks like asphalt, and cannot be picked', async () => {
  const result = await (
    await blank()
  ).evaluate(async () => {
    const { map, layer, renderer, camera, look, colorAt } = await createScene('/town.xodr');
    const hole = Array.from({ length: 60 }, (_, i) => ({ x: 0, y: 90 + i / 5, z: 0 })).find(
      (spot) => !map.locate(spot, { maxDistance: 0.2 }),
    );
    look(hole, 5, 0);
    return [colorAt(hole), await layer.pick(renderer, camera, { x: 0, y: 0 }), await layer.pickAt(renderer, hole)];
  });
  expect(result).toEqual([[0x66, 0x6e, 0x79].map((value) => expect.closeTo(value, -1)), null, null]);
});

test('signals and objects can be picked, and lanes through them', async () => {
  const found = await (
    await blank()
  ).evaluate(async () => {
    const { layer, renderer, camera, look } = await createScene('/furniture.xodr');
    const all = [];
    const spots = [
      [10, 12, 2],
      [42, 22, 5],
      [30, 12, 5],
      [20, -9, 2.4],
      [78, -3, 5.5],
      [76, -2, 0],
      [65, -2, 0],
      [55, -2, 0],
    ];
    for (const [x, y, z] of spots) {
      look({ x, y, z }, 10, 0.6);
      const feature = await layer.pickFeature(renderer, camera, { x: 0, y: 0 });
      all.push(
        `${feature[feature.type]?.id ?? feature.type} ${(await layer.pick(renderer, camera, { x: 0, y: 0 }))?.lane}`,
      );
    }
    return all;
  });
  expect(found).toEqual([
    'box undefined',
    'house undefined',
    'tree undefined',
    'limit -2',
    'light 1',
    'line -1',
    'arrow -1',
    'lane -1',
  ]);
});
