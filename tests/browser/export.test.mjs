import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { exportMap } from 'laneway/export';
import { createGeoreference } from 'laneway/geo';
import { expect, onTestFinished, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { useBrowser } from '../support/browser.mjs';
import { COMMAND, workspace } from '../support/command.mjs';
import { document as xodr, near, open, road } from '../support/maps.mjs';
import { multiply } from '../support/multiply.mjs';
import { gltfFaults } from '../support/read-back.mjs';

const served = {};
const openPage = useBrowser(served);

test('3d-tiles-renderer streams a tileset, fetches only what is in view, and reads a lane from it', async () => {
  const map = await open(multiply(sampleTown(), 16, { x: 2500, y: 2000 }));
  const { files } = await exportMap(map, { format: '3dtiles' });
  const fetched = new Set();
  for (const { name, bytes } of files) served[`/city/${name}`] = (response) => fetched.add(name) && response.end(bytes);
  const page = await openPage('/tests/browser/tiles.html', { viewport: { width: 500, height: 400 } });
  await page.waitForFunction(() => window.lookAt);
  const globe = createGeoreference(map);
  const look = (point, height) => page.evaluate(([place, up]) => lookAt(place, up), [globe.toLonLat(point), height]);

  await look(map.bounds.min, 30_000);
  expect([...fetched]).toEqual(['tileset.json', 'tiles/0.glb']);
  // Five kilometres from the middle, where a flat tileset would stand two metres off the ground.
  for (const [turn, id] of [map.roadIds[1], map.roadIds.at(-44)].entries()) {
    const at = { road: id, lane: -1, s: 44 };
    // The renderer may seem idle for a few frames between two levels.
    await expect
      .poll(async () => (await look(map.lanePoint(at), 120))[0])
      .toMatchObject({
        kind: 'lane',
        road: id,
        lane: -1,
        type: 'driving',
        key: map.laneKey(at),
        rise: expect.closeTo(0, 2),
      });
    expect(fetched.size).toBeLessThan((files.length * (turn + 1)) / 5);
  }
});

test('the app exports the map that it shows', async () => {
  const page = await openPage('/dist/app/');
  await page.waitForFunction(() => document.querySelector('laneway-viewer').map);
  await page.getByRole('button', { name: 'Export' }).click();
  const save = async (format) => {
    await page.getByLabel(/^Format/).selectOption(format);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download' }).click(),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  const glb = await save('glb');
  expect([glb.name, await gltfFaults(glb)]).toEqual(['Sample town.glb', []]);
  expect(Object.keys(unzipSync((await save('obj')).bytes))).toEqual(['Sample_town.mtl', 'Sample town.obj']);
  await page.getByLabel('Tolerance').fill('-1');
  await page.getByRole('button', { name: 'Download' }).click();
  await expect.poll(() => page.textContent('#tool [role=status]')).toMatch(/^“Tolerance, m” must be at least/);
});

test('laneway view serves one file on loopback, and reloads it with the camera kept', async () => {
  const { folder } = workspace({ 'a map.xodr': xodr(road()), 'secret.txt': 'secret' });
  const child = spawn(process.execPath, [COMMAND, 'view', 'a map.xodr', '--json'], { cwd: folder });
  onTestFinished(() => child.kill());
  const url = new URL(JSON.parse((await once(child.stdout, 'data'))[0]).url);
  const status = async (path, host = url.host) =>
    (await once(get({ host: url.hostname, port: url.port, path, headers: { host } }), 'response'))[0].resume()
      .statusCode;
  const paths = ['/watched/map', '/secret.txt', '/watched/secret.txt', '/../../package.json', '/%2e%2e/lib/cli.js'];
  expect([
    url.hostname,
    ...(await Promise.all(paths.map((path) => status(path)))),
    await status('/watched/map', 'example.invalid'),
  ]).toEqual(['127.0.0.1', 200, 404, 404, 404, 404, 403]);

  const page = await openPage(url.href);
  const viewer = page.locator('laneway-viewer');
  const roads = () => viewer.evaluate(({ map }) => map?.roadIds.length);
  await expect.poll(roads).toBe(1);
  const camera = await viewer.evaluate((element) => {
    element.setCamera({ target: { x: 20, y: 1, z: 0 }, distance: 40, heading: 1, tilt: 0.5 });
    return element.getCamera();
  });
  writeFileSync(join(folder, 'a map.xodr'), '<OpenDRIVE><road');
  await page.getByText(/ends before|cut short|truncated/i).waitFor();
  // As editors do it.
  writeFileSync(join(folder, 'new'), xodr(road(), road({ id: 2, y: 50 })));
  renameSync(join(folder, 'new'), join(folder, 'a map.xodr'));
  await expect.poll(roads).toBe(2);
  expect([await viewer.evaluate((element) => element.getCamera()), await page.textContent('h1')]).toEqual([
    near({ ...camera, target: near(camera.target) }),
    'a map.xodr',
  ]);
});
