// Sky, ground, shadows, and what shows the ego's way.
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, geometry, road, section } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';
import { addViewer } from '../support/viewer-page.mjs';

// The map lies far from 0 in all three directions. Road 1 leads east to a fork, and has a bridge over it.
const [X, Y, Z] = [6e5, 54e5, -300];
const level = (height, grade) => `<elevationProfile>${cubic('elevation', Z + height, grade)}</elevationProfile>`;
const corner = ([u, v]) => `<cornerLocal u="${u}" v="${v}" z="0" height="10"/>`;
const square = [
  [-4, -4],
  [4, -4],
  [4, 4],
  [-4, 4],
]
  .map(corner)
  .join('');
const objects = `<objects>
  <object id="box" type="building" s="40" t="-10" zOffset="0" length="8" width="8" height="10"/>
  <object id="prism" type="building" s="80" t="-10" zOffset="0"><outlines><outline id="0" closed="true">${square}</outline></outlines></object>
  <object id="tree" type="tree" s="110" t="-6" zOffset="0" radius="2" height="7"/>
</objects>`;
const light = signals(signal({ id: 'light', s: 195, t: -9, dynamic: 'yes', country: 'OpenDRIVE', type: 1000001 }));
const branch = (id, shape) =>
  road({
    id,
    junction: 9,
    length: 30,
    planView: geometry({ x: X + 200, y: Y, length: 30, shape }),
    lanes: section({ left: [] }),
    inner: `<link><predecessor elementType="road" elementId="1" contactPoint="end"/></link>${level(0)}`,
  });
const connection = (id) =>
  `<connection id="${id}" incomingRoad="1" connectingRoad="${id}" contactPoint="start"><laneLink from="-1" to="-1"/></connection>`;
const toFork = '<link><successor elementType="junction" elementId="9"/></link>';
const openPage = useBrowser({
  '/map.xodr': xodr(
    road({ x: X, y: Y, length: 200, inner: toFork + level(0) + objects + light }),
    branch('on', '<line/>'),
    branch('left', '<arc curvature="0.05"/>'),
    `<junction id="9">${connection('on')}${connection('left')}</junction>`,
    road({ id: 'bridge', x: X + 140, y: Y - 50, hdg: Math.PI / 2, inner: level(8) }),
    road({ id: 'hill', x: X, y: Y + 500, length: 300, inner: level(0, 0.1) }),
  ),
});

const GROUND = [0xc0, 0xd0, 0xbf];
const ASPHALT = [0x66, 0x6e, 0x79];
const about = (color) => color.map((value) => expect.closeTo(value, -0.7));
const blueness = ([red, , blue]) => blue - red;

describe('the element', () => {
  const page = openPage.forSuite('/tests/browser/blank.html', { viewport: { width: 320, height: 240 } });

  /** `aim` points the camera, and `seen` gives the colour at each place. Places are relative to the start of road 1. */
  async function inViewer(script) {
    if (!(await page().evaluate(() => window.viewer)))
      await addViewer(page(), { src: '/map.xodr', style: 'height: 240px', 'stale-after': 0 });
    await page().evaluate(
      ([x0, y0, z0]) => {
        Object.assign(viewer, { theme: 'light', view: 'free', quality: 'high', layers: null });
        viewer.setEgo(null);
        viewer.setRoute(null);
        window.at = (x, y, z = 0) => ({ x: x0 + x, y: y0 + y, z: z0 + z });
        window.aim = (target, distance, tilt = 0, heading = 0) => viewer.setCamera({ target, distance, tilt, heading });
        window.seen = async (...places) => {
          await viewer.settled();
          const pen = new OffscreenCanvas(320, 240).getContext('2d');
          pen.drawImage(await createImageBitmap(await viewer.toBlob()), 0, 0);
          return places.map((place) => {
            const { clientX, clientY } = viewer.toClient(place);
            return [...pen.getImageData(clientX, clientY, 1, 1).data.subarray(0, 3)];
          });
        };
      },
      [X, Y, Z],
    );
    return page().evaluate(script);
  }

  test('a tilted view has a sky and a ground, which can be turned off, and a background replaces both', async () => {
    const [usual, skyless, own] = await inViewer(async () => {
      const both = () => seen(at(-200, 0, 33), at(-10, 0));
      aim(at(-20, 0, 1), 20, 1.4, Math.PI);
      const results = [await both()];
      viewer.layer.setStyle({ sky: false });
      // Any attribute makes the element apply its style again.
      viewer.laneColors = 'natural';
      results.push(await both());
      viewer.layer.setStyle({ sky: true });
      viewer.style.setProperty('--laneway-background', 'rgb(200, 10, 20)');
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      results.push(await both());
      viewer.style.removeProperty('--laneway-background');
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
      return results;
    });
    expect(blueness(usual[0])).toBeGreaterThan(50);
    expect(usual[1]).toEqual(about(GROUND));
    expect(skyless[0]).toEqual(GROUND);
    expect(own).toEqual([
      [200, 10, 20],
      [200, 10, 20],
    ]);
  });

  test('a road that climbs above the camera has ground beside it, and not sky', async () => {
    const [beside] = await inViewer(() => {
      aim(at(20, 500, 2), 20, 1.54);
      return seen(at(250, 515, 23));
    });
    expect(beside[2]).toBeLessThan(beside[1] + 2);
  });

  test('buildings, trees and bridges shade the road to their north-east, except in low quality', async () => {
    const { high, low, lane } = await inViewer(async () => {
      const places = [at(43, -2), at(83, -2), at(112, -3), at(146, -2), at(60, -2), at(140, -25, 8)];
      aim(at(105, -2), 200, 0.3, Math.PI);
      const colors = await seen(...places);
      const { clientX, clientY } = viewer.toClient(places[0]);
      const hit = await viewer.pick(clientX, clientY);
      viewer.quality = 'low';
      return { high: colors, low: await seen(...places), lane: hit.lane };
    });
    expect(high.map(([red], i) => low[i][0] - red > 8)).toEqual([true, true, true, true, false, false]);
    expect(low.slice(0, 5)).toEqual(Array(5).fill(about(ASPHALT)));
    expect(lane).toBe(-1);
  });

  test.each([
    ['box', 40],
    ['prism', 80],
  ])('a %s that hides the ego fades, and can still be picked', async (id, x) => {
    await page().evaluate((value) => (window.x = value), x);
    const { solid, faded, picked } = await inViewer(async () => {
      const behind = at(x + 1, 2.5);
      aim(at(x, -2), 50, 1.1, Math.PI / 2);
      const [before] = await seen(behind);
      viewer.setEgo({ ...at(x, -2), heading: 0 });
      const [after] = await seen(behind);
      const { clientX, clientY } = viewer.toClient(behind);
      return { solid: before, faded: after, picked: (await viewer.pickFeature(clientX, clientY)).object.id };
    });
    expect(solid[0]).toBeGreaterThan(160);
    expect(faded[0]).toBeLessThan(140);
    expect(picked).toBe(id);
  });

  test("the ego's glow fades out, shows the stop line, and follows the route through a junction", async () => {
    const { fading, bar, straight, routed } = await inViewer(async () => {
      const ends = ['on', 'left'].map((name) => viewer.map.lanePoint({ road: name, lane: -1, s: 18 }));
      viewer.quality = 'low';
      viewer.layers = '';
      viewer.setEgo({ ...at(40, -2), heading: 0 });
      aim(at(70, -2), 130, 0, Math.PI / 2);
      const colors = await seen(...[25, 50, 85, 100, 120].map((metres) => at(metres, -2)));
      viewer.setEgo(null);
      viewer.setEgo({ ...at(188, -2), heading: 0 });
      aim(at(205, 0), 45, 0, Math.PI / 2);
      const [stop] = viewer.map.signalStops(viewer.map.signals[0].key);
      const [line, ...unrouted] = await seen(stop, ...ends);
      viewer.setRoute(viewer.map.route({ road: '1', lane: -1, s: 180 }, { road: 'left', lane: -1, s: 12 }));
      return { fading: colors, bar: line, straight: unrouted, routed: await seen(...ends) };
    });
    const glow = (color) => blueness(color) - blueness(ASPHALT);
    const [behind, near, middle, far, beyond] = fading.map(glow);
    expect([behind, beyond]).toEqual([expect.closeTo(0, -0.7), expect.closeTo(0, -0.7)]);
    expect(near > middle && middle > far && far > beyond).toBe(true);
    expect(Math.min(...bar)).toBeGreaterThan(230);
    expect(straight.map((color) => glow(color) > 10)).toEqual([true, false]);
    expect(routed.map((color) => glow(color) > 10)).toEqual([false, true]);
  });

  test('arrows stay out of the driving views unless they are asked for, and a state keeps that', async () => {
    const shown = await inViewer(async () => {
      const hasArrows = async () => {
        await viewer.settled();
        let found = false;
        viewer.layer.object.traverseVisible(({ name }) => (found ||= name === 'arrows'));
        return found;
      };
      aim(at(20, -2), 30);
      const results = [await hasArrows()];
      viewer.setState(viewer.getState());
      viewer.view = 'top';
      results.push(await hasArrows());
      viewer.layers = 'marks arrows objects';
      viewer.setState(viewer.getState());
      return [...results, await hasArrows()];
    });
    expect(shown).toEqual([true, false, true]);
  });

  test('slow frames drop the shadows, and a still picture has them again', async () => {
    const { moving, still } = await inViewer(async () => {
      const hasShadows = () => !!viewer.layer.object.getObjectByName('shadows');
      const during = [];
      viewer.quality = 'auto';
      for (let frame = 0; frame < 9; frame++) {
        aim(at(40, 0), 50, 0, frame / 10);
        await next('camerachange');
        during.push(hasShadows());
        for (const start = performance.now(); performance.now() < start + 50;);
      }
      while (!hasShadows()) await new Promise(requestAnimationFrame);
      return { moving: during, still: hasShadows() };
    });
    expect([moving[0], moving.at(-1), still]).toEqual([true, false, true]);
  });
});

test.each([
  ['a tilted parent', { isTransformed: true, rendererOptions: { logarithmicDepthBuffer: true } }],
  ['reversed depth', { up: 'z', isOrthographic: true, rendererOptions: { reversedDepthBuffer: true } }],
])('your own scene has a ground only if it asks for one, with %s', async (_, options) => {
  const page = await openPage('/tests/browser/blank.html');
  const colors = await page.evaluate(
    async ([given, x, y, z]) => {
      const { layer, renderer, camera, look, colorAt } = await createScene('/map.xodr', given);
      const places = [
        [20, 12],
        [24, 2],
        [45, -2],
      ].map(([east, north]) => ({ x: x + east, y: y + north, z }));
      look({ x: x + 32, y, z }, 55, 0.1);
      await layer.prepare(renderer, camera);
      const plain = places.map(colorAt);
      layer.setStyle({ ground: true });
      const grounded = places.map(colorAt);
      layer.dispose();
      return { plain, grounded, geometries: renderer.info.memory.geometries };
    },
    [{ ...options, style: { arrows: false } }, X, Y, Z],
  );
  expect(colors.plain.slice(0, 2)).toEqual([[0, 0, 0], about(ASPHALT)]);
  expect(colors.grounded.slice(0, 2)).toEqual([about(GROUND), about(ASPHALT)]);
  expect(colors.grounded[2][0]).toBeLessThan(ASPHALT[0] - 8);
  expect(colors.geometries).toBe(0);
});
