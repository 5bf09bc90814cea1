// What carries a raised road is drawn, but is no part of what picks and captures say.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, road } from '../support/maps.mjs';

const lamp = '<objects><object id="1" type="streetLamp" s="20" t="-6" height="8"/></objects>';
const upper = road({
  id: 2,
  x: 50,
  y: -50,
  hdg: Math.PI / 2,
  inner: `<elevationProfile>${cubic('elevation', 7)}</elevationProfile>`,
});
const openPage = useBrowser({ '/overpass.xodr': xodr(road({ inner: lamp }), upper) });

test('supports and lit lamps follow the style and the terrain, and go with the layer', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const result = await page.evaluate(async () => {
    const { renderer, layer, camera, look, draw, colorAt } = await createScene('/overpass.xodr');
    const isShown = (name) => {
      draw();
      return !!layer.object.getObjectByName(name)?.visible;
    };
    // The camera looks at the slope of the bank, three metres above its foot.
    const onBank = { x: 39.5, y: -35, z: 4 };
    look(onBank, 60, 0.6);
    await layer.prepare(renderer, camera);
    const { depth, laneIds } = await layer.capture(renderer, camera, { width: 41, height: 31 });
    const middle = 15 * 41 + 20;
    const seen = {
      depth: depth[middle],
      laneId: laneIds[middle],
      pick: await layer.pickFeature(renderer, camera, { x: 0, y: 0 }),
    };
    const bank = colorAt(onBank).join();
    layer.setStyle({ objects: false });
    const isHiddenWithObjects = colorAt(onBank).join() !== bank;
    layer.setStyle({ objects: true });

    const terrain = Object.assign(new THREE.Group(), { userData: { isTerrain: true } });
    const overlay = layer.addObject(terrain);
    const overTerrain = { hasBank: colorAt(onBank).join() === bank, hasBridge: isShown('supports') };
    overlay.remove();
    const isBack = colorAt(onBank).join() === bank;

    const lit = ['light', 'dark'].map((theme) => {
      layer.setStyle({ theme });
      return isShown('lenses');
    });
    layer.dispose();
    return { ...seen, isHiddenWithObjects, overTerrain, isBack, lit, geometries: renderer.info.memory.geometries };
  });
  expect(result).toEqual({
    depth: Infinity,
    laneId: 0,
    pick: null,
    isHiddenWithObjects: true,
    overTerrain: { hasBank: false, hasBridge: true },
    isBack: true,
    lit: [false, true],
    geometries: 0,
  });
});
