// What a program puts on the map, and the images that it can take of it.
import { expect, test } from 'vitest';
import { asphalt } from '../../scripts/asphalt.mjs';
import { useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, road } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const [X, Y] = [600_000, 5_400_000];
const light =
  '<signals><signal id="L" s="50" t="-5" zOffset="3" height="1.1" width="0.4" orientation="+" dynamic="yes" country="OpenDRIVE" type="1000001" subtype="-1"/></signals>';
const openPage = useBrowser({
  '/road.xodr': xodr(
    road({ x: X, y: Y, inner: `<elevationProfile>${cubic('elevation', 20)}</elevationProfile>${light}` }),
  ),
  '/asphalt.ktx2': asphalt(),
  '/broken.ktx2': 'not a texture',
});

/** `at(s, t)` is a point of the road, and `lookDown` puts one in the middle of the canvas, at (400, 200). */
async function inViewer(script) {
  const page = await addViewer(await openPage('/tests/browser/blank.html'), {
    src: '/road.xodr',
    theme: 'light',
    layers: 'objects',
  });
  await page.evaluate(() => {
    window.at = (s, t) => viewer.map.roadPoint({ road: '1', s, t });
    window.lookDown = (s, t, distance = 30) => viewer.setCamera({ target: at(s, t), distance });
  });
  return page.evaluate(script);
}

test('five thousand actors add a draw call for each kind, and each can be picked', async () => {
  const { added, picked, lane } = await inViewer(async () => {
    const kinds = ['car', 'lorry', 'bus', 'cyclist', 'pedestrian', 'cone'];
    const { x, y } = at(0, 0);
    const actors = Array.from({ length: 5000 }, (_, i) => ({
      id: `a${i}`,
      kind: kinds[i % 6],
      x: x + 15 * (i % 70) + 5,
      y: y + 4 * Math.floor(i / 70) - 2,
      z: i < 6 ? undefined : 20,
    }));
    lookDown(50, 0);
    await viewer.settled();
    const before = viewer.getStatistics().drawCalls;
    viewer.setActors(actors);
    await viewer.settled();
    const result = { added: viewer.getStatistics().drawCalls - before, picked: [] };
    for (const index of [4999, 2777, 5, 4, 3, 2, 1, 0]) {
      viewer.setCamera({ target: { ...actors[index], z: 20 }, distance: 30 });
      result.picked.push((await viewer.pickFeature(400, 200))?.actor?.id);
    }
    return { ...result, lane: (await viewer.pick(400, 200)).lane };
  });
  expect(added).toBe(6);
  expect(picked).toEqual(['a4999', 'a2777', 'a5', 'a4', 'a3', 'a2', 'a1', 'a0']);
  expect(lane).toBe(-1);
});

test('a selected actor stays selected by its id, and is outlined', async () => {
  const result = await inViewer(async () => {
    const box = { id: 'box', kind: 'box', ...at(50, -2), length: 2, width: 2, height: 0.01, color: '#000' };
    viewer.setActors([box]);
    lookDown(50, -2, 400 / (2 * Math.tan(Math.PI / 9)) / 20); // twenty pixels a metre
    const plain = await colorAt(421, 200);
    viewer.selected = await viewer.pickFeature(400, 200);
    viewer.setActors([{ id: 'other', ...at(10, 2) }, box]);
    const [outlined, beyond, id] = [await colorAt(421, 200), await colorAt(430, 200), viewer.selected.actor.id];
    viewer.setActors([]);
    return { plain, outlined, beyond, id, after: viewer.selected };
  });
  expect(result).toMatchObject({ id: 'box', after: null, outlined: [0x2f, 0x9b, 0xff], beyond: [0x66, 0x6e, 0x79] });
  expect(result.plain[2]).toBeLessThan(0x80);
});

test('a light shows the state that it is given', async () => {
  const { lit, unknown } = await inViewer(async () => {
    const { position } = viewer.map.signals[0];
    viewer.setCamera({ target: { ...position, z: position.z + 0.55 }, distance: 3, heading: 0, tilt: Math.PI / 2 });
    const lamps = async (state) => {
      viewer.setSignalStates(state ? { L: state } : {});
      const colors = [await colorAt(400, 137), await colorAt(400, 200), await colorAt(400, 263)];
      return colors.map((color) => Number(Math.max(...color) > 150)).join('');
    };
    const all = [];
    for (const state of [undefined, 'red', 'redYellow', 'yellow', 'green', 'off']) all.push(await lamps(state));
    return { lit: all, unknown: await refusal(() => viewer.setSignalStates({ M: 'red' })) };
  });
  expect(lit).toEqual(['000', '100', '110', '010', '001', '000']);
  expect(unknown).toBe('unknown-signal');
});

test('lines, points, boxes and lane values are drawn where they are put, until they are removed', async () => {
  const { shown, removed, ramp } = await inViewer(async () => {
    const flat = (...points) => points.flatMap(({ x, y, z }) => [x, y, z]);
    const overlays = [
      viewer.layer.addLine(flat(at(0, 2), at(20, 2)), { color: '#ff0000', width: 1 }),
      viewer.layer.addPoints(flat(at(25, 2), at(30, 2)), { color: '#00ff00', size: 1 }),
      viewer.layer.addBoxes([{ center: { ...at(70, 2), z: 21 }, size: { x: 2, y: 2, z: 2 }, color: '#0000ff' }]),
    ];
    const colors = async (places) => {
      const all = [];
      for (const [s, t] of places) all.push(await colorAt(400, lookDown(s, t) ?? 200));
      return all;
    };
    const places = [
      [10, 2],
      [30, 2],
      [70, 2],
    ];
    const result = { shown: await colors(places) };
    for (const overlay of overlays) overlay.remove();
    result.removed = await colors(places);
    viewer.layer.setLaneValues(
      [
        [1, 10],
        [2, 30],
      ],
      { colors: ['#ff0000', '#0000ff'] },
    );
    return {
      ...result,
      ramp: await colors([
        [50, -2],
        [50, 2],
      ]),
    };
  });
  const strongest = (color) => color.indexOf(Math.max(...color));
  expect(shown.map((color) => color.map((value) => Math.round(value / 255)))).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]);
  expect(new Set(removed.map(String))).toEqual(new Set(['102,110,121']));
  expect(ramp.map(strongest)).toEqual([0, 2]);
});

test('a capture has colour, depth and lanes in step, also of a view that is not shown', async () => {
  const { free, top, refused } = await inViewer(async () => {
    viewer.setActors([{ id: 1, kind: 'box', ...at(56, 2), length: 2, width: 2, height: 3 }]);
    lookDown(50, 0, 40);
    const sample = async (view) => {
      const { color, depth, laneIds } = await viewer.capture({ view, width: 200, height: 100 });
      // North is up, at 3.43 pixels a metre.
      return [
        [100, 43],
        [100, 57],
        [100, 5],
        [121, 43],
      ]
        .map(([x, y]) => 200 * y + x)
        .map((i) => ({ color: [...color.subarray(4 * i, 4 * i + 3)], depth: depth[i], key: laneIds[i] }));
    };
    return {
      free: await sample('free'),
      top: await sample('top'),
      refused: await refusal(() => viewer.capture({ width: 0 })),
    };
  });
  expect(free.map(({ key }) => key)).toEqual([2, 1, 0, 0]);
  expect(top.map(({ key }) => key)).toEqual([2, 1, 0, 0]);
  expect(free.map(({ depth }) => depth)).toEqual([
    expect.closeTo(40, 3),
    expect.closeTo(40, 3),
    Infinity,
    expect.closeTo(37, 3),
  ]);
  expect(top[0].depth - top[3].depth).toBeCloseTo(3, 2);
  expect([free[0].color, free[2].color]).toEqual([
    [0x66, 0x6e, 0x79],
    [0xc0, 0xd0, 0xbf],
  ]);
  expect(refused).toBe('invalid-argument');
});

test('the road texture is fetched on demand, and one that is broken is reported', async () => {
  const result = await inViewer(async () => {
    const fetched = () => performance.getEntriesByType('resource').some(({ name }) => /KTX2Loader/.test(name));
    const shades = async () =>
      new Set((await viewer.capture({ width: 16, height: 16 })).color.filter((_, i) => i % 4 === 0)).size;
    lookDown(50, -2, 2);
    const before = [fetched(), await shades()];
    viewer.roadTexture = '/asphalt.ktx2';
    while ((await shades()) === 1) await new Promise(requestAnimationFrame);
    viewer.roadTexture = '/broken.ktx2';
    return { before, code: (await next('error')).code, after: [fetched(), await shades()] };
  });
  expect(result).toEqual({ before: [false, 1], code: 'invalid-texture', after: [true, 1] });
});
