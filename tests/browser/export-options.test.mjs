// The export card remembers its options, and only those that it shows count.
import { readFileSync } from 'node:fs';
import { exportMap } from 'laneway/export';
import { expect, test } from 'vitest';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { document as xodr, open, road } from '../support/maps.mjs';

const openPage = useBrowser();
const TMERC = '+proj=tmerc +lat_0=49 +lon_0=8';
const placed = (definition) =>
  xodr(road()).replace(
    /<header.*?\/>/,
    `<header revMajor="1" revMinor="8"><geoReference>${definition}</geoReference></header>`,
  );

async function choose(page, name, text) {
  await page.setInputFiles('#file', { name, mimeType: 'text/xml', buffer: Buffer.from(text) });
  await page.getByRole('heading', { name }).waitFor();
}

async function firstShape(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#tool .actions button')]);
  return JSON.parse(readFileSync(await download.path(), 'utf8')).features[0].geometry;
}

async function expectedShape(text, geo) {
  const { files } = await exportMap(await open(text), { format: 'geojson', geo });
  return JSON.parse(Buffer.from(files[0].bytes)).features[0].geometry;
}

test('hidden fields neither change nor block an export, and options outlast the card, a reload and the map', async () => {
  const page = await openPage('/dist/app/');
  const status = () => expect.poll(() => page.textContent('#tool [role=status]'));
  const format = page.getByLabel(/^Format/);
  const projection = page.getByLabel(/^Projection/);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await choose(page, 'carla.xodr', placed(TMERC));
  await openTool(page, 'export');
  await page.getByLabel('Simplify').fill('-1');
  await page.getByLabel(/^Axes/).selectOption('unreal');
  await press(page, 'Download');
  await status().toBe('“Simplify within, m” must be a number of at least 0, not -1.');
  await page.getByLabel('Simplify').fill('');
  await page.getByLabel('Simplify').pressSequentially('1e');
  await press(page, 'Download');
  await status().toBe('“Simplify within, m” must be a number.');
  await page.getByLabel('Simplify').fill('-1');
  await format.selectOption('geojson');
  expect(await firstShape(page)).toEqual(await expectedShape(placed(TMERC)));

  await press(page, 'Layers');
  await page.check('#carla');
  await page.keyboard.press('Escape');
  await page.getByText('Longitude and latitude are as in CARLA').waitFor();
  expect(await firstShape(page)).toEqual(await expectedShape(placed(TMERC), { mode: 'carla' }));

  await page.locator('#tool').getByLabel('Signals', { exact: true }).uncheck();
  await page.getByLabel('Tolerance').fill('0.05');
  await projection.fill(TMERC);
  const options = async () => [
    await format.inputValue(),
    await page.locator('#tool').getByLabel('Signals', { exact: true }).isChecked(),
    await page.getByLabel('Tolerance').inputValue(),
    await page.getByLabel(/^Axes/).inputValue(),
    await projection.inputValue(),
  ];
  await page.keyboard.press('Escape');
  await openTool(page, 'export');
  expect(await options()).toEqual(['geojson', false, '0.05', 'unreal', TMERC]);
  await page.reload();
  await page.getByRole('heading', { name: 'carla.xodr' }).waitFor();
  await openTool(page, 'export');
  expect(await options()).toEqual(['geojson', false, '0.05', 'unreal', TMERC]);

  const utm = placed('+proj=utm +zone=32');
  await choose(page, 'utm.xodr', utm);
  await openTool(page, 'export');
  expect(await options()).toEqual(['geojson', false, '0.05', 'unreal', '']);
  expect([await firstShape(page), await page.getByText('are as in CARLA').isVisible()]).toEqual([
    await expectedShape(utm),
    false,
  ]);
  await format.selectOption('3dtiles');
  await page.getByLabel('Simplify').fill('');
  await press(page, 'Download');
  await status().toMatch(/^Saved/);
});
