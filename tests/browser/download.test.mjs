import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser({ '/map.xodr': xodr(road()) });

/** Gives the gzipped bytes of all but the map. */
async function sizeOf(addresses) {
  const files = [...addresses].filter((url) => url.startsWith('http') && !url.endsWith('/map.xodr'));
  const sizes = await Promise.all(files.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  return sizes.reduce((sum, size) => sum + size, 0);
}

test('before its first frame the app fetches at most 400 kB gzipped', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const addresses = new Set();
  page.on('request', (request) => addresses.add(request.url()));
  await page.goto(new URL('/dist/app/#map=/map.xodr', page.url()).href);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').getStatistics?.()?.triangles);
  expect(await sizeOf(addresses)).toBeLessThanOrEqual(400_000);
});

test('so does the element from dist/cdn, with its HUD', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const addresses = new Set();
  page.on('request', (request) => addresses.add(request.url()));
  await page.evaluate(`import('/dist/cdn/laneway.js').then(() => {
    document.body.innerHTML = '<laneway-viewer src="/map.xodr" hud></laneway-viewer>';
  })`);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').getStatistics()?.triangles);
  const size = await sizeOf(addresses);
  expect(size).toBeGreaterThan(300_000);
  expect(size).toBeLessThanOrEqual(400_000);
});
