import { gunzipSync } from 'node:zlib';
import { buildNavMesh } from 'laneway/nav';
import { createDemo, demoNavOptions } from 'laneway/sim';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { press, useBrowser } from '../support/browser.mjs';
import { controllerOf } from '../support/demos.mjs';
import { open } from '../support/maps.mjs';

const openPage = useBrowser();

test('the tool is fetched on demand, builds in a worker, and its path goes round a wall until that is removed', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const [scripts, workers] = [[], []];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
  page.on('worker', (worker) => workers.push(worker.url()));
  const hasRecast = async () =>
    (await Promise.all(scripts.map((response) => response.text().catch(() => '')))).some((code) =>
      /dtNavMesh|agentRadius/.test(code),
    );
  await page.goto(new URL('/dist/app/', page.url()).href);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  expect(await hasRecast()).toBe(false);

  await press(page, 'Walking paths');
  const status = () => page.textContent('#tool [role=status]');
  await expect.poll(status, { timeout: 60_000 }).toBe('Click the start.');
  expect([await hasRecast(), workers.some((url) => url.includes('nav-worker'))]).toEqual([true, true]);
  await expect.poll(() => page.textContent('#tool summary')).toMatch(/^\d+ polygons in \d+ tiles, \d+ ms$/);
  const map = await open(sampleTown());
  const { lane } = map
    .road('2')
    .sections[0].keys.map((key) => map.lane(key))
    .find(({ type }) => type === 'sidewalk');
  const click = (s, offset = 0) =>
    page
      .locator('laneway-viewer')
      .evaluate(
        (viewer, point) => viewer.dispatchEvent(new CustomEvent('mapclick', { detail: { point } })),
        map.lanePoint({ road: '2', lane, s, offset }),
      );
  const metres = async () => Number.parseFloat(await status());
  await click(20);
  await click(40);
  expect(await metres()).toBeCloseTo(20, 0);
  await press(page, 'Wall');
  await click(30, -4);
  await click(31, 4);
  expect(await status()).toMatch(/cannot be reached|^\d{3}/);
  await press(page, 'Remove');
  await click(30);
  expect(await metres()).toBeCloseTo(20, 0);
});

test('pedestrians travel in a link, and reach the same state as in Node', async () => {
  const small = { viewport: { width: 800, height: 500 } };
  const author = await openPage('/dist/app/', small);
  await author.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await press(author, 'Playground');
  await author.getByLabel('Pedestrians').fill('60');
  await press(author, 'Share');
  await expect.poll(() => author.inputValue('#link')).not.toBe('');
  const link = await author.inputValue('#link');
  await author.close();

  const page = await openPage(link, small);
  await expect
    .poll(() => page.textContent('#playground [role=alert]'), { timeout: 60_000 })
    .toMatch(/when you press Run/);
  const seconds = async () => Number.parseFloat(await page.textContent('#playground output'));
  await page.getByLabel('Speed', { exact: true }).selectOption('20×');
  await press(page, 'Run');
  await expect.poll(seconds, { timeout: 60_000 }).toBeGreaterThan(5);
  await press(page, 'Pause');
  await expect.poll(() => page.getAttribute('#playground output', 'aria-busy')).toBe('false');
  const stored = JSON.parse(gunzipSync(Buffer.from(link.split('state=')[1], 'base64url'))).demo;
  const map = await open(sampleTown());
  const [demo, control] = [
    createDemo(map, stored, await buildNavMesh(map, demoNavOptions(map, stored))),
    controllerOf(stored.code, stored.seed),
  ];
  for (let steps = Math.round(10 * (await seconds())); steps; steps--) demo.advance(control(demo.observe()));
  expect(await page.textContent('#playground output')).toContain(demo.simulation.hash());
  const kinds = await page
    .locator('laneway-viewer')
    .evaluate((viewer) => viewer.getState().scene.actors.map(({ kind }) => kind));
  expect(kinds.filter((kind) => kind === 'pedestrian').length).toBe(60);
});
