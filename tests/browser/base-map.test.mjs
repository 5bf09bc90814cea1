// The app's map on tiles from a server, or on a GeoTIFF.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { decode, encode } from 'fast-png';
import { writeArrayBuffer } from 'geotiff';
import { createGeoreference } from 'laneway/geo';
import { expect, onTestFinished, test } from 'vitest';
import { chooseFiles, openMap, otherTab, ready, reload, sharedLink } from '../support/app.mjs';
import { openTool, press, useBrowser } from '../support/browser.mjs';
import { cubic, document as xodr, road } from '../support/maps.mjs';

const [X, Y, Z] = [680_000, 5_400_000, 400];
const MAP = xodr(road({ x: X, y: Y, inner: `<elevationProfile>${cubic('elevation', Z)}</elevationProfile>` })).replace(
  /<header.*?\/>/,
  '<header revMajor="1" revMinor="8"><geoReference>EPSG:25832</geoReference></header>',
);
const corner = { x: X, y: Y, z: Z };
const globe = createGeoreference({ header: { geoReference: 'EPSG:25832' }, bounds: { min: corner, max: corner } });
const openPage = useBrowser({ '/map.xodr': MAP });
const at = (x, y) => ({ x: X + x, y: Y + y, z: Z });

/** A tile's one colour tells its zoom and its place. The first part of a path says how the server behaves. */
async function tileServer() {
  const requests = [];
  const server = createServer(({ url }, response) => {
    const [, kind, ...numbers] = url.replace('.png', '').split('/');
    const [z, x, y] = numbers.map(Number);
    requests.push({ kind, z });
    if (kind !== 'closed') response.setHeader('access-control-allow-origin', '*');
    if (kind === 'none' || (kind === 'coarse' && z > 16)) return void response.writeHead(404).end();
    const data = Uint8Array.of(10 * z, 30 * (x % 8), 30 * (y % 8));
    response.end(kind === 'text' ? 'hello' : encode({ width: 1, height: 1, channels: 3, data }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { host, requests, template: (kind) => `http://${host}/${kind}/{z}/{x}/{y}.png` };
}

function colourOfTile(point, z) {
  const { lon, lat } = globe.toLonLat(point);
  const north = Math.log(Math.tan(Math.PI / 4 + (lat * Math.PI) / 360));
  const [x, y] = [(lon + 180) / 360, (1 - north / Math.PI) / 2].map((share) => Math.floor(share * 2 ** z));
  return [10 * z, 30 * (x % 8), 30 * (y % 8)];
}

async function openApp() {
  const page = await ready(await openPage('/dist/app/#map=/map.xodr', { viewport: { width: 900, height: 300 } }));
  await page.evaluate(
    (target) => viewer.setCamera({ target, distance: 100, tilt: 0, heading: Math.PI / 2 }),
    at(30, 0),
  );
  return page;
}

async function coloursAt(page, points) {
  const places = await page.evaluate((all) => all.map((point) => viewer.toClient(point)), points);
  const { data, width, channels } = decode(await page.screenshot());
  return places
    .map(({ clientX, clientY }) => channels * (Math.floor(clientY) * width + Math.floor(clientX)))
    .map((index) => [...data.subarray(index, index + 3)]);
}

async function showTiles(page, template) {
  await page.getByLabel('Tile address').fill(template);
  await press(page, 'Show tiles');
}

const BESIDE = [at(25, 10), at(50, -25), at(75, 30), at(90, -12)];

test('tiles lie at their place under the road, stay over a reload, and come from a link only when allowed', async () => {
  const { host, requests, template } = await tileServer();
  const page = await openApp();
  const onRoad = async () => [await coloursAt(page, [at(50, 1)]), await page.evaluate(() => viewer.pick(450, 153))];
  await page.evaluate(() => viewer.settled());
  const before = await onRoad();
  await openTool(page, 'base');
  await page.getByLabel('Credit').fill('© <b>Town</b>');
  await page.getByLabel('Tile address').fill(template('good'));
  expect(requests).toEqual([]);
  await press(page, 'Show tiles');
  await page.getByText(`Showing tiles from ${host}, up to zoom 19.`).waitFor();
  const expected = BESIDE.map((point) => colourOfTile(point, 19));
  await expect.poll(() => coloursAt(page, BESIDE)).toEqual(expected);
  expect(await onRoad()).toEqual(before);
  expect(requests.length).toBeLessThanOrEqual(64);
  await press(page, 'Close');
  expect(await page.textContent('#base-credit')).toBe('© <b>Town</b>');

  const link = await sharedLink(page);
  await reload(page);
  await expect.poll(() => coloursAt(page, BESIDE)).toEqual(expected);

  await openTool(page, 'base');
  await page.getByText('Showing tiles').waitFor();
  requests.length = 0;
  const other = await otherTab(page, link);
  await other.getByText(`Show a base map from ${host}?`).waitFor();
  await other.evaluate(() => viewer.settled());
  expect(requests).toEqual([]);
  await press(other, 'Show it');
  await expect.poll(() => requests.length).toBeGreaterThan(0);
});

test('bad addresses and failing tiles are explained, and coarser tiles stand in for missing ones', async () => {
  const { requests, template } = await tileServer();
  const page = await openApp();
  await openTool(page, 'base');
  for (const [address, message] of [
    ['tiles/{z}/{x}/{y}.png', /must be a whole one/],
    [template('good').replace('{y}', '3'), /needs \{z\}, \{x\} and \{y\}/],
    [`${template('good')}?key={key}`, /has \{key\}, which/],
    [template('none'), /The tiles failed.* has no tile here at zoom 1[89] \(HTTP 404\)/],
    [template('closed'), /does not let other sites read its tiles \(CORS\)/],
    [template('text'), /not a picture/],
    [template('coarse'), /HTTP 404/],
  ]) {
    await showTiles(page, address);
    await page.getByText(message).waitFor();
  }
  await expect.poll(() => coloursAt(page, BESIDE)).toEqual(BESIDE.map((point) => colourOfTile(point, 16)));
  expect(requests.filter(({ kind }) => kind === 'closed').length).toBeLessThan(20);
  expect(requests.filter(({ kind }) => kind === 'good')).toEqual([]);
  await openMap(page, 'nowhere.xodr', xodr(road()));
  expect(await page.textContent('#base-credit')).toBe('');
  await openTool(page, 'base');
  await page.getByText('A base needs a map with a place on the globe. The map has no geoReference.').waitFor();
});

/** Its quarters are red, green, blue and yellow, and meet at the map position (60, 20). */
function geoTiff(tags) {
  const [width, height] = [520, 140];
  const colourAt = (i) => QUARTERS[Number(i % width >= 300) + 2 * Number(i >= 20 * width)];
  const values = new Uint8Array(3 * width * height).map((_, i) => colourAt(Math.floor(i / 3))[i % 3]);
  const picture = { width, height, SamplesPerPixel: 3, BitsPerSample: [8, 8, 8], PhotometricInterpretation: 2 };
  return writeArrayBuffer(values, { ...picture, ...tags });
}
const QUARTERS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

test('a GeoTIFF lies at its place in metres or degrees, stays over a reload, and is refused elsewhere', async () => {
  const page = await openApp();
  const around = [at(59.5, 20.5), at(60.5, 20.5), at(59.5, 19.5), at(60.5, 19.5)];
  const inUtm = (x) => ({
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32632,
    ModelPixelScale: [0.2, 0.2, 0],
    ModelTiepoint: [0, 0, 0, x, Y + 24, 0],
  });
  await chooseFiles(page, { 'metres.tif': geoTiff(inUtm(X)) });
  await expect.poll(() => coloursAt(page, around)).toEqual(QUARTERS);
  const { lon, lat } = globe.toLonLat(at(60, 20));
  const inDegrees = {
    GTModelTypeGeoKey: 2,
    GeographicTypeGeoKey: 4326,
    ModelPixelScale: [2e-6, 2e-6, 0],
    ModelTiepoint: [300, 20, 0, lon, lat, 0],
  };
  await chooseFiles(page, { 'degrees.tiff': geoTiff(inDegrees) });
  await page.getByText('Showing degrees.tiff.').waitFor();
  await reload(page);
  await expect.poll(() => coloursAt(page, around)).toEqual(QUARTERS);
  await chooseFiles(page, { 'far.tif': geoTiff(inUtm(X + 9000)) });
  await page.getByText(/does not touch the map/).waitFor();
  await chooseFiles(page, { 'text.tif': 'This is no picture.' });
  await page.getByText(/cannot be read as a TIFF/).waitFor();
  expect(await page.textContent('#base-credit')).toBe('degrees.tiff');
});
