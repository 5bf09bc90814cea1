// How a scenario's files are found, and which it may read.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { listScenarios, loadScenario, unzipScenarios } from 'laneway/scenario';
import { describe, expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/command.mjs';
import {
  catalog,
  distribution,
  GROUND,
  kept,
  lineOf,
  reference,
  scenario,
  tag,
  vehicle,
} from '../support/scenarios.mjs';
import { serve } from '../support/server.mjs';

const main = (parts) =>
  scenario({
    map: '../maps/ground.xodr',
    catalogs: '../catalogs',
    objects: { Ego: reference('Cars', 'van') },
    ...parts,
  });
const cars = (length) => catalog('Cars', vehicle({ name: 'van', length }));
const PATH = 'tests/main.xosc';
const TREE = { [PATH]: main(), 'maps/ground.xodr': GROUND, 'catalogs/Cars.xosc': cars(6) };
const without = (path) => Object.fromEntries(Object.entries(TREE).filter(([name]) => name !== path));
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
const failure = (...given) =>
  loadScenario(...given).then(
    () => expect.unreachable('the scenario loaded'),
    (error) => error,
  );

/** It has its map and its catalog, and the files that it lists are all it needs. */
async function expectWhole(...given) {
  const { files, path, entities, map } = kept(await loadScenario(...given));
  expect([entities[0].length, map.roadIds.includes('bend')]).toEqual([6, true]);
  const again = kept(await loadScenario(files[path], { files, path }));
  expect(again.entities).toEqual(entities);
  return again;
}

describe('among given files', () => {
  test('the paths count, and the declared folder is preferred', async () => {
    const files = { ...TREE, 'a/Cars.xosc': cars(9), 'a/ground.xodr': '', 'catalogs/broken.xosc': '<' };
    expect(Object.keys((await expectWhole(main(), { files, path: PATH })).files).sort()).toEqual(
      Object.keys(TREE).sort(),
    );
  });

  test('a flat drop is sorted out by names, in any letter case', () =>
    expectWhole(main(), { files: { 'Ground.XODR': GROUND, 'vehicles.xosc': cars(6) } }));

  test('Windows paths are read, absolute ones too', async () => {
    await expectWhole(main({ map: '..\\maps\\ground.xodr', catalogs: '..\\catalogs\\' }), {
      files: TREE,
      path: 'tests\\main.xosc',
    });
    await expectWhole(main({ map: 'C:\\Users\\me\\maps\\ground.xodr' }), { files: TREE, path: PATH });
  });

  test('two that fit alike are not guessed between', async () => {
    const files = { 'a/ground.xodr': GROUND, 'b/ground.xodr': GROUND };
    expect(await failure(main(), { files })).toMatchObject({
      code: 'ambiguous-file',
      message: expect.stringContaining('a/ground.xodr, b/ground.xodr'),
    });
  });

  test.each([
    ['missing-map', 'maps/ground.xodr', '<LogicFile'],
    ['missing-catalog', 'catalogs/Cars.xosc', '<CatalogReference'],
  ])('a %s is named, with where it was sought', async (code, path, piece) => {
    const { message, ...rest } = await failure(main(), { files: without(path), path: PATH });
    expect(rest.code).toBe(code);
    expect(message).toMatch(new RegExp(`^${PATH}, line ${lineOf(main(), piece)}: .* sought at: ${path}$`));
  });

  test('a damaged map or catalog is named', async () => {
    for (const path of ['maps/ground.xodr', 'catalogs/Cars.xosc'])
      expect(
        (await failure(main(), { files: { ...TREE, [path]: TREE[path].slice(0, 300) }, path: PATH })).message,
      ).toContain(path);
  });

  const titled = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\n${main().replace('A test', 'Größe')}`;
  test.each([
    ['a byte order mark', Buffer.from(`\uFEFF${titled('UTF-8')}`)],
    ['UTF-16', Buffer.from(`\uFEFF${titled('UTF-16')}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${titled('UTF-16')}`, 'utf16le').swap16()],
    ['Latin-1', Buffer.from(titled('ISO-8859-1'), 'latin1')],
    ['Latin-1 that is not declared', Buffer.from(main().replace('A test', 'Größe'), 'latin1')],
    ['a string that declares UTF-16', titled('UTF-16')],
    ['a string with a mark that does so', `\uFEFF${titled('UTF-16')}`],
    ['Windows line ends, and an empty first line', `\n${titled('UTF-8')}`.replaceAll('\n', '\r\n')],
    ['gzip', gzipSync(titled('UTF-8'))],
  ])('%s changes nothing', async (_name, source) =>
    expect((await expectWhole(source, { files: TREE, path: PATH })).description).toBe('Größe'),
  );

  test('a scenario needs no map', async () => {
    const loaded = kept(await loadScenario(scenario({ map: null, init: {} })));
    expect([loaded.mapPath, loaded.map.roadIds, loaded.ego]).toEqual([null, [], null]);
  });
});

describe('in an archive', () => {
  const varied = distribution(tag('Deterministic'), 'main.xosc');

  test('the one scenario is played, or its distribution', async () => {
    await expectWhole(zip({ ...TREE, '__MACOSX/tests/._main.xosc': 'x', 'notes.txt': 'x' }));
    expect((await expectWhole(zip({ ...TREE, 'tests/all.xosc': varied }))).path).toBe('tests/all.xosc');
  });

  test('one of several is chosen by its path', async () => {
    const archive = zip({ ...TREE, 'tests/other.xosc': main() });
    expect(await failure(archive)).toMatchObject({ code: 'ambiguous-file', message: expect.stringContaining(PATH) });
    await expectWhole(archive, { path: 'tests/other.xosc' });
    expect(await listScenarios(await unzipScenarios(archive))).toEqual(
      [PATH, 'tests/other.xosc'].map((path) => ({ path, kind: 'scenario', description: 'A test' })),
    );
  });

  test('what is absent, cut short or too large is refused', async () => {
    const huge = zipSync(
      Object.fromEntries(Array.from({ length: 10_001 }, (_, i) => [`${i}.xosc`, new Uint8Array()])),
      { level: 0 },
    );
    const errors = await Promise.all(
      [zip({ 'a.txt': '' }), zip({ 'all.xosc': varied }), zip(TREE).subarray(0, 300), huge].map((bytes) =>
        failure(bytes),
      ),
    );
    expect(errors.map(({ code }) => code)).toEqual([
      'not-openscenario',
      'missing-scenario',
      'read-failed',
      'limit-scenario',
    ]);
  });
});

/** Writes files into a new folder, and gives that. */
function onDisk(files) {
  const { folder } = workspace({});
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
async function served(files, extra) {
  const { origin, close } = await serve(onDisk(files), extra);
  onTestFinished(close);
  return origin;
}

describe.each([
  ['on disk', (files) => pathToFileURL(onDisk(files)).href],
  ['on a server', served],
])('%s', (_name, publish) => {
  const addressOf = async (files) => new URL(`${await publish(files)}/${PATH}`);

  test('paths count from the address', async () => expectWhole(await addressOf(TREE)));

  test('a map may lie beside the scenario instead', async () =>
    expectWhole(await addressOf({ ...without('maps/ground.xodr'), 'tests/ground.xodr': GROUND })));

  test.each(['maps/ground.xodr', 'catalogs/Cars.xosc'])('a missing %s is named with its address', async (path) => {
    const address = await addressOf(without(path));
    expect((await failure(address)).message).toContain(new URL(`../${path}`, address).pathname);
  });

  test.each(['../notes.txt', 'ROOT/notes.txt#.xodr', 'ROOT/notes.txt?.xodr', 'ROOT/100%.xodr'])(
    '%s is not read as a map',
    async (map) => {
      const root = await publish({
        ...TREE,
        'notes.txt': GROUND,
        [PATH]: main({ map: '$map', parameters: tag('ParameterDeclaration', { name: 'map', value: '' }) }),
      });
      expect((await failure(new URL(`${root}/${PATH}`), { parameters: { map: map.replace('ROOT', root) } })).code).toBe(
        'missing-map',
      );
    },
  );

  test('with given files, nothing else is read', async () =>
    expect((await failure(await addressOf(TREE), { files: {} })).code).toBe('missing-map'));
});

test('a folder on disk is searched for a catalog of another file name', () =>
  expectWhole(
    pathToFileURL(join(onDisk({ ...without('catalogs/Cars.xosc'), 'catalogs/my vehicles #1.xosc': cars(6) }), PATH)),
  ));

test('nothing is read from another origin, directly or by a redirect', async () => {
  let requests = 0;
  const other = await served({}, { '/far.xodr': (response) => response.end(GROUND, () => requests++) });
  const onOwnDisk = pathToFileURL(join(onDisk({ 'far.xodr': GROUND }), 'far.xodr')).href;
  const maps = [`${other}/far.xodr`, `${other.slice('http:'.length)}/far.xodr`, onOwnDisk, 'moved.xodr', 'page.xodr'];
  const origin = await served(Object.fromEntries(maps.map((map, i) => [`${i}.xosc`, scenario({ map })])), {
    '/moved.xodr': (response) => response.writeHead(302, { location: maps[0] }).end(),
    '/page.xodr': (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
  });
  const local = pathToFileURL(join(onDisk({ 'a.xosc': scenario({ map: maps[0] }) }), 'a.xosc'));
  const errors = await Promise.all([
    ...maps.map((_, i) => failure(new URL(`${origin}/${i}.xosc`))),
    failure(local),
    failure(scenario({ map: maps[0] })),
  ]);
  expect([new Set(errors.map(({ code }) => code)), requests]).toEqual([new Set(['missing-map']), 0]);
  expect(errors[0].message).toContain("not on the scenario's origin");
});

test('variations read no file twice, and a load can be aborted', async () => {
  let requests = 0;
  const origin = await served(TREE, { '/maps/ground.xodr': (response) => response.end(GROUND, () => requests++) });
  const loaded = kept(await loadScenario(new URL(`${origin}/${PATH}`)));
  expect([kept(await loaded.vary({})).map === loaded.map, requests]).toEqual([true, 1]);
  expect((await failure(main(), { files: TREE, signal: AbortSignal.abort() })).name).toBe('AbortError');
});
