// The ego: matching, lane changes, guidance, and the cameras that follow it.
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { document as xodr, lane, near, road, section } from '../support/maps.mjs';
import { addViewer } from '../support/viewer-page.mjs';

const linked = (id, link) => lane(id, { inner: `<link>${link}</link>` });
// At s = 50 a lane is added on the inside, so the one that is driven goes from -1 to -2.
const renumbered = road({
  inner: '<type s="0" type="town"><speed max="50" unit="km/h"/></type>',
  lanes:
    section({ right: [linked(-1, '<successor id="-2"/>')] }) +
    section({ s: 50, right: [lane(-1), linked(-2, '<predecessor id="-1"/>')] }),
}).replace('<lanes>', '<lanes><laneOffset s="0" a="0" b="0" c="0" d="0"/><laneOffset s="50" a="4" b="0" c="0" d="0"/>');
const openPage = useBrowser({
  '/town.xodr': sampleTown(),
  '/renumbered.xodr': xodr(renumbered),
  '/geo.xodr': xodr(road()).replace(
    /<header[^>]*\/>/,
    '<header revMajor="1" revMinor="6"><geoReference>+proj=tmerc +lat_0=49 +lon_0=8 +datum=WGS84</geoReference></header>',
  ),
});
const inViewer = async (attributes, script) =>
  (await addViewer(await openPage('/tests/browser/blank.html'), attributes)).evaluate(script);

test('lanechange fires for another lane, and not at a section border that renumbers the lane', async () => {
  const { lanes, status, after } = await inViewer({ src: '/renumbered.xodr' }, () => {
    const changes = record('lanechange');
    for (let x = 5; x <= 70; x++) viewer.setEgo({ x, y: -2.5, time: x / 10 });
    const driving = viewer.egoStatus;
    for (let x = 71; x < 95; x++) viewer.setEgo({ x, y: Math.min(-2.5 + 0.4 * (x - 70), 2) });
    viewer.setEgo({ x: 95, y: 60 });
    const beside = viewer.ego;
    viewer.setEgo(null);
    viewer.setEgo({ x: 5, y: -2 });
    return { lanes: changes.map((at) => at && [at.section, at.lane]), status: driving, after: beside };
  });
  expect(lanes).toEqual([[0, -1], [1, -1], null, [0, -1]]);
  expect(status).toMatchObject({
    ...near({ speed: 10, speedLimit: 50 / 3.6 }),
    lane: near({ lane: -2, lateral: -0.5 }),
  });
  expect(after).toBeNull();
});

test('a bad pose or actor is refused, and the display carries on', async () => {
  const result = await inViewer({ src: '/renumbered.xodr' }, async () => {
    viewer.setEgo({ x: 5, y: -2, z: null, heading: NaN });
    viewer.setActors([{ id: 1, x: 20, y: -2 }]);
    const poses = [
      {},
      7,
      { x: NaN, y: 0 },
      { x: '1', y: 0 },
      { x: 1, y: 1, speed: Infinity },
      { x: 1, y: 1, accuracy: -1 },
      { lon: 8, lat: 91 },
    ];
    const actors = [null, [null], [{ x: 1, y: 1 }], [{ id: 1, x: 1 }], [{ id: 1, x: 1, y: 1, length: -1 }]];
    const codes = await Promise.all([
      ...poses.map((pose) => refusal(() => viewer.setEgo(pose))),
      ...actors.map((list) => refusal(() => viewer.setActors(list))),
      refusal(() => viewer.setSignalStates({ 1: 'purple' })),
    ]);
    viewer.setEgo({ lon: 8, lat: 49 });
    const { code } = await next('error');
    const again = await refusal(() => viewer.setEgo({ lon: 8, lat: 49 }));
    return { codes: [...new Set(codes)], geo: [code, again], ego: viewer.ego, actors: viewer.getState().scene.actors };
  });
  expect(result).toMatchObject({
    codes: ['invalid-argument'],
    geo: ['no-georeference', 'no-georeference'],
    ego: near({ s: 5 }),
    actors: [{ x: 20 }],
  });
});

test('a geographic pose that comes before the map is kept', async () => {
  const ego = await inViewer({}, async () => {
    viewer.setEgo({ lon: 9, lat: 50 });
    viewer.setEgo({ lon: 8.0005, lat: 48.99998, bearing: 90 });
    viewer.src = '/geo.xodr';
    await next('lanechange');
    return viewer.egoStatus.pose;
  });
  expect(ego).toMatchObject(near({ x: 36.59, y: -2.22, heading: 0 }, 1));
});

test('a noisy drive keeps to its route, counts down to each manoeuvre, and reports leaving once', async () => {
  const result = await inViewer({ src: '/town.xodr', hud: '', view: 'chase' }, () => {
    const { map } = viewer;
    const [from, goal, other] = [
      { x: -80, y: -2 },
      { x: 2, y: 60 },
      { x: 100, y: -2 },
    ].map((at) => map.locate({ ...at, z: 0 }));
    const route = map.route(from, goal);
    const [statuses, left] = [record('egochange'), record('offroute')];
    const drive = ({ points }) => {
      viewer.setEgo(null);
      statuses.length = 0;
      for (let i = 0; i + 3 < points.length; i += 3) {
        const [x, y, toX, toY] = [points[i], points[i + 1], points[i + 3], points[i + 4]];
        const steps = Math.ceil(Math.hypot(toX - x, toY - y));
        for (let step = 0; step < steps; step++) {
          const noise = 0.4 * Math.sin(17 * statuses.length);
          viewer.setEgo({ x: x + ((toX - x) * step) / steps + noise, y: y + ((toY - y) * step) / steps - noise });
        }
      }
      return [...statuses];
    };
    viewer.setRoute(route);
    const kept = drive(route);
    const leftOnRoute = left.length;
    const text = viewer.shadowRoot.querySelector('.manoeuvre').textContent;
    drive(map.route(from, other));
    return { kept, leftOnRoute, text, left, length: route.length, first: route.manoeuvres[0] };
  });
  const { kept, first } = result;
  expect(result.leftOnRoute).toBe(0);
  expect(kept[0]).toMatchObject({
    remaining: expect.closeTo(result.length, -0.3),
    manoeuvre: { direction: 'left', distance: expect.closeTo(first.distance, -0.3) },
  });
  expect(kept.at(-1)).toMatchObject({ manoeuvre: null, remaining: expect.closeTo(0, -0.7) });
  expect(result.text).toBe('You have arrived');
  expect(result.left).toMatchObject([{ isOffRoute: true, remaining: null, pose: { x: expect.closeTo(12, -1.5) } }]);
});

test('the ego glides through the places between its poses, and then the viewer rests', async () => {
  const { xs, frames } = await inViewer(
    { src: '/renumbered.xodr', view: 'top', quality: 'high', style: 'width: 200px; height: 150px' },
    async () => {
      const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      const views = record('camerachange');
      for (let x = 10; x <= 50; x += 10) await pause(viewer.setEgo({ x, y: -2, heading: 0, speed: 0 }) ?? 400);
      while (views.at(-1).target.x < 50 - 1e-6) await pause(100);
      await pause(300);
      const before = viewer.getStatistics().frames;
      await pause(500);
      return {
        xs: views.map(({ target }) => target.x).filter((x) => x > 20.001),
        frames: viewer.getStatistics().frames - before,
      };
    },
  );
  expect(xs).toEqual(xs.toSorted((a, b) => a - b));
  expect(xs.filter((x) => Math.abs(x - 10 * Math.round(x / 10)) > 0.1).length).toBeGreaterThan(3);
  expect(frames).toBe(0);
});

test('three views share one canvas, each follows the ego, and each can be picked in', async () => {
  const result = await inViewer({ src: '/town.xodr', view: 'chase top birdseye' }, async () => {
    viewer.setEgo({ x: 60, y: -2, z: 0, heading: 0 });
    await viewer.settled();
    const hits = await Promise.all(
      [
        [256, 300],
        [656, 140],
        [656, 320],
      ].map((pixel) => viewer.pick(...pixel)),
    );
    const depthAhead = async (speed) => {
      viewer.setEgo(null);
      await viewer.settled();
      viewer.setEgo({ x: 60, y: -2, z: 0, heading: 0, speed });
      return (await viewer.pick(256, 200)).x;
    };
    return {
      hits,
      canvases: viewer.shadowRoot.querySelectorAll('canvas').length,
      ahead: [await depthAhead(0), await depthAhead(25)],
    };
  });
  expect(result.canvases).toBe(1);
  for (const { x, y } of result.hits)
    expect({ x, y }).toEqual({ x: expect.closeTo(62, -1.3), y: expect.closeTo(-2, 1) });
  expect(result.ahead[1]).toBeGreaterThan(result.ahead[0] + 15);
});
