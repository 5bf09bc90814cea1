// Finds or installs Emscripten, and the machine's own C compiler.
import { accessSync, constants } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { cached, cacheRoot, fingerprint } from './cache.mjs';
import { condaEnvironment, systemProgram } from './packages.mjs';
import { capture, firstThatWorks, say, which } from './shell.mjs';

/** @typedef {import('./cmake.mjs').Compiler} Compiler */

// conda-forge's 4.0.9 is packaged with a binaryen too old for -O3.
const EMSCRIPTEN = '3.1.58';

/**
 * @param {string | undefined} emcc
 * @param {string} [privateBin] goes on the PATH of the compiler alone: it holds another Node and Python
 * @returns {Compiler | undefined}
 */
function describeEmscripten(emcc, privateBin) {
  if (!emcc) return undefined;
  const env = { ...process.env };
  if (privateBin) env.PATH = `${privateBin}${delimiter}${env.PATH}`;
  /** @param {string} name */
  const setting = (name) => capture(join(dirname(emcc), 'em-config'), [name], { env }).trim();
  const identity = `${emcc} ${capture(emcc, ['--version'], { env }).split('\n')[0]}`;
  // Link-time optimisation builds its own system libraries, which Debian's frozen, shared cache cannot take.
  if (setting('FROZEN_CACHE') === 'True' || !isWritable(setting('CACHE'))) {
    env.EM_CACHE = join(cacheRoot, `emscripten-libraries-${fingerprint(identity)}`);
    env.EM_FROZEN_CACHE = '';
  }
  const toolchain = join(setting('EMSCRIPTEN_ROOT'), 'cmake/Modules/Platform/Emscripten.cmake');
  return { program: emcc, identity, env, cmakeArgs: [`-DCMAKE_TOOLCHAIN_FILE=${toolchain}`] };
}

/**
 * @param {string} folder
 * @returns {boolean}
 */
function isWritable(folder) {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** @returns {Promise<Compiler | undefined>} */
async function fromConda() {
  const prefix = await condaEnvironment(`emscripten-${EMSCRIPTEN}`, [`emscripten=${EMSCRIPTEN}`]);
  return prefix ? describeEmscripten(join(prefix, 'bin/emcc'), join(prefix, 'bin')) : undefined;
}

/** @returns {Promise<Compiler | undefined>} */
async function fromEmsdk() {
  const sdk = await cached(`emsdk-${EMSCRIPTEN}`, (folder) => {
    say(`installing Emscripten ${EMSCRIPTEN} with emsdk into ${folder}`);
    capture('git', ['clone', '--depth=1', 'https://github.com/emscripten-core/emsdk.git', folder]);
    for (const step of ['install', 'activate']) capture(join(folder, 'emsdk'), [step, EMSCRIPTEN]);
  });
  return describeEmscripten(join(sdk, 'upstream/emscripten/emcc'));
}

/** @returns {Promise<Compiler>} */
export function findEmscripten() {
  return firstThatWorks(
    'Emscripten',
    [
      () => describeEmscripten(which('emcc')),
      fromConda,
      async () => describeEmscripten(await systemProgram(['emcc'], ['emscripten'])),
      fromEmsdk,
    ],
    'Put emcc or micromamba on the PATH, and try again.',
  );
}

/**
 * @param {string} cc
 * @returns {Compiler}
 */
export function describeNative(cc) {
  const identity = `${cc} ${capture(cc, ['--version']).split('\n')[0]}`;
  return { program: cc, identity, env: process.env, cmakeArgs: [`-DCMAKE_C_COMPILER=${cc}`] };
}

/** @returns {Promise<Compiler>} */
export async function findNativeCompiler() {
  const cc = await firstThatWorks(
    'a C compiler',
    [() => process.env.CC || undefined, () => systemProgram(['gcc', 'cc', 'clang'], ['gcc', 'libc6-dev'])],
    'Install GCC or Clang, or name one in CC.',
  );
  return describeNative(cc);
}
