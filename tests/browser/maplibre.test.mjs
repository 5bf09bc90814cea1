// The layer on a MapLibre map. Where things belong is always asked of MapLibre's own `project`.
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, road } from '../support/maps.mjs';

const placed = (text, definition) =>
  text.replace(
    /<header.*?\/>/,
    `<header revMajor="1" revMinor="8"><geoReference>${definition}</geoReference></header>`,
  );
const heights = (a, b = 0) => `<elevationProfile>${cubic('elevation', a, b)}</elevationProfile>`;
const [X, Y] = [680_000, 6_650_000];
/** A straight road climbs from 400 m to 1,000 m over 20 km, at a latitude of 60 degrees. A bridge crosses it. */
const LONG = placed(
  xodr(
    road({ x: X, y: Y, length: 20_000, inner: heights(400, 0.03) }),
    road({ id: 2, x: X + 5000, y: Y - 50, hdg: Math.PI / 2, inner: heights(557) }),
  ),
  'EPSG:25832',
);
const openPage = useBrowser({ '/long.xodr': LONG, '/sample-town.xodr': sampleTown() });

const [LAND, RED] = [
  [0, 255, 0],
  [255, 0, 0],
];
const at = (s, t) => ({ x: X + s, y: Y + t });
const kindOf = ([r, g, b]) => (r < 10 && g > 245 && b < 10 ? 'land' : r > 1.8 * g && r > 1.8 * b ? 'red' : 'road');

const steps = (reach) => Array.from({ length: 401 }, (_, i) => reach * (i / 200 - 1));

/** The red samples must lie evenly about the offset 0, to within 2.5 cm, which leaves as much for the pixels' size. */
function expectCentred(offsets, kinds) {
  expect([kinds[0], kinds[200], kinds[400]].map((kind) => kind === 'red')).toEqual([false, true, false]);
  expect(Math.abs(offsets[kinds.indexOf('red')] + offsets[kinds.lastIndexOf('red')]) / 2).toBeLessThan(0.025);
}

describe('on a street map', () => {
  const page = openPage.forSuite('/tests/browser/maplibre.html', { viewport: { width: 400, height: 300 } });
  const add = (options) =>
    page().evaluate(async (given) => {
      window.lanes?.remove();
      window.map ??= await loadMap(new URL('/long.xodr', location.href));
      window.lanes = addToMapLibre(street, map, given);
    }, options);
  const look = (point, camera) =>
    page().evaluate(
      ([to, rest]) => void street.jumpTo({ center: degrees(to), pitch: 0, bearing: 0, ...rest }),
      [point, camera],
    );
  const kindsAt = async (...points) => (await page().evaluate((all) => coloursAt(all), points)).map(kindOf);
  const pickAt = (point, method = 'pick') =>
    page().evaluate(([place, name]) => lanes[name](street.project(degrees(place))), [point, method]);
  const showsRoad = async () => expect(await kindsAt(at(900, 2), at(900, 6))).toEqual(['road', 'land']);

  test('lanes and lines are within 5 cm along 20 km, level and tilted, and picks within a millimetre', async () => {
    await add();
    await page().evaluate((xyz) => void lanes.addLine(xyz, { color: 'red', width: 1 }), [X, Y, 400, X + 2e4, Y, 1000]);
    for (const [s, pitch, bearing] of [
      [10, 0, 0],
      [1000, 60, 80],
      [11_000, 60, 260],
      [19_990, 45, 20],
    ]) {
      await look(at(s, 2), { zoom: 21, pitch, bearing });
      expect(await kindsAt(at(s, 4.05), at(s, 3.95))).toEqual(['land', 'road']);
      const across = steps(0.7);
      expectCentred(across, await kindsAt(...across.map((t) => at(s, t))));
      expect(await pickAt(at(s + 1, 3))).toMatchObject({
        lane: 1,
        s: expect.closeTo(s + 1, 3),
        t: expect.closeTo(3, 3),
        z: expect.closeTo(400 + 0.03 * (s + 1), 3),
      });
    }
  });

  test('it is as exact 20 km from the centre of the view', async () => {
    await add();
    // With its lens shifted far aside, the street map shows a place that is 20 km from its centre, at 4 cm a pixel.
    await look(at(0, 0), { zoom: 20 });
    const disc = { ...at(19_990, 0), z: 400 };
    await page().evaluate((point) => void lanes.addMarker(point, { color: 'red', size: 4, minPixels: 0 }), disc);
    await page().evaluate(
      (far) => {
        const { x, y } = street.project(degrees(far));
        const [shiftX, shiftY] = [(2 * x) / 400 - 1, 1 - (2 * y) / 300];
        const layer = street.getLayer('laneway').implementation;
        const { render } = layer;
        const shifted = (matrix) =>
          Array.from(matrix, (value, i) => value - [shiftX, shiftY, 0, 0][i % 4] * matrix[i - (i % 4) + 3]);
        layer.render = (gl, frame) =>
          render(gl, {
            ...frame,
            projectionMatrix: shifted(frame.projectionMatrix),
            defaultProjectionData: {
              ...frame.defaultProjectionData,
              mainMatrix: shifted(frame.defaultProjectionData.mainMatrix),
            },
          });
        window.fromFar = (point) => street.project(degrees(point)).sub({ x: x - 200, y: y - 150 });
      },
      at(19_990, 0),
    );
    const offsets = steps(2);
    for (const line of [offsets.map((t) => at(19_990, t)), offsets.map((s) => at(19_990 + s, 0))]) {
      const colours = await page().evaluate((all) => lanes.settled().then(() => all.map(fromFar).map(picture())), line);
      expectCentred(offsets, colours.map(kindOf));
    }
  });

  test('actors stand on their places, also on a bridge, which covers the road below', async () => {
    await add();
    const actors = [
      { id: 'low', ...at(4990, -2), z: 549.7 },
      { id: 'high', ...at(5002, 8) },
    ].map((actor) => ({ ...actor, kind: 'crate', heading: 0, length: 2, width: 2, height: 0.01, color: 'red' }));
    await page().evaluate((all) => lanes.setActors(all), actors);
    for (const { id, x, y } of actors) {
      await look({ x: x - 2, y }, { zoom: 21.5, pitch: 50 });
      const kinds = await kindsAt(...[1.05, 0.95, -0.95, -1.05].map((dy) => ({ x, y: y + dy })));
      expect(kinds).toEqual(['road', 'red', 'red', 'road']);
      expect(await pickAt({ x, y: y + 0.9 }, 'pickFeature')).toMatchObject({ type: 'actor', actor: { id } });
      expect(await pickAt({ x, y: y + 1.1 }, 'pickFeature')).toMatchObject({ type: 'lane' });
    }
    await page().evaluate(() => lanes.setLaneTints(map.road('2').sections[0].keys.map((key) => [key, 'red'])));
    await look(at(5000, 0), { zoom: 19, pitch: 50 });
    expect(await kindsAt(at(5001, 2), at(5006, 2))).toEqual(['red', 'road']);
    expect(await pickAt(at(5001, 2))).toMatchObject({ road: '2' });
  });

  test('real heights lift the road to where MapLibre has that height', async () => {
    await add({ heights: 'real', heightOffset: -27 });
    await page().evaluate(() => street.setCenterClampedToGround(false));
    await look(at(900, 4), { zoom: 20, pitch: 50, elevation: 400 });
    const middle = await page().evaluate(() => lanes.settled().then(() => lanes.pick([200, 152])));
    expect(middle).toMatchObject({ s: expect.closeTo(900, 1), t: expect.closeTo(3.9, 1) });
    const colours = await page().evaluate(() => [148, 151].map((y) => picture()({ x: 200, y })));
    expect(colours.map(kindOf)).toEqual(['land', 'road']);
    await look(at(900, 4), { elevation: 0 });
  });

  test('it follows the globe, and is hidden behind it', async () => {
    await add();
    await page().evaluate((xyz) => void lanes.addPoints(xyz, { color: 'red', minPixels: 4 }), [X + 15_000, Y, 850]);
    await page().evaluate(() => void street.setProjection({ type: 'globe' }));
    for (const zoom of [3, 8, 11.5]) {
      await look(at(13_500, 1000), { zoom, pitch: 30, bearing: 20 });
      expect(await kindsAt(at(15_000, 0))).toEqual(['red']);
    }
    await page().evaluate(() => void street.jumpTo({ center: [-168, -60], zoom: 1, pitch: 0 }));
    expect(await kindsAt(at(15_000, 0))).toEqual(['land']);
    await page().evaluate(() => void street.setProjection({ type: 'mercator' }));
  });

  test('removing it frees its buffers and programs, and an idle view draws nothing', async () => {
    await add();
    await look(at(900, 3), { zoom: 19 });
    const counts = await page().evaluate(async () => {
      await lanes.settled();
      lanes.remove();
      const gl = street.getCanvas().getContext('webgl2');
      const live = { Buffer: new Set(), Program: new Set(), VertexArray: new Set() };
      for (const [kind, made] of Object.entries(live)) {
        const [create, free] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = () => [...made.add(create())].pop();
        gl[`delete${kind}`] = (object) => (made.delete(object), free(object));
      }
      const sizes = () => Object.values(live).map(({ size }) => size);
      window.lanes = addToMapLibre(street, map);
      lanes.setHighlight({ selected: (await lanes.settled().then(() => lanes.pick([200, 155]))).key });
      await lanes.settled();
      await new Promise((resolve) => setTimeout(resolve, 400));
      let frames = 0;
      street.on('render', () => frames++);
      await new Promise((resolve) => setTimeout(resolve, 200));
      const result = { frames, before: sizes() };
      street.removeLayer('laneway');
      await Promise.resolve();
      return { ...result, after: sizes(), code: await lanes.pick([0, 0]).catch(({ code }) => code) };
    });
    expect(Math.min(...counts.before)).toBeGreaterThan(0);
    expect(counts).toMatchObject({ frames: 0, after: [0, 0, 0], code: 'disposed' });
  });

  test('bad arguments and a map without a place are refused, and add nothing', async () => {
    await add();
    const results = await page().evaluate(async (text) => {
      const unplaced = await loadMap(text);
      const codeOf = (...given) => {
        try {
          return addToMapLibre(...given).bounds.map(Math.round);
        } catch ({ code }) {
          return code;
        }
      };
      return [
        codeOf(street, unplaced, { id: 'b' }),
        codeOf({}, map),
        codeOf(street, {}),
        codeOf(street, map),
        codeOf(street, map, { id: 'b', heights: 'low' }),
        codeOf(street, unplaced, { id: 'b', geo: { definition: '+proj=tmerc +lat_0=49 +lon_0=8' } }),
      ];
    }, xodr(road()));
    expect(results).toEqual(['no-georeference', ...Array(4).fill('invalid-argument'), [8, 49, 8, 49]]);
  });

  test('it stays through new styles, a new size and a lost context, and leaves the street map intact', async () => {
    await add();
    await look(at(900, 3), { zoom: 19 });
    for (const diff of [true, false]) {
      await page().evaluate((isDiff) => {
        const loaded = street.once('style.load');
        street.setStyle(plain('#00ff00', `land ${isDiff}`), { diff: isDiff });
        return loaded.then(() => {});
      }, diff);
      await showsRoad();
    }
    await page().setViewportSize({ width: 333, height: 351 });
    await page().waitForFunction(() => street.getCanvas().width === 333);
    await showsRoad();
    await page().evaluate(async () => {
      console.log = () => {}; // three.js notes the loss there.
      const loser = street.getCanvas().getContext('webgl2').getExtension('WEBGL_lose_context');
      await Promise.all([street.once('webglcontextlost'), loser.loseContext()]);
      await new Promise((resolve) => setTimeout(resolve));
      await Promise.all([street.once('style.load'), loser.restoreContext()]);
    });
    await showsRoad();
    expect(await pickAt(at(900, 2))).toMatchObject({ lane: 1 });
    await page().evaluate(
      (coordinates) => {
        const source = { type: 'geojson', data: { type: 'Point', coordinates } };
        street.addLayer({ id: 'dot', type: 'circle', source, paint: { 'circle-color': 'red' } });
        return street.once('idle').then(() => {});
      },
      await page().evaluate((point) => degrees(point), at(901, -2)),
    );
    expect(await page().evaluate((points) => coloursAt(points), [at(901, -2), at(900, 6)])).toEqual([RED, LAND]);
    await page().evaluate(() => void street.removeLayer('dot'));
  });
});

test('the example names the lane that is clicked', async () => {
  const page = await openPage('/examples/maplibre/', { viewport: { width: 400, height: 300 } });
  await page.locator('canvas').waitFor();
  await expect
    .poll(() => page.mouse.click(200, 150).then(() => page.textContent('output')), { interval: 500 })
    .toBe('Road 2, lane -1');
});
