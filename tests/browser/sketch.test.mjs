import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import { encode } from 'fast-png';
import { writeArrayBuffer } from 'geotiff';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { open } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const openPage = useBrowser({ '/empty.xodr': '<OpenDRIVE><header revMajor="1" revMinor="8"/></OpenDRIVE>' });
const WIDE = { viewport: { width: 900, height: 620 } };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const stateOf = (link) =>
  link.includes('state=') ? JSON.parse(gunzipSync(Buffer.from(link.split('state=')[1], 'base64url'))) : {};
const sketchIn = async (page) => stateOf(await page.evaluate(() => location.hash)).sketch;
const settle = (page) => page.locator('laneway-viewer').evaluate((viewer) => viewer.settled());
const download = async (page, name) =>
  readFileSync(
    await (await Promise.all([page.waitForEvent('download'), button(page, name).click()]))[0].path(),
    'utf8',
  );

async function startSketch(options) {
  const page = await openPage('/dist/app/', { ...WIDE, ...options });
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await button(page, 'Sketch roads').click();
  await page.getByText('Click the ground to start a road.').waitFor();
  await settle(page);
  return page;
}

async function addPoints(page, points, add = (x, y) => page.mouse.click(x, y)) {
  for (const [x, y] of points) {
    const before = await page.locator('#handles button').count();
    await add(x, y);
    await expect.poll(() => page.locator('#handles button').count()).toBe(before + 1);
  }
}

test('a loop is sketched, takes traffic, and comes back from its link', async () => {
  const author = await startSketch();
  await addPoints(author, [
    [560, 480],
    [760, 450],
    [740, 230],
    [420, 230],
    [400, 450],
  ]);
  await button(author, 'Close loop').click();
  await author.mouse.move(740, 230);
  await author.mouse.down();
  await author.mouse.move(700, 190, { steps: 3 });
  await author.mouse.up();
  const third = async () =>
    Object.values(await button(author, 'Road 1, point 3').boundingBox())
      .slice(0, 2)
      .map((at) => Math.round((at + 16) / 10));
  await expect.poll(third).toEqual([70, 19]);
  await button(author, 'Undo').click();
  await expect.poll(third).toEqual([74, 23]);
  await author.keyboard.press('Control+Shift+Z');
  await expect.poll(third).toEqual([70, 19]);
  await author.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  expect(
    (await author.evaluate(() => axe.run())).violations
      .filter(({ impact }) => /serious|critical/.test(impact))
      .map(({ id }) => id),
  ).toEqual([]);
  const xodr = await download(author, 'Download .xodr');
  const map = await open(xodr);
  expect([map.diagnostics, map.connectivity().deadEnds, map.roadIds]).toEqual([[], [], ['1']]);

  await button(author, 'Done').click();
  await author.waitForFunction(() => document.querySelector('laneway-viewer').map.laneCount);
  await button(author, 'Playground').click();
  await author.waitForSelector('.cm-content');
  await button(author, 'Share').click();
  await expect.poll(() => author.inputValue('#link')).not.toBe('');
  const link = await author.inputValue('#link');
  await author.close();

  const page = await openPage(link, WIDE);
  await page.getByText('when you press Run').waitFor();
  const viewer = page.locator('laneway-viewer');
  const cars = () =>
    viewer.evaluate((element) =>
      element.getState().scene.actors.map((car) => ({ x: car.x, isOnLane: !!element.map.locate(car) })),
    );
  const before = await cars();
  await button(page, 'Run').click();
  await expect.poll(async () => (await cars())[0].x).not.toBeCloseTo(before[0].x, 0);
  await button(page, 'Pause').click();
  expect([
    link.length < 6000,
    (await cars()).filter(({ isOnLane }) => isOnLane).length,
    await viewer.evaluate(({ source }) => source.text()),
  ]).toEqual([true, 30, xodr]);
  await button(page, 'Sketch roads').click();
  await expect.poll(() => page.locator('#handles button').count()).toBe(6);
});

test('by touch, a faulty road is explained and kept, also through a reload with a height file and a texture', async () => {
  const page = await startSketch({ hasTouch: true });
  const choose = async (name, file) =>
    (await Promise.all([page.waitForEvent('filechooser'), button(page, name).tap()]))[0].setFiles({
      mimeType: 'application/octet-stream',
      ...file,
    });
  const faults = () => page.textContent('#tool .faults');
  await page.getByText('Terrain', { exact: true }).tap();
  await choose('PNG or GeoTIFF', { name: 'bad.png', buffer: Buffer.from('nothing') });
  await expect.poll(faults).toMatch(/neither a PNG nor a TIFF/);
  const heights = new Float32Array(200 * 200).map((_, i) => 400 + (i % 200) / 10 + (i % 2));
  const tags = {
    width: 200,
    height: 200,
    ModelPixelScale: [5, 5, 0],
    ModelTiepoint: [0, 0, 0, 5e5, 5.4e6, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32_632,
  };
  await choose('PNG or GeoTIFF', { name: 'hill.tif', buffer: Buffer.from(writeArrayBuffer(heights, tags)) });
  const viewer = page.locator('laneway-viewer');
  await expect.poll(() => viewer.evaluate((element) => Math.round(element.getCamera().target.x * 10))).toBe(5_005_000);
  await page.getByText('Road', { exact: true }).tap();
  await choose('Own texture', {
    name: 'red.png',
    buffer: Buffer.from(encode({ width: 1, height: 1, data: Uint8Array.of(255, 0, 0), channels: 3 })),
  });
  await addPoints(
    page,
    [
      [400, 330],
      [640, 330],
      [470, 334],
    ],
    (x, y) => page.touchscreen.tap(x, y),
  );
  expect([await faults(), await button(page, 'Done').isDisabled()]).toEqual([
    expect.stringMatching(/^Road 1 bends more tightly/),
    true,
  ]);
  await expect.poll(async () => (await sketchIn(page))?.roads[0]?.length).toBe(3);

  await page.reload();
  await expect.poll(faults).toMatch(/^Road 1 bends more tightly/);
  await settle(page);
  const { x, y, width } = await button(page, 'Road 1, point 3').boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [type, drop] of [['touchStart', 0], ['touchMove', 50], ['touchMove', 110], ['touchEnd']])
    await session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: drop === undefined ? [] : [{ x: x + width / 2, y: y + width / 2 + drop }],
    });
  await expect.poll(faults).not.toMatch(/bends/);
  const reds = () =>
    viewer.evaluate(async (element) => {
      const { color } = await element.capture();
      return color.filter((red, i) => i % 4 === 0 && red > 200 && color[i + 1] < 60).length;
    });
  await expect.poll(reds).toBeGreaterThan(300);
  await button(page, 'Delete point').tap();
  await expect.poll(async () => (await sketchIn(page)).roads[0].length).toBe(2);
  expect(await viewer.evaluate(({ terrain }) => terrain.columns)).toBe(200);

  const other = await openPage(page.url(), WIDE);
  await other.getByText(/does not have hill.tif, so the terrain is a coarse copy/).waitFor();
  expect(await download(other, 'Download .xodr')).toContain('<geoReference>EPSG:32632<');
});

test('the first link format still gives its road', async () => {
  const page = await openPage(
    `/dist/app/#${readFileSync(new URL('../fixtures/sketch-link-v1.txt', import.meta.url), 'utf8').trim()}`,
  );
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  const point = await page
    .locator('laneway-viewer')
    .evaluate(({ map }) => [
      map.laneCount,
      ...['x', 'y', 'z'].map((axis) => map.roadPoint({ road: '1', s: 300, t: 0 })[axis].toFixed(2)),
    ]);
  expect(point).toMatchInlineSnapshot(`
    [
      5,
      "213.96",
      "-56.18",
      "45.58",
    ]
  `);
});

test('a road stays in sight however coarse the terrain is drawn', async () => {
  const page = await addViewer(await openPage('/tests/browser/blank.html'), { src: '/empty.xodr' });
  await page.evaluate(
    "Promise.all(['three', '/dist/lib/terrain.js', '/dist/lib/terrain-three.js'].map((name) => import(name))).then((all) => void (window.all = Object.assign({}, ...all)))",
  );
  const [fine, coarse, alone] = await page.evaluate(async () => {
    const terrain = await all.createHills({ seed: 4, relief: 160, spacing: 200 });
    const { mesh } = all.sketchRoad(
      terrain,
      [
        { x: -400, y: -300 },
        { x: -200, y: 400 },
        { x: 200, y: -400 },
        { x: 400, y: 300 },
      ],
      { lanes: 4 },
    );
    const geometry = new all.BufferGeometry()
      .setAttribute('position', new all.BufferAttribute(mesh.positions, 3))
      .setIndex(new all.BufferAttribute(mesh.indices, 1));
    viewer.layer.addObject(
      new all.Mesh(geometry, new all.MeshBasicMaterial({ color: 'red', fog: false })),
      mesh.origin,
    );
    const object = all.createTerrainObject(terrain);
    viewer.layer.addObject(object, { ...terrain.origin, z: 0 });
    viewer.setCamera({ target: { x: 0, y: 0, z: 80 }, distance: 1500 });
    const seen = [];
    for (const screenError of [0.1, 12, 0]) {
      if (screenError) object.setStyle({ screenError });
      else object.dispose();
      await viewer.settled();
      const [{ triangles }, { color }] = [viewer.getStatistics(), await viewer.capture({ width: 500, height: 500 })];
      seen.push({
        triangles: triangles - mesh.indices.length / 3,
        road: color.filter((red, i) => i % 4 === 0 && red > 250 && color[i + 1] < 5).length,
      });
    }
    return seen;
  });
  expect([coarse.triangles < fine.triangles / 20, alone.road > 2000, fine.road, coarse.road]).toEqual([
    true,
    true,
    alone.road,
    alone.road,
  ]);
});

test("the element's ground layer is fetched when it is turned on, and clicks land on it", async () => {
  const page = await addViewer(await openPage('/tests/browser/blank.html'), {
    src: '/dist/app/sample-town.xodr',
    theme: 'light',
    style: 'width: 400px; height: 300px',
  });
  const [plain, grassy, hill, back, gone] = await page.evaluate(async () => {
    viewer.setCamera({ target: { x: 420, y: 380, z: 0 }, distance: 300 });
    const before = await colorAt(200, 150);
    viewer.layers += ' ground';
    const [after, point] = [await colorAt(200, 150), await viewer.pointAt(250, 100)];
    const client = viewer.toClient(point);
    viewer.layers = null;
    return [before, after, point, client, await colorAt(200, 150)];
  });
  expect([grassy[1] - grassy[2] > 15, gone, hill.z > 3, back]).toEqual([
    true,
    plain,
    true,
    { clientX: expect.closeTo(250, 1), clientY: expect.closeTo(100, 1) },
  ]);
});
