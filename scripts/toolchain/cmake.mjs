// Finds or installs CMake and a build tool for it, and drives them.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { cached, download, downloadArchive } from './cache.mjs';
import { condaEnvironment, systemProgram } from './packages.mjs';
import { capture, firstThatWorks, SetupError, versionAtLeast, which } from './shell.mjs';

const MINIMUM = '3.20';
const RELEASE = '3.31.6';

/**
 * A C compiler as CMake needs to know it. `identity` changes whenever its output would.
 * @typedef {{ program: string, identity: string, cmakeArgs: string[], env: NodeJS.ProcessEnv }} Compiler
 */

/**
 * @param {string | undefined} cmake
 * @returns {string | undefined}
 */
const ifRecent = (cmake) => (cmake && versionAtLeast(capture(cmake, ['--version']), MINIMUM) ? cmake : undefined);

/**
 * @param {string} name
 * @returns {Promise<string | undefined>}
 */
async function fromConda(name) {
  const prefix = await condaEnvironment(name, [name]);
  return prefix && join(prefix, 'bin', name);
}

/** @returns {Promise<string>} */
async function fromKitware() {
  const isMac = process.platform === 'darwin';
  const platform = isMac ? 'macos-universal' : `linux-${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}`;
  const folder = await cached(`cmake-${RELEASE}`, async (target) => {
    const stem = `https://github.com/Kitware/CMake/releases/download/v${RELEASE}/cmake-${RELEASE}`;
    const sums = (await download(`${stem}-SHA-256.txt`)).toString().split('\n');
    const sum = sums.find((line) => line.endsWith(`${platform}.tar.gz`));
    if (!sum) throw new SetupError(`CMake ${RELEASE} has no build for ${platform}`);
    await downloadArchive(`${stem}-${platform}.tar.gz`, sum.slice(0, 64), target);
  });
  return join(folder, isMac ? 'CMake.app/Contents' : '', 'bin/cmake');
}

/** @returns {Promise<string>} */
export function findCmake() {
  return firstThatWorks(
    'CMake',
    [
      () => ifRecent(which('cmake')),
      () => fromConda('cmake'),
      async () => ifRecent(await systemProgram(['cmake'], ['cmake'])),
      fromKitware,
    ],
    `Install CMake ${MINIMUM} or later.`,
  );
}

/** @returns {Promise<string>} */
export async function findCtest() {
  return join(dirname(await findCmake()), 'ctest');
}

/** @returns {Promise<string[]>} */
async function generatorArgs() {
  const tool = await firstThatWorks(
    'Ninja or Make',
    [() => which('ninja', 'make'), () => fromConda('ninja'), () => systemProgram(['ninja'], ['ninja-build'])],
    'Install either.',
  );
  return ['-G', basename(tool) === 'ninja' ? 'Ninja' : 'Unix Makefiles', `-DCMAKE_MAKE_PROGRAM=${tool}`];
}

/**
 * Configures a project if its settings changed, then builds it.
 * @param {{ source: string, binary: string, compiler: Compiler, args: string[], target?: string }} project
 * @returns {Promise<void>}
 */
export async function cmakeBuild({ source, binary, compiler, args, target = 'all' }) {
  const cmake = await findCmake();
  const configure = ['-S', source, '-B', binary, ...(await generatorArgs()), ...compiler.cmakeArgs, ...args];
  const stamp = join(binary, 'settings.json');
  const settings = JSON.stringify([cmake, compiler.identity, configure]);
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== settings) {
    rmSync(binary, { recursive: true, force: true });
    capture(cmake, configure, { env: compiler.env });
    writeFileSync(stamp, settings);
  }
  const jobs = String(availableParallelism());
  capture(cmake, ['--build', binary, '--target', target, '--parallel', jobs], { env: compiler.env });
}
