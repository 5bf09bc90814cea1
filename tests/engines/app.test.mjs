// The app with each of its tools, and a page that it exports, in every engine.
import { gzipSync } from 'node:zlib';
import { createDemo, DEMO_VERSIONS } from 'laneway/sim';
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { PRESETS } from '../../web/app/tools/playground/presets.ts';
import { controllerOf } from '../support/demos.mjs';
import { open } from '../support/maps.mjs';
import { gltfFaults } from '../support/read-back.mjs';
import { ENGINES } from './support/engines.mjs';
import { useWindow } from './support/window.mjs';

const TRACE = ['time,x,y', ...Array.from({ length: 41 }, (_, i) => `${i / 2},${-60 + 3 * i},-1.6`)].join('\n');
/** Gives how light a CSS colour is, from 0 to 1. */
const lightnessOf = (color) =>
  color
    .match(/\d+/g)
    .slice(0, 3)
    .reduce((sum, part) => sum + part / 765, 0);

describe.each(Object.entries(ENGINES))('%s', (engine, launch) => {
  const tab = useWindow(engine, launch);

  async function openApp(hash = '') {
    await tab.open(`/dist/app/${hash}`);
    await tab.waitFor(() => !!viewer.map);
  }

  async function clickMap(x, y) {
    const spot = await tab.evaluate(
      async (target) => {
        viewer.setCamera({ target, distance: 90, tilt: 0 });
        await viewer.settled();
        return viewer.toClient(target);
      },
      { x, y, z: 0 },
    );
    await tab.click(spot);
  }

  /** Checks that the text and its card suit the theme, and then that they suit the other. */
  async function checkThemes(title) {
    for (const theme of ['light', 'dark']) {
      const [text, card] = await tab.evaluate(async () => {
        await viewer.settled();
        const { color, backgroundColor } = getComputedStyle($('nav'));
        return [color, backgroundColor];
      });
      expect([text, card].map((color) => lightnessOf(color) > 0.5)).toEqual([theme === 'dark', theme === 'light']);
      await tab.showsMap(`${title} ${theme}`);
      await tab.press('Switch between light and dark');
    }
  }

  test('inspects a lane, searches, routes and measures, in both themes', async () => {
    await openApp();
    await clickMap(60, -2);
    await tab.text('#inspector').toMatch(/Road\s+2/);
    await tab.press('Search');
    await tab.waitFor(() => !!$('.search-field'));
    await tab.evaluate(() => {
      $('.search-field').value = 'High';
      $('.search-field').dispatchEvent(new Event('input'));
    });
    await tab.text('#tool').toMatch(/High Street/);
    await tab.press('Measure');
    await tab.text('#tool h2').toBe('Measure');
    const before = await tab.evaluate(() => $('#tool').innerText);
    await clickMap(40, -2);
    await tab.text('#tool').not.toBe(before);
    await clickMap(70, -2);
    await tab.text('#tool').toMatch(/(29\.[89]|30\.[012])\d* m/);
    await tab.press('Find a route');
    await tab.text('#tool').toMatch(/Click the start/);
    await clickMap(-70, -5);
    await tab.text('#tool').toMatch(/Click the goal/);
    await clickMap(2, 60);
    await tab.text('#tool').toMatch(/Turn left into High Street/);
    await tab.press('Layers');
    expect(await tab.evaluate(() => [named('Layers').getAttribute('aria-expanded'), $('#layers').hidden])).toEqual([
      'true',
      false,
    ]);
    await checkThemes('app');
    await tab.press('Layers');
    expect(await tab.evaluate(() => $('#layers').hidden)).toBe(true);
  });

  test('drives a controller in the playground, to the same state as Node', async () => {
    const { code } = PRESETS['Adaptive cruise'];
    const setup = { seed: 4, vehicles: 20, start: { road: '2', lane: -1, s: 5 }, code, versions: DEMO_VERSIONS };
    await openApp(
      `#v=1&map=sample-town.xodr&state=${gzipSync(JSON.stringify({ version: 1, view: 'chase', hud: true, demo: setup })).toString('base64url')}`,
    );
    await tab.text('#playground [role=alert]').toMatch(/when you press Run/);
    await tab.evaluate(() => fill('Speed', '20×'));
    await tab.press('Run');
    await tab.waitFor(() => Number.parseFloat($('#playground output').textContent) > 4);
    await tab.press('Pause');
    const facts = await tab.waitFor(() => $('#playground output[aria-busy=false]')?.textContent);
    const [demo, control] = [createDemo(await open(sampleTown()), setup), controllerOf(code, setup.seed)];
    for (let step = Math.round(10 * Number.parseFloat(facts)); step > 0; step--) demo.advance(control(demo.observe()));
    expect(facts).toContain(`state ${demo.simulation.hash()}`);
    expect(await tab.evaluate(() => [viewer.getBoundingClientRect().left, $('.cm-content').innerText])).toEqual([
      480,
      expect.stringContaining('control'),
    ]);
    await checkThemes('playground');
  });

  test('finds a walking path', async () => {
    await openApp();
    await tab.press('Walking paths');
    await tab.text('#tool [role=status]').toBe('Click the start.');
    const map = await open(sampleTown());
    const { lane } = map
      .road('2')
      .sections[0].keys.map((key) => map.lane(key))
      .find(({ type }) => type === 'sidewalk');
    for (const [s, status] of [
      [20, /goal/],
      [40, /^(19|20)/],
    ]) {
      const { x, y } = map.lanePoint({ road: '2', lane, s });
      await clickMap(x, y);
      await tab.text('#tool [role=status]').toMatch(status);
    }
    await tab.showsMap('walking');
  });

  test('sketches a road', async () => {
    await openApp();
    await tab.press('Sketch roads');
    await tab.text('#tool').toMatch(/Click the ground to start a road/);
    await tab.evaluate(() => viewer.settled());
    for (const [index, clientX] of [450, 650, 850].entries()) {
      await tab.click({ clientX, clientY: 400 + 20 * (index % 2) });
      const middle = (name) => Math.round((named(name)?.getBoundingClientRect().left + 16) / 10);
      await expect.poll(() => tab.evaluate(middle, `Road 1, point ${index + 1}`)).toBe(clientX / 10);
    }
    await tab.press('Download .xodr');
    expect((await open(await tab.download('xodr$'))).roadIds).toEqual(['1']);
    await tab.showsMap('sketch');
  });

  test('exports a model, and shares a link', async () => {
    await openApp();
    await tab.press('Export');
    await tab.press('Download');
    expect(await gltfFaults({ name: 'town.glb', bytes: await tab.download('glb$') })).toEqual([]);
    await clickMap(60, -2);
    await tab.waitFor(() => !!viewer.selected);
    await tab.press('Share');
    await tab.text('#share-note').toMatch(/link/);
    await tab.press('Save a picture');
    expect((await tab.download('png$')).length).toBeGreaterThan(10_000);
    await tab.open(await tab.waitFor(() => $('#link').value));
    expect(await tab.waitFor(() => viewer.selected?.position)).toMatchObject({ road: '2', lane: -1 });
  });

  test('replays a trace, and so does an exported page that is opened from the disk', async () => {
    const replay = async () => {
      await tab.evaluate((text) => drop('drive.csv', text), TRACE);
      await tab.text('#tool').toMatch(/41 points, 41 on lanes/);
      await tab.evaluate(() => fill('Time', '180'));
      await tab.text('#tool').toMatch(/Road\s+2\s+Lane\s+-1\s+s\s+32\.0 m/);
    };
    await openApp();
    await tab.press('Share');
    await tab.text('#share-note').toMatch(/link/);
    await tab.press('Save as one HTML file');
    const html = await tab.download('html$');
    await replay();
    await tab.openFile(html);
    await tab.waitFor(() => !!viewer.map);
    await clickMap(60, -2);
    await tab.text('#inspector').toMatch(/Road\s+2/);
    await replay();
    await checkThemes('exported page');
  });
});
