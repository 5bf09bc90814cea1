// The viewer in Chromium: the main thread while a map loads, what its views draw, and the cost of a pick.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadMap } from 'laneway';
import { launchChromium } from '../../scripts/chromium.mjs';
import { root } from '../../scripts/project.mjs';
import { serve } from '../support/server.mjs';
import { randomPoints } from './locating.mjs';
import { figure, median } from './measure.mjs';

const STREET_VIEWS = 60;
const PICKS = 100;
const ACTORS = 5000;
const TIMED_VIEWS = 4;
const ROUNDS = 3;

/** Lane positions spread along the roads, and the same again in the busiest places: the junctions. */
export async function placesOf(bytes) {
  const map = await loadMap(bytes);
  const xyz = randomPoints(map, ACTORS);
  const points = Array.from({ length: ACTORS }, (_, i) => ({ x: xyz[3 * i], y: xyz[3 * i + 1], z: xyz[3 * i + 2] }));
  const inJunctions = map.roadIds.filter((id) => map.road(id).junction);
  const streets = Array.from({ length: STREET_VIEWS }, (_, i) => {
    const road = inJunctions[Math.floor((i * inJunctions.length) / STREET_VIEWS)];
    const target = i % 2 && road ? map.roadPoint({ road, s: 0, t: 0 }) : map.lanePoint(map.locate(points[i]));
    return { target, distance: 30, heading: target.heading, tilt: 1.35 };
  });
  map.dispose();
  return { points, streets };
}

function longestTask(trace) {
  const { traceEvents } = JSON.parse(trace);
  const mains = traceEvents.filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, dur }) =>
      name === 'RunTask' && dur && mains.some((main) => main.pid === pid && main.tid === tid),
  );
  const longest = (name) => tasks.reduce((most, task) => Math.max(most, (task[name] ?? 0) / 1000), 0);
  return { wall: longest('dur'), busy: longest('tdur') };
}

/** Opens a page of the server, and gives it with a function that calls one of in-page.mjs. */
async function openPage(browser, server) {
  const page = await browser.newPage();
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.goto(`${server.origin}/tests/browser/blank.html`);
  const call = (...args) =>
    page.evaluate(async ([name, value]) => (await import('/tests/bench/in-page.mjs'))[name](value), args);
  await call('addViewer');
  return { page, call };
}

/** Times frames at street level in both qualities. `baseline` is the folder of another release, built, or undefined. */
export async function measureFrames(bytes, baseline) {
  const { points, streets } = await placesOf(bytes);
  const views = streets.filter((_, i) => i % (STREET_VIEWS / TIMED_VIEWS + 1) === 0);
  const scripts = ['in-page', 'measure'].map((name) => `/tests/bench/${name}.mjs`);
  const files = {
    '/map.xodr': bytes,
    ...Object.fromEntries(scripts.map((path) => [path, readFileSync(join(root, path))])),
  };
  const browser = await launchChromium();
  const servers = await Promise.all([root, ...(baseline ? [baseline] : [])].map((folder) => serve(folder, files)));
  try {
    const calls = [];
    for (const server of servers) {
      const { call } = await openPage(browser, server);
      await call('load', '/map.xodr');
      calls.push(call);
    }
    const contenders = [[calls[0], 'high'], [calls[0], 'low'], ...(baseline ? [[calls[1], 'high']] : [])];
    const rows = {};
    for (const [scene, cars] of Object.entries({ empty: [], 'with 200 cars': points.slice(0, 1000) })) {
      const rounds = contenders.map(() => []);
      // They take turns, so that a change in the machine's load meets them all.
      for (let round = 0; round < ROUNDS; round++)
        for (const [i, [call, quality]] of contenders.entries())
          rounds[i].push(await call('frameCost', { views, quality, cars }));
      const [high, low, old] = rounds.map(
        (times) => views.reduce((sum, _, view) => sum + median(times.map((round) => round[view])), 0) / views.length,
      );
      rows[`a street ${scene}: a frame in high and low quality, ms`] = [high, low].map(figure).join(', ');
      if (baseline) rows[`  ${scene}, against the baseline`] = [high / old, low / old].map(figure).join(', ');
    }
    return rows;
  } finally {
    await browser.close();
    for (const server of servers) server.close();
  }
}

/** Opens the map in new pages of one profile, without the cache and from it. */
export async function measureReopening(bytes) {
  const files = { '/plain': bytes, '/gzipped': gzipSync(bytes) };
  const [browser, server] = await Promise.all([launchChromium(), serve(root, files)]);
  try {
    const profile = await browser.newContext();
    const inNewPage = async (job) => {
      const { page, call } = await openPage(profile, server);
      // The viewer compiles its shaders meanwhile, which is no part of opening a map.
      await page.waitForTimeout(1000);
      return job(call).finally(() => page.close());
    };
    const rows = {};
    for (const url of Object.keys(files)) {
      const shown = (cache) =>
        inNewPage(async (call) => {
          await call('setCache', cache);
          return (await call('load', url)).whole;
        });
      await shown(true);
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push([await shown(false), await shown(true)]);
      const [first, again] = [0, 1].map((i) => median(rounds.map((times) => times[i])));
      rows[`the viewer on the ${url.slice(1)} file, ms`] = first;
      rows[`  ${url.slice(1)}, from the cache, against that`] = again / first;
    }
    return rows;
  } finally {
    await browser.close();
    server.close();
  }
}

export async function measureViewing(bytes, { hasPicks = true, streetViews = STREET_VIEWS } = {}) {
  const { points, streets } = await placesOf(bytes);
  const [browser, server] = await Promise.all([launchChromium(), serve(root, { '/map.xodr': bytes })]);
  try {
    const { page, call } = await openPage(browser, server);
    await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
    const loaded = await call('load', '/map.xodr');
    const task = longestTask(await browser.stopTracing());
    const whole = await call('visit', [null]);
    const street = await call('visit', streets.slice(0, streetViews));
    const rows = {
      'viewer: from the request to the overview, ms': loaded.whole,
      '  the first picture, as a share of that': loaded.first / loaded.whole,
      '  longest task on the main thread, ms': task.wall,
      '  the same in processor time, ms': task.busy,
      '  whole map: draw calls': whole.drawCalls,
      '  whole map: triangles': whole.triangles,
      '  street level, worst: draw calls': street.drawCalls,
      '  street level, worst: triangles': street.triangles,
      '  from a jump to a full picture and a pick, ms': street.ms,
      '  peak wasm memory of page and worker, MB': street.wasmBytes / 1e6,
      '  peak memory of meshes, MB': street.meshBytes / 1e6,
      '  frames in an idle second': await call('idleFrames'),
    };
    if (!hasPicks) return rows;
    const actors = await call('actorCost', points);
    const picks = await call('pickCost', points.slice(0, PICKS));
    return {
      ...rows,
      '5,000 actors: draw calls added': actors.added,
      '  one call of setActors, ms': actors.ms,
      'one pick, ms': picks.ours,
      '  as a share of drawing the whole map, %': (100 * picks.ours) / picks.whole,
    };
  } finally {
    await browser.close();
    server.close();
  }
}
