// Links and exported pages, as the app makes and opens them.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { openTool, useBrowser } from '../support/browser.mjs';
import { document as xodr, gzipMembers, near, road } from '../support/maps.mjs';
import { multiply } from '../support/multiply.mjs';

const openPage = useBrowser({ '/maps/a b.xodr': sampleTown(), '/maps/a%20b.xodr': sampleTown() });
const HOSTILE = '<img src=x onerror=window.hacked=1></script><script>window.hacked=1</script>';
const packed = (data) => gzipSync(data).toString('base64url');

async function ready(page) {
  await page.waitForFunction(() => (window.viewer = document.querySelector('laneway-viewer')).map);
  return page;
}

async function openApp(name, content) {
  const page = await ready(await openPage('/dist/app/'));
  if (!name) return page;
  await page.setInputFiles('#file', { name, mimeType: 'text/xml', buffer: Buffer.from(content) });
  await expect.poll(() => page.textContent('h1')).toBe(name);
  return page;
}

const stage = (page) =>
  page.evaluate(async () => {
    const { map } = viewer;
    viewer.setCamera({ target: { x: -30, y: -2, z: 0 }, distance: 70, heading: 0.7, tilt: 0.8 });
    viewer.selected = await viewer.pickFeature(400, 300);
    viewer.dispatchEvent(new CustomEvent('select', { detail: viewer.selected }));
    Object.assign(viewer, { theme: 'dark', layers: 'marks objects', view: 'free top', laneColors: 'types' });
    viewer.setRoute(map.route(map.locate({ x: -60, y: -2 }), map.locate({ x: 2, y: 60 })));
    viewer.setEgo({ x: -40, y: -2, heading: 0, speed: 9 });
    viewer.setActors([{ id: 'bus', kind: 'bus', x: -45, y: 2 }]);
    viewer.setSignalStates({ [map.signals.find(({ kind }) => kind === 'trafficLight').id]: 'green' });
  });

/** What the page shows: its state, to a millimetre, and its pixels. */
const shown = (page) =>
  page.evaluate(async () => {
    const state = JSON.stringify(viewer.getState(), (_, value) =>
      typeof value === 'number' ? Math.round(value * 1000) : value,
    );
    await viewer.settled();
    return { state: JSON.parse(state), pixels: [...(await viewer.capture({ width: 120, height: 90 })).color] };
  });

function expectSameView(copy, original) {
  expect(copy.state).toEqual(original.state);
  expect(original.state).toMatchObject({ selection: { type: 'lane' }, route: { steps: expect.any(Array) } });
  expect(copy.pixels.filter((value, i) => Math.abs(value - original.pixels[i]) > 24).length).toBeLessThan(30);
}

async function shareLink(page) {
  await page.getByRole('button', { name: 'Share' }).click();
  await expect.poll(() => page.textContent('#share-note')).not.toBe('');
  return page.inputValue('#link');
}

async function exportPage(page) {
  const folder = mkdtempSync(join(tmpdir(), 'laneway-export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save as one HTML file' }).click(),
  ]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('a link holds a small local map and the whole view, and nothing is sent', async () => {
  const page = await openApp('mine.xodr', sampleTown());
  await stage(page);
  expect(new URL(page.url()).hash).toBe('');
  const sent = [];
  page.on('request', (request) => request.method() !== 'GET' && sent.push(request.url()));
  const copy = await ready(await openPage(await shareLink(page)));
  expectSameView(await shown(copy), await shown(page));
  expect([await copy.textContent('h1'), await copy.isChecked('[name=arrows]'), sent]).toEqual(['mine.xodr', false, []]);
  await openTool(copy, 'route');
  await expect.poll(() => copy.textContent('#tool')).toContain('Turn left');
  expect(await copy.locator('h1').evaluate((title) => getComputedStyle(title).color)).toBe('rgb(230, 234, 240)');
});

test('the address bar follows the view of a map that has an address', async () => {
  const page = await ready(await openPage('/dist/app/#map=/maps/a%20b.xodr'));
  await page.evaluate(() => viewer.setCamera({ target: { x: 7, y: 8, z: 0 }, distance: 55 }));
  await page.waitForTimeout(1500);
  expect(new URL(page.url()).hash).toMatch(/^#v=1&map=.{20,40}&state=.{100,600}$/);
  const copy = await ready(await openPage(page.url()));
  expect(await copy.evaluate(() => viewer.getCamera())).toMatchObject({
    target: near({ x: 7, y: 8 }),
    ...near({ distance: 55 }),
  });
});

test('a larger map goes into one HTML file, which opens from disk without a network, and in the app', async () => {
  const page = await openApp('city.xodr', multiply(sampleTown(), 16, { x: 500, y: 360 }));
  await stage(page);
  expect([await shareLink(page), await page.textContent('#share-note')]).toEqual([
    '',
    expect.stringContaining('too large for a link'),
  ]);
  const path = await exportPage(page);
  const copy = await openPage('/tests/browser/blank.html');
  const [requests, workers] = [[], []];
  await copy.context().setOffline(true);
  copy.on('request', (request) => requests.push(request.url().split(':')[0]));
  copy.on('worker', (worker) => workers.push(worker));
  await copy.goto(pathToFileURL(path).href);
  const original = await shown(page);
  expectSameView(await shown(await ready(copy)), original);
  await copy.getByRole('button', { name: 'Layers' }).click();
  await copy.getByLabel('Road texture').check();
  await expect
    .poll(async () => (await shown(copy)).pixels.join(), { timeout: 30_000 })
    .not.toBe(original.pixels.join());
  // The reader of GPX is one of the page's gzipped modules.
  const gpx = '<gpx><trk><trkseg><trkpt lon="11.0008" lat="48"/></trkseg></trk></gpx>';
  await copy.setInputFiles('#file', { name: 'drive.gpx', mimeType: 'text/xml', buffer: Buffer.from(gpx) });
  await expect.poll(() => copy.textContent('#tool')).toContain('1 on lanes');
  expect([requests.filter((scheme) => !/^(file|blob|data)$/.test(scheme)), workers.length]).toEqual([[], 1]);
  // In a task of its own, since what a debugger runs is free of the policy.
  const evaluates = "new Promise((resolve) => setTimeout(resolve)).then(() => eval('1')).catch(({ name }) => name)";
  expect(await copy.evaluate(evaluates)).toBe('EvalError');

  const app = await openApp();
  await app.setInputFiles('#file', path);
  await expect.poll(() => app.textContent('h1')).toBe('city.xodr');
  expectSameView(await shown(app), original);
});

test("markup in a map's names stays text, in the app, a link and an exported page", async () => {
  const name = HOSTILE.replaceAll('<', '&lt;');
  const map = xodr(road({ id: name, attributes: `name="${name}"`, inner: '<unknown/>' })).replace(
    '<header',
    `<header name="${name}"`,
  );
  const page = await openApp(`${HOSTILE}.xodr`, map);
  await page.evaluate(() => viewer.setCamera({ target: { x: 50, y: -2, z: 0 }, distance: 30 }));
  await page.mouse.click(400, 300);
  await expect.poll(() => page.textContent('#inspector summary')).toBe(HOSTILE);
  const link = await shareLink(page);
  const path = await exportPage(page);
  expect(readFileSync(path, 'utf8')).not.toContain('onerror=window');
  for (const each of [page, await ready(await openPage(link)), await ready(await openPage(pathToFileURL(path).href))]) {
    await each.getByRole('button', { name: 'Problems in the file' }).click();
    await each.locator('#problems button').first().click();
    await openTool(each, 'search');
    await each.keyboard.type('img');
    // The tool's own styles come with it, into an exported page too.
    expect(await each.getByRole('searchbox').evaluate((field) => getComputedStyle(field).marginTop)).toBe('4px');
    expect(await each.textContent('#inspector summary')).toBe(HOSTILE);
    for (const selector of ['h1', '#tool', '#problems', '.announcer'])
      expect(await each.locator(selector).textContent()).toContain('<img');
    expect([await each.evaluate(() => window.hacked), await each.locator('img').count()]).toEqual([undefined, 1]);
  }
});

test('a link of version 1 opens whole', async () => {
  const page = await ready(
    await openPage(`/dist/app/#${readFileSync(new URL('../fixtures/link-v1.txt', import.meta.url), 'utf8').trim()}`),
  );
  const facts = await page.evaluate(() => {
    const { view, theme, layers, laneColors, selected, route, egoStatus } = viewer;
    const { actors, signals } = viewer.getState().scene;
    return {
      view,
      theme,
      layers,
      laneColors,
      selected,
      egoStatus,
      actors,
      signals: Object.values(signals),
      turns: route.manoeuvres.map(({ direction }) => direction),
      camera: viewer.getCamera(),
    };
  });
  expect(facts).toMatchObject({
    view: 'free top',
    theme: 'dark',
    layers: 'marks objects',
    laneColors: 'types',
    selected: { type: 'lane', position: near({ x: -30, y: -2 }, 2) },
    egoStatus: { speed: 9, pose: near({ x: -40, y: -2 }), isOffRoute: false },
    actors: [{ id: 'bus', kind: 'bus', x: -45, y: 2 }],
    signals: ['green'],
    turns: ['left'],
    camera: near({ distance: 70, heading: 0.7, tilt: 0.8 }),
  });
  expect([await page.textContent('h1'), await page.isChecked('#connectivity')]).toEqual(['mine.xodr', true]);
});

test('a link that is damaged, oversized or newer gets a message, and the map stays', async () => {
  const page = await openApp();
  const [state, file] = [packed('{"version":1}'), packed(sampleTown())];
  const links = [
    [`v=1&file=${file.slice(0, 900)}`, /damaged/],
    [`v=1&file=${file}&state=${state.slice(0, -3)}`, /damaged/],
    [`v=1&file=${file.slice(0, 500)}AA${file.slice(502)}&state=${state}`, /damaged/],
    [`v=1&map=%E0&state=${state}`, /damaged/],
    [`v=1&file=${file}&state=${packed('null')}`, /damaged/],
    [`v=1&file=${packed(Buffer.alloc(70 << 20, 32))}&state=${state}`, /too large/],
    [`v=1&file=${file}&state=${packed(Buffer.alloc(17 << 20, 32))}`, /too large/],
    ['v=2&anything', /newer Laneway, as version 2/],
  ];
  for (const [hash, message] of links) {
    await page.evaluate((text) => void (location.hash = text), hash);
    await expect.poll(() => page.locator('#tool [role=alert]').textContent()).toMatch(message);
    await page.keyboard.press('Escape');
    await page.locator('#tool > div').evaluate((body) => body.replaceChildren());
  }
  expect(await page.evaluate(() => viewer.map.laneCount)).toBeGreaterThan(0);
});

test('a part of a link that does not fit its map is named, and the rest is restored', async () => {
  const state = {
    version: 1,
    camera: { target: { x: 1, y: 2, z: 0 }, distance: 33 },
    selection: { type: 'lane', road: 'gone', lane: 1, s: 0 },
  };
  const page = await ready(
    await openPage(`/dist/app/#v=1&map=sample-town.xodr&state=${packed(JSON.stringify(state))}`),
  );
  expect(await page.textContent('#tool')).toMatch(/selection cannot be restored.*gone/);
  expect(await page.evaluate(() => viewer.getCamera().distance)).toBeCloseTo(33);
});

test('a failed fetch says whether it was the status, or probably CORS', async () => {
  const page = await openPage('/dist/app/#map=/missing.xodr');
  await expect.poll(() => page.getByRole('alert').textContent()).toMatch(/answered 404/);
  await page.route('**/private.xodr', (route) =>
    route.fulfill({ body: '', headers: { 'access-control-allow-origin': 'null' } }),
  );
  await page.evaluate(() => void (location.hash = `map=http://localhost:${location.port}/private.xodr`));
  await expect.poll(() => page.getByRole('alert').textContent()).toMatch(/CORS/);
});

test('gzip of several members opens in the app, from its link, and in its exported page', async () => {
  const page = await openApp('parts.xodrz', gzipMembers(xodr(road({ id: 'a' }), road({ id: 'b', y: 50 }))));
  const link = await shareLink(page);
  for (const address of [link, pathToFileURL(await exportPage(page)).href]) {
    const copy = await ready(await openPage(address));
    expect(await copy.evaluate(() => viewer.map.roadIds)).toEqual(['a', 'b']);
  }
});
