import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { fixture } from '../support/maps.mjs';

const openPage = useBrowser({
  '/town.xodr': sampleTown(),
  '/marks.xodr': fixture('marks'),
  '/furniture.xodr': fixture('furniture'),
});
const inPage = async (script) => (await openPage('/tests/browser/blank.html')).evaluate(script);

test('scene coordinates are map coordinates less the origin', async () => {
  const results = await inPage(async () => {
    const map = await loadMap(new URL('/marks.xodr', location.href));
    return ['y', 'z'].map((up) => {
      const layer = createMapLayer(map, { up, origin: { x: 1, y: 2, z: 3 } });
      const vector = layer.toScene({ x: 11, y: 22, z: 33 });
      return [vector.toArray(), layer.fromScene(vector)];
    });
  });
  expect(results).toEqual([
    [[10, 30, -20], { x: 11, y: 22, z: 33 }],
    [[10, 20, 30], { x: 11, y: 22, z: 33 }],
  ]);
});

test("a pick leaves the renderer's state as it found it", async () => {
  const [before, after, hit] = await inPage(async () => {
    const { renderer, layer, camera, look } = await createScene('/town.xodr');
    look({ x: 0, y: 0, z: 0 }, 30, 0.5);
    const target = new THREE.WebGLRenderTarget(8, 8);
    renderer.setClearColor(0x123456, 0.5);
    renderer.autoClear = false;
    renderer.setScissorTest(true);
    renderer.setRenderTarget(target);
    const state = () => [
      renderer.getRenderTarget() === target,
      renderer.getClearColor(new THREE.Color()).getHex(),
      renderer.getClearAlpha(),
      renderer.autoClear,
      renderer.getScissorTest(),
      renderer.info.render.calls,
      camera.projectionMatrix.toArray(),
    ];
    const first = state();
    const picking = layer.pick(renderer, camera, { x: 0.1, y: 0.1 });
    return [first, state(), await picking];
  });
  expect(after).toEqual(before);
  expect(hit.key).toBeGreaterThan(0);
});

test('a highlight changes the picture without uploading a buffer', async () => {
  const { colors, uploads } = await inPage(async () => {
    const { map, renderer, layer, look, colorAt } = await createScene('/town.xodr');
    const spot = { x: 3, y: -3.2, z: 0 };
    look(spot, 30, 0.8);
    const gl = renderer.getContext();
    let count = 0;
    for (const name of ['bufferData', 'bufferSubData']) gl[name] = () => count++;
    const plain = colorAt(spot);
    const highlighted = map.locateAll(spot).map(({ key }) => {
      layer.setHighlight({ hovered: key });
      return colorAt(spot);
    });
    return { colors: { plain, highlighted }, uploads: count };
  });
  // Each of the lanes that overlap here comes to the top.
  expect(colors.highlighted.length).toBeGreaterThan(1);
  for (const [, , blue] of colors.highlighted) expect(blue).toBeGreaterThan(colors.plain[2] + 20);
  expect(uploads).toBe(0);
});

test('dashes are cut where the pattern says, and lines show from afar and at a grazing angle', async () => {
  const red = await inPage(async () => {
    const { look, colorAt } = await createScene('/marks.xodr');
    const brightest = (x, y, reach) =>
      Math.max(...[-2, -1, 0, 1, 2].map((step) => colorAt({ x: x + step * reach, y, z: 0 })[0]));
    look({ x: 12, y: 4, z: 0 }, 12, 0);
    const near = { dash: brightest(10.5, 4.12, 0), gap: brightest(13, 4.12, 0), solid: brightest(13, 3.88, 0) };
    look({ x: 50, y: 12, z: 0 }, 220, 0);
    const far = brightest(50, 12, 0.6);
    look({ x: 50, y: 12, z: 0 }, 30, 1.45);
    return { ...near, far, grazing: brightest(50, 12, 0.6) };
  });
  expect(red.gap).toBeLessThan(115);
  expect(Math.min(red.dash, red.solid)).toBeGreaterThan(240);
  expect(Math.min(red.far, red.grazing)).toBeGreaterThan(140);
});

test('a stop sign is red from the front, and grey from behind', async () => {
  const [front, back] = await inPage(async () => {
    const { camera, layer, colorAt } = await createScene('/furniture.xodr');
    const spot = { x: 30, y: 5.15, z: 2.6 };
    return [33, 27].map((x) => {
      camera.position.copy(layer.toScene({ ...spot, x }));
      camera.lookAt(layer.toScene(spot));
      return colorAt(spot);
    });
  });
  expect(front).toEqual([0xd3, 0x26, 0x2b].map((value) => expect.closeTo(value, -1)));
  expect(back[2]).toBeGreaterThan(back[0]);
});

test('dispose frees everything on the GPU, and a pick under way finds nothing', async () => {
  const result = await inPage(async () => {
    const { renderer, layer, camera, look } = await createScene('/town.xodr');
    look({ x: 0, y: 0, z: 0 }, 500, 0.5);
    const usage = () => ({ ...renderer.info.memory, programs: renderer.info.programs.length });
    const picking = layer.pickFeature(renderer, camera, { x: 0, y: 0 });
    const before = usage();
    layer.dispose();
    layer.dispose();
    return {
      before,
      hit: await picking,
      after: usage(),
      code: await layer.pickAt(renderer, { x: 0, y: 0 }).catch(({ code }) => code),
    };
  });
  expect(result.before.geometries).toBeGreaterThan(4);
  expect(result).toMatchObject({ hit: null, after: { geometries: 0, textures: 0, programs: 0 }, code: 'disposed' });
});
