// The walker keeps its results, and says truly whether a goal can be reached.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser({
  '/short.xodr': xodr(road({ length: 100 })),
  '/long.xodr': xodr(road({ length: 5000 })),
  '/apart.xodr': xodr(road(), road({ id: 2, x: 4000, y: 4000 })),
  // The two long roads meet only at their far ends.
  '/hairpin.xodr': xodr(
    road({ id: 1, length: 1200 }),
    road({ id: 2, length: 1200, y: 40 }),
    road({ id: 3, length: 60, x: 1190, y: -10, hdg: Math.PI / 2 }),
  ),
});
const BUILDING = { timeout: 60_000 };
const status = (page) => expect.poll(() => page.textContent('#tool [role=status]'), BUILDING);
const failure = (page) => expect.poll(() => page.textContent('#tool [role=alert]'), BUILDING);
const clickAt = (page, x, y = -1.5) =>
  page
    .locator('laneway-viewer')
    .evaluate((viewer, point) => viewer.dispatchEvent(new CustomEvent('mapclick', { detail: { point } })), {
      x,
      y,
      z: 0,
    });
/** Says whether the path's dark blue and the obstacles' orange are in the picture. */
const drawn = (page) =>
  expect.poll(
    () =>
      page.locator('laneway-viewer').evaluate(async (viewer) => {
        const { color } = await viewer.capture();
        const has = (...wanted) =>
          color.some((_, i) => i % 4 === 0 && wanted.every((value, k) => Math.abs(color[i + k] - value) < 8));
        return { path: has(0x0b, 0x4f, 0xa8), orange: has(0xd5, 0x5e, 0) };
      }),
    BUILDING,
  );

async function openWalker(name, options) {
  const page = await openPage(`/dist/app/#map=/${name}.xodr`, options);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await openTool(page, 'walk');
  await status(page).toBe('Click the start.');
  return page;
}

async function choosePath(page, from, to) {
  await press(page, 'Path');
  await clickAt(page, ...from);
  await clickAt(page, ...to);
}

test('as much of a large map is built as a path needs, and beyond the limit the card says so', async () => {
  const page = await openWalker('long');
  await choosePath(page, [100], [800]);
  await status(page).toBe('700.0 m on foot.');
  await choosePath(page, [100], [4000]);
  await status(page).toBe('The start and the goal are too far apart. At most 3.00 km is built in each direction.');
  await choosePath(page, [100], [120]);
  await press(page, 'Wall');
  await clickAt(page, 110, -9);
  await clickAt(page, 110, 9);
  await status(page).toMatch(/^No path was found in the 3\.00 km × \d+ m that were built\. There may be one outside/);

  await page.goto(new URL('#map=/hairpin.xodr', page.url()).href);
  await page.locator('#tool').waitFor({ state: 'hidden' });
  await openTool(page, 'walk');
  await choosePath(page, [300], [300, 38.5]);
  await status(page).toMatch(/^18[01]\d\.\d m on foot\.$/);
  await choosePath(page, [300], [300, 20]);
  await status(page).toMatch(/^The goal cannot be reached/);

  await page.goto(new URL('#map=/apart.xodr', page.url()).href);
  await page.locator('#tool').waitFor({ state: 'hidden' });
  await openTool(page, 'walk');
  await failure(page).toBe('There is no road here. Click the start on one.');
  await choosePath(page, [10], [70]);
  await status(page).toBe('60.0 m on foot.');
});

test('the path, obstacles and settings outlast the card and a reload, travel in a link, and go by Clear', async () => {
  const page = await openWalker('short');
  await choosePath(page, [10], [70]);
  await status(page).toBe('60.0 m on foot.');
  await clickAt(page, 30);
  await status(page).toBe('60.0 m on foot.');
  await press(page, 'Cylinder');
  await clickAt(page, 12);
  await page.getByText('Settings', { exact: true }).click();
  await page.getByLabel('Agent radius').fill('0.5');
  await press(page, 'Build');
  await status(page).toMatch(/^6[01]\.[1-9] m on foot/);
  const found = await page.textContent('#tool [role=status]');
  await page.getByLabel('Slope').fill('100');
  await press(page, 'Build');
  await failure(page).toBe('“Slope, degrees” must be from 0 to 90, not 100.');
  await page.getByLabel('Slope').fill('');
  await page.getByLabel('Cell size').fill('-1');
  await press(page, 'Build');
  await failure(page).toBe('“Cell size, m” must be from 0.01 to 100, not -1. The earlier settings stay in force.');
  await status(page).toBe(found);

  await press(page, 'Wall');
  await clickAt(page, 50);
  await page.keyboard.press('Escape');
  expect(await page.isVisible('#tool')).toBe(true);
  await page.keyboard.press('Escape');
  expect(await page.isVisible('#tool')).toBe(false);
  await drawn(page).toEqual({ path: true, orange: true });
  // The address bar is written 400 ms after the last change, and a reload at that very moment can lose the history's state.
  await page.waitForTimeout(800);
  await page.reload();
  await page.locator('#walk.has-result').waitFor();
  await drawn(page).toEqual({ path: true, orange: true });
  expect(await page.isVisible('#tool')).toBe(false);
  await openTool(page, 'walk');
  const settings = (of) => Promise.all(['Agent radius', 'Cell size'].map((name) => of.getByLabel(name).inputValue()));
  expect(await settings(page)).toEqual(['0.5', '']);
  await press(page, 'Share');
  await expect.poll(() => page.inputValue('#link')).not.toBe('');
  const other = await openPage(await page.inputValue('#link'));
  await status(other).toBe(found);
  expect(await settings(other)).toEqual(['0.5', '']);

  // A mesh from a file brings its obstacles back, and is kept like the rest.
  const [saved] = await Promise.all([other.waitForEvent('download'), press(other, 'Save')]);
  await press(other, 'Clear');
  await status(other).toBe('Click the start.');
  await drawn(other).toEqual({ path: false, orange: false });
  expect([await settings(other), await other.locator('#walk.has-result').count()]).toEqual([['', ''], 0]);
  const [chooser] = await Promise.all([
    other.waitForEvent('filechooser'),
    other.locator('#tool .actions').getByText('Open').click(),
  ]);
  await chooser.setFiles({
    name: 'a.tset',
    mimeType: 'application/octet-stream',
    buffer: readFileSync(await saved.path()),
  });
  await other.getByText('The mesh is that of a.tset').waitFor();
  await choosePath(other, [10], [70]);
  await status(other).toBe(found);
  await other.reload();
  await other.getByText('The mesh is that of a.tset').waitFor();
  await status(other).toBe(found);
});

test("a link's walking path is checked, and its faults are named in the user's language", async () => {
  const page = await openPage('/dist/app/#map=/short.xodr', { locale: 'zh-CN' });
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  const sound = { version: 1, settings: {}, obstacles: [], ends: [] };
  const cylinder = { shape: 'cylinder', center: { x: 0, y: 0, z: 0 }, radius: 1, height: 1 };
  for (const [changes, message] of [
    [{ version: 2 }, /较新版本/],
    [{ ends: [{ x: 1 }] }, /已损坏/],
    [{ obstacles: Array.from({ length: 1001 }, () => cylinder) }, /障碍物最多 1000 个/],
    [{ area: { min: { x: 0, y: 0 }, max: { x: 1e6, y: 1 } } }, /已损坏/],
    [{ settings: { cellSize: -1 } }, /“单元尺寸（米）”/],
    [{ file: { name: 'a.tset', key: 'none' } }, /此浏览器没有 a\.tset/],
  ]) {
    const state = gzipSync(JSON.stringify({ version: 1, walking: Object.assign({}, sound, changes) })).toString(
      'base64url',
    );
    await page.evaluate((hash) => void (location.hash = hash), `#v=1&map=%2Fshort.xodr&state=${state}`);
    await expect.poll(() => page.textContent('#tool')).toMatch(message);
  }
});
