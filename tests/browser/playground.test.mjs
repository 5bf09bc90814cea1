import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createDemo, DEMO_VERSIONS } from 'laneway/sim';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { PRESETS } from '../../web/app/tools/playground/presets.ts';
import { press, useBrowser } from '../support/browser.mjs';
import { controllerOf } from '../support/demos.mjs';
import { document as xodr, open, road } from '../support/maps.mjs';
import { codeOf, hint, message, pause, runPast, secondsOf, writeCode } from '../support/playground.mjs';
import { createServer } from 'node:http';

// What a controller may do does not depend on the map, and one road is much quicker to load and draw than the town.
const openPage = useBrowser({ '/road.xodr': xodr(road({ id: 2, length: 2000 })) });
const SMALL = { viewport: { width: 800, height: 500 } };

async function openDemo(code, more) {
  const demo = { seed: 1, vehicles: 0, start: { road: '2', lane: -1, s: 5 }, code, versions: DEMO_VERSIONS, ...more };
  const state = gzipSync(JSON.stringify({ version: 1, layers: '', demo })).toString('base64url');
  const page = await openPage(`/dist/app/#v=1&map=%2Froad.xodr&state=${state}`, SMALL);
  await page.waitForSelector('.cm-content');
  return page;
}

test('a shared link waits for Run, and then reaches the same state as Node', async () => {
  const author = await openPage('/dist/app/', SMALL);
  await author.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await press(author, 'Playground');
  await author.getByLabel('Seed').fill('42');
  await author.locator('.cm-content').press('Control+End');
  const added =
    '\nconst steady = steerAlong;\nsteerAlong = (...values) => steady(...values) + 0.02 * Math.tanh(Math.random() - 0.5);';
  // Pasted, since the editor can misread several lines that are inserted natively while it scrolls.
  await author.locator('.cm-content').evaluate((content, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, added);
  await author.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  const { violations } = await author.evaluate(() => axe.run());
  expect(
    violations.filter(({ impact }) => /serious|critical/.test(impact)).map(({ id, nodes }) => [id, nodes[0].html]),
  ).toEqual([]);
  await press(author, 'Share');
  await expect.poll(() => author.inputValue('#link')).not.toBe('');
  const link = await author.inputValue('#link');
  const stored = JSON.parse(gunzipSync(Buffer.from(link.split('state=')[1], 'base64url'))).demo;
  expect([stored.seed, stored.code]).toEqual([42, PRESETS['Town driver'].code + added]);

  const page = await openPage(link, SMALL);
  await expect.poll(() => message(page)).toMatch(/when you press Run\.$/);
  expect([page.frames().length, await page.getByRole('button', { name: 'Step' }).isDisabled()]).toEqual([1, true]);
  await page.getByLabel('Speed', { exact: true }).selectOption('20×');
  await press(page, 'Run');
  await expect.poll(() => secondsOf(page), { timeout: 60_000 }).toBeGreaterThan(15);
  await press(page, 'Pause');
  // The step that was under way still ends.
  await expect.poll(() => page.getAttribute('#playground output', 'aria-busy')).toBe('false');
  const paused = await secondsOf(page);
  await press(page, 'Step');
  await expect.poll(() => secondsOf(page)).toBeCloseTo(paused + 0.1);

  const [demo, control] = [createDemo(await open(sampleTown()), stored), controllerOf(stored.code, stored.seed)];
  const steps = Math.round(10 * paused) + 1;
  const speeds = Array.from({ length: steps }, () => {
    demo.advance(control(demo.observe()));
    return demo.simulation.ego.speed;
  });
  expect(Math.max(...speeds)).toBeGreaterThan(1);
  expect(await page.textContent('#playground output')).toContain(demo.simulation.hash());

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save CSV')]);
  const rows = readFileSync(await download.path(), 'utf8')
    .trim()
    .split('\n');
  expect([rows.length, rows[0].split(',')[1], Number(rows.at(-1).split(',')[1])]).toEqual([
    steps + 2,
    'speed',
    expect.closeTo(demo.simulation.ego.speed, 3),
  ]);
});

test('code reaches no network, no storage and no page', async () => {
  const reached = [];
  const server = createServer((request, response) =>
    response.setHeader('access-control-allow-origin', '*').end(reached.push(request.url) && ''),
  );
  server.on('upgrade', (request, socket) => reached.push(request.url) && socket.destroy());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const page = await openDemo(`
    const answer = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onload: resolve, onmessage: resolve, onsuccess: resolve, onerror: reject }));
    const tries = {
      fetch: () => fetch('${url}fetch', { mode: 'no-cors' }),
      request: () => { const request = new XMLHttpRequest(); request.open('GET', '${url}request'); request.send(); return answer(request); },
      socket: () => answer(new WebSocket('${url.replace('http', 'ws')}socket')),
      events: () => answer(new EventSource('${url}events')),
      script: () => importScripts('${url}script'),
      module: () => import('${url}module'),
      font: () => new FontFace('a', 'url(${url}font)').load(),
      nested: () => answer(new Worker(URL.createObjectURL(new Blob(['fetch("${url}nested").then(() => postMessage(1), reportError)'])))),
      database: () => answer(indexedDB.open('a')),
      cache: () => caches.keys(),
      files: () => navigator.storage.getDirectory(),
      storage: () => localStorage.length,
      page: () => parent.document.title,
      control: () => 'this one must work',
    };
    async function control() {
      const results = await Promise.allSettled(Object.values(tries).map(async (attempt) => attempt()));
      throw origin + ': ' + Object.keys(tries).filter((_, i) => results[i].status === 'fulfilled');
    }`);
  page.removeAllListeners('pageerror'); // the refusals are errors
  await press(page, 'Run');
  await expect.poll(() => message(page)).toBe('null: control');
  await fetch(`${url}from-the-test`);
  expect(reached).toEqual(['/from-the-test']);
});

test('a controller that fails is told why, and its text stays', async () => {
  const page = await openDemo('');
  const anObject = 'It must return an object, such as { throttle: 1, steering: 0 }.';
  const returning = (value) => `const control = () => (${value});`;
  const cases = [
    ['function control({ time }) { while (time > 0.25); return {}; }', /no answer within 3 s/],
    ['function control() {\n  return missing;\n}', 'Line 2: ReferenceError: missing is not defined'],
    ['\nfunction control() {\n  return {};', 'Line 2: This { is never closed. A } is missing.'],
    ['const other = 1;', 'The code must define a function control(observation).'],
    [returning('{ steering: 0 / 0 }'), 'control returned steering: NaN, but that must be a finite number.'],
    [returning('{ brake: "hard" }'), 'control returned brake: "hard", but that must be a finite number.'],
    [returning('{ throttle: Math.abs }'), /^control returned throttle: function abs, but/],
    [returning('[1, 0, 0]'), `control returned [1, 0, 0]. ${anObject}`],
    ['function control() {}', `control returned nothing. ${anObject}`],
  ];
  for (const [code, expected] of cases) {
    await writeCode(page, code);
    await press(page, 'Run');
    await expect.poll(() => message(page)).toMatch(expected);
    expect([await codeOf(page), await page.locator('iframe').count()]).toEqual([code, 0]);
  }
  await writeCode(page, returning('{ throtle: 1 }'));
  await press(page, 'Run');
  await expect.poll(() => message(page)).toMatch(/^control returned “throtle”, which the car ignores\./);
  await writeCode(page, returning('{ throttle: 1 }'));
  expect(await hint(page)).toBe('Your edits wait for the next Run, which starts again from 0 s.');
  await pause(page);
  await runPast(page, 0.5);
  expect([await hint(page), await message(page)]).toEqual(['', '']);
});

test('a sandbox page that cannot be fetched is named, and the next Run tries again', async () => {
  const page = await openDemo('const control = () => ({ throttle: 1 });');
  await page.route('**/sandbox.html', (route) => route.fulfill({ status: 404, body: 'Not found' }));
  await press(page, 'Run');
  await expect.poll(() => message(page)).toMatch(/sandbox\.html, could not be fetched/);
  await page.unroute('**/sandbox.html');
  await runPast(page, 0.2);
});

test('the editor marks an error as it is typed, completes names, and follows the theme and the language', async () => {
  const page = await openDemo('');
  const offered = () => page.locator('.cm-completionLabel').allTextContents();
  await writeCode(page, '\nfunction control(seen) {\n  seen.lane');
  await page.keyboard.type('.');
  await expect.poll(offered).toEqual(['headingError', 'lateral', 'speedLimit']);
  await page.keyboard.type('lateral;');
  await expect.poll(() => hint(page)).toBe('Line 2: This { is never closed. A } is missing.');
  expect(await page.textContent('.cm-lintRange-error')).toBe('{');

  const background = () => page.locator('.cm-editor').evaluate((editor) => getComputedStyle(editor).backgroundColor);
  expect(await background()).toBe('rgb(250, 251, 252)');
  await page.click('#theme');
  await expect.poll(background).toBe('rgb(20, 24, 31)');
  await page.getByLabel('Vehicles').fill('1.5');
  expect(await message(page)).toBe('Vehicles must be a whole number from 0 to 10000.');
  await page.locator('#language').selectOption('zh-Hans', { force: true });
  await expect.poll(() => hint(page)).toBe('第 2 行：此处的 { 没有闭合，缺少 }。');
  expect([await message(page), await page.getByLabel('车辆数').inputValue(), await codeOf(page)]).toEqual([
    '车辆数必须是 0 到 10000 之间的整数。',
    '1.5',
    expect.stringContaining('seen.lane.lateral;'),
  ]);
});

test('a page that is blocked for a while does not blame the controller', async () => {
  const page = await openDemo('const control = () => new Promise((resolve) => setTimeout(resolve, 300, {}));');
  await press(page, 'Run');
  await expect.poll(() => secondsOf(page)).toBeGreaterThan(0);
  await page.evaluate(() => {
    for (const start = performance.now(); performance.now() < start + 4000;);
  });
  const after = await secondsOf(page);
  await expect.poll(() => secondsOf(page)).toBeGreaterThan(after + 0.15);
  expect(await message(page)).toBe('');
});

test('a link from another version says that the replay may differ', async () => {
  const page = await openDemo('', { version: 2, versions: { observation: 1, model: 0 } });
  expect(await message(page)).toContain('may differ');
  await page.reload();
  expect(await message(page)).toContain('may differ');
});

test('it is driven by keys, by fingers and by a gamepad', async () => {
  const page = await openDemo('');
  const speed = () => page.evaluate(() => document.querySelector('laneway-viewer').egoStatus.speed);
  await page.getByLabel('Driven by').selectOption('By hand');
  expect(await page.getByText('W (throttle), S (brake), A and D').isVisible()).toBe(true);
  await press(page, 'Run');
  // A menu keeps the focus after it has been used.
  const menu = page.getByLabel('Speed', { exact: true });
  await menu.selectOption('2×');
  await menu.focus();
  for (const [key, least] of [
    ['w', 2],
    ['ArrowUp', 10],
  ]) {
    await page.keyboard.down(key);
    await expect.poll(speed).toBeGreaterThan(least);
    await page.keyboard.up(key);
  }
  expect(await menu.inputValue()).toBe('2×');
  await page.getByRole('button', { name: 'Brake' }).dispatchEvent('pointerdown');
  await expect.poll(speed).toBe(0);
  await page.getByRole('button', { name: 'Brake' }).dispatchEvent('pointerup');
  await page.evaluate(
    () => void (navigator.getGamepads = () => [null, { axes: [0], buttons: [{ value: 0 }, { value: 1 }] }]),
  );
  await expect.poll(speed).toBeLessThan(-1);
});

test('on a phone, Run is in sight without scrolling, and stays there', async () => {
  const page = await openDemo(PRESETS['Adaptive cruise'].code);
  await page.setViewportSize({ width: 390, height: 720 });
  for (const top of [0, 1000]) {
    await page.locator('#playground').evaluate((panel, to) => panel.scrollTo(0, to), top);
    const panel = await page.locator('#playground').boundingBox();
    const run = await page.getByRole('button', { name: 'Run', exact: true }).boundingBox();
    expect([run.y >= panel.y, run.y < panel.y + 20, run.y + run.height < 720]).toEqual([true, true, true]);
  }
});
