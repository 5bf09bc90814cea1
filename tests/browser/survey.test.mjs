// The app's tables, plots, reference lines and comparison.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clickMap, lookAt, openMap, ready, reload } from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, geometry, road } from '../support/maps.mjs';

const openPage = useBrowser();
const NAME = '=1+<b>1';
const profiles = `<elevationProfile>${cubic('elevation', 0, 0.02)}</elevationProfile><lateralProfile>${cubic('superelevation', 0.05)}</lateralProfile>`;
const bend = geometry({ length: 50 }) + geometry({ s: 50, x: 50, length: 50, shape: '<arc curvature="0.01"/>' });
const OTHERS = [
  road({ id: 10, y: -40, length: 30, attributes: `name="${NAME.replace('<', '&lt;')}"` }),
  road({ id: 9, y: -80 }),
];
const MAP = xodr(road({ planView: bend, inner: profiles }), ...OTHERS);

async function openSurvey() {
  const page = await ready(
    await openPage('/dist/app/', { reducedMotion: 'reduce', viewport: { width: 1100, height: 700 } }),
  );
  await openMap(page, 'new.xodr', MAP);
  await openTool(page, 'survey');
  return page;
}

const target = (page) => page.evaluate(() => viewer.getCamera().target);

test('a table sorts, filters, flies to a row, saves text as text, and is as it was after a reload', async () => {
  const page = await openSurvey();
  const ids = () => expect.poll(() => page.locator('#survey-panel td:first-child').allTextContents());
  await page.locator('#survey-panel th button').first().click();
  await ids().toEqual(['1', '9', '10']);
  await page.locator('#survey-panel th button').first().click();
  await ids().toEqual(['10', '9', '1']);
  // The table is stored as it is now, so that the filter is then the only change.
  await page.waitForTimeout(500);
  await page.getByLabel('Filter').fill('<B>');
  await reload(page);
  await ids().toEqual(['10']);
  await page.getByRole('cell', { name: NAME }).click();
  expect(await target(page)).toMatchObject({ x: expect.closeTo(15), y: expect.closeTo(-40) });
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as CSV')]);
  expect(readFileSync(await download.path(), 'utf8').split('\r\n')[1]).toMatch(/^10,'=1\+<b>1,30,/);
});

test("the plots give a road's elevation, curvature and banking, and the layer names the roads in view", async () => {
  const page = await openSurvey();
  await press(page, 'Plots');
  await lookAt(page, 10, -20, 110);
  await clickMap(page, 10, -2);
  const plot = page.locator('.u-over').first();
  await plot.hover({ position: { x: 0.75 * (await plot.boundingBox()).width, y: 20 } });
  const readings = () =>
    page
      .locator('#survey-panel output')
      .allTextContents()
      .then((texts) => texts.map(parseFloat));
  await expect.poll(readings).toEqual([expect.closeTo(1.5, 1), 0.01, expect.closeTo(5, 1)]);
  await page.getByLabel('Reference lines').check();
  await page.locator('#survey').click();
  await lookAt(page, 40, -20, 130);
  await expect.poll(() => page.locator('#reference-labels b').allTextContents()).toEqual(['1', '10']);
});

test('a comparison colours both versions, steps through the changes, and outlasts its panel and a reload', async () => {
  const page = await openSurvey();
  await press(page, 'Compare');
  const older = xodr(road({ planView: bend, inner: profiles }), road({ id: 9, y: -100 }));
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Compare with a file…')]);
  await chooser.setFiles({ name: 'old.xodr', mimeType: '', buffer: Buffer.from(older) });
  const listed = () => expect.poll(() => page.locator('#survey-panel li').allTextContents());
  const changes = [
    'Road 10 was added. It is 30.0 m long.',
    'Road 9 moved by up to 20.000 m, between s = 0.00 and 100.00.',
  ];
  await listed().toEqual(changes);
  await reload(page);
  await listed().toEqual(changes);
  await press(page, 'Next');
  await press(page, 'Next');
  expect((await target(page)).y).toBeCloseTo(-80);
  await page.locator('#survey').click();
  const hueAt = async (y) => {
    await lookAt(page, 50, y, 5);
    const [red, green] = await page.evaluate(async () => [...(await viewer.capture({ width: 1, height: 1 })).color]);
    return Math.abs(red - green) < 30 ? 'grey' : red > green ? 'red' : 'green';
  };
  expect([await hueAt(-102), await hueAt(-82)]).toEqual(['red', 'green']);
  await openTool(page, 'survey');
  await press(page, 'Clear');
  expect(await hueAt(-82)).toBe('grey');
});
