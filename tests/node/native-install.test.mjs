import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildNative } from '../../scripts/native.mjs';
import { root } from '../../scripts/project.mjs';
import { cmakeBuild, findCmake } from '../../scripts/toolchain/cmake.mjs';
import { findNativeCompiler } from '../../scripts/toolchain/compilers.mjs';
import { document, road } from '../support/maps.mjs';

test('the installed C library works in another CMake project', async () => {
  const source = mkdtempSync(join(tmpdir(), 'laneway-native-'));
  onTestFinished(() => rmSync(source, { recursive: true }));
  const compiler = await findNativeCompiler();
  execFileSync(await findCmake(), [
    '--install',
    await buildNative('native', compiler, []),
    '--prefix',
    join(source, 'prefix'),
  ]);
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
  writeFileSync(join(source, 'CMakeLists.txt'), project.join('\n'));
  await cmakeBuild({ source, binary: join(source, 'build'), compiler, args: [`-DCMAKE_PREFIX_PATH=${source}/prefix`] });
  expect(execFileSync(join(source, 'build/user'), { encoding: 'utf8' })).toMatch(/^0 of \d+ checks failed/);
  expect(execFileSync(join(source, 'build/geometry'), { encoding: 'utf8' })).toMatch(/^0 of \d+ checks failed/);
  writeFileSync(join(source, 'map.xodr'), document(road()));
  const words = [join(source, 'map.xodr'), '50', '2', '90'];
  expect(execFileSync(join(source, 'build/example/carla_lane'), words, { encoding: 'utf8' }).split('\n')).toEqual([
    'rear right: road 1, lane 1, s 49.1',
    'front right: off the road',
    'rear left: road 1, lane 1, s 50.9',
    'front left: off the road',
    '',
  ]);
});

test.runIf(process.platform === 'linux')('the library exports exactly the symbols of its report', async () => {
  const library = join(await buildNative('native', await findNativeCompiler(), []), 'libxodr.so');
  const listed = execFileSync('nm', ['--dynamic', '--defined-only', library], { encoding: 'utf8' });
  const report = readFileSync(join(root, 'tests/api/current/c.txt'), 'utf8');
  expect(listed.match(/\S+$/gm).toSorted(), 'Run `npm run api` after adding to a header').toEqual(
    report.match(/(?<=^ {2}symbol )\w+/gm).toSorted(),
  );
});
