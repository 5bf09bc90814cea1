// Nothing in the app covers what the user needs to see or press, and fingers work as they do elsewhere.
import { expect, test } from 'vitest';
import { chooseFiles, clickMap, lookAt, mapName, openMap, PHONE, ready } from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser();
const openApp = async (options) => ready(await openPage('/dist/app/', { reducedMotion: 'reduce', ...options }));

/** Gives the names of each two visible things that overlap, and of each that reaches past the window. */
async function clashes(page, selectors) {
  const { width, height } = page.viewportSize();
  const boxes = [];
  for (const name of selectors)
    if (await page.isVisible(name)) boxes.push({ name, ...(await page.locator(name).boundingBox()) });
  const overlaps = (a, b) =>
    a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width && a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
  const isOutside = (box) => box.x < 0 || box.y < 0 || box.x + box.width > width + 1 || box.y + box.height > height + 1;
  return boxes.flatMap((box, i) => [
    ...(isOutside(box) ? [box.name] : []),
    ...boxes.slice(0, i).flatMap((other) => (overlaps(box, other) ? `${other.name} and ${box.name}` : [])),
  ]);
}

/** Whether a press on the element's middle would reach it, without any scrolling. */
const isInReach = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
  });

/** Moves fingers through lists of points, and lifts them. */
async function touch(page, ...frames) {
  const session = await page.context().newCDPSession(page);
  for (const [i, points] of frames.entries()) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await session.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints });
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

test.each([
  [390, 720],
  [360, 560],
  [700, 340],
])('on a phone of %i by %i, every panel fits, and none covers another', async (width, height) => {
  const page = await openApp({ ...PHONE, viewport: { width, height } });
  const parts = ['nav', '#tool', '.side', '#layers', '#sharing', '#diagnostics', '#recent'];
  // Upright, nothing may lie over the map either.
  if (height > width) parts.push('header', 'laneway-viewer');
  for (const name of ['Layers', 'Share', 'Problems in the file', 'Recent work', 'Export', 'Search']) {
    await page.getByRole('button', { name, exact: true }).tap();
    await page.getByRole('heading', { name, exact: true }).waitFor();
    expect(await clashes(page, parts)).toEqual([]);
    if (name === 'Export') expect(await isInReach(page.getByRole('button', { name: 'Download' }))).toBe(true);
  }
});

test("on a phone, an error's button is in reach above an open card, and the next map fits the room that it gets", async () => {
  const page = await openApp(PHONE);
  await openTool(page, 'export');
  await chooseFiles(page, { 'bad.xodr': 'no map' });
  const dismiss = page.getByRole('button', { name: 'Dismiss' });
  await dismiss.waitFor();
  expect(await isInReach(dismiss)).toBe(true);
  await openMap(page, 'long.xodr', xodr(road({ length: 500 })));
  const ends = () => page.evaluate(() => [0, 500].map((x) => viewer.toClient({ x, y: 0, z: 0 }).clientX));
  await expect.poll(async () => (await ends()).every((x) => x > 0 && x < 390)).toBe(true);
});

test('a pinch of two times zooms two times, and a tap that slips still selects', async () => {
  const page = await openApp(PHONE);
  await lookAt(page, 60, 2, 80);
  const { clientX: x, clientY: y } = await page.evaluate(() => viewer.toClient({ x: 60, y: 2, z: 0 }));
  await touch(page, ...[40, 50, 60, 70, 80].map((half) => [-half, half].map((side) => [x + side, y])));
  expect(await page.evaluate(() => viewer.getCamera().distance)).toBeCloseTo(40, 0);
  expect(await page.evaluate(() => viewer.selected)).toBe(null);
  await touch(page, [[x, y]], [[x + 4, y]], [[x + 9, y]]);
  await expect.poll(() => page.evaluate(() => viewer.selected?.position.lane)).toBe(1);
});

test('on a desktop, the header, the card, the inspector and the HUD keep clear of each other', async () => {
  const page = await openApp({ viewport: { width: 1024, height: 600 } });
  await mapName(page).toBe('Sample town');
  await page.evaluate(() => {
    viewer.setRoute(viewer.map.route(viewer.map.locate({ x: -60, y: -2 }), viewer.map.locate({ x: 2, y: 60 })));
    Object.assign(viewer, { hud: true }).setEgo({ x: -50, y: -2, heading: 0, speed: 9 });
  });
  await lookAt(page, -30, -2);
  await clickMap(page, -30, -2);
  const hud = ['guidance', 'ahead', 'speed', 'limit'].map((name) => `[part~=${name}]`);
  for (const selector of ['#inspector', ...hud]) await page.locator(selector).waitFor();
  const parts = ['header', 'nav', '#tool', '#inspector', ...hud];
  expect(await clashes(page, parts)).toEqual([]);
  await openTool(page, 'export');
  expect(await clashes(page, parts)).toEqual([]);
  await press(page, 'Close');
});
