import { loadMap } from 'laneway';
import { createGeoreference } from 'laneway/geo';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { openTool, useBrowser } from '../support/browser.mjs';
import { fixture } from '../support/maps.mjs';

const openPage = useBrowser({ '/marks.xodr': fixture('marks') });
const onViewer = (page, script, input) => page.locator('laneway-viewer').evaluate(script, input);
const text = (page, selector) => expect.poll(() => page.locator(selector).innerText(), { timeout: 20_000 });
const choose = (page, name, content) =>
  page.locator('#file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

async function openApp(hash = '') {
  const page = await openPage(`/dist/app/${hash}`, { reducedMotion: 'reduce' });
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  return page;
}

const lookAt = (page, x, y) =>
  onViewer(page, (viewer, target) => viewer.setCamera({ target, distance: 12 }), { x, y, z: 0 });

async function clickAt(page, x, y) {
  await lookAt(page, x, y);
  await page.mouse.click(400, 300);
}

/** The colour on screen at a map position. */
async function colorAt(page, x, y) {
  await lookAt(page, x, y);
  const picture = await page.screenshot({ clip: { x: 400, y: 300, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext('2d');
      pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
      return { red, green, blue };
    },
    [...picture],
  );
}

test('two clicks show a route as a ribbon, with its length and manoeuvres', async () => {
  const page = await openApp();
  await openTool(page, 'route');
  await clickAt(page, -70, -5);
  await text(page, '#tool').toMatch(/Click the goal/);
  await clickAt(page, 2, 60);
  await text(page, '#tool').toMatch(/126 m[^]*Change to the left lane[^]*Turn left into High Street/);
  const ribbon = await colorAt(page, 2.3, 40);
  expect(ribbon.blue - ribbon.red).toBeGreaterThan(100);
  await page.getByLabel('Change lanes').uncheck();
  await text(page, '#tool').not.toMatch(/Change to/);
  await page.getByRole('button', { name: 'Clear' }).click();
  const asphalt = await colorAt(page, 2.3, 40);
  expect(asphalt.blue - asphalt.red).toBeLessThan(30);
});

test('a selected lane shows its links and its place on the globe, and a toggle shows dead ends', async () => {
  const page = await openApp();
  await clickAt(page, 60, 5);
  await text(page, '#inspector').toMatch(/From[^]*\/ -1[^]*To/);
  const successor = await colorAt(page, 0, 5.2);
  expect(successor.green - successor.red).toBeGreaterThan(40);
  await lookAt(page, 60, 5);
  await page.mouse.move(401, 300);
  await text(page, '#inspector').toMatch(/Longitude\s+11\.0008\d+°\s+Latitude\s+48\.0000\d+°/);
  await page.getByRole('button', { name: 'Layers' }).click();
  await page.getByLabel('Dead ends').check();
  await text(page, '#connectivity-legend').toMatch(/5 dead ends/);
  const deadEnd = await colorAt(page, 171, -4.5);
  expect(deadEnd.red - deadEnd.blue).toBeGreaterThan(80);
});

test('search flies to a road, a junction, a signal or a coordinate', async () => {
  const page = await openApp();
  await openTool(page, 'search');
  const targetOf = async (query) => {
    await page.getByRole('searchbox').fill(query);
    await page.keyboard.press('Enter');
    const { x, y } = await onViewer(page, (viewer) => viewer.getCamera().target);
    return [Math.round(x) + 0, Math.round(y) + 0];
  };
  expect(await targetOf('market av')).toEqual([70, 0]);
  expect(await targetOf('junction market')).toEqual([0, 0]);
  expect(await targetOf('12.2, -30')).toEqual([12, -30]);
  await expect.poll(() => targetOf('48.001 11')).toEqual([0, 111]);
  expect(await targetOf('signal trafficlight')).toEqual([-21, -9]);
  await text(page, '#inspector').toMatch(/Traffic light/);
});

test('clicks measure a distance, beside the road too', async () => {
  const page = await openApp();
  await openTool(page, 'measure');
  await clickAt(page, 40, -2);
  await text(page, '#tool').toMatch(/next point/);
  await clickAt(page, 70, -42);
  await text(page, '#tool').toMatch(/Distance\s+50\.000 m/);
});

test('a CSV trace is matched, and replays on a timeline', async () => {
  const page = await openApp();
  await choose(
    page,
    'drive.csv',
    [
      'Test drive',
      'Time;X;Y',
      ...Array.from({ length: 41 }, (_, i) => `${i / 2};${-60 + 3 * i};-1,6`.replace('.', ',')),
    ].join('\n'),
  );
  await text(page, '#tool').toMatch(/41 points, 41 on lanes[^]*0\.0 of 20\.0 s\s+Road\s+1\s+Lane\s+-1/);
  await page.getByRole('slider').fill('180');
  await text(page, '#tool').toMatch(/Road\s+2\s+Lane\s+-1\s+s\s+32\.0 m/);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await text(page, '#tool').toMatch(/20\.0 of 20\.0 s/);
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  expect(await page.locator('h1').textContent()).toBe('Sample town');
});

test('a GPX trace needs a georeference, and a faulty trace says why', async () => {
  const georeference = createGeoreference(await loadMap(sampleTown()));
  const points = [30, 40, 50]
    .map((y) => georeference.toLonLat({ x: 1.7, y }))
    .map(({ lon, lat }) => `<trkpt lon="${lon}" lat="${lat}"/>`);
  const gpx = `<gpx><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`;
  const page = await openApp();
  await choose(page, 'drive.gpx', gpx);
  await text(page, '#tool').toMatch(/3 on lanes[^]*Road\s+4/);
  await choose(page, 'bad.csv', 'x,y\n1,5,2,5');
  await text(page, '#tool').toMatch(/Line 2.*decimal commas/);
  const plain = await openApp('#map=/marks.xodr');
  await choose(plain, 'drive.gpx', gpx);
  await text(plain, '#tool').toMatch(/no geoReference/);
});

test.each([
  ['en', /Vehicle, of 3/, /None of the trace's points/, /2 rows without a fix were skipped[^]*2 points[^]*Road\s+2/],
  ['zh-CN', /车辆（共 3 辆）/, /轨迹中没有任何点/, /已跳过 2 行无定位的数据[^]*2 个点[^]*道路\s+2/],
])('a trace offers its vehicles, and counts the rows without a fix, in %s', async (locale, choice, misfit, result) => {
  const page = await openPage('/dist/app/', { reducedMotion: 'reduce', locale });
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  const rows = ['0,far,900,900', '0,<b>,60,-2', '0,c,-60,-2', '1,<b>,,', '2,<b>,,', '3,<b>,65,-2'];
  await choose(page, 'fleet.csv', ['time,vehicle,x,y', ...rows].join('\n'));
  await page.getByRole('button', { name: /Open as a trace|作为轨迹打开/ }).click();
  await text(page, '#tool').toMatch(misfit);
  await page.getByLabel(choice).selectOption('<b>');
  await text(page, '#tool').toMatch(result);
});
