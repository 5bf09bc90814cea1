// Follows each tutorial with the code from its own page, and checks what its text promises.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { press, useBrowser } from '../support/browser.mjs';
import { blocksOf, readersFolder } from '../support/manual.mjs';
import { serve } from '../support/server.mjs';

const openPage = useBrowser();
// Drawing in software is slow, so the pages have few pixels.
const SMALL = { viewport: { width: 800, height: 500 }, deviceScaleFactor: 0.25, reducedMotion: 'reduce' };

test('preview a map', async () => {
  const [street, view, check, fix, locate, guard, ...unused] = blocksOf('docs/tutorials/preview.md');
  expect(unused).toEqual([]);
  const { follow, options, shell } = readersFolder();
  await follow(street);

  // npx starts the command as a child, so the two get a process group that ends them together.
  const viewing = spawn('sh', ['-c', view.code], { ...options, detached: true });
  onTestFinished(() => process.kill(-Number(viewing.pid)));
  const [address] = /http:\S+/.exec((await once(viewing.stdout, 'data'))[0]);
  const page = await openPage(address, SMALL);
  const viewer = page.locator('laneway-viewer');
  const problems = () => viewer.evaluate(({ map }) => map?.diagnostics.length);
  const camera = () => viewer.evaluate((element) => element.getCamera());
  await Promise.all([follow(check), expect.poll(problems).toBe(1)]);
  await press(page, 'Problems in the file');
  await page.getByText('The reference line jumps').click();
  await page.getByText('<arc curvature="0.02"/>').waitFor();
  await expect.poll(async () => (await camera()).target.x).toBeCloseTo(60);
  await expect(shell(guard.code.split('\n')[0].slice('$ '.length))).rejects.toMatchObject({ code: 1 });

  const { distance } = await camera();
  await follow(fix);
  await Promise.all([follow(locate), follow(guard), expect.poll(problems).toBe(0)]);
  expect(await camera()).toMatchObject({ distance: expect.closeTo(distance), target: { x: expect.closeTo(60) } });
});

test('build a dashboard', async () => {
  const blocks = blocksOf('docs/tutorials/dashboard.md');
  const drive = blocks.pop();
  const { folder, follow } = readersFolder();
  for (const block of blocks) await follow(block);
  const server = await serve(folder);
  onTestFinished(server.close);

  const page = await openPage(server.origin, SMALL);
  const viewer = page.locator('laneway-viewer');
  const text = (selector) => page.locator(selector).textContent();
  await expect.poll(() => text('body > p')).toBe('You are on West Avenue.');
  expect([await text('[part=speed]'), await text('[part=limit]')]).toEqual(['43km/h', '50']);
  expect(await text('[part=manoeuvre]')).toContain('Turn left');
  const { scene } = await viewer.evaluate((element) => element.getState());
  expect([scene.actors.map(({ kind }) => kind), Object.values(scene.signals)]).toEqual([['bus'], ['green']]);
  expect(await viewer.evaluate(({ map }, bus) => map.locate(bus), scene.actors[0])).toMatchObject({ lane: -2 });

  await follow(drive);
  await page.reload();
  await expect.poll(() => text('body > p')).toBe('You are on Market Avenue.');
  const streets = await viewer.evaluate(({ map, route }) => route.steps.map(({ road }) => map.road(road).name));
  expect([streets.includes('Market Avenue'), streets.at(-1)]).toEqual([true, 'High Street']);
  expect(await viewer.evaluate(({ egoStatus }) => egoStatus.isOffRoute)).toBe(false);
});

test('share a demo', async () => {
  const [controller, fix, replay, transcript, ...unused] = blocksOf('docs/tutorials/demo.md');
  expect(unused).toEqual([]);
  const { follow, read, shell, write } = readersFolder();
  for (const block of [controller, fix, replay]) await follow(block);

  // This is the sample town without its marks and scenery, which are slow to draw.
  const bare = gzipSync(JSON.stringify({ version: 1, layers: '' })).toString('base64url');
  const page = await openPage(`/dist/app/#v=1&map=sample-town.xodr&state=${bare}`, SMALL);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await press(page, 'Playground');
  const editor = page.getByRole('textbox', { name: 'Your code' });
  await editor.press('Control+a');
  await editor.evaluate((content, code) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', code);
    content.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, read('controller.js'));
  await page.getByLabel('Seed').fill('9');
  expect(await page.getByLabel('Vehicles').inputValue()).toBe('30');
  await press(page, 'Share');
  const field = page.getByRole('textbox', { name: 'Link' });
  await expect.poll(() => field.inputValue()).not.toBe('');
  write('link.txt', `${await field.inputValue()}\n`);

  // Whoever opens the link sees the line that Node prints for the same time.
  await page.goto('about:blank');
  await page.goto(read('link.txt'));
  const facts = page.getByText('collisions:');
  const seconds = async () => Number.parseFloat(await facts.textContent());
  await press(page, 'Run');
  await expect.poll(seconds).toBeGreaterThan(0.5);
  await press(page, 'Pause');
  await expect.poll(() => facts.getAttribute('aria-busy')).toBe('false');
  expect(await shell(`node replay.mjs ${await seconds()}`)).toBe(`${await facts.textContent()}\n`);
  await follow(transcript);

  // The first controller runs into a cyclist after 5 s.
  write('controller.js', controller.code);
  const [before, after] = await Promise.all([shell('node replay.mjs 4.5'), shell('node replay.mjs 5.5')]);
  expect([before, after]).toEqual([expect.stringContaining('collisions: 0'), expect.stringContaining('collisions: 1')]);
});
