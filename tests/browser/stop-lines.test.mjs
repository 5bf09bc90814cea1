// The states of lights, as the road shows them at their stop lines.
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, geometry, lane, road, section } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';

const light = (id, more) => signal({ id, s: 50, t: -9, dynamic: 'yes', country: 'OpenDRIVE', type: 1000001, ...more });
const only = (id) => `<validity fromLane="${id}" toLane="${id}"/>`;
const lights = signals(
  light('main'),
  light('twin', { t: -10 }),
  light('left', { type: 1000011, subtype: 10, inner: only(-1) }),
  light('walk', { type: 1000002, s: 60 }),
);
const turning = (id, curvature) =>
  road({
    id,
    junction: 9,
    length: 20,
    planView: geometry({ x: 50, length: 20, shape: `<arc curvature="${curvature}"/>` }),
    lanes: section({ left: [] }),
    inner: signals(light(id, { s: 0, t: -5 })),
  });
const town = Array.from({ length: 3000 }, (_, id) =>
  road({ id, x: 400 * (id % 60), y: 400 * Math.floor(id / 60), inner: signals(light(id)) }),
);
const openPage = useBrowser({
  '/road.xodr': xodr(road({ x: 6e5, y: 54e5, lanes: section({ right: [lane(-1), lane(-2)] }), inner: lights })),
  '/fork.xodr': xodr(road({ length: 50 }), turning('right', -0.07), turning('left', 0.07), '<junction id="9"/>'),
  '/town.xodr': xodr(...town),
});

/** `hueAt(s, t)` names the colour at a place beside road 1's reference line, which may be past its end. */
async function inScene(address, script) {
  const page = await openPage('/tests/browser/blank.html');
  await page.evaluate(async (url) => {
    Object.assign(window, await createScene(url, { style: { arrows: false, objects: false } }));
    const start = map.roadPoint({ road: '1', s: 0, t: 0 });
    window.at = (s, t) => ({ x: start.x + s, y: start.y + t, z: 0 });
    window.hueAt = (s, t) => {
      const [r, g, b] = colorAt(at(s, t));
      if (Math.max(r, g, b) - Math.min(r, g, b) < 60) return r > 230 ? 'white' : r < 40 ? 'black' : 'grey';
      return g > r ? 'green' : g > r / 2 ? 'yellow' : 'red';
    };
    look(at(50, -3), 16, 0);
    await layer.prepare(renderer, camera);
  }, address);
  return page.evaluate(script);
}

test('each governed lane shows the state past its stop line, with a pattern of its own', async () => {
  const seen = await inScene('/road.xodr', () =>
    [{}, { main: 'red' }, { main: 'yellow' }, { main: 'green' }, { walk: 'red' }].map((states) => {
      layer.setSignalStates(states);
      // The outer lanes, the oncoming one, and before the line; and then two places of the pattern.
      return [hueAt(51.5, -0.9), hueAt(51.5, -4.9), hueAt(51.5, 2), hueAt(49, -2), hueAt(50.85, -2), hueAt(51.15, -2)];
    }),
  );
  expect(seen.map((hues) => hues.join(' '))).toEqual([
    'grey grey grey grey grey grey',
    'red red grey grey white red',
    'yellow yellow grey grey yellow yellow',
    'green green grey grey green black',
    'grey grey grey grey grey grey',
  ]);
});

test('lights for different directions share the line, and of two for one direction the stricter holds', async () => {
  const seen = await inScene('/road.xodr', () =>
    [
      { main: 'red', left: 'green' },
      { main: 'green', left: 'red' },
      { main: 'green', left: 'off' },
      { main: 'green', twin: 'red' },
      { main: 'red', twin: 'green' },
    ].map((states) => {
      layer.setSignalStates(states);
      return [-0.3, -3.7, -4.3].map((t) => hueAt(51.5, t)).join(' ');
    }),
  );
  expect(seen).toEqual(['green red red', 'red green green', 'green green green', 'red red red', 'red red red']);
});

test("where a junction's lanes overlap, each light takes the side to which its lane turns", async () => {
  const seen = await inScene('/fork.xodr', () => {
    layer.setSignalStates({ left: 'red', right: 'green' });
    return [hueAt(51.5, -0.3), hueAt(51.5, -3.7)];
  });
  expect(seen).toEqual(['red', 'green']);
});

test('the plates change no pick, depth or lane id, and a style hides them', async () => {
  const result = await inScene('/road.xodr', async () => {
    const truth = async () => {
      const { depth, laneIds } = await layer.capture(renderer, camera, { width: 40, height: 30 });
      return [[...depth], [...laneIds], await layer.pickFeature(renderer, camera, { x: 0.1, y: 0.1 })];
    };
    const before = await truth();
    layer.setSignalStates({ main: 'red' });
    const after = await truth();
    layer.setStyle({ stopLines: false });
    return { before, after, hidden: hueAt(51.5, -0.9) };
  });
  expect(result.after).toEqual(result.before);
  expect(result.hidden).toBe('grey');
});

test('thousands of lights add one draw call, and only those near the view are looked up', async () => {
  const result = await inScene('/town.xodr', async () => {
    const original = map.signalStops.bind(map);
    let lookups = 0;
    map.signalStops = (key) => (lookups++, original(key));
    await layer.prepare(renderer, camera);
    draw();
    const { calls } = renderer.info.render;
    layer.setSignalStates(Object.fromEntries(map.signals.map(({ id }) => [id, 'red'])));
    const near = hueAt(51.5, -0.9);
    const added = renderer.info.render.calls - calls;
    look(at(8050, 7998), 16, 0);
    return { near, added, far: hueAt(8051.5, 7999.1), lookups };
  });
  expect(result).toMatchObject({ near: 'red', added: 1, far: 'red' });
  expect(result.lookups).toBeLessThan(20);
});

test('an unknown id changes nothing, unless it is to be ignored', async () => {
  const seen = await inScene('/road.xodr', async () => {
    const none = layer.setSignalStates({ main: 'green' });
    const states = { gone: 'red', main: 'red', lost: 'off' };
    const code = await Promise.resolve()
      .then(() => layer.setSignalStates(states))
      .catch((error) => error.code);
    return [none, code, hueAt(51.5, -0.9), layer.setSignalStates(states, { ignoreUnknown: true }), hueAt(51.5, -0.9)];
  });
  expect(seen).toEqual([[], 'unknown-signal', 'green', ['gone', 'lost'], 'red']);
});
