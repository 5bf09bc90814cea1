// Routes, measurements, traces and search results outlive their cards, come back from links and reloads, and tell the truth.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { loadMap } from 'laneway';
import { createGeoreference } from 'laneway/geo';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { workspace } from '../support/command.mjs';
import { cubic, lane, road, section, document as xodr } from '../support/maps.mjs';

const limited = (s, max) => `<type s="${s}" type="town">${max ? `<speed max="${max}" unit="km/h"/>` : ''}</type>`;
const withReference = (text, reference) =>
  text.replace(/(<header[^>]*)\/>/, `$1><geoReference>${reference}</geoReference></header>`);
const openPage = useBrowser({
  '/limits.xodr': xodr(
    road({ id: 'none', length: 500 }),
    road({ id: 'all', y: 100, length: 500, inner: limited(0, 100) }),
    road({ id: 'some', y: 200, length: 500, inner: limited(0, 100) + limited(250) }),
    road({ id: 'open', y: 300, length: 500, inner: limited(0, 'no limit') }),
  ),
  '/wide.xodr': xodr(
    road({
      length: 20_000,
      y: 4000,
      inner: `<elevationProfile>${cubic('elevation', 2000)}</elevationProfile>`,
      lanes: section({ left: [], right: [lane(-1)] }),
    }),
  ),
  '/carla.xodr': withReference(xodr(road({ length: 9000 })), '+lat_0=49 +lon_0=8'),
});

const OPTIONS = { reducedMotion: 'reduce', viewport: { width: 1000, height: 600 } };
const card = (page) =>
  expect.poll(() => page.locator('#tool:visible').allInnerTexts().then(String), { timeout: 20_000 });
const choose = (page, name, text) =>
  page.setInputFiles('#file', { name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const routeLength = (page) => page.evaluate(() => viewer.route && Math.round(viewer.route.length));
const hashOf = (state) =>
  `#v=1&map=sample-town.xodr&state=${gzipSync(JSON.stringify({ version: 1, ...state })).toString('base64url')}`;
const stateOf = (link) => JSON.parse(gunzipSync(Buffer.from(link.split('state=')[1], 'base64url')));

async function ready(page) {
  await page.waitForFunction(() => (window.viewer = document.querySelector('laneway-viewer')).map);
  return page;
}
const openApp = async (hash = '', options = {}) =>
  ready(await openPage(`/dist/app/${hash}`, { ...OPTIONS, ...options }));

/** Opens a link as someone else would: on a page of its own, whose storage is empty. */
const receive = async (link, options = {}) => ready(await openPage(link, { ...OPTIONS, ...options }));

/** Follows a link on the same page, and waits for its map. */
async function follow(page, hash) {
  await page.evaluate(
    (text) =>
      new Promise((resolve) => {
        viewer.addEventListener('load', () => resolve(), { once: true });
        location.hash = text;
      }),
    hash,
  );
}

/** Clicks a map position from close by, and waits until the viewer has answered. */
async function clickAt(page, x, y) {
  const { clientX, clientY } = await page.evaluate(
    (target) => {
      viewer.setCamera({ target, distance: 12 });
      window.clicked = new Promise((resolve) => viewer.addEventListener('mapclick', () => resolve(), { once: true }));
      return viewer.toClient(target);
    },
    { x, y, z: 0 },
  );
  await page.mouse.click(clientX, clientY);
  await page.evaluate(() => window.clicked);
}

/** Tells whether an orange marker or line is drawn at a map position. */
const isOrangeAt = (page, x, y) =>
  expect.poll(() =>
    page.evaluate(
      async (target) => {
        const camera = viewer.getCamera();
        viewer.setCamera({ target, distance: 6 });
        const picture = await createImageBitmap(await viewer.toBlob());
        viewer.setCamera(camera);
        const pen = new OffscreenCanvas(1, 1).getContext('2d');
        pen.drawImage(picture, -(picture.width >> 1), -(picture.height >> 1));
        const [red, , blue] = pen.getImageData(0, 0, 1, 1).data;
        return red - blue > 80;
      },
      { x, y, z: 0 },
    ),
  );

/** Takes the link from the Share panel, and closes that with Escape. */
async function share(page) {
  await press(page, 'Share');
  await expect.poll(() => page.inputValue('#link')).toContain('state=');
  const link = await page.inputValue('#link');
  await page.keyboard.press('Escape');
  return link;
}

/** Reloads once the work has settled, which the address bar shows by naming a field. */
async function reload(page, field) {
  await expect.poll(() => JSON.stringify(page.url().includes('state=') && stateOf(page.url()))).toContain(`"${field}"`);
  await page.reload();
  await ready(page);
}

const optionsOf = (page) =>
  page.locator('#tool input').evaluateAll((boxes) => boxes.map((box) => (box.indeterminate ? 'unknown' : box.checked)));

test('a route and a measurement go only by Clear, and come back from a link and a reload', async () => {
  const page = await openApp();
  await openTool(page, 'measure');
  await clickAt(page, 40, -20);
  await clickAt(page, 70, -60);
  await page.keyboard.press('Escape');
  await card(page).toBe('');
  await openTool(page, 'route');
  await clickAt(page, -70, -5);
  await clickAt(page, 2, 60);
  await page.getByLabel('Fastest').check();
  await page.getByLabel('Change lanes').uncheck();
  const length = await routeLength(page);
  expect(length).toBeGreaterThan(200);
  const link = await share(page);
  await card(page).toMatch(/Move start/);
  await page.keyboard.press('Escape');
  await card(page).toBe('');
  await reload(page, 'routing');
  await page.locator('#route.has-result').waitFor();
  expect(await routeLength(page)).toBe(length);
  await isOrangeAt(page, 70, -60).toBe(true);
  await card(page).toBe('');

  const copy = await receive(link);
  await card(copy).toMatch(/Move start/);
  expect(await optionsOf(copy)).toEqual([false, true]);
  await isOrangeAt(copy, 1.75, 60).toBe(true);
  // A click selects, and Escape then takes back only that.
  await clickAt(copy, 60, -2);
  expect(await copy.evaluate(() => viewer.selected.position.road)).toBe('2');
  await copy.keyboard.press('Escape');
  expect(await routeLength(copy)).toBe(length);
  await copy.getByLabel('Change lanes').check();
  expect(await routeLength(copy)).toBe(126);
  await press(copy, 'Move goal');
  await copy.keyboard.press('Escape');
  await card(copy).toMatch(/^Route(?![^]*new goal)/m);
  await press(copy, 'Move goal');
  await clickAt(copy, -40, -5);
  expect(await routeLength(copy)).toBe(30);
  await press(copy, 'Clear');
  expect([await routeLength(copy), await copy.locator('#route.has-result').count()]).toEqual([null, 0]);
  await press(copy, 'Undo');
  await press(copy, 'Undo');
  expect(await routeLength(copy)).toBe(126);

  await openTool(copy, 'measure');
  await card(copy).toMatch(/Distance\s+50\.000 m/);
  await press(copy, 'Clear');
  await isOrangeAt(copy, 70, -60).toBe(false);
  await press(copy, 'Undo');
  await card(copy).toMatch(/Distance\s+50\.000 m/);

  // A demo's link has the plan without the viewer's route.
  await follow(copy, hashOf({ routing: stateOf(link).routing, panels: [] }));
  await expect.poll(() => routeLength(copy)).toBe(length);
  expect(await copy.locator('#measure.has-result').count()).toBe(0);
});

test("a first release's route gets its markers, and only options that give it", async () => {
  const page = await openApp();
  const linkTo = (options, alter = {}) =>
    page.evaluate(
      ([choices, changes]) => {
        const { map } = viewer;
        viewer.setRoute({
          ...map.route(map.locate({ x: -70, y: -5 }), map.locate({ x: 1.75, y: 60 }), choices),
          ...changes,
        });
        return viewer.getState().route;
      },
      [options, alter],
    );
  const straight = await linkTo({ laneChanges: false });
  await follow(page, hashOf({ route: straight, scene: { ego: { x: -65, y: -5, heading: 0 } } }));
  await card(page).toMatch(/Move start/);
  expect((await optionsOf(page))[0]).toBe(false);
  expect(await page.evaluate(() => viewer.egoStatus.isOffRoute)).toBe(false);
  await page.getByLabel('Change lanes').check();
  expect(await routeLength(page)).toBe(126);
  await page.evaluate(() => viewer.setEgo(null));
  await isOrangeAt(page, 1.75, 60).toBe(true);

  // In a later link, a route without a plan is a program's. Its card stays closed, as the sender's was.
  await follow(page, hashOf({ route: straight, panels: [] }));
  await card(page).toBe('');
  await openTool(page, 'route');
  await card(page).toMatch(/Turn (left|right)/);
  expect(await routeLength(page)).toBe(Math.round(straight.length));

  // No option leads twice over the same lane.
  await follow(page, hashOf({ route: { ...straight, steps: [straight.steps[0], ...straight.steps] } }));
  await card(page).toMatch(/made with other options/);
  expect(await optionsOf(page)).toEqual(['unknown', 'unknown']);
  await reload(page, 'routing');
  await card(page).toMatch(/made with other options/);
  expect(await routeLength(page)).toBe(Math.round(straight.length));
});

test("a damaged or newer part of a link says so, in the user's language", async () => {
  const page = await openApp('', { locale: 'zh-CN' });
  for (const [state, message] of [
    [{ routing: { version: 1, start: { x: '1', y: 0, z: 0 } } }, /路线已损坏/],
    [{ routing: { version: 2 } }, /路线由更新版本/],
    [{ measure: { version: 1, points: [null] } }, /测量已损坏/],
    [{ measure: { version: 2 } }, /测量由更新版本/],
    [{ trace: { version: 1, name: 'a', tracks: [{}] } }, /轨迹已损坏/],
    [{ trace: { version: 2 } }, /轨迹由更新版本/],
  ]) {
    await follow(page, hashOf(state));
    await card(page).toMatch(message);
  }
});

test("a route's time names the speeds that it assumes", async () => {
  const page = await openApp('#map=/limits.xodr');
  await openTool(page, 'route');
  for (const [y, message] of [
    [-2, /29 s at an assumed 50 km\/h, since the map gives no limits here/],
    [98, /14 s at the speed limits$/m],
    [198, /22 s at the speed limits, assuming 50 km\/h where the map gives no limit/],
    [298, /11 s at an assumed 130 km\/h/],
  ]) {
    await clickAt(page, 50, y);
    await clickAt(page, 450, y);
    await card(page).toMatch(message);
    await press(page, 'Clear');
  }
});

test('from far away a click snaps by pixels, and a finger by more than a mouse', async () => {
  const page = await openApp('#map=/wide.xodr', { hasTouch: true });
  await openTool(page, 'route');
  // The road lies 2 km above the camera's target, so the ground under a click is far from it.
  const [start, goal] = await page.evaluate(() => {
    viewer.setCamera({ target: { x: 10_000, y: 0, z: 0 }, distance: 40_000 });
    return [10_000, 15_000].map((x) => viewer.toClient({ x, y: 3998, z: 2000 }));
  });
  await page.mouse.click(start.clientX, start.clientY + 22);
  await card(page).toMatch(/no driving lane near/);
  await page.mouse.click(start.clientX, start.clientY - 8);
  await card(page).toMatch(/Click the goal/);
  await page.touchscreen.tap(goal.clientX, goal.clientY + 22);
  await expect.poll(() => routeLength(page)).toBeGreaterThan(4900);
  expect(await routeLength(page)).toBeLessThan(5100);
});

test('a trace keeps its choices and its moment through Escape, a reload and a link', async () => {
  const globe = createGeoreference(await loadMap(sampleTown()));
  // By x and y the vehicles are on road 2, and in degrees on road 4.
  const rows = ['bus', 'car'].flatMap((vehicle) =>
    Array.from({ length: 41 }, (_, i) => {
      const { lon, lat } = globe.toLonLat({ x: 1.7, y: 25 + i });
      return [i === 7 ? '' : i / 2, vehicle, 20 + 2 * i, -1.6, lon, lat].join();
    }),
  );
  const page = await openApp();
  await choose(page, 'both.csv', ['time,vehicle,x,y,lon,lat', ...rows].join('\n'));
  await card(page).toMatch(/Choose which to use/);
  await page.getByLabel('Coordinates').selectOption('geo');
  await card(page).toMatch(/1 point has no time[^]*0\.0 of 20\.0 s\s+Road\s+4/);
  await page.getByLabel(/Vehicle/).selectOption('car');
  await page.getByLabel('Coordinates').selectOption('map');
  await card(page).toMatch(/Road\s+2/);
  await page.getByRole('slider').fill('100');
  await page.getByLabel('Speed', { exact: true }).selectOption('5×');
  const expectSame = async (each) => {
    await card(each).toMatch(
      /both\.csv[^]*1 point has no time[^]*10\.0 of 20\.0 s\s+Road\s+2\s+Lane\s+-1\s+s\s+44\.0 m/,
    );
    const values = await each.locator('#tool select').evaluateAll((all) => all.map(({ value }) => value));
    expect([...values, await each.getByLabel('Speed', { exact: true }).inputValue()]).toEqual(['map', 'car', '5×']);
  };

  await clickAt(page, 60, 5);
  await page.keyboard.press('Escape');
  await expectSame(page);
  await page.keyboard.press('Escape');
  await card(page).toBe('');
  await openTool(page, 'trace');
  await reload(page, 'trace');
  await expectSame(page);

  const copy = await receive(await share(page));
  await expectSame(copy);
  await copy.getByLabel('Coordinates').selectOption('geo');
  await card(copy).toMatch(/10\.0 of 20\.0 s\s+Road\s+4/);

  // Neither a faulty file nor a good one costs the trace that is there.
  await choose(page, 'far.csv', 'x,y\n9000,9000');
  await card(page).toMatch(/None of the trace's points/);
  await choose(page, 'plain.csv', 'x,y\n20,-2\n21,-2\n22,-2');
  await card(page).toMatch(/no usable times, so its points replay 0\.1 s apart/);
  await press(page, 'Back to both.csv');
  await expectSame(page);
  await press(page, 'Clear');
  await card(page).toBe('');
  expect([await page.isHidden('#trace'), stateOf(await share(page)).trace]).toEqual([true, undefined]);
});

test('a long trace fits a link, and a large file keeps its chosen vehicle', async () => {
  const rows = ['a', 'b'].flatMap((vehicle) =>
    Array.from(
      { length: 9000 },
      (_, i) => `${i / 10},${vehicle},${i + 0.3 * Math.sin(i * i)},${-2 + 0.3 * Math.cos(i * i)}`,
    ),
  );
  const page = await openApp('#map=/carla.xodr');
  await choose(page, 'fleet.csv', ['time,vehicle,x,y', ...rows].join('\n'));
  await press(page, 'Open as a trace');
  await page.getByLabel(/Vehicle/).selectOption('b');
  await card(page).toMatch(/9,000 points/);
  const copy = await receive(await share(page));
  await card(copy).toMatch(/Vehicle, of 1\s+b\s+Not kept: 1 of[^]*9,000 points[^]*of 899\.9 s/);
});

test('a trace in degrees follows the CARLA checkbox, also while its card is closed', async () => {
  const map = await loadMap(withReference(xodr(road({ length: 9000 })), '+lat_0=49 +lon_0=8'));
  const globe = createGeoreference(map, { mode: 'carla' });
  const places = [3000, 3010].map((x) => globe.toLonLat({ x, y: -2 }));
  const plain = createGeoreference(map).fromLonLat(places[0]).x.toFixed(1);
  const page = await openApp('#map=/carla.xodr');
  await choose(page, 'gnss.csv', ['t,lat,lon', ...places.map(({ lat, lon }, i) => [i, lat, lon])].join('\n'));
  await card(page).toContain(`${plain} m`);
  expect(plain).not.toBe('3000.0');
  await page.keyboard.press('Escape');
  await press(page, 'Layers');
  await page.check('#carla');
  await page.keyboard.press('Escape');
  await openTool(page, 'trace');
  await card(page).toContain('3000.0 m');
  await reload(page, 'trace');
  await card(page).toContain('3000.0 m');
});

test('search takes words in both languages, and hints at a place far from the map', async () => {
  const page = await openApp();
  await openTool(page, 'search');
  const camera = () => page.evaluate(() => viewer.getCamera());
  const firstFor = async (query) => {
    await page.getByRole('searchbox').fill(query);
    return expect.poll(() =>
      page
        .locator('#tool li')
        .allInnerTexts()
        .then(([first = '']) => first.replaceAll(/\s+/g, ' ')),
    );
  };
  for (const [queries, found] of [
    [['道路 2', '道路２', '2号道路', 'Road #2', 'road2'], /^Road 2 /],
    [['路口 market', 'intersection market', 'market junction'], /^Junction /],
    [['traffic light', 'Traffic lights', '红绿灯', '信号灯', '交通信号灯'], /^Signal \S+ traffic light$/],
    [['give way', 'yield sign', '减速让行'], /^Signal \S+ give way$/],
    [['speed limit 30', '限速30'], /^Signal \S+ speed \w+ 30$/],
    [['物体 tree', '树', 'trees'], /^Object /],
    [['road 2 lane -1', '道路2车道－1', 'lane -1 of road 2', '2 / -1'], /^Lane -1 of road 2 driving$/],
    [
      ['48.0009° 11.0012°', '11.0012°，48.0009°', `48°0'3.24"N 11°0'4.32"E`],
      /^Place latitude 48\.0009, longitude 11\.0012/,
    ],
  ])
    for (const query of queries) await (await firstFor(query)).toMatch(found);

  const before = await camera();
  for (const [query, hint] of [
    ['52.52° N, 13.405° E', /Latitude 52\.52, longitude 13\.405 lies far from this map, which is at latitude 48/],
    ['5000, 9000', /x 5000, y 9000 lies [\d.]+ km outside the map/],
    [`48°61'N 11°E`, /no valid degrees/],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await page.keyboard.press('Enter');
    await card(page).toMatch(hint);
  }
  expect(await camera()).toEqual(before);
  await page.getByRole('searchbox').fill('52.52, 13.405');
  await card(page).toMatch(/lies far from this map[^]*Point x 52\.52, y 13\.405/);

  await page.getByRole('searchbox').fill('road 2 lane -1 s 30');
  await page.keyboard.press('Enter');
  await expect
    .poll(() => page.evaluate(() => viewer.selected?.position))
    .toMatchObject({ road: '2', lane: -1, s: expect.closeTo(30) });
  await page.getByRole('searchbox').fill('40，-20');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await card(page).toBe('');
  await isOrangeAt(page, 40, -20).toBe(true);
  await openTool(page, 'search');
  expect(await page.getByRole('searchbox').inputValue()).toBe('40，-20');
  await press(page, 'Clear');
  await isOrangeAt(page, 40, -20).toBe(false);
});

test('an exported page holds a route, a measurement and a trace', async () => {
  const at = (x, y) => ({ x, y, z: 0, isOnLane: false });
  const routing = { version: 1, start: at(30, -2), goal: at(80, -2), choices: { laneChanges: false, cost: 'time' } };
  const page = await openApp(hashOf({ routing, measure: { version: 1, points: [at(0, 20), at(30, 60)] }, panels: [] }));
  await choose(page, 'drive.csv', 't,x,y\n0,20,-2\n4,40,-2');
  await card(page).toMatch(/2 points/);
  await press(page, 'Share');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as one HTML file')]);
  const path = join(workspace({}).folder, 'page.html');
  await download.saveAs(path);
  const copy = await receive(pathToFileURL(path).href);
  await card(copy).toMatch(/drive\.csv[^]*0\.0 of 4\.0 s/);
  await openTool(copy, 'measure');
  await card(copy).toMatch(/Distance\s+50\.000 m/);
  await openTool(copy, 'route');
  expect([await routeLength(copy), await optionsOf(copy)]).toEqual([50, [false, true]]);
});

test("a search's marker comes back from a reload", async () => {
  const page = await openApp();
  await openTool(page, 'search');
  await page.getByRole('searchbox').fill('48.001° N, 11° E');
  await page.keyboard.press('Enter');
  await reload(page, 'search');
  await card(page).toMatch(/Place latitude 48\.001, longitude 11/);
  await isOrangeAt(page, 0, 111.19).toBe(true);
});
