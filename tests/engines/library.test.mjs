// The element and each entry point, in every engine.
import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import { writeArrayBuffer } from 'geotiff';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { beforeAll, describe, expect, test } from 'vitest';
import { FOR_FLOOR } from '../../scripts/compatibility/compile.mjs';
import { root } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { open } from '../support/maps.mjs';
import { multiply } from '../support/multiply.mjs';
import { scenarioFixture } from '../support/scenarios.mjs';
import { basisTexture } from '../support/textures.mjs';
import { ENGINES } from './support/engines.mjs';
import { useWindow, withHelpers } from './support/window.mjs';

const ENTRY_POINTS = ['core', 'sim', 'geo', 'geometry', 'terrain', 'export', 'nav', 'recording', 'scenario'];
/** The library leaves these to its user's bundler. */
const PACKAGES = ['papaparse', 'geotiff', 'fast-png'];
const imports = Object.fromEntries([
  ...ENTRY_POINTS.map((name) => [name === 'core' ? 'laneway' : `laneway/${name}`, `/dist/lib/${name}.js`]),
  ...PACKAGES.map((name) => [name, `/build/packages/${name}.js`]),
]);
const page = (body) =>
  withHelpers(
    `<!doctype html><meta charset="utf-8"><script type="importmap">${JSON.stringify({ imports })}</script>${body}`,
  );
const GLOBALS = `() => [Object, Array.prototype, AbortSignal.prototype, URL, Element.prototype, WebAssembly, WebAssembly.Instance.prototype]
  .flatMap((owner) => Object.getOwnPropertyNames(owner)).concat(Object.keys(window))`;
const FILES = {
  '/sample-town.xodr': sampleTown(),
  '/town.xodrz': gzipSync(sampleTown()),
  '/towns.xodr': multiply(sampleTown(), 20, { x: 500, y: 360 }),
  '/basis.ktx2': basisTexture(),
  '/library.html': page(''),
  '/static.html': page(`<script type="module">
    import { loadMap } from 'laneway';
    import { createSimulation } from 'laneway/sim';
    window.placed = createSimulation(await loadMap(new URL('/town.xodrz', location)), { seed: 1, vehicles: 7 }).placed;
  </script>`),
  '/bundled.html': page('<script type="module" src="/build/packages/lazy.js"></script>'),
  '/viewer.html':
    page(`<script>window.known = (${GLOBALS})()</script><script type="module" src="/dist/cdn/laneway.js"></script>
    <laneway-viewer src="town.xodrz" hud style="position: fixed; inset: 0; height: auto"></laneway-viewer>`),
};

const SCENARIO_FILES = ['variations.xosc', 'busy.xosc', 'parts.xosc', 'ground.xodr'];
const ARCHIVE = [
  ...zipSync(Object.fromEntries(SCENARIO_FILES.map((name) => [name, Buffer.from(scenarioFixture(name))]))),
];

const HEIGHT_FILES = [
  encode({
    width: 2,
    height: 2,
    channels: 1,
    data: Uint8Array.of(0, 1, 1, 1),
    palette: [
      [255, 255, 255],
      [51, 51, 51],
    ],
  }),
  writeArrayBuffer(Float32Array.of(1, 2, 3, 4), {
    width: 2,
    height: 2,
    ModelPixelScale: [5, 5, 0],
    ModelTiepoint: [0, 0, 0, 5e5, 5.4e6, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32_632,
  }),
].map((file) => [...new Uint8Array(file)]);

/** Each of these runs in Node and in the engine, and must give the same in both. */
const JOBS = {
  async 'a drive in traffic'(map) {
    const { createSimulation } = await import('laneway/sim');
    const from = map.locate({ x: -90, y: -2 });
    const simulation = createSimulation(map, { seed: 5, vehicles: 30, ego: from });
    simulation.follow(map.route(from, map.locate({ x: 2, y: 60 })));
    simulation.step(120);
    return [simulation.hash(), simulation.ego, simulation.radar()];
  },
  async 'many runs, with no pause between them'(map) {
    const { createSimulation } = await import('laneway/sim');
    const kept = [1, 2, 3].map((seed) => createSimulation(map, { seed, vehicles: 5 }));
    const hashes = Array.from({ length: 12 }, (_, seed) => {
      const simulation = createSimulation(map, { seed, vehicles: 40 - 3 * seed });
      for (const each of [simulation, ...kept]) each.step(1);
      const hash = simulation.hash();
      simulation.dispose();
      return hash;
    });
    return [...hashes, ...kept.map((simulation) => simulation.hash())];
  },
  async 'pedestrians on a navigation mesh'(map) {
    const [{ buildNavMesh }, { createDemo, demoNavOptions }] = await Promise.all([
      import('laneway/nav'),
      import('laneway/sim'),
    ]);
    const setup = { seed: 3, vehicles: 5, pedestrians: 20, start: { road: '2', lane: -1, s: 5 } };
    const { simulation } = createDemo(map, setup, await buildNavMesh(map, demoNavOptions(map, setup)));
    simulation.step(20);
    return [simulation.hash(), simulation.pedestrians.count];
  },
  async 'traces, one after another'() {
    const { readTrace } = await import('laneway/geo');
    const gpx = (lon) =>
      `<gpx><trk><trkseg><trkpt lon="${lon}" lat="49"/><trkpt lon="8.5" lat="49"/></trkseg></trk></gpx>`;
    return [gpx(8), gpx(9), gpx(7)].map((text) => readTrace(new TextEncoder().encode(text)));
  },
  async 'a run, saved and read again'() {
    const { createRecorder, readRecording } = await import('laneway/recording');
    const recorder = createRecorder();
    for (const time of [0, 1]) recorder.add({ time, actors: [{ id: 'a', x: 4 * time, y: 2, heading: 0, speed: 4 }] });
    const fcd = '<fcd-export><timestep time="0"><vehicle id="a" x="9" y="2" angle="90"/></timestep></fcd-export>';
    const found = [];
    for (const file of [await recorder.save('csv'), await recorder.save('osi'), fcd])
      found.push((await readRecording(file)).actorsAt(0.5));
    return found;
  },
  async 'a scenario from an archive, with and without a driver'(_map, _files, archive) {
    const { loadScenario } = await import('laneway/scenario');
    const scenario = await loadScenario(Uint8Array.from(archive), { variation: 2 });
    const run = scenario.createRun();
    const demo = scenario.createDemo({ follower: true, vehicles: 3 });
    run.seek(20);
    for (let i = 0; i < 50; i++) demo.advance();
    return [scenario.parameters, run.hash(), demo.run.hash()];
  },
  async 'height files'(_, files) {
    const { readHeights } = await import('laneway/terrain');
    const grids = await Promise.all(files.map((bytes) => readHeights(Uint8Array.from(bytes), { range: [10, 20] })));
    return grids.map(({ heights }) => [...heights]);
  },
  async geometry() {
    const { cubicValue } = await import('laneway/geometry');
    return cubicValue({ a: 1, b: 2, c: 3, d: 4 }, 2);
  },
  async 'several terrains at once'(map) {
    const { createGround, createHills } = await import('laneway/terrain');
    const terrains = await Promise.all([createGround(map), ...[1, 2, 3].map((seed) => createHills({ seed }))]);
    return terrains.map((terrain) => terrain.heightAt(30, 40));
  },
  async exports(map) {
    const { exportMap } = await import('laneway/export');
    const formats = ['glb', 'obj', 'ply', 'geojson', '3dtiles'];
    const results = await Promise.all(
      formats.map((format) => exportMap(map, { format, signal: new AbortController().signal })),
    );
    const simplified = await exportMap(map, { format: 'glb', simplify: { ratio: 0.5 } });
    return [...results, simplified].map(({ files, triangles }) => [files.map(({ name }) => name), triangles]);
  },
  async 'an abort, and the cause of an error'() {
    const { loadMap } = await import('laneway');
    const stop = new AbortController();
    const aborted = await loadMap('<OpenDRIVE/>', { signal: stop.signal, onProgress: () => stop.abort() }).catch(
      ({ name }) => name,
    );
    const broken = new ReadableStream({ pull: (stream) => stream.error(new Error('unplugged')) });
    return [aborted, await loadMap(broken).catch(({ code, cause }) => [code, cause.message])];
  },
};

beforeAll(() =>
  build({
    cwd: root,
    input: { ...Object.fromEntries(PACKAGES.map((name) => [name, name])), lazy: 'tests/engines/support/lazy.js' },
    platform: 'browser',
    transform: FOR_FLOOR,
    output: { dir: `${root}build/packages` },
  }),
);

describe.each(Object.entries(ENGINES))('%s', (engine, launch) => {
  const tab = useWindow(engine, launch, FILES);

  test.each(Object.entries(JOBS))('gives the same as Node for %s', async (_, job) => {
    const expected = JSON.parse(JSON.stringify(await job(await open(sampleTown()), HEIGHT_FILES, ARCHIVE)));
    await tab.open('/library.html');
    const inPage = `async (files, archive) => Object.values({ ${String(job)} })[0](await (await importInPage('laneway')).loadMap(new URL('/town.xodrz', location)), files, archive)`;
    expect(await tab.evaluate(inPage, HEIGHT_FILES, ARCHIVE)).toEqual(expected);
  });

  test('parses on several threads, and then takes the map from its cache', async () => {
    await tab.open('/library.html');
    // WebKit runs in a private session here, whose IndexedDB takes no blobs.
    await tab.evaluate((isPrivate) => void (window.cache = isPrivate ? new Map() : true), engine === 'WebKitGTK');
    const load = async () => {
      const { loadMap } = await importInPage('laneway');
      let isParsed = false;
      const options = { threads: 2, cache, onRoads: () => (isParsed = true) };
      const map = await loadMap(new URL('/towns.xodr', location), options);
      map.dispose();
      return [isParsed, map.roadIds.length];
    };
    expect(await tab.evaluate(load)).toEqual([true, 900]);
    await expect.poll(() => tab.evaluate(load)).toEqual([false, 900]);
  });

  test('starts a simulation as soon as a map has loaded', async () => {
    await tab.open('/static.html');
    expect(await tab.waitFor(() => window.placed)).toBe(7);
  });

  test('can call what a bundler has imported on demand, at once', async () => {
    await tab.open('/bundled.html');
    expect(await tab.waitFor(() => window.result)).toBe(7);
  });

  test('starts a fifth simulation at once or says how to, and can after whenReady', async () => {
    await tab.open('/library.html');
    const [failure, placed] = await tab.evaluate(async () => {
      const map = await (await import('laneway')).loadMap(new URL('/town.xodrz', location));
      const { createSimulation, whenReady } = await import('laneway/sim');
      const start = () => createSimulation(map, { seed: 1, vehicles: 2 }).placed;
      const early = await new Promise((resolve) => resolve(Array.from({ length: 5 }, start))).then(() => '', String);
      await whenReady();
      return [early, start()];
    });
    expect([failure, placed]).toEqual([
      expect.stringMatching(/Qt|Chromium/.test(engine) ? /Await whenReady/ : /^$/),
      2,
    ]);
  });

  test.each([
    ['light', [192, 208, 191], 'rgb(29, 35, 43)'],
    ['dark', [25, 36, 43], 'rgb(230, 234, 240)'],
  ])('draws, picks and guides in the %s theme', async (theme, ground, textColor) => {
    await tab.open('/viewer.html');
    await tab.waitFor(() => !!viewer.map);
    const [lane, beside] = await tab.evaluate(async (name) => {
      Object.assign(viewer, { theme: name, layers: 'marks' });
      viewer.setCamera({ target: { x: 60, y: -2, z: 0 }, distance: 60, tilt: 0 });
      await viewer.settled();
      return [viewer.toClient({ x: 60, y: -2.5, z: 0 }), viewer.toClient({ x: 60, y: -22, z: 0 })];
    }, theme);
    const colors = async () => [lane, beside].map(await tab.screenshot(`element ${theme}`));
    const nearGround = ground.map((level) => expect.closeTo(level, -0.8));
    await expect.poll(colors).toEqual([expect.not.arrayContaining(ground), nearGround]);
    await tab.click(lane);
    const position = await tab.waitFor(() => viewer.selected?.position);
    expect(position).toMatchObject({ road: '2', lane: -1, s: expect.closeTo(44, 0) });

    const hud = await tab.evaluate(async () => {
      Object.assign(viewer, { view: 'chase top', layers: null });
      viewer.setRoute(viewer.map.route(viewer.map.locate({ x: -90, y: -2 }), viewer.map.locate({ x: 2, y: 60 })));
      viewer.setActors([{ id: 1, kind: 'bus', x: -20, y: -5, heading: 0 }]);
      for (let step = 0; step < 20; step++)
        viewer.setEgo({ x: -60 + step, y: -2, heading: 0, speed: 10, time: step / 10 });
      const part = (name) => viewer.shadowRoot.querySelector(`[part~=${name}]`);
      const { color, fontSize } = getComputedStyle(part('hud'));
      return {
        text: part('hud').innerText,
        color,
        fontShare: Number.parseFloat(fontSize) / innerHeight,
        roles: ['canvas', 'limit'].map((name) => part(name).getAttribute('role')),
        scene: viewer.getState().scene.actors.length,
      };
    });
    expect(hud).toEqual({
      text: expect.stringMatching(/Turn left[^]*36/),
      color: textColor,
      fontShare: expect.closeTo(0.026, 3),
      roles: ['application', 'img'],
      scene: 1,
    });
    await tab.evaluate(() => viewer.settled());
    await tab.showsMap(`guidance ${theme}`);
  });

  test('shows a Basis texture and the ground, and leaves the globals alone', async () => {
    await tab.open('/viewer.html');
    await tab.waitFor(() => !!viewer.map);
    const shades = async () => {
      viewer.setCamera({ target: { x: 60, y: -2, z: 0 }, distance: 3, tilt: 0 });
      const { color } = await viewer.capture({ width: 16, height: 16 });
      return new Set(color.filter((_, i) => i % 4 === 0)).size;
    };
    expect(await tab.evaluate(shades)).toBe(1);
    await tab.evaluate(async () => {
      viewer.addEventListener('error', ({ detail }) => faults.push(detail.message));
      Object.assign(viewer, { roadTexture: '/basis.ktx2', layers: 'ground' });
      await viewer.settled();
    });
    await expect.poll(() => tab.evaluate(shades)).toBeGreaterThan(1);
    const added = await tab.evaluate(`() => (${GLOBALS})().filter((name) => !known.includes(name))`);
    expect(added).toEqual(['known']);
  });

  test('runs the examples', async () => {
    await tab.open('/examples/embed/');
    await tab.waitFor(() => !!viewer.map);
    await tab.click(
      await tab.evaluate(async () => {
        viewer.setCamera({ target: { x: 60, y: -2, z: 0 }, distance: 30 });
        await viewer.settled();
        return viewer.toClient({ x: 60, y: -2, z: 0 });
      }),
    );
    await tab.text('output').toMatch(/^Road 2, lane -1, 44\.\d m along$/);
    await tab.open('/examples/three-scene/');
    await tab.showsMap('three scene');
  });
});
