import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { COMMAND, workspace } from '../support/command.mjs';
import { document, lane, road, section } from '../support/maps.mjs';
import { multiply } from '../support/multiply.mjs';

const FILES = {
  'town.xodr': sampleTown(),
  'loose.xodr': document(
    road({ id: 'a&#10;&#155;2J', lanes: section({ left: [lane(1, { type: 'a&#10;&#155;2J' })] }) }),
  ),
  'broken.xodr': '<OpenDRIVE>\n<road>\n</OpenDRIVE>',
  'trace.csv': 'time,x,y\n0,60,-2\n1,70,-2.2\n2,900,900\n',
  'fleet.csv': 'time,id,x,y\n0,a,-60,-2\n0,b,60,-2\n1,a,-59,-2\n1,b,,\n',
};
const json = async (result) => JSON.parse((await result).out);

test('help, version and info', async () => {
  const { run } = workspace(FILES);
  expect((await run('--help')).out).toMatch(/view[^]*info[^]*check[^]*locate[^]*route[^]*match[^]*export/);
  expect(await run('export --help')).toMatchObject({ status: 0, out: expect.stringContaining('-o, --output OUT') });
  expect((await run('--version')).out).toMatch(/^\d+\.\d+\.\d+\n$/);
  expect(await json(run('info town.xodr --json'))).toMatchObject({
    roads: 45,
    junctions: 6,
    center: { lat: expect.closeTo(48, 2) },
  });
});

test('check carries on past unreadable files, and fails at the chosen severity', async () => {
  const { run } = workspace(FILES);
  const { status, out } = await run('check missing.xodr broken.xodr loose.xodr town.xodr');
  expect([status, ...out.split('\n')]).toEqual([
    1,
    'missing.xodr:1: error: no such file or directory [read-failed]',
    expect.stringMatching(/^broken.xodr:3: error: .*\[malformed-xml]$/),
    expect.stringMatching(/^loose.xodr:2: warning: [ -~]*$/),
    'Checked 4 files: error 2, warning 1, info 0.',
    '',
  ]);
  const statuses = [
    'loose.xodr',
    'loose.xodr --fail-on warning',
    'broken.xodr --fail-on never',
    'town.xodr --fail-on info',
  ].map(async (words) => (await run(`check ${words}`)).status);
  expect(await Promise.all(statuses)).toEqual([0, 1, 0, 0]);
  expect(await json(run('check loose.xodr --json'))).toMatchObject({
    passed: true,
    files: [{ diagnostics: [{ line: 2, road: 'a\n\u009b2J' }] }],
  });
});

test('locate, route and match', async () => {
  const { run } = workspace(FILES);
  expect((await run('locate town.xodr 60,-2')).out).toBe('road 2, lane -1 (driving), s 44.000, t -2.000, z 0.000\n');
  expect((await json(run('locate town.xodr -60,-2 --heading -0.1 --json'))).lanes).toMatchObject([
    { road: '1', lane: -1 },
  ]);
  expect((await json(run('locate town.xodr 11.0008,47.99998 --lonlat --json'))).lanes).toMatchObject([
    { road: '2', lane: -1 },
  ]);
  expect(await run('locate town.xodr 900,900 --json')).toMatchObject({
    status: 1,
    out: expect.stringContaining('"lanes": []'),
  });
  const { route } = await json(run('route town.xodr -60,-2 2:-1:44 --json'));
  expect([route.length, route.points.slice(-3)]).toEqual([expect.closeTo(120, 0), [60, expect.closeTo(-1.75, 0), 0]]);
  const rows = (await run('match town.xodr trace.csv')).out.split('\n');
  expect(rows).toEqual([
    'time,road,lane,s,t,x,y,z,confidence',
    expect.stringMatching(/^0,2,-1,44,/),
    expect.stringMatching(/^1,2,-1,54,/),
    '2,,,,,,,,',
    '',
  ]);
});

test('match reads one vehicle of several, and counts the rows without a fix', async () => {
  const { run } = workspace(FILES);
  const { out, err } = await run('match town.xodr fleet.csv --vehicle b --json');
  expect(JSON.parse(out)).toMatchObject({ positions: [{ road: '2' }], skipped: 1 });
  expect(err).toBe('laneway: fleet.csv: skipped 1 row without a fix.\n');
});

test.each([
  ['', 2, /Name a command/],
  ['frobnicate', 2, /no command "frobnicate"/],
  ['info', 2, /FILE is missing/],
  ['info town.xodr --fast', 2, /no option --fast/],
  ['check town.xodr --fail-on bad', 2, /--fail-on must be one of/],
  ['locate town.xodr 1', 2, /2 or 3 numbers/],
  ['export town.xodr -o', 2, /-o needs a value/],
  ['export town.xodr -o a.fbx', 2, /names no format/],
  ['export town.xodr -o a.glb --layers trees', 2, /must be one of lanes/],
  ['export town.xodr -o town.xodr --format obj', 2, /would replace the input/],
  ['info missing.xodr', 1, /missing.xodr: no such file/],
  ['view missing.xodr', 1, /missing.xodr: no such file/],
  ['info .', 1, /directory/],
  ['match town.xodr broken.xodr', 1, /broken.xodr/],
  ['match town.xodr fleet.csv', 1, /2 vehicles: "a", "b".*--vehicle/],
  ['route town.xodr 900,900 60,-2', 1, /No lane for this vehicle/],
  ['export town.xodr -o nowhere/a.glb', 1, /nowhere.a.glb could not be written: no such file/],
  ['export loose.xodr -o a.geojson', 1, /no geoReference/],
  ['export town.xodr -o . --format 3dtiles', 1, /holds other files/],
])('"%s" gives status %i and one line', async (words, status, message) => {
  const { run, folder } = workspace(FILES);
  const result = await run(words);
  expect(result).toEqual({ status, out: '', err: expect.stringMatching(/^laneway: .*\n$/) });
  expect(result.err).toMatch(message);
  expect(readdirSync(folder).toSorted()).toEqual(Object.keys(FILES).toSorted());
});

test('export writes each format, and replaces its own tileset', async () => {
  const { run, folder } = workspace(FILES);
  for (const words of [
    'a.GLB',
    'a.obj',
    'a.ply',
    'a.geojson',
    'nav.obj --format recast',
    'city --format 3dtiles',
    'city/tileset.json',
  ])
    expect(await run(`export town.xodr -o ${words}`)).toMatchObject({ status: 0, err: '' });
  expect(readdirSync(folder).filter((name) => !(name in FILES))).toEqual([
    'a.GLB',
    'a.geojson',
    'a.mtl',
    'a.obj',
    'a.ply',
    'city',
    'nav.obj',
  ]);
  expect(readdirSync(join(folder, 'city'))).toEqual(['tiles', 'tileset.json']);
  expect(await json(run('export town.xodr -o a.ply --origin -5,7 --json'))).toMatchObject({
    origin: { x: -5, y: 7, z: 0 },
  });
});

test('a write that fails leaves the old output, and nothing else', async () => {
  const { shell, run, folder } = workspace({ ...FILES, 'a.obj': 'old', 'a.mtl': 'old' });
  expect(await shell('ulimit -f 200; laneway export town.xodr -o a.obj')).toEqual({
    status: 1,
    out: '',
    err: 'laneway: a.obj could not be written: file too large.\n',
  });
  expect(['a.obj', 'a.mtl'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['old', 'old']);
  mkdirSync(join(folder, 'b.mtl'));
  expect((await run('export town.xodr -o b.obj')).err).toMatch(/b.mtl is a folder/);
  expect(readdirSync(folder).filter((name) => !(name in FILES))).toEqual(['a.mtl', 'a.obj', 'b.mtl']);
});

test.runIf(existsSync('/dev/full'))('a full disk gives one line', async () => {
  const { run, shell } = workspace(FILES);
  expect(await run('export town.xodr --format glb -o /dev/full')).toEqual({
    status: 1,
    out: '',
    err: 'laneway: /dev/full could not be written: no space left on device.\n',
  });
  expect(await shell('laneway info town.xodr > /dev/full')).toMatchObject({
    status: 1,
    err: 'laneway: The result could not be printed: no space left on device.\n',
  });
});

test('an interrupted export leaves nothing', async () => {
  const { folder } = workspace({ 'city.xodr': multiply(sampleTown(), 100, { x: 500, y: 360 }) });
  const child = spawn(process.execPath, [COMMAND, 'export', 'city.xodr', '-o', 'out', '--format', '3dtiles'], {
    cwd: folder,
  });
  await expect.poll(() => readdirSync(folder, { recursive: true }).length, { interval: 10 }).toBeGreaterThan(3);
  child.kill('SIGINT');
  expect([await once(child, 'exit'), readdirSync(folder)]).toEqual([[null, 'SIGINT'], ['city.xodr']]);
});
