// The sketch editor loses nothing, and changes nothing that the user did not ask for.
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const openPage = useBrowser();
const WIDE = { viewport: { width: 900, height: 620 }, reducedMotion: 'reduce' };
const CAMERA = { target: { x: 0, y: 0, z: 0 }, distance: 700, heading: Math.PI / 2, tilt: 0 };
const line = (...coordinates) => coordinates.flatMap((x, i) => (i % 2 ? [] : { x, y: coordinates[i + 1] }));
const STRAIGHT = line(0, 100, 200, 100);
const HAIRPIN = line(0, -100, 200, -100, 50, -102);

function linkTo(sketch) {
  const whole = { version: 1, isEditing: true, terrain: { kind: 'hills', seed: 1, relief: 0 }, ...sketch };
  return `#v=1&state=${gzipSync(JSON.stringify({ version: 1, camera: CAMERA, sketch: whole })).toString('base64url')}`;
}
const handles = (page) => expect.poll(() => page.locator('#handles button').count());
const card = (page) => expect.poll(async () => (await page.locator('#tool:visible').allInnerTexts()).join());
const roadIds = (page) => expect.poll(() => page.locator('laneway-viewer').evaluate(({ map }) => map?.roadIds));
const settle = (page) => page.locator('laneway-viewer').evaluate((viewer) => viewer.settled());
const selected = (page) =>
  page.locator('#handles [aria-pressed=true]').evaluateAll((all) => all.map((one) => one.getAttribute('aria-label')));
const clientOf = (page, x, y) =>
  page.locator('laneway-viewer').evaluate((viewer, point) => Object.values(viewer.toClient(point)), { x, y, z: 0 });
const clickAt = async (page, x, y) => page.mouse.click(...(await clientOf(page, x, y)));
/** Gives the roads in the address bar, to the nearest ten metres. */
const roads = (page) =>
  expect.poll(() => {
    const { sketch } = JSON.parse(gunzipSync(Buffer.from(page.url().split('state=')[1], 'base64url')));
    const tens = (metres) => 10 * Math.round(metres / 10) + 0;
    return sketch?.roads.map((points) => points.map(({ x, y }) => ({ x: tens(x), y: tens(y) })));
  });

async function openEditor(sketch, options = WIDE) {
  const page = await openPage(`/dist/app/${linkTo(sketch)}`, options);
  await handles(page).toBe(sketch.roads.flat().length);
  await settle(page);
  return page;
}

/** Gives each entry of recent work as its title and its tools. */
async function recentWork(page) {
  await press(page, 'Recent work');
  await page.locator('#recent li', { hasText: 'Open now' }).waitFor();
  const entries = await page.locator('#recent li > :first-child').allInnerTexts();
  await page.keyboard.press('Escape');
  return entries.map((text) => [text.split('\n')[0], ...text.split(' · ').slice(1)].join(', ')).sort();
}

test('a press selects a point; loops and joins are asked for; Escape takes back one thing at a time', async () => {
  const corner = line(0, 0, 200, 0, 200, 150, 0, 150);
  const page = await openEditor({ roads: [corner] });
  await clickAt(page, 0, 0);
  expect(await selected(page)).toEqual(['Road 1, point 1']);
  await handles(page).toBe(4);
  await press(page, 'Close loop');
  await roads(page).toEqual([[...corner, corner[0]]]);

  await press(page, 'New road');
  await clickAt(page, 0, 0);
  await card(page).toMatch(/only at a free end/);
  await clickAt(page, 0, -100);
  await handles(page).toBe(6);
  await roads(page).toEqual([[...corner, corner[0]], line(0, -100)]);

  await press(page, 'Undo');
  await press(page, 'Undo');
  await press(page, 'New road');
  await clickAt(page, 0, 0);
  await handles(page).toBe(5);
  await clickAt(page, -70, 70);
  await handles(page).toBe(6);
  await press(page, 'Join');
  await clickAt(page, 0, 150);
  const joined = [corner, line(0, 0, -70, 70, 0, 150)];
  await roads(page).toEqual(joined);

  await page.mouse.move(...(await clientOf(page, 200, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await clientOf(page, 250, -50)), { steps: 2 });
  await roads(page).toEqual([[corner[0], { x: 250, y: -50 }, ...corner.slice(2)], joined[1]]);
  await page.keyboard.press('Escape');
  await page.mouse.move(...(await clientOf(page, 250, -90)));
  await page.mouse.up();
  await roads(page).toEqual(joined);
  expect(await selected(page)).toEqual(['Road 1, point 2']);
  await page.keyboard.press('Escape');
  expect(await selected(page)).toEqual([]);
  await handles(page).toBe(7);
  await page.keyboard.press('Escape');
  await roadIds(page).toEqual(['1', '2']);
});

test('an older sketch gets junctions when asked, and a bridge outlasts edits and a reload', async () => {
  const page = await openEditor({
    roads: [line(-100, -150, -50, -150), line(-100, 0, 250, 0), line(100, -150, 100, 150)],
  });
  const stored = () =>
    expect.poll(() => JSON.parse(gunzipSync(Buffer.from(page.url().split('state=')[1], 'base64url'))).sketch);
  const crossing = page.getByRole('combobox', { name: 'Crossing 1' });
  await card(page).toMatch(/overlaps a road without a junction/);
  await stored().toMatchObject({ version: 1 });
  await press(page, 'Turn on junctions');
  await card(page).toMatch(/Junctions: 1\./);
  await crossing.selectOption({ label: 'Bridge: road 3 over 2' });
  await card(page).not.toMatch(/Junctions: |overlaps/);

  await clickAt(page, -50, -150);
  await press(page, 'Delete point');
  await press(page, 'Delete point');
  await stored().toMatchObject({ version: 2, bridges: [{ roads: [0, 1], top: 1 }] });
  await page.reload();
  await handles(page).toBe(4);
  await settle(page);
  expect(await crossing.inputValue()).toBe('1');

  await press(page, 'New road');
  await clickAt(page, 0, 0);
  await handles(page).toBe(5);
  await clickAt(page, 0, 120);
  await card(page).toMatch(/Junctions: 1\./);
  await crossing.selectOption({ label: 'Bridge: road 1 over 2' });
  await card(page).not.toMatch(/gets no bridge/);
  await press(page, 'New road');
  await clickAt(page, 150, 0);
  await handles(page).toBe(7);
  await clickAt(page, 150, 120);
  await card(page).toMatch(/Road 1 gets no bridge.* near 100, 0/);
  await press(page, 'Done');
  await roadIds(page).toHaveLength(18);
  await card(page).toMatch(/Road 1 gets no bridge[^]*Edit the sketch/);
});

test('a sketch is one entry of recent work, and outlasts a file, a reload, a link and a new sketch', async () => {
  const page = await openEditor({ roads: [STRAIGHT] });
  await clickAt(page, 250, 0);
  const own = [[...STRAIGHT, { x: 250, y: 0 }]];
  await roads(page).toEqual(own);
  await press(page, 'Done');
  await roadIds(page).toEqual(['1']);
  await press(page, 'Sketch roads');
  await handles(page).toBe(3);
  expect(await recentWork(page)).toEqual(['Sketch, Sketch roads']);

  // A file that fails leaves the sketch in sight, and the editor returns after the message.
  const choose = (name, text) => page.setInputFiles('#file', { name, mimeType: 'text/xml', buffer: Buffer.from(text) });
  await choose('bad.zip', 'nothing');
  await card(page).toMatch(/bad\.zip/);
  await handles(page).toBe(3);
  await page.keyboard.press('Escape');
  await card(page).toMatch(/New road/);

  await choose('mine.xodr', xodr(road({ id: 'a' })));
  await roadIds(page).toEqual(['a']);
  expect(await recentWork(page)).toEqual(['Sketch, Sketch roads', 'mine.xodr']);
  await page.reload();
  await roadIds(page).toEqual(['a']);
  await press(page, 'Sketch roads');
  await card(page).toMatch(/takes the place of mine\.xodr\.\s+It stays under Recent work/);
  await press(page, 'Cancel');
  await roadIds(page).toEqual(['a']);

  await page.evaluate((hash) => void (location.hash = hash), linkTo({ roads: [line(0, 0, 90, 0)], isEditing: false }));
  await roadIds(page).toEqual(['1']);
  await choose('mine.xodr', xodr(road({ id: 'a' })));
  await roadIds(page).toEqual(['a']);
  await press(page, 'Sketch roads');
  await press(page, 'Continue my sketch');
  await handles(page).toBe(3);
  await roads(page).toEqual(own);

  await press(page, 'New sketch');
  await handles(page).toBe(0);
  await card(page).toMatch(/Click the ground to start a road/);
  await settle(page);
  await page.mouse.click(600, 400);
  await expect.poll(() => page.textContent('#notice')).toMatch(/Your earlier one is under Recent work/);
  await press(page, 'Recent work');
  await page.locator('#recent li', { hasText: 'Open now' }).waitFor();
  await page.locator('#recent li > :first-child').nth(1).click();
  await handles(page).toBe(3);
  await roads(page).toEqual(own);
});

test('a road that is left out is named, and results on the finished map outlast further editing', async () => {
  const page = await openEditor({ roads: [STRAIGHT, HAIRPIN] });
  const warning = /Road 2 is left out of this map, but is still in the sketch\.\s+Road 2 bends more tightly/;
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await roadIds(page).toEqual(['1']);
  await card(page).toMatch(warning);
  await press(page, 'Edit the sketch');
  await handles(page).toBe(5);
  await press(page, 'Close');
  await card(page).toMatch(warning);

  await press(page, 'Walking paths');
  await card(page).toMatch(/Click the start/);
  await clickAt(page, 50, 100);
  await card(page).toMatch(/Click the goal/);
  await clickAt(page, 150, 100);
  await card(page).toMatch(/m on foot/);
  await press(page, 'Sketch roads');
  await card(page).toMatch(/The finished map stays under Recent work, with your results on it/);
  expect(await recentWork(page)).toEqual(['Sketch, Sketch roads', 'Sketch, Walking paths, Sketch roads']);
  await press(page, 'Recent work');
  await page.locator('#recent li > :first-child', { hasText: 'Walking paths' }).click();
  await card(page).toMatch(warning);
  await press(page, 'Walking paths');
  await card(page).toMatch(/(99|100)\.\d m on foot/);

  for (const [sketch, message] of [
    [{ roads: [STRAIGHT], lanes: 1e9 }, /The sketch is damaged/],
    [{ roads: [STRAIGHT], version: 3 }, /made by a newer Laneway/],
    [
      { roads: [STRAIGHT], version: 2, bridges: [{ roads: [0, 1], top: 0, position: STRAIGHT[0] }] },
      /The sketch is damaged/,
    ],
  ]) {
    await page.evaluate((hash) => void (location.hash = hash), linkTo(sketch));
    await card(page).toMatch(message);
  }
});

test('the pencil asks about a sample town with work on it, and promises nothing without storage', async () => {
  const page = await openPage('/tests/browser/blank.html', WIDE);
  await page.addInitScript(() => Object.defineProperty(window, 'indexedDB', { value: undefined }));
  await page.goto(new URL('/dist/app/', page.url()).href);
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await press(page, 'Walking paths');
  await card(page).toMatch(/Cylinder/);
  await page.mouse.click(560, 330);
  await page.locator('#walk.has-result').waitFor();
  await press(page, 'Sketch roads');
  await card(page).toMatch(/takes the place of Sample town\.\s+This browser has not kept it/);
});

test('on a phone, a finger selects the nearer of two points although it slips, and drags without a jump', async () => {
  const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, locale: 'zh-CN' };
  const points = line(-60, -90, -40, -90, 60, -90);
  const page = await openEditor({ roads: [points] }, phone);
  const session = await page.context().newCDPSession(page);
  const touch = async ([x, y], ...slips) => {
    const send = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await send('touchStart', { x, y });
    for (const slip of slips) await send('touchMove', { x, y: y + slip });
    await send('touchEnd');
  };
  await touch(await clientOf(page, -58, -90), 7);
  await expect.poll(() => selected(page)).toEqual(['道路 1，点 1']);
  const [from, to] = [await clientOf(page, 70, -90), await clientOf(page, 70, -130)];
  await touch(from, 20, to[1] - from[1]);
  await roads(page).toEqual([line(-60, -90, -40, -90, 60, -130)]);
  expect((await page.locator('#handles button').first().boundingBox()).width).toBe(44);
  expect(await page.locator('#tool .actions button').allInnerTexts()).toEqual(['完成', '下载 .xodr']);
});
