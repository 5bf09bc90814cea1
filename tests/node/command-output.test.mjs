// What the command's output may replace, and what it keeps of that.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.mjs';
import { document, lane, road, section } from '../support/maps.mjs';

const FILES = {
  'a.xodr': document(road()),
  'walk.xodr': document(road({ lanes: section({ left: [], right: [lane(-1, { type: 'sidewalk' })] }) })),
};
const TILES = '--format 3dtiles --projection EPSG:3857';
const DONE = { status: 0, err: '' };

function setUp(files) {
  const space = workspace({ ...FILES, ...files });
  const path = (name) => join(space.folder, name);
  return { ...space, path, read: (name) => readFileSync(path(name), 'utf8') };
}

test("an MTL file is replaced only if it is Laneway's, and no other OBJ file would miss it", async () => {
  const mine = 'newmtl brick\nKd 1 0 0\nmap_Kd brick.png\n';
  const { run, read, path, folder } = setUp({ 'k.mtl': mine });
  expect(await run('export a.xodr -o k.obj')).toMatchObject({ status: 1, err: expect.stringMatching(/needs k.mtl/) });
  expect([read('k.mtl'), readdirSync(folder)]).toEqual([mine, ['a.xodr', 'k.mtl', 'walk.xodr']]);
  rmSync(path('k.mtl'));
  for (const map of ['a', 'walk']) expect(await run(`export ${map}.xodr -o k_1.obj`)).toMatchObject(DONE);
  expect((await run('export a.xodr -o k+1.obj')).err).toMatch(/k_1.obj uses that/);
  expect(read('k_1.mtl')).toMatch(/newmtl walking/);
  expect((await run('export a.xodr -o m.mtl --format obj')).err).toMatch(/same name/);
});

test('files and folders that are replaced keep their modes', async () => {
  const { run, path } = setUp();
  const modes = { 'k.obj': 0o600, 'k.mtl': 0o664, city: 0o750, 'city/tiles': 0o700, 'city/tiles/0.glb': 0o640 };
  const exportAll = async () => {
    for (const words of ['k.obj', `city ${TILES}`]) expect(await run(`export a.xodr -o ${words}`)).toMatchObject(DONE);
  };
  await exportAll();
  for (const [name, mode] of Object.entries(modes)) chmodSync(path(name), mode);
  const { ino } = statSync(path('city'));
  await exportAll();
  expect(Object.keys(modes).map((name) => statSync(path(name)).mode & 0o777)).toEqual(Object.values(modes));
  expect([statSync(path('city')).ino, readdirSync(path('city'))]).toEqual([ino, ['tiles', 'tileset.json']]);
});

test('symbolic links stay, and their files are written, whether those exist or not', async () => {
  const { run, path, read } = setUp();
  mkdirSync(path('store'));
  const links = { 'k.ply': 'store/real.ply', 'k.mtl': 'store/real.mtl' };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, path(name));
  for (const map of ['a', 'walk'])
    for (const output of ['k.ply', 'k.obj']) expect(await run(`export ${map}.xodr -o ${output}`)).toMatchObject(DONE);
  expect(Object.keys(links).map((name) => lstatSync(path(name)).isSymbolicLink())).toEqual([true, true]);
  expect([readdirSync(path('store')), read('k.mtl').includes('walking')]).toEqual([['real.mtl', 'real.ply'], true]);
});

test('a tileset is not replaced once it holds anything else', async () => {
  const { run, path } = setUp();
  await run(`export a.xodr -o city ${TILES}`);
  for (const name of ['tiles_1.glb', 'tiles/notes.txt']) {
    writeFileSync(path(`city/${name}`), 'mine');
    expect((await run(`export a.xodr -o city ${TILES}`)).err).toMatch(/holds other files/);
    rmSync(path(`city/${name}`));
  }
});

test('redirected output is only added to, and settings are not replaced', async () => {
  const { run, shell, read, folder } = setUp({ log: 'before\n', 'nav.json': '{}' });
  expect(await shell('laneway export a.xodr --format obj -o /dev/stdout >> log')).toMatchObject(DONE);
  expect(read('log')).toMatch(/^before\n# Exported by Laneway\n[^]*\nf .*\n$/);
  expect((await run('navmesh a.xodr --config nav.json -o nav.json')).err).toMatch(/would replace the input/);
  expect(readdirSync(folder)).toEqual(['a.xodr', 'log', 'nav.json', 'walk.xodr']);
});
