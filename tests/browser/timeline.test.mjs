// The timeline, and the recordings tool that uses it.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readRecording } from 'laneway/recording';
import { expect, onTestFinished, test } from 'vitest';
import { chooseFiles, clickMap, lookAt, mapName, ready, reload, sharedLink } from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { document as xodr, road } from '../support/maps.mjs';
import { groundTruth, mcapFile, movingObject } from '../support/recordings.mjs';

const ROAD = xodr(road({ length: 300 }));
const openPage = useBrowser({ '/road.xodr': ROAD });
const SMALL = { viewport: { width: 640, height: 560 }, reducedMotion: 'reduce' };
const openApp = async () => ready(await openPage('/dist/app/#map=/road.xodr', SMALL));

/** For 4 s, a car at 20 m/s closes on one at 10 m/s. A third appears after 1 s. */
function drive(header = 'time,id,x,y,length,width', y = -2) {
  const rows = Array.from({ length: 41 }, (_, i) => [
    [i / 10, 'fast', 10 + 2 * i, y, 4, 2],
    [i / 10, '<b>slow', 64 + i, y, 4, 2],
    ...(i < 10 ? [] : [[i / 10, 'late', 200 - i, y + 4, 4, 2]]),
  ]);
  return [header, ...rows.flat(), ''].join('\n');
}

const text = (page, selector) => expect.poll(() => page.locator(selector).innerText());
const clock = (page) => text(page, '.time-bar small');
const actorsOf = (page) => page.evaluate(() => viewer.getState().scene.actors.map(({ id, x }) => [id, Math.round(x)]));

async function saved(page, ...buttons) {
  const download = page.waitForEvent('download');
  for (const name of buttons) await press(page, name);
  const file = await download;
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()), file };
}

test('a recording is scrubbed, stepped, watched, followed and looped, and outlasts a reload and sharing', async () => {
  const page = await openApp();
  await chooseFiles(page, { 'drive.csv': drive() });
  await text(page, '#tool').toMatch(/Objects\s+3\s+Duration\s+4\.0 s/);
  await press(page, 'Next event');
  await text(page, '.mark-label').toBe('late appears');
  await page.getByRole('slider').fill('21');
  await press(page, 'Step back');
  expect((await actorsOf(page)).flat()).toEqual(['fast', 50, '<b>slow', 84, 'late', 180]);
  await lookAt(page, 40, -2);
  await clickMap(page, 50, -2);
  const figures = /Road 1, lane -1\s+s = 50\.0 m\s+Behind <b>slow\s+Speed\s+72\.0 km\/h\s+Gap\s+30\.0 m[^]*3\.0 s/;
  await text(page, '.readout').toMatch(figures);
  // The plots have the two seconds that were leapt over.
  expect((await page.locator('.plot path').nth(1).getAttribute('d')).split('L')).toHaveLength(21);
  await page.getByLabel('Follow').check();
  expect(await page.evaluate(() => viewer.getCamera().target.x)).toBeCloseTo(50);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  expect((await page.evaluate(() => axe.run('#timeline, #tool'))).violations).toEqual([]);

  await reload(page);
  await text(page, '.readout').toMatch(figures);
  expect(page.url().length).toBeLessThan(800);
  const link = await sharedLink(page);
  const folder = mkdtempSync(join(tmpdir(), 'laneway-timeline-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await (await saved(page, 'Save as one HTML file')).file.saveAs(join(folder, 'page.html'));
  for (const address of [link, pathToFileURL(join(folder, 'page.html')).href])
    await text(await openPage(address, SMALL), '.readout').toMatch(figures);

  await press(page, 'Share');
  await page.locator('#timeline').getByLabel('Speed').selectOption('5×');
  await press(page, 'Play');
  await clock(page).toBe('4.0 / 4.0 s');
  await press(page, 'Loop');
  await page.getByRole('slider').fill('39');
  await press(page, 'Play');
  await page.waitForFunction(() => viewer.getCamera().target.x < 80);
  await press(page, 'Clear');
  expect([await actorsOf(page), await page.locator('#timeline').count()]).toEqual([[], 0]);
});

test('a run is saved as CSV, OSI and a video, and a browser without a recorder says so', async () => {
  const page = await openApp();
  await chooseFiles(page, { 'drive.csv': drive() });
  await page.getByRole('slider').fill('30');
  for (const item of ['Table (CSV)', 'Trace (OSI)']) {
    const recording = await readRecording((await saved(page, 'Save as', item)).bytes);
    expect([recording.times.length, recording.actorAt('late', 2).x]).toEqual([41, expect.closeTo(180)]);
    await clock(page).toBe('3.0 / 4.0 s');
  }
  const { name, bytes } = await saved(page, 'Save as', 'Video from here');
  expect(name).toMatch(/^drive-run\.(mp4|webm)$/);
  const width = await page.evaluate(async (base64) => {
    const video = document.createElement('video');
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.codePointAt(0))]));
    await new Promise((resolve) => video.addEventListener('loadeddata', resolve));
    return video.videoWidth;
  }, bytes.toString('base64'));
  expect(width).toBe(SMALL.viewport.width);
  await page.evaluate(() => delete window.MediaRecorder);
  await press(page, 'Save as');
  await press(page, 'Video from here');
  await text(page, '.progress').toMatch(/cannot record a video/);
  await clock(page).toBe('4.0 / 4.0 s');
});

test('columns can be named, a map may follow or be inside, and meta files are used', async () => {
  const page = await openApp();
  await chooseFiles(page, { 'odd.csv': drive('sek,wer,ost,nord,length,width', 498) });
  await press(page, 'Name the columns');
  await text(page, '#tool').toMatch(/The file has: sek, wer, ost, nord/);
  for (const [label, title] of Object.entries({ Time: 'sek', Object: 'wer', x: 'ost', y: 'nord' }))
    await page.getByLabel(label, { exact: true }).fill(title);
  await press(page, 'Read again');
  await text(page, '#tool').toMatch(/100% of the positions miss[^]*Objects\s+3/);
  await chooseFiles(page, { 'north.xodr': xodr(road({ length: 300, y: 500 })) });
  await mapName(page).toBe('north.xodr');
  await text(page, '#tool').toMatch(/odd\.csv\s+×\s+Format[^]*Frames\s+41/);

  const messages = [0, 1].map((time) => groundTruth(time, [movingObject({ id: 7, at: [20 + time, -2, 0.75] })]));
  const attachment = { name: 'own.xodr', data: Buffer.from(xodr(road({ id: 'own' }))) };
  const mcap = await mcapFile([{ topic: 'truth', schema: 'osi3.GroundTruth', messages }], { attachment });
  await chooseFiles(page, { 'drive.mcap': mcap });
  await text(page, '#tool').toMatch(/drive\.mcap[^]*MCAP/);
  expect([await page.evaluate(() => viewer.map.lane(1).road), await actorsOf(page)]).toEqual(['own', [[7, 20]]]);

  await chooseFiles(page, {
    '01_tracksMeta.csv':
      'recordingId,trackId,initialFrame,finalFrame,numFrames,width,length,class\n1,0,0,10,2,2,9,bus\n',
    '01_recordingMeta.csv': 'recordingId,locationId,frameRate\n1,1,5\n',
    '01_tracks.csv':
      'recordingId,trackId,frame,trackLifetime,xCenter,yCenter,heading,width,length,xVelocity,yVelocity\n' +
      '1,0,0,0,10,-2,0,2,9,5,0\n1,0,1,1,11,-2,0,2,9,5,0\n',
    'road.xodr': ROAD,
  });
  await text(page, '#tool').toMatch(/levelX[^]*Duration\s+0\.2 s/);
  expect(await page.evaluate(() => viewer.getState().scene.actors[0].kind)).toBe('bus');
  await chooseFiles(page, { 'bad.osi': '' });
  await text(page, '#tool').toMatch(/empty/);
  expect(await actorsOf(page)).toEqual([[0, 10]]);
});

test('a recording that is too large for a link says so, and still outlasts a reload', async () => {
  const page = await openApp();
  const noise = Array.from({ length: 5 }, () => `# ${randomBytes(700_000).toString('base64')}\n`);
  await chooseFiles(page, { 'large.csv': `${drive()}${noise.join('')}4.1,fast,9` });
  const notes = /cut short[^]*too large for a link or an HTML file\. This browser keeps it/;
  await text(page, '#tool').toMatch(notes);
  await reload(page);
  await text(page, '#tool').toMatch(notes);
  const link = await sharedLink(page);
  await text(page, '#share-note').toMatch(/Send its own file too/);
  await text(await openPage(link, SMALL), '#tool').toMatch(/large\.csv was too large/);
});

test("the playground takes the timeline's place, shows its ego's figures, and saves its run", async () => {
  const page = await openApp();
  await chooseFiles(page, { 'drive.csv': drive() });
  await page.locator('#timeline').waitFor();
  await openTool(page, 'play');
  await page.getByLabel('Driven by').selectOption('follower');
  for (const time of ['0.1', '0.2']) {
    await press(page, 'Step');
    await clock(page).toBe(`${time} / ${time} s`);
  }
  await page.getByLabel('Actor').selectOption('ego');
  await text(page, '.readout').toMatch(/Road 1, lane/);
  const recording = await readRecording((await saved(page, 'Save as', 'Trace (OSI)')).bytes);
  expect([recording.host, recording.times.length]).toEqual(['ego', 3]);
  await clock(page).toBe('0.2 / 0.2 s');
});
