// What the element shows when its feeds stop. The page's clock is the test's own, so nothing here waits.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { roadType, signal, signals } from '../support/signs.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const light = signal({ id: 'L', s: 50, dynamic: 'yes', country: 'OpenDRIVE', type: 1000001 });
const openPage = useBrowser({ '/road.xodr': xodr(road({ inner: roadType(120) + signals(light) })) });

/** `run(script, ms)` runs the script, lets that time pass, and gives the kinds of data that each event since named. */
async function start(attributes) {
  const page = await openPage('/tests/browser/blank.html');
  await page.clock.install();
  await addViewer(page, { src: '/road.xodr', hud: '', lang: 'en', ...attributes });
  await page.evaluate(() => {
    window.events = record('stalechange');
    window.x = 10;
    window.drive = () => viewer.setEgo({ x: x++, y: -2, heading: 0, speed: 10 });
    viewer.setCamera({ target: { x: 50, y: -2, z: 0 }, distance: 15 });
  });
  await page.clock.pauseAt(Date.now() + 600_000);
  const run = async (script, ms = 0) => {
    await page.evaluate(script);
    await page.clock.fastForward(ms);
    const events = await page.evaluate(() => events.splice(0));
    return events.map((stale) => Object.keys(stale).filter((name) => stale[name]));
  };
  const hud = async () => (await page.locator('[part=hud]').innerText()).replaceAll(/\s+/g, ' ');
  const isColored = (x, y) =>
    page.evaluate(
      async (point) => {
        const { clientX, clientY } = viewer.toClient(point);
        const color = await colorAt(Math.round(clientX), Math.round(clientY));
        return Math.max(...color) - Math.min(...color) > 60;
      },
      { x, y, z: 0 },
    );
  return { page, run, hud, isColored };
}

test('when poses stop, the HUD says so in place of the speed, limit and instruction, until the next', async () => {
  const { page, run, hud } = await start();
  const status = () => page.evaluate(() => [viewer.egoStatus.isStale, viewer.egoStatus.speed]);
  await run('viewer.setRoute(viewer.map.route(...[5, 95].map((s) => ({ road: "1", lane: -1, s }))))');
  expect([await run('drive()', 1000), await run('drive()', 2900)]).toEqual([[], []]);
  expect([await hud(), await status()]).toEqual(['90 m Continue to the destination 40 m 36 km/h 120', [false, 10]]);
  expect(await run('', 200)).toEqual([['ego']]);
  expect([await hud(), await status()]).toEqual(['Vehicle data is out of date – km/h', [true, 10]]);
  // Neither a new route, a change of units nor a bad pose makes it current.
  expect(await run('viewer.setRoute(null); viewer.units = "imperial"; refusal(() => viewer.setEgo({}))')).toEqual([]);
  expect(await hud()).toBe('Vehicle data is out of date – mph');
  expect(await run('drive()')).toEqual([[]]);
  expect([await hud(), await status()]).toEqual(['130 ft 22 mph 75', [false, 10]]);
  expect(await run('', 3100)).toEqual([['ego']]);
  expect(await run('viewer.setEgo(null)', 60_000)).toEqual([[]]);
});

test('the timeout can be changed at any time, or turned off', async () => {
  const { run } = await start({ 'stale-after': '10' });
  expect(await run('drive(); drive()', 9000)).toEqual([]);
  expect(await run('viewer.staleAfter = 5')).toEqual([['ego']]);
  expect(await run('viewer.staleAfter = 0', 1e6)).toEqual([[]]);
  expect(await run('viewer.staleAfter = "soon"')).toEqual([['ego']]);
});

test('a first pose lasts longer, and a bare position or a restored state never gets old', async () => {
  const { run, hud } = await start();
  expect(await run('viewer.setEgo({ x: 5, y: -2 })', 60_000)).toEqual([]);
  expect([await run('viewer.setEgo(null); drive()', 8900), await run('', 200)]).toEqual([[], [['ego']]]);
  expect(await run('viewer.setState(viewer.getState())', 60_000)).toEqual([[]]);
  expect(await hud()).toBe('40 m 36 km/h 120');
});

test('a pose that comes again with the same time is not news', async () => {
  const { run } = await start();
  const send = (time) => run(`viewer.setEgo({ x: 5, y: -2, speed: 9, time: ${time} })`, 2000);
  expect([await send(1), await send(2), await send(2), await send(2), await send(3)]).toEqual([
    [],
    [],
    [['ego']],
    [],
    [[]],
  ]);
});

test('when their streams stop, actors turn grey and lights lose their state', async () => {
  const { run, isColored } = await start();
  const send = 'viewer.setActors([{ id: 1, x: 45, y: -2, color: "red" }]); viewer.setSignalStates({ L: "green" })';
  const colors = async () => [await isColored(43.5, -2), await isColored(51.5, -0.5)];
  for (let i = 0; i < 4; i++) expect(await run(send, 1000)).toEqual([]);
  expect(await colors()).toEqual([true, true]);
  expect(await run('', 2100)).toEqual([['actors', 'signals']]);
  expect(await colors()).toEqual([false, false]);
  expect(await run(send)).toEqual([['signals'], []]);
  expect(await colors()).toEqual([true, true]);
});

test('what is sent only when it changes stays current for as long as the poses do', async () => {
  const { run, isColored } = await start();
  await run('viewer.setActors([{ id: 1, x: 45, y: -2 }])');
  for (const state of ['green', 'yellow', 'red', 'green']) await run(`viewer.setSignalStates({ L: "${state}" })`, 500);
  expect(await run('', 60_000)).toEqual([]);
  expect(await run('drive(); drive()', 3100)).toEqual([['ego', 'actors', 'signals']]);
  expect(await isColored(51.5, -0.5)).toBe(false);
  expect(await run('drive()')).toEqual([[]]);
  expect(await isColored(51.5, -0.5)).toBe(true);
});

test("three digits keep clear of the limit's ring, and of the edges of the speed's card", async () => {
  const { page, run } = await start();
  await run('viewer.setEgo({ x: 5, y: -2, speed: 52 })');
  const shares = await page.evaluate(() =>
    ['.limit', '.speed b'].map((selector) => {
      const element = viewer.shadowRoot.querySelector(selector);
      const range = new Range();
      range.selectNodeContents(element);
      return range.getBoundingClientRect().width / element.clientWidth;
    }),
  );
  expect(Math.min(...shares)).toBeGreaterThan(0.5);
  expect(Math.max(...shares)).toBeLessThan(0.85);
});
