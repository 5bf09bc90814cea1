// Files that come several at once, in an archive, broken, or changed on disk.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { chooseFiles, lookAt, mapName, openMap, ready, sharedLink } from '../support/app.mjs';
import { press, useBrowser } from '../support/browser.mjs';
import { document as xodr, fixture, road } from '../support/maps.mjs';

const mapOf = (length) => xodr(road({ length }));
const TRACE = 'time,x,y\n0,10,-2\n1,20,-2\n2,30,-2\n';
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const openPage = useBrowser({
  '/my%20town%E8%B7%AF.xodr': mapOf(50),
  '/100%.xodr': mapOf(50),
  '/layers.xodr': fixture('layers'),
});
const openApp = async (hash = '') => ready(await openPage(`/dist/app/${hash}`, { reducedMotion: 'reduce' }));
const lengthIn = (page) => page.evaluate(() => viewer.map.road('1').length);
const card = (page) => expect.poll(() => page.locator('#tool:visible').allTextContents().then(String));

test('a map and a trace open together, and a file that is left over is named', async () => {
  const page = await openApp();
  await chooseFiles(page, { 'drive.csv': TRACE, 'photo.png': 'x', 'Road.XODR': mapOf(80) });
  await mapName(page).toBe('Road.XODR');
  await card(page).toContain('drive.csv');
  expect(await page.textContent('#notice')).toBe('Not opened: photo.png');
});

test('an archive opens its map and its trace, asks which of several, and says when it has none', async () => {
  const page = await openApp();
  const litter = { '__MACOSX/maps/._a.xodr': 'attributes', 'README.txt': 'notes', 'model.fbx': 'x' };
  await chooseFiles(page, { 'one.ZIP': zipOf({ 'maps/a.xodr': mapOf(70), ...litter }) });
  await mapName(page).toBe('a.xodr');
  await card(page).toBe('');
  await chooseFiles(page, { 'two.zip': zipOf({ 'a.xodr': mapOf(70), '<b>.xodr': mapOf(90), 'drive.csv': TRACE }) });
  await card(page).toContain('Which map?');
  await page.getByRole('button', { name: '<b>.xodr' }).click();
  await card(page).toContain('drive.csv');
  expect(await lengthIn(page)).toBe(90);
  await chooseFiles(page, { 'none.zip': zipOf(litter) });
  await card(page).toContain('The archive holds no OpenDRIVE map.');
  await chooseFiles(page, { 'cut.zip': zipOf({ 'a.xodr': mapOf(70) }).slice(0, 90) });
  await card(page).toContain('The archive cannot be read.');
  expect(await lengthIn(page)).toBe(90);
});

test("a map's title is its address's last part, as people read it", async () => {
  const page = await openApp(`#map=/my%20town%E8%B7%AF.xodr`);
  await mapName(page).toBe('my town路.xodr');
  await page.evaluate(() => void (location.hash = 'map=/100%.xodr'));
  await mapName(page).toBe('100%.xodr');
});

test('after a file has failed, the old map keeps its name, and the address bar follows the view', async () => {
  const page = await openApp('#map=/layers.xodr');
  await chooseFiles(page, { 'bad.xodr': 'no map' });
  await press(page, 'Dismiss');
  await lookAt(page, 12, 3, 33);
  const distanceOfAddress = async () => {
    const receiver = await ready(await openPage(page.url()));
    return receiver.evaluate(() => Math.round(viewer.getCamera().distance));
  };
  await expect.poll(distanceOfAddress, { interval: 600 }).toBe(33);
  await press(page, 'Layers');
  await page.getByLabel('Temporary lanes').check();
  await expect.poll(() => page.evaluate(() => viewer.map.road('1').sections.length)).toBe(3);
  expect(await page.textContent('h1')).toBe('layers.xodr');
});

test('the share field holds the map and the view that are shown, even if the file has changed on disk', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'laneway-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = await openApp();
  await page.context().grantPermissions(['clipboard-write', 'clipboard-read']);
  await openMap(page, 'a.xodr', mapOf(60));
  await sharedLink(page);
  await page.keyboard.press('Escape');
  writeFileSync(join(folder, 'b.xodr'), mapOf(75));
  await page.setInputFiles('#file', join(folder, 'b.xodr'));
  await mapName(page).toBe('b.xodr');
  writeFileSync(join(folder, 'b.xodr'), mapOf(1234));
  const before = await sharedLink(page);
  await press(page, 'Copy');
  await expect.poll(() => page.textContent('#copy')).toBe('Copied');
  await lookAt(page, 5, 5, 21);
  await expect.poll(() => page.inputValue('#link')).toSatisfy((link) => link && link !== before);
  expect(await page.textContent('#copy')).toBe('Copy');
  const receiver = await ready(await openPage(await page.inputValue('#link')));
  expect(await lengthIn(receiver)).toBe(75);
  expect(await receiver.evaluate(() => viewer.getCamera().distance)).toBeCloseTo(21);
});
