// The playground scores a run, scrubs it, and runs many seeds, all to the same bits as Node.
import { createRequire } from 'node:module';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createDemo, DEMO_VERSIONS } from 'laneway/sim';
import { expect, test } from 'vitest';
import { TASKS } from '../../web/app/tools/playground/tasks.ts';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { controllerOf } from '../support/demos.mjs';
import { document as xodr, open, road } from '../support/maps.mjs';
import { codeOf, factsOf, message, pause, runPast, secondsOf, writeCode } from '../support/playground.mjs';

const ROAD = xodr(road({ id: 2, length: 2000 }));
const openPage = useBrowser({ '/road.xodr': ROAD });
const SMALL = { viewport: { width: 700, height: 640 } };
const at = (s) => ({ road: '2', lane: -1, s });
const TRIP = { seed: 1, vehicles: 0, start: at(5), goal: at(65), egoSpeed: 10 };

async function openDemo(demo) {
  const state = { version: 1, layers: '', demo: { version: 3, versions: DEMO_VERSIONS, ...demo } };
  const page = await openPage(
    `/dist/app/#v=1&map=%2Froad.xodr&state=${gzipSync(JSON.stringify(state)).toString('base64url')}`,
    SMALL,
  );
  await page.waitForSelector('#playground output');
  return page;
}

/** Runs until it is over or has failed, or for a number of steps, and gives the hash after each. */
async function inNode(setup, steps) {
  const demo = createDemo(await open(ROAD), setup);
  const control = controllerOf(setup.code, setup.seed);
  const hashes = [demo.simulation.hash()];
  let hasFailed = false;
  try {
    while (steps ? hashes.length <= steps : !demo.isOver) {
      demo.advance(control(demo.observe()));
      hashes.push(demo.simulation.hash());
    }
  } catch {
    hasFailed = true;
  }
  const { score } = demo.simulation;
  demo.simulation.dispose();
  return { hashes, hasFailed, ...score };
}

const resultOf = (page) => page.textContent('#playground .result');
const sliderOf = (page) => page.getByRole('slider', { name: 'Time' });
const atRest = (page) => page.waitForSelector('#playground output[aria-busy=false]');
const linkedDemo = (page) => JSON.parse(gunzipSync(Buffer.from(page.url().split('state=')[1], 'base64url'))).demo;

async function expectAccessible(page) {
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  const { violations } = await page.evaluate(() => axe.run('#playground'));
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

test('a run stops at its goal with a result, and can be scrubbed and go on as if it never was', async () => {
  // This controller has variables and random numbers, so one question too many would change the run.
  const code = `let calls = 0;
    const control = () => ({ throttle: 0.05 * Math.random() + 0.001 * ++calls, plot: { '<b>calls': calls },
      draw: [{ points: [{ x: 0, y: 0 }, { x: calls, y: 0 }], color: 'teal' }] });`;
  const setup = { ...TRIP, code, actors: [{ kind: 'bus', lane: at(35) }], passMark: 61 };
  const { hashes, events } = await inNode(setup, 200);
  const end = (await inNode(setup)).hashes.length - 1;
  const page = await openDemo(setup);
  const expectStep = (step) =>
    expect.poll(() => factsOf(page)).toMatch(new RegExp(`^${(step / 10).toFixed(1)} s .* ${hashes[step]}$`));
  await page.locator('laneway-viewer').evaluate(({ layer }) => {
    const addLine = layer.addLine.bind(layer);
    layer.addLine = (xyz, options) => {
      if (options?.color === 'rgb(0, 128, 128)') window.drawn = xyz;
      return addLine(xyz, options);
    };
  });
  await page.getByLabel('Speed', { exact: true }).selectOption('20×');
  await press(page, 'Run');
  await page.getByRole('button', { name: 'Go on' }).waitFor();
  await expectStep(end);
  const result = `60.0Failed 100% of the route · pass mark 61Reached the goal after ${(end / 10).toFixed(1)} s.`;
  expect(await resultOf(page)).toBe(result);
  const actors = await page.locator('laneway-viewer').evaluate((viewer) => viewer.getState().scene.actors);
  expect(actors).toMatchObject([{ kind: 'bus', length: 12 }]);

  await page.getByRole('button', { name: /Ran into the back of a bus \(\d+ km\/h impact/ }).click();
  const crash = Math.ceil(10 * events[0].time - 1e-6);
  await expectStep(crash);
  expect([await factsOf(page), await page.locator('.scrubber i').count()]).toEqual([
    expect.stringContaining('collisions: 1'),
    1,
  ]);
  await expectAccessible(page);
  await press(page, 'Plots');
  await sliderOf(page).press('Shift+ArrowLeft');
  await sliderOf(page).press('ArrowRight');
  await expectStep(crash - 9);
  expect([await factsOf(page), await resultOf(page)]).toEqual([expect.stringContaining('collisions: 0'), result]);
  expect(await page.locator('figcaption').first().textContent()).toBe(`<b>calls${(crash - 9).toFixed(1)}`);
  expect(await page.evaluate(() => drawn.at(-3) - drawn[0])).toBeCloseTo(crash - 9);
  await expect
    .poll(() => linkedDemo(page))
    .toMatchObject({ ...setup, version: 3, time: (crash - 9) / 10, hash: hashes[crash - 9] });

  await sliderOf(page).click();
  await expect.poll(async () => Math.abs(10 * (await secondsOf(page)) - end / 2)).toBeLessThan(2);
  await press(page, 'Run');
  await expectStep(end);
  await page.getByLabel('Speed', { exact: true }).selectOption('1×');
  await press(page, 'Go on');
  await expect.poll(() => secondsOf(page)).toBeGreaterThan(end / 10 + 0.2);
  await pause(page);
  await expectStep(Math.round(10 * (await secondsOf(page))));
  await page.getByLabel('Pass mark').fill('60');
  expect(await resultOf(page)).toMatch(/^60\.0Passed.*What follows is not scored\.$/);
});

test("a link's time is reached even after the run's end", async () => {
  const setup = { ...TRIP, timeLimit: 1, code: 'const control = () => ({});' };
  const { hashes } = await inNode(setup, 30);
  const page = await openDemo({ ...setup, time: 3.0000000000000004, hash: hashes[30] });
  await press(page, 'Run to 3.0 s');
  await expect.poll(() => factsOf(page)).toContain(hashes[30]);
  expect([await message(page), await resultOf(page)]).toEqual(['', expect.stringContaining('ran out after 1.0 s')]);
});

test('hands that take over in the past leave a tape that replays', async () => {
  const page = await openDemo({ ...TRIP, goal: at(900), driver: 'hand', time: 3, inputs: [[30, 3, 50, 0, 0]] });
  await expect.poll(() => secondsOf(page)).toBe(3);
  await atRest(page);
  await sliderOf(page).fill('10');
  await page.keyboard.down('s');
  const facts = await runPast(page, 1.2);
  await page.keyboard.up('s');
  const steps = Math.round(10 * Number.parseFloat(facts)) - 10;
  await expect
    .poll(() => linkedDemo(page).inputs)
    .toEqual([
      [10, 3, 50, 0, 0],
      [steps, 0, 0, 100, 0],
    ]);
  await page.reload();
  await expect.poll(() => factsOf(page)).toBe(facts);
});

test('20 seeds give the scores and states of Node, go stale, and outlast a reload', async () => {
  const code = `const luck = Math.random();
    let calls = 0;
    function control() {
      if (++calls > 5 && luck < 0.5) throw '<i>unlucky';
      return { throttle: luck };
    }`;
  const setup = { ...TRIP, seed: 7, vehicles: 5, timeLimit: 1.5, passMark: 28, code };
  const runs = [];
  for (let seed = 7; seed < 27; seed++) runs.push({ seed, ...(await inNode({ ...setup, seed })) });
  const passed = runs.filter(({ score, hasFailed }) => !hasFailed && score >= 28);
  expect([passed.length % 20 > 0, runs.some(({ hasFailed }) => hasFailed)]).toEqual([true, true]);
  const page = await openDemo(setup);
  const summary = () => page.textContent('.batch p');
  const rows = () =>
    page
      .locator('.batch tbody tr')
      .evaluateAll((all) =>
        all.map(({ cells, title }) => [
          ...[...cells].slice(0, 3).map((cell) => cell.textContent),
          title.slice(-17, -1),
        ]),
      );

  await press(page, 'Run 20 seeds');
  await page.locator('.batch tbody tr').first().waitFor();
  await page.getByRole('button', { name: 'Cancel' }).dispatchEvent('click');
  expect([await summary(), await page.locator('iframe').count()]).toEqual([
    expect.stringContaining('Stopped after'),
    0,
  ]);
  await press(page, 'Run the rest');
  await writeCode(page, 'const control = () => ({ brake: 1 });');
  expect(await summary()).toContain('Out of date');
  await expect.poll(summary, { timeout: 60_000 }).toContain('of 20 passed');
  await writeCode(page, code);
  const scores = runs.map(({ score }) => score);
  const mean = scores.reduce((sum, score) => sum + score) / 20;
  const expected = `${passed.length} of 20 passed · mean ${mean.toFixed(1)} · worst ${Math.min(...scores).toFixed(1)} `;
  expect(await summary()).toBe(expected);
  expect(await rows()).toEqual(
    runs.map((run) => [
      String(run.seed),
      run.score.toFixed(1),
      passed.includes(run) ? 'Passed' : 'Failed',
      run.hashes.at(-1),
    ]),
  );
  await expectAccessible(page);

  const unlucky = runs.find(({ hasFailed }) => hasFailed);
  await page.getByRole('cell', { name: '<i>unlucky' }).first().click();
  await expect.poll(() => message(page)).toBe('<i>unlucky');
  expect([await page.getByLabel('Seed').inputValue(), await factsOf(page), await summary()]).toEqual([
    String(unlucky.seed),
    expect.stringContaining(unlucky.hashes.at(-1)),
    expected,
  ]);
  await page.reload();
  await press(page, 'Seeds');
  expect(await summary()).toBe(expected);
  await page.getByLabel('Vehicles').fill('6');
  expect(await summary()).toContain('Out of date');
});

test('what cannot be plotted or drawn is named, even in a forged reply', async () => {
  const page = await openDemo({
    ...TRIP,
    code: `const post = MessagePort.prototype.postMessage;
      let calls = 0;
      function control() {
        const forged = { control: {}, plot: { huge: 1e308 * (-1) ** calls, text: 'a', ['n' + calls++]: 1 },
          draw: [[{ x: 1e300, y: 0 }, { x: 0, y: 0 }], { points: [{ x: NaN }] }] };
        MessagePort.prototype.postMessage = function () { post.call(this, forged); };
        return {};
      }`,
  });
  await runPast(page, 1);
  expect(await message(page)).toMatch(/^Some of plot is not shown\..* Some of draw is not shown as given\./);
  expect(await page.locator('#playground figure').count()).toBe(8 + 3);
});

test("a task opens the sample town, keeps the user's code, and is graded", async () => {
  const mine = 'const control = () => ({ brake: 1 });';
  const task = TASKS.find(({ id }) => id === 'stop-behind-car');
  const page = await openDemo({ ...TRIP, code: '' });
  await writeCode(page, mine);
  await page.getByLabel('Vehicles').fill('3');
  await page.getByLabel('Task').selectOption(task.id);
  await page.locator('#playground .brief b').waitFor();
  const fields = () => Promise.all(['Task', 'Vehicles', 'Pass mark'].map((name) => page.getByLabel(name).inputValue()));
  expect([await codeOf(page), await fields()]).toEqual([mine, [task.id, '0', String(task.passMark)]]);
  await press(page, 'Get starter code');
  await press(page, 'To the end');
  await expect.poll(() => resultOf(page)).toContain('Failed');
  await expect.poll(() => linkedDemo(page)).toMatchObject({ ...task.setup, task: task.id, code: task.code });

  await page.locator('#play').press('Enter');
  await page.locator('#playground').waitFor({ state: 'detached' });
  await page.reload();
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await openTool(page, 'play');
  expect(await fields()).toEqual([task.id, '0', String(task.passMark)]);
  const examples = page.getByLabel('Example');
  await examples.selectOption({ label: await examples.locator('option').last().textContent() });
  await page.getByLabel('Task').selectOption('');
  expect([await codeOf(page), await fields(), await page.isVisible('.brief')]).toEqual([mine, ['', '3', '90'], false]);
});
