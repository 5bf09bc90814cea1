// The element keeps showing what it was told, through failed loads, removal and hiding.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, lane, road, section } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const light = (id) => signal({ id, s: 50, dynamic: 'yes', country: 'OpenDRIVE', type: 1000001 });
const main = road({ length: 600, inner: signals(light('L'), signal({ id: 'S', type: 206 })) });
const wide = (id) => lane(id, { width: cubic('width', 15) });
const bridge = road({
  id: 2,
  x: 300,
  y: -50,
  hdg: Math.PI / 2,
  lanes: section({ left: [wide(1)], right: [wide(-1)] }),
  inner: `<elevationProfile>${cubic('elevation', 7)}</elevationProfile>`,
});
const openPage = useBrowser({
  '/a.xodr': xodr(main),
  '/b.xodr': xodr(road({ length: 600, hdg: 1, inner: signals(light('M')) })),
  '/bridge.xodr': xodr(main, bridge),
  '/slow.xodr': (response) => setTimeout(() => response.writeHead(503).end(), 1500),
});

async function start(attributes) {
  const page = await openPage('/tests/browser/blank.html');
  await addViewer(page, { src: '/a.xodr', theme: 'light', 'stale-after': '0', ...attributes });
  await page.evaluate(() => {
    window.lookDown = () => viewer.setCamera({ target: { x: 50, y: -2, z: 0 }, distance: 20 });
    window.hueAt = async (x, y) => {
      await viewer.settled();
      const { clientX, clientY } = viewer.toClient({ x, y, z: 0 });
      const color = await colorAt(Math.round(clientX), Math.round(clientY));
      const most = Math.max(...color);
      return most - Math.min(...color) < 40 ? 'grey' : ['red', 'green', 'blue'][color.indexOf(most)];
    };
    /** The light's state, and the ribbon. */
    window.seen = async () => [await hueAt(51.5, -0.5), await hueAt(45, -2.55)];
    window.trip = () => viewer.map.route(...[5, 500].map((s) => ({ road: '1', lane: -1, s })));
    window.takeAway = async () => {
      viewer.remove();
      while (viewer.shadowRoot.querySelector('canvas')) await new Promise((resolve) => setTimeout(resolve, 20));
    };
    window.putBack = (event) => (document.body.append(viewer), next(event));
    window.distance = async () => (await viewer.settled(), Math.round(viewer.getCamera().distance));
    window.pose = { x: 20, y: -2, heading: 0 };
  });
  return page;
}
const inViewer = async (attributes, script) => (await start(attributes)).evaluate(script);

test.for(['fails', 'is cancelled'])(
  'a light and a route set during a load that %s stay with the old map',
  async (end) => {
    const page = await start();
    const result = await page.evaluate(async (isCancelled) => {
      lookDown();
      viewer.setSignalStates({ L: 'green' });
      viewer.src = '/slow.xodr';
      const failure = next('error');
      viewer.setSignalStates({ L: 'red' });
      viewer.setRoute(trip());
      const during = await seen();
      if (isCancelled) viewer.cancel();
      else await failure;
      const after = await seen();
      const errors = record('error');
      viewer.src = '/b.xodr';
      await next('load');
      return { during, after, next: [viewer.route, viewer.getState().scene.signals, errors] };
    }, end !== 'fails');
    expect(result).toEqual({ during: ['red', 'blue'], after: ['red', 'blue'], next: [null, {}, []] });
  },
);

test('what was set for a map that never came is reported, and the old states do not return', async () => {
  const result = await inViewer({}, async () => {
    const other = await loadMap(new URL('/b.xodr', location.href));
    const errors = record('error');
    lookDown();
    viewer.setSignalStates({ L: 'green' });
    viewer.setRoute(trip());
    viewer.src = '/slow.xodr';
    viewer.setSignalStates({ M: 'red' });
    viewer.setRoute(other.route(...[5, 500].map((s) => ({ road: '1', lane: -1, s }))));
    await next('error');
    return [await seen(), viewer.route, errors.map(({ code }) => code)];
  });
  expect(result).toEqual([['grey', 'grey'], null, ['fetch-failed', 'unknown-signal', 'invalid-argument']]);
});

test('a route that is set during a load goes to the new map only if it fits', async () => {
  const result = await inViewer({}, async () => {
    const errors = record('error');
    const route = trip();
    const routeOn = async (src) => {
      viewer.src = src;
      viewer.setRoute(route);
      await next('load');
      return [viewer.route?.length ?? null, errors.map(({ message }) => message)];
    };
    return [await routeOn('/bridge.xodr'), await routeOn('/b.xodr')];
  });
  expect(result).toEqual([
    [495, []],
    [null, ['The route was made for another map than the one that is shown.']],
  ]);
});

test('a tag that is put back tries its map again, and returns as it was', async () => {
  const page = await start();
  await page.evaluate(() => {
    lookDown();
    viewer.setSignalStates({ L: 'red', gone: 'red' }, { ignoreUnknown: true });
    viewer.setRoute(trip());
  });
  for (const leave of ['takeAway()', 'viewer.remove()']) {
    await page.route('**/a.xodr', (request) => request.abort());
    expect(await page.evaluate(async () => (await takeAway(), (await putBack('error')).code))).toBe('fetch-failed');
    await page.unroute('**/a.xodr');
    expect(await page.evaluate(`(async () => (await ${leave}, await putBack('load'), seen()))()`)).toEqual([
      'red',
      'blue',
    ]);
  }
});

test('what was kept for a map that cannot be fetched is not put on another', async () => {
  const page = await start();
  await page.route('**/a.xodr', (request) => request.abort());
  const result = await page.evaluate(async () => {
    viewer.setSignalStates({ L: 'red' });
    viewer.setRoute(trip());
    await takeAway();
    await putBack('error');
    viewer.src = '/bridge.xodr';
    await next('load');
    return [viewer.route, viewer.getState().scene.signals];
  });
  expect(result).toEqual([null, {}]);
});

test('a camera from before the first pose is no zoom, however it comes back', async () => {
  const page = await start({ view: 'chase' });
  const distances = await page.evaluate(async () => {
    const ways = [
      async () => (await takeAway(), putBack('load')),
      () => viewer.setState(viewer.getState()),
      () => ((viewer.laneLayer = 'temporary'), next('load')),
    ];
    const found = [await distance()];
    for (const way of ways) await way();
    viewer.setEgo(pose);
    return [...found, viewer.getState().camera.distance, await distance()];
  });
  expect(distances[0]).toBeGreaterThan(400);
  expect(distances.slice(1)).toEqual([expect.closeTo(60), 60]);
});

test("the user's zoom outlasts the ego, a removal and the map", async () => {
  const page = await start({ view: 'chase' });
  await page.evaluate(() => (viewer.setEgo(pose), viewer.settled()));
  await page.locator('canvas').press('+');
  const distances = await page.evaluate(async () => {
    const found = [await distance()];
    const ways = [
      distance,
      async () => (await takeAway(), putBack('load')),
      () => ((viewer.src = '/b.xodr'), next('load')),
    ];
    for (const way of ways) {
      viewer.setEgo(null);
      await way();
      viewer.setEgo(pose);
      found.push(await distance());
    }
    return found;
  });
  expect(distances).toEqual([42, 42, 42, 42]);
});

test('a map that is loaded while hidden fits when it is shown, unless the camera was set', async () => {
  const [usual, ...others] = await inViewer({ style: 'width: 200px' }, async () => {
    const found = [await distance()];
    const ways = [
      () => {},
      async () => (await takeAway(), putBack('load')),
      () => (lookDown(), viewer.fit()),
      lookDown,
    ];
    viewer.loading = 'eager';
    for (const way of ways) {
      viewer.style.display = 'none';
      viewer.src = '/a.xodr';
      await next('load');
      await way();
      viewer.style.display = '';
      found.push(await distance());
    }
    return found;
  });
  expect(others).toEqual([usual, usual, usual, 20]);
});

test('unknown ids can be ignored, also before the map is there, and are then listed', async () => {
  const result = await inViewer({}, async () => {
    const states = { L: 'red', gone: 'green' };
    lookDown();
    viewer.setSignalStates({ L: 'green' });
    const refused = [await refusal(() => viewer.setSignalStates(states)), (await seen())[0]];
    const ignored = [viewer.setSignalStates(states, { ignoreUnknown: true }), (await seen())[0]];
    const stored = viewer.getState().scene.signals;
    viewer.src = '/b.xodr';
    viewer.setSignalStates({ L: 'red', M: 'red' }, { ignoreUnknown: true });
    await next('load');
    return { refused, ignored, stored, later: [viewer.unknownSignals, viewer.getState().scene.signals] };
  });
  expect(result).toEqual({
    refused: ['unknown-signal', 'green'],
    ignored: [['gone'], 'red'],
    stored: { L: 'red' },
    later: [['L'], { M: 'red' }],
  });
});

test("a new map never keeps the status of the old one's lanes", async () => {
  const result = await inViewer({ src: '/bridge.xodr' }, async () => {
    const route = trip();
    const errors = record('error');
    viewer.setEgo({ x: 305, y: 40 });
    const before = viewer.ego.road;
    viewer.src = '/a.xodr';
    viewer.setRoute(route);
    await next('load');
    return [before, viewer.ego, viewer.route?.length, errors];
  });
  expect(result).toEqual(['2', null, 495, []]);
});

test.for(['top', 'birdseye'])('the ego and its route show under a bridge in %s', async (view) => {
  const hues = await inViewer(
    { src: '/bridge.xodr', view, style: '--laneway-ego: red; --laneway-accent: red' },
    async () => {
      viewer.setRoute(trip());
      viewer.setEgo({ x: 298, y: -2, z: 0, heading: 0 });
      return [await hueAt(298, -2), await hueAt(308, -2), await hueAt(308, 2)];
    },
  );
  expect(hues).toEqual(['red', 'blue', 'grey']);
});

test('the catalogue in `signs` applies to the next map', async () => {
  const meanings = await inViewer({}, async () => {
    const meaning = () => viewer.map.signals.find(({ id }) => id === 'S').meaning;
    viewer.signs = [{ country: 'DE', type: '206', meaning: 'allWayStop' }];
    const before = meaning();
    viewer.src = '/a.xodr';
    await next('load');
    return [before, meaning()];
  });
  expect(meanings).toEqual(['stop', 'allWayStop']);
});

test('a signal that is selected by its key and id comes back whole', async () => {
  const [selected, whole] = await inViewer({}, () => {
    const found = viewer.map.signals.find(({ id }) => id === 'S');
    viewer.selected = { type: 'signal', key: found.key, signal: { id: 'S' } };
    return [viewer.selected, found];
  });
  expect(whole.meaning).toBe('stop');
  expect(selected).toEqual({ type: 'signal', key: whole.key, signal: whole });
});
