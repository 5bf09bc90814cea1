// Levels of detail, on a map that is large enough to be meshed in the worker.
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { multiply } from '../support/multiply.mjs';

const openPage = useBrowser({
  '/city.xodr': multiply(sampleTown(), 64, { x: 1450, y: 1450 }),
  '/road.xodr': xodr(road({ length: 20_000 })),
});

async function openCity() {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate("import('laneway/element').then(() => {})");
  await page.evaluate(async () => {
    window.viewer = Object.assign(document.createElement('laneway-viewer'), { src: '/city.xodr' });
    await new Promise((resolve) => document.body.appendChild(viewer).addEventListener('load', resolve));
    window.statisticsAt = async (view) => {
      if (view) viewer.setCamera(view);
      await viewer.settled();
      return viewer.getStatistics();
    };
  });
  return page;
}

test('every view of a city draws little, and an idle viewer draws nothing', async () => {
  const page = await openCity();
  const whole = await page.evaluate(() => statisticsAt());
  expect(whole.drawCalls).toBeLessThanOrEqual(4);
  expect(whole.meshBytes).toBeLessThan(2e6);
  for (const [distance, tilt] of [
    [3000, 0],
    [600, 0.8],
    [30, 1.35],
  ]) {
    const view = { target: { x: 4500, y: 4500, z: 0 }, distance, tilt };
    const { drawCalls, triangles } = await page.evaluate((to) => statisticsAt(to), view);
    expect(drawCalls).toBeGreaterThan(0);
    expect(drawCalls).toBeLessThanOrEqual(60);
    expect(triangles).toBeLessThanOrEqual(100_000);
  }
  const frames = () => page.waitForTimeout(400).then(() => page.evaluate(() => viewer.getStatistics().frames));
  expect(await frames()).toBe(await frames());
});

test('picks are exact while only the overview is drawn', async () => {
  const page = await openCity();
  const rows = await page.evaluate(() =>
    Promise.all(
      Array.from({ length: 40 }, async (_, i) => {
        const lane = viewer.map.lane(1 + Math.floor((i * viewer.map.laneCount) / 40));
        const { x, y, z } = viewer.map.lanePoint({ ...lane, s: (lane.sStart + lane.sEnd) / 2 });
        const hit = await viewer.pickAt({ x, y, z });
        return { expected: viewer.map.locateAll({ x, y, z }).map(({ key }) => key), key: hit?.key };
      }),
    ),
  );
  for (const { expected, key } of rows) expect(expected).toContain(key);
  const hit = await page.evaluate(async () => {
    const target = viewer.map.lanePoint(viewer.map.locate({ x: 4560, y: 4498 }, { maxDistance: 20 }));
    viewer.setCamera({ target, distance: 20_000 });
    return { target, ...(await viewer.pick(400, 200)) };
  });
  expect(Math.hypot(hit.x - hit.target.x, hit.y - hit.target.y)).toBeLessThan(0.05);
});

test('a large map keeps its worker until it is disposed', async () => {
  const page = await openCity();
  expect(page.workers()).toHaveLength(1);
  await page.evaluate(() => void (viewer.map = null));
  await expect.poll(() => page.workers().length).toBe(0);
});

test('the overlay shows the statistics', async () => {
  const page = await openCity();
  const { triangles } = await page.evaluate(() => ((viewer.stats = true), statisticsAt()));
  await expect.poll(() => page.locator('.statistics').textContent()).toContain(triangles.toLocaleString('en'));
});

test('a tour stays within the memory budget, and every stop has its detail', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const stops = await page.evaluate(async () => {
    const { renderer, layer, camera, look, draw } = await createScene('/city.xodr', { memoryBudget: 12e6 });
    const results = [];
    for (let town = 0; town < 24; town++) {
      look({ x: 1500 * (town % 8), y: 3000 * Math.floor(town / 8), z: 0 }, 60, 0.3);
      await layer.prepare(renderer, camera);
      draw();
      const names = new Set();
      layer.object.traverseVisible(({ name }) => names.add(name));
      results.push({ bytes: layer.memory.meshes, hasArrows: names.has('arrows') });
    }
    return results;
  });
  expect(Math.max(...stops.map(({ bytes }) => bytes))).toBeLessThanOrEqual(12e6);
  expect(stops.at(-1).bytes).toBeGreaterThan(10e6);
  expect(stops.every(({ hasArrows }) => hasArrows)).toBe(true);
});

test('a view that needs more than the budget stays coarse, and picks still work', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const { bytes, triangles, hit } = await page.evaluate(async () => {
    const { renderer, layer, camera, look, draw } = await createScene('/city.xodr', { memoryBudget: 0 });
    look({ x: 60, y: -2, z: 0 }, 60, 0);
    await layer.prepare(renderer, camera);
    const kept = layer.memory.meshes;
    const picked = await layer.pick(renderer, camera, { x: 0, y: 0 });
    draw();
    return { bytes: kept, triangles: renderer.info.render.triangles, hit: picked };
  });
  expect(bytes).toBeLessThan(1e6);
  expect(triangles).toBeGreaterThan(0);
  expect(hit).toMatchObject({ road: '0.2', lane: -1 });
});

test("from far away a road is still a pixel wide, and takes its lanes' tint", async () => {
  const page = await openPage('/tests/browser/blank.html');
  const { plain, tinted } = await page.evaluate(async () => {
    const { renderer, layer, camera, look, colorAt } = await createScene('/road.xodr');
    look({ x: 10_000, y: 0, z: 0 }, 40_000, 0);
    Object.assign(camera, { near: 1000, far: 100_000 }).updateProjectionMatrix();
    await layer.prepare(renderer, camera);
    const along = () =>
      Array.from({ length: 20 }, (_, i) => [-60, 0, 60].map((y) => colorAt({ x: 500 + 997 * i, y, z: 0 })));
    const before = along();
    layer.setLaneTints([[2, '#ff0000']]);
    return { plain: before, tinted: along() };
  });
  for (const across of plain)
    expect(across).toContainEqual([0x66, 0x6e, 0x79].map((value) => expect.closeTo(value, -1)));
  for (const [, [red, green]] of tinted) expect(red - green).toBeGreaterThan(200);
});
