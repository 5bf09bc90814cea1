// The element with the oldest three.js that the package allows, and with the one that it is developed with.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { serve } from '../support/server.mjs';
import { basisTexture } from '../support/textures.mjs';

const read = (path) => readFileSync(join(root, path), 'utf8');
const TAG = '<laneway-viewer src="/road.xodr"></laneway-viewer>';
const FILES = { '/road.xodr': xodr(road()), '/basis.ktx2': basisTexture() };
const COPIES = ['three-oldest', 'three'];
const pageWith = (copy) =>
  `${read('tests/browser/blank.html').replaceAll('node_modules/three/', `node_modules/${copy}/`)}
  <script type="module">import 'laneway/element';</script>${TAG}`;
const openPage = useBrowser({
  ...FILES,
  ...Object.fromEntries(COPIES.map((copy) => [`/tests/browser/${copy}.html`, pageWith(copy)])),
});

async function showsBasisTexture(address) {
  const page = await openPage(address);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  const result = await page.locator('laneway-viewer').evaluate(async (viewer) => {
    const failures = [];
    viewer.addEventListener('error', ({ detail }) => failures.push(detail.message));
    viewer.setCamera({ target: { x: 50, y: -2, z: 0 }, distance: 3, tilt: 0 });
    const isPlain = async () =>
      new Set((await viewer.capture({ width: 16, height: 16 })).color.filter((_, i) => i % 4 === 0)).size === 1;
    const wasPlain = await isPlain();
    viewer.roadTexture = '/basis.ktx2';
    while ((await isPlain()) && !failures.length) await new Promise(requestAnimationFrame);
    return { wasPlain, failures, lane: (await viewer.pickAt({ x: 50, y: -2 })).lane };
  });
  expect(result).toEqual({ wasPlain: true, failures: [], lane: -1 });
}

test('the oldest copy is the first that the package allows', () => {
  const { version } = JSON.parse(read('node_modules/three-oldest/package.json'));
  expect(JSON.parse(read('package.json')).peerDependencies.three).toBe(`>=${version}`);
});

describe.each(COPIES)('%s', (copy) => {
  test('shows a Basis texture through an import map', () => showsBasisTexture(`/tests/browser/${copy}.html`));

  test("shows one in a bundler's build", async () => {
    const folder = mkdtempSync(join(tmpdir(), 'laneway-three-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'index.html'), `<script type="module">import 'laneway/element';</script>${TAG}`);
    const alias = {
      'laneway/element': join(root, 'dist/lib/element.js'),
      'three/addons': join(root, `node_modules/${copy}/examples/jsm`),
      three: join(root, `node_modules/${copy}/build/three.module.js`),
    };
    await build({ root: folder, configFile: false, logLevel: 'silent', resolve: { alias } });
    const server = await serve(join(folder, 'dist'), FILES);
    onTestFinished(server.close);
    await showsBasisTexture(server.origin);
  });
});
