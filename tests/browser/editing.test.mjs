// The edit tool: its forms, its XML pane, saving, and what becomes of an edited map.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { clickMap, lookAt, openMap, ready, recentWork, reload, sharedLink } from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { COMMAND, workspace } from '../support/command.mjs';
import { document as xodr, road } from '../support/maps.mjs';

const MAP = xodr(road({ attributes: 'name="Old"' }), '<!-- kept -->', road({ id: 2, x: 100, length: 50 }));
const named = (name) => MAP.replace('"Old"', `"${name}"`);
const WINDOW = { viewport: { width: 1200, height: 700 }, reducedMotion: 'reduce' };
const openPage = useBrowser({ '/map.xodr': MAP, '/packed.xodrz': gzipSync(MAP) });

const shownText = (page) => expect.poll(() => page.evaluate(() => viewer.source.text()));
const inMap = (page, query) => expect.poll(() => page.evaluate(query));
const editorText = (page) => expect.poll(() => page.innerText('.cm-content'));

async function selectLane(page, x, y) {
  await clickMap(page, x, y);
  await inMap(page, () => viewer.selected?.position.x).toBeCloseTo(x, -1);
}

/** Opens the editor, with lane -1 of road 1 selected. */
async function startEditing(page) {
  await openTool(await ready(page), 'edit');
  await editorText(page).toContain('<header');
  await lookAt(page, 75, 0, 220);
  await page.evaluate(() => viewer.settled());
  await selectLane(page, 30, -2);
  await editorText(page).toContain('<road id="1"');
  return page;
}

async function typeXml(page, text) {
  await page.getByRole('textbox', { name: 'XML', exact: true }).press('Control+a');
  await page.keyboard.insertText(text);
}

async function rename(page, name) {
  await typeXml(page, road({ attributes: `name="${name}"` }));
  await shownText(page).toBe(named(name));
}

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

test('an attribute changes alone, keeps the view, and is undone, redone and saved gzipped', async () => {
  const page = await startEditing(await openPage('/dist/app/#map=/packed.xodrz', WINDOW));
  await press(page, 'Attributes');
  await press(page, 'road 1');
  await page.getByLabel('name', { exact: true }).fill('A & <B>');
  await page.keyboard.press('Enter');
  await inMap(page, () => viewer.map.road('1').name).toBe('A & <B>');
  const edited = await page.evaluate(() => viewer.source.text());
  expect(edited.replace(/name="A.*?"/, 'name="Old"')).toBe(MAP);
  expect(await page.evaluate(() => [viewer.getCamera().distance, viewer.selected.position.lane])).toEqual([
    expect.closeTo(220),
    -1,
  ]);
  expect(await page.isVisible('#unsaved')).toBe(true);

  await page.locator('#edit').press('Control+z');
  await inMap(page, () => viewer.map.road('1').name).toBe('Old');
  expect(await page.isVisible('#unsaved')).toBe(false);
  await expect.poll(() => page.url()).toContain('map=%2Fpacked.xodrz');
  await page.keyboard.press('Control+Shift+z');
  await shownText(page).toBe(edited);
  await expect.poll(() => page.url()).not.toContain('packed');

  await page.getByLabel('XML of a new child').fill('<userData code="a"/>');
  await press(page, 'Add element');
  await press(page, 'userData');
  await shownText(page).toContain('<userData code="a"/>');
  await press(page, 'Remove element');
  await shownText(page).toBe(edited);

  await expect.poll(() => recentWork(page)).toEqual(['packed.xodrz']);
  await reload(page);
  await shownText(page).toBe(edited);
  expect(await page.isVisible('#unsaved')).toBe(true);
  const { name, bytes } = await downloaded(page, 'Save');
  expect([name, gunzipSync(bytes).toString()]).toEqual(['packed.xodrz', edited]);
  await page.locator('#unsaved').waitFor({ state: 'hidden' });
});

test('typed XML is applied, or marked and kept, and the edited map is work that links hold', async () => {
  const page = await startEditing(await openPage('/dist/app/#map=/map.xodr', WINDOW));
  await rename(page, 'One');
  const broken = road({ attributes: 'name="Two"' }).replace('<lanes>', '\n<lanes oops>\n');
  await typeXml(page, broken);
  await expect.poll(() => page.textContent('.xml .fault')).toContain('line 3');
  expect(
    await page
      .locator('.cm-lintRange-error')
      .allTextContents()
      .then((parts) => parts.join('')),
  ).toBe('<lanes oops>');
  await selectLane(page, 120, -2);
  await editorText(page).toContain('oops');
  await reload(page);
  await editorText(page).toContain('oops');
  await shownText(page).toBe(named('One'));

  // This parses, but is past the loader's limit for a road.
  await typeXml(page, road({ length: 1e9 }));
  await press(page, 'Dismiss');
  await expect.poll(() => page.textContent('.xml .fault')).toContain('limit');
  await editorText(page).toContain('1000000000');
  await press(page, 'Discard');
  expect((await downloaded(page, 'Save')).bytes.toString()).toBe(named('One'));

  const link = await sharedLink(page);
  expect(link).not.toContain('map=');
  await shownText(await ready(await openPage(link))).toBe(named('One'));

  // Another edit of the same name and size is work of its own.
  await openMap(page, 'other.xodr', xodr(road()));
  await openMap(page, 'map.xodr', MAP);
  await rename(await startEditing(page), 'Two');
  await expect.poll(() => recentWork(page)).toEqual(['map.xodr', 'other.xodr', 'map.xodr']);
  await page.locator('#recent li b').last().click();
  await shownText(page).toBe(named('One'));
});

test('the forms change lanes, links, signals and the whole map', async () => {
  const page = await startEditing(await openPage('/dist/app/#map=/map.xodr', WINDOW));
  const along = (query) =>
    expect.poll(() => page.evaluate(`[10, 40, 80].map((s) => ({ road: '1', lane: -1, s })).map((at) => ${query})`));
  await page.getByLabel('From s').fill('20');
  await page.getByLabel('To s').fill('160');
  await page.getByLabel('Speed limit').fill('36');
  await press(page, 'Set limit');
  expect(await page.textContent('#editor [role=status]')).toBe('This lane runs from s = 0 to 100.');
  await page.getByLabel('To s').fill('60');
  await press(page, 'Set limit');
  await along('viewer.map.laneProperties(at).speedLimit').toEqual([null, expect.closeTo(10), null]);
  await page.getByLabel('Width').fill('5');
  await press(page, 'Set width');
  await along('viewer.map.lanePoint(at).width').toEqual([4, 5, 4]);
  await page.getByLabel('Road mark', { exact: true }).selectOption('broken');
  await press(page, 'Set mark');
  await along("viewer.map.laneProperties(at).rightMark?.type === 'broken'").toEqual([false, true, false]);
  await page.getByLabel('Lane type', { exact: true }).selectOption('parking');
  await press(page, 'Set type');
  await along('viewer.map.lane(viewer.map.laneKey(at)).type').toEqual(['driving', 'parking', 'driving']);
  await press(page, 'Add a lane outside');
  await inMap(page, () => viewer.map.locate({ x: 40, y: -7 })?.lane).toBe(-2);
  await press(page, 'Remove the lane');
  await inMap(page, () => viewer.map.locate({ x: 40, y: -7 })?.lane).toBe(undefined);
  await along('viewer.map.lanePoint(at).width').toEqual([4, 5, 4]);

  await selectLane(page, 90, -2);
  await press(page, 'Link to…');
  await clickMap(page, 120, -2);
  await inMap(page, () =>
    viewer.map.lane(viewer.selected.key).successors.map((key) => viewer.map.lane(key).road),
  ).toEqual(['2']);

  await press(page, 'Map');
  await press(page, 'Add a signal');
  await clickMap(page, 80, -10);
  await inMap(page, () => viewer.selected?.signal?.kind).toBe('stop');
  const target = await page.evaluate(() => viewer.toClient({ x: 130, y: -10, z: 0 }));
  await page.hover('#edit-handle');
  await page.mouse.down();
  await page.mouse.move(target.clientX, target.clientY, { steps: 3 });
  await page.mouse.up();
  await inMap(page, () => [viewer.selected?.signal.road, viewer.selected?.signal.s]).toEqual([
    '2',
    expect.closeTo(30, -0.5),
  ]);
  await press(page, 'Selection');
  await press(page, 'Delete');
  await inMap(page, () => viewer.map.signals.length).toBe(0);

  await press(page, 'Map');
  await page.getByRole('textbox', { name: 'Georeference' }).fill('+proj=utm +zone=32');
  await press(page, 'Set georeference');
  await inMap(page, () => viewer.map.header.geoReference).toBe('+proj=utm +zone=32');
  for (const [name, value] of Object.entries({ 'x₁': 140, 'y₁': 9, 'x₂': 120, 'y₂': -9 }))
    await page.getByLabel(name).fill(String(value));
  await press(page, 'Crop');
  await inMap(page, () => viewer.map.roadIds).toEqual(['2']);
  await press(page, 'Undo');
  await inMap(page, () => viewer.map.roadIds).toEqual(['1', '2']);
  await press(page, 'Selection');
  await selectLane(page, 120, -2);
  await press(page, 'Delete the road');
  await inMap(page, () => [viewer.map.roadIds, viewer.map.road('1').successor]).toEqual([['1'], null]);
  await editorText(page).toContain('<header');
});

test('Save writes the opened file in place, and asks first if that has changed', async () => {
  const page = await ready(await openPage('/dist/app/#map=/map.xodr', WINDOW));
  // The browser's private file system gives real handles, without a dialog.
  await page.evaluate(async () => {
    window.handle = await (await navigator.storage.getDirectory()).getFileHandle('own.xodr', { create: true });
    window.showOpenFilePicker = async () => [handle];
  });
  const write = (content) =>
    page.evaluate(async (text) => {
      const stream = await handle.createWritable();
      await stream.write(text);
      await stream.close();
    }, content);
  const onDisk = () => expect.poll(() => page.evaluate(async () => (await handle.getFile()).text()));
  await write(MAP);
  await page.click('#open');
  await page.getByRole('heading', { name: 'own.xodr' }).waitFor();
  await rename(await startEditing(page), 'One');
  await page.keyboard.press('Control+s');
  await onDisk().toBe(named('One'));
  await rename(page, 'Two');
  await write(named('Six'));
  await press(page, 'Save');
  await page.getByText('own.xodr has changed on disk').waitFor();
  await onDisk().toBe(named('Six'));
  expect(await page.isVisible('#unsaved')).toBe(true);
  await press(page, 'Overwrite it');
  await onDisk().toBe(named('Two'));
});

test('under laneway view, a change on disk does not replace edits unasked', async () => {
  const { folder } = workspace({ 'map.xodr': MAP });
  const child = spawn(process.execPath, [COMMAND, 'view', 'map.xodr', '--json'], { cwd: folder });
  onTestFinished(() => child.kill());
  const { url } = JSON.parse((await once(child.stdout, 'data'))[0]);
  const page = await startEditing(await openPage(url, WINDOW));
  await rename(page, 'Mine');
  writeFileSync(join(folder, 'map.xodr'), named('Theirs'));
  await press(page, 'Keep my edits');
  await recentWork(page);
  await reload(page);
  await shownText(page).toBe(named('Mine'));
  await press(page, 'Open the file');
  await shownText(page).toBe(named('Theirs'));
  writeFileSync(join(folder, 'map.xodr'), named('Later'));
  await shownText(page).toBe(named('Later'));
  await expect.poll(() => recentWork(page)).toEqual(['map.xodr', 'map.xodr']);
});

test('editing a finished sketch leaves the sketch, and keeps the edit', async () => {
  const page = await ready(await openPage('/dist/app/', WINDOW));
  await openTool(page, 'sketch');
  await page.evaluate(() => viewer.settled());
  for (const [i, x] of [500, 700].entries()) {
    await page.mouse.click(x, 400);
    await page.locator('#handles button').nth(i).waitFor();
  }
  await press(page, 'Done');
  await inMap(page, () => viewer.map.roadIds.length).toBe(1);
  await openTool(page, 'edit');
  await editorText(page).toContain('<header');
  await typeXml(page, '<header revMajor="1" revMinor="8" name="Edited"/>');
  await inMap(page, () => viewer.map.header.name).toBe('Edited');
  await editorText(page).toContain('Edited');
  await recentWork(page);
  await reload(page);
  await inMap(page, () => viewer.map.header.name).toBe('Edited');
});
