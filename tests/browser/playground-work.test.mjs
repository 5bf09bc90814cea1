// The playground loses nothing that the user made, and its links show what the sender saw.
import { gunzipSync, gzipSync } from 'node:zlib';
import { DEMO_VERSIONS } from 'laneway/sim';
import { expect, test } from 'vitest';
import { PRESET_NAMES } from '../../web/app/tools/playground/presets.ts';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { codeOf, factsOf, message, pause, runPast, secondsOf, writeCode } from '../support/playground.mjs';

const ROAD = xodr(road({ id: 2, length: 2000 }));
const openPage = useBrowser({ '/road.xodr': ROAD });
const SMALL = { viewport: { width: 900, height: 560 } };
const MINE = 'const control = () => ({ throttle: 0.7 });';
const THEIRS = 'const control = () => ({ throttle: 0.2 });';
const DEMO = { seed: 3, vehicles: 0, start: { road: '2', lane: -1, s: 5 }, code: THEIRS, versions: DEMO_VERSIONS };

const hashOf = (state) =>
  `#v=1&map=%2Froad.xodr&state=${gzipSync(JSON.stringify({ version: 1, layers: '', ...state })).toString('base64url')}`;
const stateOf = (link) => JSON.parse(gunzipSync(Buffer.from(link.split('state=')[1], 'base64url')));
const mapShown = (page) => page.waitForFunction(() => document.querySelector('laneway-viewer').map);
const inViewer = (page, job, value) => page.locator('laneway-viewer').evaluate(job, value);
const fieldsOf = (page) =>
  Promise.all(
    ['Seed', 'Vehicles', 'Driven by', 'Speed'].map((name) =>
      page.getByLabel(name, { exact: name === 'Speed' }).inputValue(),
    ),
  );

async function openRoad() {
  const page = await openPage(`/dist/app/${hashOf({})}`, SMALL);
  await mapShown(page);
  await openTool(page, 'play');
  return page;
}

async function chooseFile(page, name) {
  await page.setInputFiles('#file', { name, mimeType: 'text/xml', buffer: Buffer.from(ROAD) });
  await expect.poll(() => page.textContent('h1')).toBe(name);
}

async function closePanel(page) {
  await page.locator('#play').press('Enter');
  await page.locator('#playground').waitFor({ state: 'detached' });
}

/** Gives the link once its state passes a check. */
async function share(page, isReady) {
  await press(page, 'Share');
  let link;
  await expect.poll(async () => !!(link = await page.inputValue('#link')) && !!isReady(stateOf(link))).toBe(true);
  await page.keyboard.press('Escape');
  return link;
}

test('code, fields and the run survive a reload, a closed panel and another map', async () => {
  const page = await openRoad();
  await chooseFile(page, 'local.xodr');
  await openTool(page, 'play');
  await writeCode(page, MINE);
  await page.getByLabel('Seed').fill('77');
  await page.getByLabel('Vehicles').fill('3');
  await page.getByLabel('Speed', { exact: true }).selectOption('5×');
  const facts = await runPast(page, 1);
  const seek = `Run to ${Number.parseFloat(facts).toFixed(1)} s`;
  const expectMine = async () =>
    expect([await fieldsOf(page), await codeOf(page), await message(page)]).toEqual([
      ['77', '3', 'code', '5×'],
      MINE,
      '',
    ]);

  await page.keyboard.press('Escape');
  await closePanel(page);
  await openTool(page, 'play');
  expect(await factsOf(page)).toBe(facts);

  await page.reload();
  await expectMine();
  await press(page, seek);
  await expect.poll(() => factsOf(page)).toBe(facts);

  await closePanel(page);
  await page.reload();
  await mapShown(page);
  expect(await page.locator('#playground').count()).toBe(0);
  await openTool(page, 'play');
  await expectMine();
  expect(await page.getByRole('button', { name: seek }).isVisible()).toBe(true);

  await chooseFile(page, 'other.xodr');
  await openTool(page, 'play');
  await expectMine();
  expect([await secondsOf(page), await page.getByRole('button', { name: seek }).count()]).toEqual([0, 0]);
});

test("neither an example nor someone's link destroys the user's code, and the link's code waits", async () => {
  const page = await openRoad();
  const examples = page.getByLabel('Example');
  const takeEarlier = () => examples.selectOption({ index: 1 + PRESET_NAMES.length });
  await writeCode(page, MINE);
  await examples.selectOption('Lane keeping');
  expect(await message(page)).toBe('Your earlier code is kept in the menu of examples.');
  await page.reload();
  await takeEarlier();
  expect(await codeOf(page)).toBe(MINE);

  const expectTheirs = async () => {
    await expect.poll(() => message(page)).toMatch(/^This code came with the link/);
    expect([await codeOf(page), await secondsOf(page), page.frames().length]).toEqual([THEIRS, 0, 1]);
  };
  const visit = () => page.evaluate((hash) => void (location.hash = hash), hashOf({ demo: { ...DEMO, time: 2 } }));
  await visit();
  await expectTheirs();
  await page.reload();
  await expectTheirs();
  await closePanel(page);
  await page.reload();
  await mapShown(page);
  await openTool(page, 'play');
  await expectTheirs();

  await chooseFile(page, 'other.xodr');
  await openTool(page, 'play');
  expect([await codeOf(page), await page.getByLabel('Seed').inputValue()]).toEqual([MINE, '1']);

  await visit();
  await expectTheirs();
  await writeCode(page, `${THEIRS} // Changed.`);
  await takeEarlier();
  expect(await codeOf(page)).toBe(MINE);
  await takeEarlier();
  expect(await codeOf(page)).toBe(`${THEIRS} // Changed.`);
});

test.each(['follower', 'hand'])('a link to a run by %s opens as that, in the state that was sent', async (driver) => {
  const author = await openRoad();
  await author.getByLabel('Driven by').selectOption(driver);
  await author.getByLabel('Speed', { exact: true }).selectOption('5×');
  await press(author, 'Run');
  for (const [key, seconds] of [
    ['w', 2],
    ['a', 3],
  ]) {
    await author.keyboard.down(key);
    await expect.poll(() => secondsOf(author)).toBeGreaterThan(seconds);
    await author.keyboard.up(key);
  }
  await pause(author);
  const facts = await factsOf(author);
  const link = await share(author, ({ demo }) => demo.time === Number.parseFloat(facts));
  await author.close();

  const page = await openPage(link, SMALL);
  await expect.poll(() => factsOf(page)).toBe(facts);
  expect([await fieldsOf(page), await message(page), page.frames().length]).toEqual([['1', '30', driver, '5×'], '', 1]);
  expect(await inViewer(page, ({ ego }) => ego?.s)).not.toBe(stateOf(link).demo.start.s);
  await press(page, 'Reset');
  expect(await secondsOf(page)).toBe(0);
  await page.getByRole('button', { name: 'Run to' }).click();
  await expect.poll(() => factsOf(page)).toBe(facts);
});

test('a link that cannot be replayed says why', async () => {
  const page = await openPage(`/dist/app/${hashOf({ demo: { ...DEMO, driver: 'hand', time: 1, hash: '0' } })}`, SMALL);
  await expect.poll(() => message(page)).toMatch(/^This replay differs from the stored run/);
  for (const [change, expected] of [
    [{ version: 4 }, 'made by a newer Laneway, as version 4'],
    [{ time: -1 }, 'time must be from 0 to'],
    [{ time: 1, inputs: [[1, 500]] }, 'driving by hand is damaged'],
  ]) {
    await page.evaluate((hash) => void (location.hash = hash), hashOf({ demo: { ...DEMO, ...change } }));
    await page.getByText(expected).waitFor();
  }
});

test('a route that is made or cleared is used at once, and outlasts the panel', async () => {
  const page = await openRoad();
  // Any click tells the tools of a change, as the one that ends a route does.
  const setRoute = (ends) =>
    inViewer(
      page,
      (viewer, [from, to]) => {
        const place = (s) => ({ road: '2', lane: -1, s });
        viewer.setRoute(to ? viewer.map.route(place(from), place(to)) : null);
        document.body.click();
      },
      ends,
    );
  const shown = () => inViewer(page, ({ ego, route }) => [ego && Math.round(ego.s), route && Math.round(route.length)]);
  await page.getByLabel('Driven by').selectOption('follower');
  await setRoute([700, 950]);
  expect(await shown()).toEqual([700, 250]);
  await setRoute([]);
  expect([await shown(), await message(page)]).toEqual([
    [700, null],
    'The follower needs a route. Make one with “Find a route”.',
  ]);
  await setRoute([100, 400]);
  expect([await shown(), await message(page)]).toEqual([[100, 300], '']);
  await closePanel(page);
  expect(await shown()).toEqual([null, 300]);
  const { demo, route } = stateOf(await share(page, () => true));
  expect([demo, route.length]).toEqual([undefined, expect.closeTo(300)]);
});
