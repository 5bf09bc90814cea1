import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { serve } from '../support/server.mjs';
import { addViewer } from '../support/viewer-page.mjs';
import { fixture } from '../support/maps.mjs';

const openPage = useBrowser({
  '/town.xodrz': gzipSync(sampleTown()),
  '/marks.xodr': fixture('marks'),
  '/cut.xodr': sampleTown().slice(0, 5000),
  '/stalled.xodr': (response) => response.write(sampleTown().slice(0, 5000)),
});

async function viewerPage() {
  const page = await addViewer(await openPage('/tests/browser/blank.html'), { loading: 'eager' });
  await page.evaluate(() => {
    window.isDisposed = (map) =>
      Promise.resolve()
        .then(() => !map.lane(1))
        .catch(({ code }) => code === 'disposed');
  });
  return page;
}

test('it loads in a worker, and a camera that was set beforehand applies', async () => {
  const page = await viewerPage();
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const result = await page.evaluate(async () => {
    const stages = new Set();
    viewer.addEventListener('progress', ({ detail }) => stages.add(detail.stage));
    viewer.setCamera({ target: { x: 60, y: -2, z: 0 }, distance: 40, heading: -2, tilt: 0.7 });
    viewer.src = '/town.xodrz';
    const isSet = (await next('load')) === viewer.map;
    return {
      isSet,
      stages: [...stages],
      camera: viewer.getCamera(),
      hit: await viewer.pick(400, 200),
      below: await viewer.pickAt({ x: -123, y: 2, z: 0 }),
    };
  });
  expect(workers).toEqual([expect.stringMatching(/worker/)]);
  expect(result).toMatchObject({ isSet: true, stages: ['read', 'index', 'mesh'], below: { z: 0 } });
  expect(result.camera).toMatchObject({
    distance: expect.closeTo(40, 6),
    heading: expect.closeTo(-2, 6),
    tilt: expect.closeTo(0.7, 6),
  });
  expect(result.hit).toMatchObject({ lane: -1, x: expect.closeTo(60, 3), y: expect.closeTo(-2, 3) });
});

test('a failed or cancelled load keeps the map', async () => {
  const page = await viewerPage();
  const error = await page.evaluate(async () => {
    viewer.src = '/marks.xodr';
    window.first = await next('load');
    viewer.src = '/cut.xodr';
    const { name, code, line } = await next('error');
    return { name, code, line };
  });
  expect(error).toEqual({
    name: 'LanewayError',
    code: 'truncated',
    line: sampleTown().slice(0, 5000).split('\n').length,
  });
  expect(await page.getByRole('alert').textContent()).toMatch(/cut short/);
  await page.evaluate(() => void (viewer.src = '/stalled.xodr'));
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(() => page.workers().length).toBe(0);
  expect(
    await page.evaluate(async () => [
      viewer.map === first,
      await isDisposed(first),
      (await viewer.pickAt({ x: 5, y: 1 })).lane,
    ]),
  ).toEqual([true, false, 1]);
});

test('the latest src wins', async () => {
  const names = await (
    await viewerPage()
  ).evaluate(async () => {
    const loaded = [];
    viewer.addEventListener('load', ({ detail }) => loaded.push(detail.header.name));
    for (const src of ['/stalled.xodr', '/town.xodrz', '/marks.xodr']) viewer.src = src;
    await next('load');
    return loaded;
  });
  expect(names).toEqual(['marks']);
});

test('it disposes the maps that it loaded, and never a borrowed one', async () => {
  const states = await (
    await viewerPage()
  ).evaluate(async () => {
    const untilReleased = async () => {
      viewer.remove();
      while (viewer.shadowRoot.querySelector('canvas')) await new Promise((resolve) => setTimeout(resolve, 50));
    };
    viewer.src = '/marks.xodr';
    const own = await next('load');
    document.body.prepend(viewer);
    const afterMove = await isDisposed(own);
    await untilReleased();
    const afterRemoval = await isDisposed(own);
    document.body.append(viewer);
    const reloaded = await next('load');
    const borrowed = await loadMap(new URL('/town.xodrz', location.href));
    viewer.map = borrowed;
    await next('load');
    await untilReleased();
    return {
      afterMove,
      afterRemoval,
      replaced: await isDisposed(reloaded),
      borrowed: await isDisposed(borrowed),
      isKept: viewer.map === borrowed,
    };
  });
  expect(states).toEqual({ afterMove: false, afterRemoval: true, replaced: true, borrowed: false, isKept: true });
});

test('it draws nothing while idle, and changing maps leaks no buffer', async () => {
  const result = await (
    await viewerPage()
  ).evaluate(async () => {
    const counts = { clear: 0, createBuffer: 0, deleteBuffer: 0 };
    for (const name of Object.keys(counts)) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...args) {
        counts[name]++;
        return original.apply(this, args);
      };
    }
    const frames = async (count) => {
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
    };
    const live = [];
    for (const src of ['/town.xodrz', '/marks.xodr', '/town.xodrz']) {
      viewer.src = src;
      await next('load');
      await viewer.settled();
      await frames(3);
      live.push(counts.createBuffer - counts.deleteBuffer);
    }
    const drawn = counts.clear;
    await frames(20);
    return { live, drawn, whileIdle: counts.clear - drawn };
  });
  expect(result.drawn).toBeGreaterThan(2);
  expect(result.whileIdle).toBe(0);
  expect(result.live[2]).toBe(result.live[0]);
});

test('the library works from another origin, still in a worker', async () => {
  const other = await serve(root);
  onTestFinished(other.close);
  const page = await openPage('/tests/browser/blank.html');
  const workers = [];
  page.on('worker', (worker) => workers.push(worker.url()));
  const count = await page.evaluate(
    `import('${other.origin}/dist/lib/core.js').then(async (core) => (await core.loadMap(new URL('/marks.xodr', location.href))).laneCount)`,
  );
  expect(count).toBe(14);
  expect(workers).toEqual([expect.stringMatching(/^blob:/)]);
});
