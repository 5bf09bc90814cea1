// The element in other people's pages, and on devices that are slow, small or failing.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { serve } from '../support/server.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const routes = { '/town.xodr': sampleTown(), '/road.xodr': xodr(road()) };
const openPage = useBrowser(routes);
const viewerPage = async (attributes, options) =>
  addViewer(await openPage('/tests/browser/blank.html', options), attributes);
const ABOVE = { target: { x: 50, y: -2, z: 0 }, distance: 30 };
const ASPHALT = [0x66, 0x6e, 0x79];

test.each(['this origin', 'a CDN'])(
  'one script tag from %s works under a strict policy, in a worker',
  async (place) => {
    const cdn = await serve(join(root, 'dist/cdn'));
    onTestFinished(cdn.close);
    const [from, policy] =
      place === 'a CDN'
        ? [
            cdn.origin,
            `script-src ${cdn.origin} 'wasm-unsafe-eval'; connect-src 'self' ${cdn.origin}; worker-src blob: ${cdn.origin}`,
          ]
        : ['/dist/cdn', "script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"];
    routes['/strict.html'] = (response) =>
      response
        .setHeader('content-security-policy', `default-src 'none'; ${policy}`)
        .end(
          `<!doctype html><script type="module" src="${from}/laneway.js"></script><laneway-viewer hud src="/town.xodr"></laneway-viewer>`,
        );
    const page = await openPage('/tests/browser/blank.html');
    const [workers, complaints] = [[], []];
    page.on('worker', (worker) => workers.push(worker));
    page.on(
      'console',
      (message) =>
        /Content Security Policy/.test(message.text()) &&
        !/favicon/.test(message.text()) &&
        complaints.push(message.text()),
    );
    await page.goto(new URL('/strict.html', page.url()).href);
    await expect
      .poll(() => page.evaluate(() => document.querySelector('laneway-viewer').getStatistics?.()?.triangles), {
        timeout: 30_000,
      })
      .toBeGreaterThan(0);
    expect(await page.evaluate(() => document.querySelector('laneway-viewer').pickAt({ x: 60, y: -2 }))).toMatchObject({
      lane: -1,
    });
    expect([workers.length, complaints]).toEqual([1, []]);
  },
);

test("the CDN's copy of three.js draws a page's own lit object as the whole library does", async () => {
  const colorWith = async (element) => {
    const page = await openPage('/tests/browser/blank.html');
    await page.evaluate(
      `import('${element}').then(() => import('three')).then((three) => void (window.three = three))`,
    );
    await addViewer(page, { src: '/road.xodr', style: 'width: 200px; height: 200px' });
    return page.evaluate(async (camera) => {
      const envMap = new three.DataTexture(new Uint8Array(64 * 32 * 4).fill(90), 64, 32);
      Object.assign(envMap, { mapping: three.EquirectangularReflectionMapping, needsUpdate: true });
      const box = new three.Mesh(
        new three.BoxGeometry(9, 9, 9),
        new three.MeshStandardMaterial({ color: 'red', envMap }),
      );
      viewer.layer.addObject(box.add(new three.AmbientLight('white', 1)), camera.target);
      viewer.setCamera(camera);
      await viewer.settled();
      return colorAt(100, 100);
    }, ABOVE);
  };
  const color = await colorWith('/dist/cdn/laneway.js');
  expect(color[0]).toBeGreaterThan(color[1] + 80);
  expect(color).toEqual(await colorWith('laneway/element'));
});

test('it loads when it comes into view, follows its size, and shares the page', async () => {
  const page = await viewerPage({ src: '/road.xodr' });
  const result = await page.evaluate(async () => {
    const far = Object.assign(document.createElement('laneway-viewer'), {
      src: '/town.xodr',
      style: 'margin-top: 3000px',
    });
    await new Promise((resolve) => setTimeout(resolve, document.body.append(far) ?? 400));
    const early = [far.map, far.shadowRoot.querySelector('canvas')];
    far.scrollIntoView();
    await new Promise((resolve) => far.addEventListener('load', resolve));
    far.style.width = '300px';
    await far.settled();
    // The first is out of sight now.
    const { frames } = viewer.getStatistics();
    viewer.setEgo({ x: 5, y: -2 });
    await new Promise((resolve) => setTimeout(resolve, 200));
    return {
      early,
      width: far.shadowRoot.querySelector('canvas').width,
      lanes: [viewer.ego.lane, far.map.laneCount > 2],
      drawn: viewer.getStatistics().frames - frames,
    };
  });
  expect(result).toEqual({ early: [null, null], width: 300, lanes: [-1, true], drawn: 0 });
});

test('attributes and properties mirror each other, and CSS sets the colours', async () => {
  const page = await viewerPage({ src: '/road.xodr', view: 'TOP nonsense top chase', theme: 'sepia' });
  const result = await page.evaluate(async () => {
    const read = [viewer.view, viewer.theme, viewer.layers, viewer.controls, viewer.maxPixelRatio];
    Object.assign(viewer, { view: null, laneColors: 'types', hud: true, maxPixelRatio: 1.5, theme: 'dark' });
    const written = ['view', 'lane-colors', 'hud', 'max-pixel-ratio'].map((name) => viewer.getAttribute(name));
    const dark = await colorAt(5, 5);
    document.body.style.setProperty('--laneway-background', 'color(srgb 1 0 0.2)');
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    return { read, written, dark, own: await colorAt(5, 5) };
  });
  expect(result).toEqual({
    read: ['top chase', 'auto', 'marks arrows objects', 'full', 2],
    written: [null, 'types', '', '1.5'],
    dark: [0x19, 0x24, 0x2b],
    own: [255, 0, 51],
  });
});

test('the wheel zooms only where the controls allow it', async () => {
  const page = await viewerPage({ src: '/road.xodr' });
  const zooms = async (controls, key) => {
    await page.evaluate(
      ([value, view]) => Object.assign(viewer, { controls: value }).setCamera(view),
      [controls, ABOVE],
    );
    await page.mouse.move(400, 200);
    if (key) await page.keyboard.down(key);
    await page.mouse.wheel(0, -200);
    if (key) await page.keyboard.up(key);
    await page.waitForTimeout(300);
    return (await page.evaluate(() => viewer.getCamera().distance)) < 29;
  };
  expect([
    await zooms('full'),
    await zooms('none'),
    await zooms('cooperative'),
    await zooms('cooperative', 'Control'),
  ]).toEqual([true, false, false, true]);
});

test('on a phone, fingers pan and pinch, and the pixel ratio is capped', async () => {
  const page = await viewerPage(
    { src: '/road.xodr', quality: 'high' },
    { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, hasTouch: true },
  );
  const session = await page.context().newCDPSession(page);
  const gesture = async (...steps) => {
    await page.evaluate((view) => viewer.setCamera(view), ABOVE);
    for (const [i, xs] of [...steps, []].entries()) {
      const type = xs.length ? (i ? 'touchMove' : 'touchStart') : 'touchEnd';
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
    }
    return page.evaluate(() => viewer.settled().then(() => viewer.getCamera()));
  };
  expect((await gesture([200], [150], [100])).target.x).toBeGreaterThan(53);
  expect((await gesture([150, 210], [120, 240], [90, 270])).distance).toBeLessThan(20);
  expect(await page.evaluate(() => viewer.shadowRoot.querySelector('canvas').width)).toBe(720);
});

test('slow frames lower the resolution while the picture moves, and a still one is sharp again', async () => {
  const page = await viewerPage({ src: '/road.xodr' });
  const width = () => page.evaluate(() => viewer.shadowRoot.querySelector('canvas').width);
  const least = await page.evaluate(async (view) => {
    viewer.addEventListener('camerachange', () => {
      for (const start = performance.now(); performance.now() < start + 60;);
    });
    const widths = [];
    for (let frame = 0; frame < 20; frame++) {
      viewer.setCamera({ ...view, heading: frame / 10 });
      await next('camerachange');
      widths.push(viewer.shadowRoot.querySelector('canvas').width);
    }
    return Math.min(...widths);
  }, ABOVE);
  expect(least).toBe(400);
  await expect.poll(width).toBe(800);
});

test.each(['the browser restores it', 'it stays lost'])('it recovers from a lost context if %s', async (outcome) => {
  const page = await viewerPage({ src: '/road.xodr', layers: '' });
  page.removeAllListeners('console'); // three.js logs the loss
  const result = await page.evaluate(
    async ([view, restores]) => {
      viewer.setCamera(view);
      viewer.setActors([{ id: 1, x: 58, y: -2 }]);
      await viewer.settled();
      const status = viewer.shadowRoot.querySelector('.status');
      const until = async (isHidden) => {
        while (status.hidden !== isHidden) await new Promise((resolve) => setTimeout(resolve, 20));
      };
      const extension = viewer.shadowRoot
        .querySelector('canvas')
        .getContext('webgl2')
        .getExtension('WEBGL_lose_context');
      const picking = viewer.pick(400, 200);
      extension.loseContext();
      await until(false);
      const during = [status.textContent, await picking, await viewer.pick(400, 200)];
      viewer.setEgo({ x: 42, y: -2 });
      if (restores) extension.restoreContext();
      await until(true);
      return {
        during,
        color: await colorAt(400, 130),
        ego: await colorAt(240, 200),
        actor: (await viewer.pickFeature(546, 200)).actor.id,
        hit: await viewer.pick(400, 200),
      };
    },
    [ABOVE, outcome === 'the browser restores it'],
  );
  expect(result).toMatchObject({
    during: [expect.stringContaining('Restoring'), null, null],
    color: ASPHALT,
    actor: 1,
    hit: { x: expect.closeTo(50, 2) },
  });
  expect(Math.min(...result.ego)).toBeGreaterThan(200);
});

test('without WebGL 2 it says so, in the language of the page', async () => {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
    document.documentElement.lang = 'zh-CN';
    window.failure = new Promise((resolve) => addEventListener('error', ({ detail }) => resolve(detail), true));
  });
  await addViewer(page);
  const code = await page.evaluate(async () => (await failure).code);
  expect([code, await page.getByRole('alert').textContent()]).toEqual([
    'webgl-unavailable',
    expect.stringContaining('不支持 WebGL 2'),
  ]);
});

test('after a time out of the document it comes back as it was', async () => {
  const page = await viewerPage({ src: '/road.xodr' });
  const [before, after] = await page.evaluate(async (view) => {
    viewer.setCamera(view);
    viewer.setRoute(viewer.map.route({ road: '1', lane: -1, s: 5 }, { road: '1', lane: -1, s: 95 }));
    viewer.setEgo({ x: 10, y: -2 });
    viewer.selected = await viewer.pickFeature(400, 200);
    const facts = () => [
      viewer.getCamera().distance.toFixed(3),
      viewer.selected.key,
      viewer.egoStatus.remaining.toFixed(1),
    ];
    const first = facts();
    viewer.remove();
    while (viewer.map) await new Promise((resolve) => setTimeout(resolve, 20));
    document.body.append(viewer);
    await next('load');
    return [first, facts()];
  }, ABOVE);
  expect(after).toEqual(before);
});
