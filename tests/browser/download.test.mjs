import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser({ '/map.xodr': xodr(road()) });

test('before its first frame the app fetches at most 400 kB gzipped', async () => {
  const page = await openPage('/tests/browser/blank.html');
  const addresses = new Set();
  page.on('request', (request) => addresses.add(request.url()));
  await page.goto(new URL('/dist/app/#map=/map.xodr', page.url()).href);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').getStatistics?.()?.triangles);
  const files = await Promise.all(
    [...addresses]
      .filter((url) => url.startsWith('http') && !url.endsWith('/map.xodr'))
      .map(async (url) => ({ url, size: gzipSync(await (await fetch(url)).arrayBuffer()).length })),
  );
  expect(files.filter(({ url }) => url.endsWith('.wasm'))).toHaveLength(1);
  expect(files.reduce((sum, { size }) => sum + size, 0)).toBeLessThanOrEqual(400_000);
});
