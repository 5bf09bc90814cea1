// The examples, as `npm start` serves them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';

const openPage = useBrowser({ '/sample-town.xodr': sampleTown() });

test('each file but the controllers and scenarios is under 60 lines', () => {
  const files = readdirSync(join(root, 'examples'), { recursive: true }).filter(
    (name) => name.includes('.') && !/^(controllers|scenarios)/.test(name),
  );
  expect(files.length).toBeGreaterThan(3);
  for (const name of files)
    expect(readFileSync(join(root, 'examples', name), 'utf8').split('\n').length).toBeLessThan(60);
});

test('the embed names the lane that is clicked', async () => {
  const page = await openPage('/examples/embed/');
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await page
    .locator('laneway-viewer')
    .evaluate((viewer) => viewer.setCamera({ target: { x: 60, y: -2, z: 0 }, distance: 30 }));
  await page.locator('canvas').click();
  await expect.poll(() => page.textContent('output')).toBe('Road 2, lane -1, 44.0 m along');
});

test('the three.js scene draws the map', async () => {
  const page = await openPage('/examples/three-scene/');
  // A blank picture packs into a few kilobytes.
  await expect.poll(async () => (await page.screenshot()).length).toBeGreaterThan(50_000);
});

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

test('the cluster follows its feed, and reconnects', async () => {
  const port = await freePort();
  const startFeed = () => {
    const feed = spawn(process.execPath, ['examples/cluster/feed.mjs', String(port)], { cwd: root, stdio: 'inherit' });
    onTestFinished(() => feed.kill());
    return feed;
  };
  const feed = startFeed();
  const page = await openPage(`/examples/cluster/?port=${port}`, { viewport: { width: 400, height: 200 } });
  const status = () => page.evaluate(() => document.querySelector('laneway-viewer').egoStatus);
  const note = () => page.textContent('laneway-viewer > p');
  await expect
    .poll(status, { timeout: 30_000 })
    .toMatchObject({ speed: expect.any(Number), lane: { distance: 0 }, remaining: expect.any(Number) });
  await expect.poll(async () => (await status()).speed).toBeGreaterThan(3);
  feed.kill();
  await expect.poll(note).toContain('Reconnecting');
  const { pose } = await status();
  startFeed();
  await expect.poll(note).not.toContain('Reconnecting');
  expect((await status()).pose).not.toEqual(pose);
});
