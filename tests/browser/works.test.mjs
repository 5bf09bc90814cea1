// The browser keeps the user's work. A measurement stands for the work here; each tool's own tests cover its results.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  chooseFiles,
  clickMap,
  lookAt,
  mapName,
  openMap,
  otherTab,
  ready,
  recentWork,
  reload,
  sharedLink,
} from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const MAP = xodr(road());
const GEOREFERENCED = MAP.replace(
  /<header([^>]*?)\/>/,
  '<header$1><geoReference>+proj=tmerc +lat_0=49 +lon_0=8</geoReference></header>',
);
const openPage = useBrowser({ '/geo.xodr': GEOREFERENCED });
const openApp = async (hash = '') => ready(await openPage(`/dist/app/${hash}`, { reducedMotion: 'reduce' }));
const measured = (page) =>
  expect.poll(async () => Math.round(parseFloat((await page.locator('#tool:visible dd').allTextContents())[0])));
const openRecent = async (page, name) => {
  await recentWork(page);
  await page.locator('#recent li b', { hasText: name }).last().click();
};

async function measure(page, from, to) {
  await lookAt(page, 50, 0, 120);
  await openTool(page, 'measure');
  await clickMap(page, from, -2);
  await page.getByText('Click the next point.').waitFor();
  await clickMap(page, to, -2);
  await measured(page).toBe(to - from);
}

/** Runs a function on the object store of records, and gives its request's result. */
const onRecords = (page, job, input) =>
  page.evaluate(`new Promise((resolve) => {
    indexedDB.open('laneway-works').onsuccess = ({ target }) => {
      const transaction = target.result.transaction(['works', 'maps'], 'readwrite');
      const request = (${job})(transaction.objectStore('works'), transaction.objectStore('maps'), ${JSON.stringify(input)});
      transaction.oncomplete = () => resolve(request.result);
    };
  })`);

/** Says whether the browser would ask before leaving. */
const wouldWarn = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('a local map, its view and its work outlast a reload, another file and a new tab, and stay out of the address', async () => {
  const page = await openApp();
  await openMap(page, '<i>a.xodr', MAP);
  await measure(page, 50, 80);
  await lookAt(page, 40, 1, 77);
  await reload(page);
  await mapName(page).toBe('<i>a.xodr');
  await measured(page).toBe(30);
  expect(await page.evaluate(() => viewer.getCamera().distance)).toBeCloseTo(77);
  expect([new URL(page.url()).hash, await wouldWarn(page)]).toEqual(['', false]);

  await openMap(page, 'b.xodr', MAP);
  expect(await page.textContent('#notice')).toBe('Your work on <i>a.xodr is kept under Recent work.');
  await reload(page);
  await mapName(page).toBe('b.xodr');
  const tab = await otherTab(page, '/dist/app/');
  await openRecent(tab, '<i>a.xodr');
  await measured(tab).toBe(30);
});

test('two tabs that go on from the same work keep a record each', async () => {
  const page = await openApp();
  await openMap(page, 'a.xodr', MAP);
  await measure(page, 50, 60);
  const tab = await otherTab(page, '/dist/app/');
  await openRecent(tab, 'a.xodr');
  await measured(tab).toBe(10);
  for (const [each, x] of [
    [tab, 70],
    [page, 80],
  ]) {
    await clickMap(each, x, -2);
    await measured(each).toBe(x - 50);
    await recentWork(each);
  }
  await measured(await reload(tab)).toBe(20);
  await measured(await reload(page)).toBe(30);
});

test('maps that were only looked at make way, but work never does, until the user clears it', async () => {
  const page = await openApp();
  await openMap(page, 'work.xodr', MAP);
  await measure(page, 50, 60);
  for (let i = 0; i < 10; i++) await openMap(page, `${i}.xodr`, MAP);
  await expect.poll(() => recentWork(page)).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 'work'].map((name) => `${name}.xodr`));
  expect(await onRecords(page, (_, maps) => maps.count())).toBe(9);
  await press(page, 'Remove 5.xodr');
  await press(page, 'Remove 5.xodr');
  await expect.poll(() => recentWork(page)).not.toContain('5.xodr');
  await press(page, 'Clear all');
  expect(await recentWork(page)).toHaveLength(8);
  await press(page, 'Clear all kept work and drafts?');
  await page.getByText('Nothing is kept.').waitFor();
  await lookAt(page, 1, 2);
  await mapName(await reload(page)).toBe('Sample town');
  expect(await onRecords(page, (_, maps) => maps.count())).toBe(0);
});

test('a record of version 1 opens, and one of a newer version is refused and left alone', async () => {
  const record = JSON.parse(readFileSync(new URL('../fixtures/work-v1.json', import.meta.url), 'utf8'));
  const page = await openApp();
  await recentWork(page);
  await page.keyboard.press('Escape');
  await onRecords(page, (works, _, given) => works.put(given), record);
  await onRecords(page, (works, _, given) => works.put(given), { id: 'new', version: 2, time: 1, title: 'Future' });
  await expect.poll(() => recentWork(page)).toContain('Future');
  await openRecent(page, 'Future');
  await page.getByText('This work was kept by a newer Laneway.').waitFor();
  await openRecent(page, record.title);
  await measured(page).toBe(30);
  expect(await onRecords(page, (works) => works.get('new'))).toMatchObject({ version: 2 });
});

test.each([
  [
    'forbidden',
    () =>
      Object.defineProperty(window, 'indexedDB', {
        get: () => {
          throw new DOMException('', 'SecurityError');
        },
      }),
  ],
  [
    'full',
    () =>
      void (IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      }),
  ],
])('where storage is %s, the app warns before leaving, and keeps the work until then', async (_, breakStorage) => {
  const page = await openApp();
  await page.evaluate(breakStorage);
  await openTool(page, 'search');
  expect(await wouldWarn(page)).toBe(false);
  await openMap(page, 'a.xodr', MAP);
  await measure(page, 50, 60);
  await openMap(page, 'b.xodr', MAP);
  expect(await wouldWarn(page)).toBe(true);
  await recentWork(page);
  expect(await page.textContent('#recent .note')).toContain('cannot keep your work');
  await openRecent(page, 'a.xodr');
  await measured(page).toBe(10);
});

test('Escape closes the panel, then the selection, then the card, and never the result', async () => {
  const page = await openApp('#map=/geo.xodr');
  await lookAt(page, 50, 0, 120);
  await clickMap(page, 60, -2);
  await page.locator('#inspector.pinned').waitFor();
  await measure(page, 50, 70);
  await press(page, 'Layers');
  const open = () => page.evaluate(() => [!layers.hidden, !!viewer.selected, !tool.hidden].map(Number).join(''));
  const seen = [await open()];
  for (let i = 0; i < 3; i++) {
    await page.locator('canvas').press('Escape');
    seen.push(await open());
  }
  expect(seen).toEqual(['111', '011', '001', '000']);
  await openTool(page, 'measure');
  await measured(page).toBe(20);
});

test('a trace enters the address bar only once it is shared, and a link without it says so', async () => {
  const page = await openApp('#map=/geo.xodr');
  await expect.poll(() => page.url()).toContain('state=');
  const before = page.url();
  await chooseFiles(page, { 'drive.csv': 'time,x,y\n0,10,-2\n1,20,-2\n2,30,-2\n' });
  await page.getByRole('heading', { name: 'drive.csv' }).waitFor();
  await expect.poll(() => page.url()).not.toBe(before);
  const receiver = await ready(await openPage(page.url()));
  await receiver.getByText('The link leaves this out.').waitFor();
  await (await reload(page)).getByRole('heading', { name: 'drive.csv' }).waitFor();
  await receiver.goto(await sharedLink(page));
  await receiver.getByRole('heading', { name: 'drive.csv' }).waitFor();
});

test("the inspector's degrees follow the CARLA box, and are there after a reload", async () => {
  const page = await openApp('#map=/geo.xodr');
  const longitude = () => page.locator('#inspector dt:text-is("Longitude") + dd').textContent();
  await lookAt(page, 90, 0);
  await clickMap(page, 90, -2);
  await page.locator('#inspector.pinned').waitFor();
  const byProj = await longitude();
  await press(page, 'Layers');
  await page.getByLabel('as in CARLA').check();
  await expect.poll(longitude).not.toBe(byProj);
  const byCarla = parseFloat(await longitude());
  await expect
    .poll(async () => (await ready(await openPage(page.url()))).evaluate(() => viewer.geoMode), { interval: 600 })
    .toBe('carla');
  await reload(page);
  await expect.poll(async () => parseFloat(await longitude())).toBeCloseTo(byCarla, 7);
});

test('a change in the last moment before a reload is kept', async () => {
  const page = await openApp();
  await openMap(page, 'a.xodr', MAP);
  await measure(page, 50, 60);
  await recentWork(page);
  for (const x of [70, 80, 90]) {
    const reloaded = page.waitForEvent('load');
    await page.evaluate((at) => {
      viewer.dispatchEvent(new CustomEvent('mapclick', { detail: { point: { x: at, y: -2, z: 0 } } }));
      location.reload();
    }, x);
    await reloaded;
    await measured(await ready(page)).toBe(x - 50);
  }
  expect((await recentWork(page)).filter((name) => name !== 'Sample town')).toEqual(['a.xodr']);
});

test('where storage never answers, the tools still open, and the app says that it cannot keep the work', async () => {
  const page = await openApp();
  await page.evaluate(
    () => void (indexedDB.open = () => Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype)),
  );
  await openTool(page, 'measure');
  expect(await page.textContent('#notice')).toContain('cannot keep your work');
});
