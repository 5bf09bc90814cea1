// What a browser shows that is older than the supported ones.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { startQt5 } from './support/engines.mjs';
import { useWindow, withHelpers } from './support/window.mjs';

const MESSAGE = /browser is too old.*Chrome or Android WebView 91/;
const built = (path) => readFileSync(`${root}dist/${path}`, 'utf8');
const TAG = '<laneway-viewer src="/dist/app/sample-town.xodr"></laneway-viewer>';
const tab = useWindow(
  'Qt 5',
  startQt5,
  {
    '/element.html': withHelpers(`<script type="module">import '/dist/cdn/laneway.js';
      viewer.addEventListener('error', ({ detail }) => (window.code = detail.code));</script>${TAG}`),
    '/unparsable.js': 'a syntax that is yet to come',
    '/unparsable.html': withHelpers(
      `<script defer src="/dist/cdn/check-browser.js"></script><script type="module" src="/unparsable.js"></script>${TAG}`,
    ),
    '/dist/app/unparsable.html': withHelpers(
      built('app/index.html').replace(/assets\/index-[^.]+\.js/, '../../unparsable.js'),
    ),
  },
  { allowsFaults: true },
);

test.each(['/dist/app/', '/dist/app/unparsable.html', '/unparsable.html', '/examples/three-scene/'])(
  '%s says so',
  async (path) => {
    await tab.open(path);
    await tab.text('[role=alert]').toMatch(MESSAGE);
  },
);

test('an exported page says so', async () => {
  await tab.openFile(built('app/page-template.txt'));
  await tab.text('body').toMatch(MESSAGE);
  await tab.screenshot('exported page');
});

test('the element says so by itself, and fires an error', async () => {
  await tab.open('/element.html');
  expect(await tab.waitFor(() => window.code)).toBe('unsupported-browser');
  expect(await tab.evaluate(() => viewer.shadowRoot.querySelector('[role=alert]').innerText)).toMatch(MESSAGE);
  await tab.screenshot('element');
});

test('loadMap says so', async () => {
  await tab.open('/empty.html');
  const failure = await tab.evaluate(async () =>
    (await import('/dist/lib/core.js')).loadMap('<OpenDRIVE/>').catch(({ code, message }) => [code, message]),
  );
  expect(failure).toEqual(['unsupported-browser', expect.stringMatching(MESSAGE)]);
});
