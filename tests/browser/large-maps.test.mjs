// A large map on a page: helpers, the roads that show while it loads, the cache, and its draw calls.
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { multiply } from '../support/multiply.mjs';

const TOWNS = multiply(sampleTown(), 25, { x: 500, y: 360 });
const openPage = useBrowser({ '/towns.xodr': TOWNS, '/slow.xodr': trickleHalf });

/** Sends the first half slowly, and never ends. */
function trickleHalf(response) {
  response.write(TOWNS.subarray(0, 500_000));
  setTimeout(() => response.write(TOWNS.subarray(500_000, 900_000)), 600);
  setTimeout(() => response.write(TOWNS.subarray(900_000, 1_400_000)), 1200);
}

async function addViewer(page, attributes) {
  await page.evaluate("import('laneway/element').then(() => {})");
  await page.evaluate((text) => {
    document.body.innerHTML = `<laneway-viewer ${text} style="height: 100vh"></laneway-viewer>`;
    window.viewer = document.body.firstChild;
    window.stages = new Set();
    viewer.addEventListener('progress', ({ detail }) => stages.add(detail.stage));
  }, attributes);
}

test('workers that help give the same map, and end with the load', async () => {
  const page = await openPage('/tests/browser/blank.html');
  let started = 0;
  page.on('worker', () => started++);
  const load = (threads) =>
    page.evaluate(async (count) => {
      const map = await loadMap(new URL('/towns.xodr', location), { threads: count });
      const text = JSON.stringify([map.roadIds, map.diagnostics, map.signals]);
      map.dispose();
      return text;
    }, threads);
  expect(await load(3)).toBe(await load(1));
  expect(started).toBe(4);
  await expect.poll(() => page.workers().length).toBe(0);
});

test('roads show while a map loads, in the card if another is shown, and go when it is cancelled', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const preview = page.locator('[part=preview]');
  const isDrawn = () =>
    preview.evaluate((canvas) =>
      canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    );
  await addViewer(page, 'src="/slow.xodr"');
  await expect.poll(isDrawn).toBe(true);
  expect((await preview.boundingBox()).width).toBe(800);
  await page.evaluate(() => void (viewer.src = '/towns.xodr'));
  await page.waitForFunction(() => viewer.map);
  expect(await preview.count()).toBe(0);
  await page.evaluate(() => void (viewer.src = '/slow.xodr'));
  await expect.poll(isDrawn).toBe(true);
  expect((await preview.boundingBox()).width).toBeLessThan(420);
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect(await preview.count()).toBe(0);
});

test('after a reload the map comes from the cache, and a street takes few calls and can be picked', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const isParsed = async () => {
    await addViewer(page, 'cache src="/towns.xodr"');
    await page.waitForFunction(() => viewer.map);
    return page.evaluate(() => stages.has('index'));
  };
  const countEntries = () =>
    new Promise((resolve) => {
      indexedDB.open('laneway-maps').addEventListener('success', ({ target: { result } }) => {
        const count = result.transaction('entries').objectStore('entries').count();
        count.addEventListener('success', () => resolve(count.result));
      });
    });
  expect(await isParsed()).toBe(true);
  await expect.poll(() => page.evaluate(countEntries)).toBe(1);
  await page.reload();
  expect(await isParsed()).toBe(false);
  const { solids, tiles, picked } = await page.evaluate(async () => {
    viewer.setCamera({ target: { x: 60, y: -2, z: 0 }, distance: 30, heading: 0.6, tilt: 1.35 });
    await viewer.settled();
    const drawn = [];
    viewer.layer.object.traverseVisible(({ userData, name }) => drawn.push(`${userData.program} ${name}`));
    const count = (kind) => drawn.filter((each) => each === kind).length;
    return { solids: count('solids objects'), tiles: count('lanes lanes'), picked: await viewer.pick(400, 300) };
  });
  expect(tiles).toBeGreaterThan(8);
  expect(solids).toBeLessThan(tiles);
  expect(picked).toMatchObject({ x: expect.closeTo(60, 0), lane: -1 });
});
