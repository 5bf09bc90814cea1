// Tools stay open while `laneway view` reloads their map, and close when another map is opened.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { COMMAND, workspace } from '../support/command.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser();

/** A road along the x axis. With `isSecond` another comes before it in the file, which changes its lane keys. */
function mapWith({ id, isSecond = false, slope = 0 }) {
  const inner = `<elevationProfile><elevation s="0" a="0" b="${slope}" c="0" d="0"/></elevationProfile>`;
  return xodr(...(isSecond ? [road({ id: 'far', y: 200, length: 20 })] : []), road({ id, inner }));
}

/** Serves a map with `laneway view`, and gives the page with what the tests do to it. */
async function watch(first) {
  const { folder } = workspace({ 'map.xodr': first });
  const child = spawn(process.execPath, [COMMAND, 'view', 'map.xodr', '--json'], { cwd: folder });
  onTestFinished(() => child.kill());
  const { url } = JSON.parse((await once(child.stdout, 'data'))[0]);
  const page = await openPage(url, { viewport: { width: 800, height: 400 }, reducedMotion: 'reduce' });
  const shows = (text) =>
    expect.poll(() => page.evaluate(() => document.querySelector('laneway-viewer').source?.text())).toBe(text);
  await shows(first);
  await page.evaluate(() => void (window.viewer = document.querySelector('laneway-viewer')));
  return {
    page,
    card: () => expect.poll(() => page.locator('#tool:visible').allInnerTexts().then(String)),
    choose: (name, text) => page.setInputFiles('#file', { name, mimeType: 'text/plain', buffer: Buffer.from(text) }),
    save: (text) => {
      writeFileSync(join(folder, 'map.xodr'), text);
      return shows(text);
    },
    click: (x) =>
      page.evaluate(
        (point) => viewer.dispatchEvent(new CustomEvent('mapclick', { detail: { point, feature: { type: 'lane' } } })),
        { x, y: -1.5, z: 0 },
      ),
  };
}

test('a tool in the card works its results out again for a reloaded map, and closes for another', async () => {
  const { page, card, choose, save, click } = await watch(mapWith({ id: 'a' }));
  const routed = () =>
    page.evaluate(() => viewer.route?.steps.map(({ key, road: id }) => [id, viewer.map.lane(key).road]));
  await openTool(page, 'route');
  await click(10);
  await click(70);
  expect(await routed()).toEqual([['a', 'a']]);
  await save(xodr(road({ id: 'far', y: 200 })));
  await card().toMatch(/no driving lane near/);
  expect(await routed()).toBeUndefined();
  await save(mapWith({ id: 'b', isSecond: true }));
  await card().toMatch(/60 m/);
  expect(await routed()).toEqual([['b', 'b']]);

  await openTool(page, 'measure');
  await click(10);
  await click(50);
  await card().toMatch(/Rise\s+0\.000 m/);
  await save(mapWith({ id: 'c', slope: 0.05 }));
  await card().toMatch(/In plan\s+40\.000 m\s+Rise\s+2\.000 m/);

  await openTool(page, 'search');
  await page.getByRole('searchbox').fill('road d');
  await card().toMatch(/Nothing matches/);
  await save(mapWith({ id: 'd' }));
  await card().toMatch(/Road d/);

  await openTool(page, 'export');
  await page.getByLabel(/^Format/).selectOption('ply');
  await press(page, 'Download');
  await card().toMatch(/Saved/);
  await save(mapWith({ id: 'e' }));
  await card().not.toMatch(/Saved/);
  expect(await page.locator('#tool:visible select').first().inputValue()).toBe('ply');

  await openTool(page, 'walk');
  await card().toMatch(/Click the start/);
  await click(10);
  await click(70);
  await card().toMatch(/60\.0 m on foot/);
  await save(xodr(road({ length: 40 })));
  await card().toMatch(/cannot be reached/);

  await choose('drive.csv', 'time,x,y\n0,10,-1.5\n1,20,-1.5\n2,30,-1.5');
  await page.getByRole('slider').fill('10');
  await save(xodr(road({ y: 200 })));
  await card().toMatch(/None of the trace's points/);
  await save(mapWith({ id: 'f', isSecond: true }));
  await card().toMatch(/1\.0 of 2\.0 s\s+Road\s+f\s+Lane\s+-1\s+s\s+20\.0 m/);

  await choose('map.xodr', mapWith({ id: 'f' }));
  await card().toBe('');
  // The watched file is another map to a page that has opened a different one meanwhile.
  await openTool(page, 'measure');
  await save(mapWith({ id: 'g' }));
  await card().toBe('');
  expect(await page.locator('nav [aria-pressed=true]').count()).toBe(0);
});

test('the playground keeps its code and fields through a reload, and starts its run afresh', async () => {
  const { page, choose, save } = await watch(mapWith({ id: 'a' }));
  const code = 'const control = () => ({ throttle: 1 });';
  const facts = () => page.textContent('#playground output');
  const egoRoad = () => page.evaluate(() => viewer.map.lane(viewer.ego.key).road);
  await openTool(page, 'play');
  await page.getByLabel('Vehicles').fill('0');
  await page.locator('.cm-content').fill(code);
  await press(page, 'Run');
  await expect.poll(async () => Number.parseFloat(await facts())).toBeGreaterThan(0);
  await save(mapWith({ id: 'a', isSecond: true }));
  expect([await facts(), await egoRoad(), await page.textContent('#playground [role=alert]')]).toEqual([
    expect.stringMatching(/^0\.0 s/),
    'a',
    '',
  ]);
  await save(mapWith({ id: 'b' }));
  expect([await egoRoad(), await page.textContent('#playground [role=alert]')]).toEqual([
    'b',
    expect.stringMatching(/has new ones/),
  ]);
  expect([await page.textContent('.cm-content'), await page.getByLabel('Vehicles').inputValue()]).toEqual([code, '0']);

  await choose('other.xodr', mapWith({ id: 'c' }));
  await page.locator('#playground').waitFor({ state: 'detached' });
  expect(await page.evaluate(() => [viewer.ego, viewer.view])).toEqual([null, 'free']);
});
