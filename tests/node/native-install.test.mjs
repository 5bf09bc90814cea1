// The C library as another project gets it: installed, and found through CMake or pkg-config.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildNative } from '../../scripts/native.mjs';
import { root } from '../../scripts/project.mjs';
import { cmakeBuild, findCmake } from '../../scripts/toolchain/cmake.mjs';
import { findNativeCompiler } from '../../scripts/toolchain/compilers.mjs';
import { systemProgram } from '../../scripts/toolchain/packages.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { blocksOf } from '../support/manual.mjs';
import { document, road } from '../support/maps.mjs';

const folder = mkdtempSync(join(tmpdir(), 'laneway-native-'));
const prefix = join(folder, 'prefix');
const run = (program, ...words) => execFileSync(join(folder, program), words, { cwd: folder, encoding: 'utf8' });
let compiler;

beforeAll(async () => {
  compiler = await findNativeCompiler();
  execFileSync(await findCmake(), ['--install', await buildNative('native', compiler, []), '--prefix', prefix]);
  writeFileSync(join(folder, 'town.xodr'), sampleTown());
});
afterAll(() => rmSync(folder, { recursive: true }));

/** Compiles these files with the flags that pkg-config gives, and returns the program's name. */
async function buildWithPkgConfig(sources, name) {
  const [pcFile] = readdirSync(prefix, { recursive: true }).filter((path) => path.endsWith('xodr.pc'));
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, pcFile, '..') };
  const program = await systemProgram(['pkg-config', 'pkgconf'], ['pkgconf']);
  const ask = (...words) =>
    execFileSync(program, [...words, 'xodr'], { env, encoding: 'utf8' })
      .trim()
      .split(/\s+/);
  const flags = [...ask('--cflags', '--libs'), `-Wl,-rpath,${ask('--variable=libdir')[0]}`];
  const strict = ['-std=c17', '-Wall', '-Wextra', '-Wpedantic', '-Werror'];
  execFileSync(compiler.program, [...strict, ...sources, ...flags, '-o', join(folder, name)]);
  return name;
}

function expectToCrossTheTown(program) {
  const lines = run(program, 'town.xodr').trimEnd().split('\n');
  expect(lines[0]).toMatch(/^[1-9]\d+ roads, [1-9]\d* junctions, [1-9]\d+ signals$/);
  expect(Number(/^route: (\d+) m/.exec(lines[1])[1])).toBeGreaterThan(300);
  expect(lines[2]).toMatch(/^ {2}at \d+ m, .* onto road \d+ \(\d+ km\/h\)$/);
  expect(lines.at(-1)).toMatch(/^arrived after \d+ s among 30 cars, with 0 collisions$/);
}

test('it works in another CMake project', async () => {
  const project = [
    'cmake_minimum_required(VERSION 3.20)',
    'project(user C)',
    'find_package(xodr 0.1 REQUIRED)',
    `add_executable(user "${root}tests/c/test_api.c" "${root}tests/c/check.c")`,
    'target_link_libraries(user xodr::xodr)',
    `add_executable(geometry "${root}tests/c/test_geometry.c" "${root}tests/c/check.c")`,
    'target_link_libraries(geometry xodr::xodr)',
    `add_subdirectory("${root}examples/native" example)`,
  ];
  writeFileSync(join(folder, 'CMakeLists.txt'), project.join('\n'));
  await cmakeBuild({
    source: folder,
    binary: join(folder, 'build'),
    compiler,
    args: [`-DCMAKE_PREFIX_PATH=${prefix}`],
  });
  expect(run('build/user')).toMatch(/^0 of \d+ checks failed/);
  expect(run('build/geometry')).toMatch(/^0 of \d+ checks failed/);
  writeFileSync(join(folder, 'map.xodr'), document(road()));
  expect(run('build/example/carla_lane', 'map.xodr', '50', '2', '90').split('\n')).toEqual([
    'rear right: road 1, lane 1, s 49.1',
    'front right: off the road',
    'rear left: road 1, lane 1, s 50.9',
    'front left: off the road',
    '',
  ]);
  expectToCrossTheTown('build/example/drive_town');
});

test('it works through pkg-config', async () => {
  const sources = ['drive_town', 'planning', 'directions', 'driving'].map((name) => `${root}examples/native/${name}.c`);
  const program = await buildWithPkgConfig(sources, 'drive_town');
  expectToCrossTheTown(program);
  expect(spawnSync(join(folder, program), ['missing.xodr'], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: 'missing.xodr: It cannot be opened.\n',
  });
});

test("the manual's program prints what the manual says", async () => {
  const blocks = blocksOf('docs/c-library.md');
  const source = join(folder, 'manual.c');
  writeFileSync(source, blocks.find(({ language }) => language === 'c').code);
  const printed = run(await buildWithPkgConfig([source], 'manual'));
  expect(printed.trimEnd()).toBe(blocks.find(({ language }) => language === 'text').code.trimEnd());
});

test('each installed header compiles alone, and none is unstable', () => {
  const installed = readdirSync(join(prefix, 'include/xodr'));
  expect(installed).toEqual(readdirSync(join(root, 'xodr/include/xodr')).filter((name) => name !== 'unstable'));
  const headers = installed.map((name) => join(prefix, 'include/xodr', name));
  const flags = ['-std=c17', '-Wall', '-Wextra', '-Wpedantic', '-Werror', '-fsyntax-only', '-x', 'c'];
  expect(spawnSync(compiler.program, [...flags, ...headers], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test.runIf(process.platform === 'linux')('the library exports exactly the symbols of its report', async () => {
  const library = join(await buildNative('native', await findNativeCompiler(), []), 'libxodr.so');
  const listed = execFileSync('nm', ['--dynamic', '--defined-only', library], { encoding: 'utf8' });
  const report = readFileSync(join(root, 'tests/api/current/c.txt'), 'utf8');
  expect(listed.match(/\S+$/gm).toSorted(), 'Run `npm run api` after adding to a header').toEqual(
    report.match(/(?<=^ {2}symbol )\w+/gm).toSorted(),
  );
});
