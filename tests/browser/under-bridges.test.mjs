// The ego, and what guides it, show through a bridge.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, lane, road, section } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';

const wide = (id) => lane(id, { width: cubic('width', 15) });
const bridge = (id, x) =>
  road({
    id,
    x,
    y: -50,
    hdg: Math.PI / 2,
    lanes: section({ left: [wide(1)], right: [wide(-1)] }),
    inner: `<elevationProfile>${cubic('elevation', 7)}</elevationProfile>`,
  });
const light = signal({ id: 'L', s: 60, dynamic: 'yes', country: 'OpenDRIVE', type: 1000001 });
const openPage = useBrowser({
  '/bridges.xodr': xodr(road({ length: 300, inner: signals(light) }), bridge(2, 50), bridge(3, 200)),
});

test.for([
  ['an orthographic camera', { isOrthographic: true }],
  ['a perspective camera', {}],
  ['a logarithmic depth buffer', { rendererOptions: { logarithmicDepthBuffer: true } }],
  ['a reversed depth buffer', { rendererOptions: { reversedDepthBuffer: true } }],
])('they do so with %s, and depth and lane ids stay true', async ([, options]) => {
  const page = await openPage('/tests/browser/blank.html');
  const result = await page.evaluate(async (given) => {
    const { map, renderer, layer, camera, look, colorAt } = await createScene('/bridges.xodr', given);
    const changeAt = (x, y) => {
      look({ x, y, z: 0 }, 60, 0);
      const [r, g, b] = colorAt({ x, y, z: 0 });
      return r > b + 50 ? 'red' : g > b + 20 ? 'green' : 'grey';
    };
    // The ego's place, the line near it and far from it, a line that does not show through, and the stop line.
    const seen = () => [changeAt(45, -2), changeAt(55, -2), changeAt(200, -2), changeAt(55, 2), changeAt(61.8, -3.6)];
    layer.addLine([0, -2, 0, 300, -2, 0], { color: 'red', width: 1.8, showsThrough: true });
    layer.addLine([0, 2, 0, 300, 2, 0], { color: 'red', width: 1.8 });
    layer.setSignalStates({ L: 'red' });
    layer.setStyle({ accent: 'lime', arrows: false });
    await layer.prepare(renderer, camera);
    const without = seen();
    layer.setEgoVehicle({ x: 45, y: -2, z: 7, color: 'white' });
    const above = seen().slice(1);
    layer.setEgoVehicle({ x: 45, y: -2, z: 0, color: 'white' });
    const below = seen();
    look({ x: 45, y: -2, z: 0 }, 60, 0);
    const { depth, laneIds } = await layer.capture(renderer, camera, { width: 41, height: 31 });
    const middle = 15 * 41 + 20;
    layer.setEgoVehicle(null);
    return { without, above, below, after: seen(), depth: depth[middle], road: map.lane(laneIds[middle]).road };
  }, options);
  const hidden = ['grey', 'grey', 'grey', 'grey', 'grey'];
  expect(result).toEqual({
    without: hidden,
    above: hidden.slice(1),
    below: ['green', 'red', 'grey', 'grey', 'red'],
    after: hidden,
    depth: expect.closeTo(53, 1),
    road: '2',
  });
});
