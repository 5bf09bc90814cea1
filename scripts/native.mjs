// Builds the C core for this machine.
import { join } from 'node:path';
import { root } from './project.mjs';
import { cmakeBuild } from './toolchain/cmake.mjs';
import { findLibxml2 } from './toolchain/libxml2.mjs';

/**
 * Gives the build folder.
 * @param {string} name of that folder, under build/
 * @param {import('./toolchain/cmake.mjs').Compiler} compiler
 * @param {string[]} options CMake settings, without -D
 * @param {string} [target]
 * @returns {Promise<string>}
 */
export async function buildNative(name, compiler, options, target) {
  const binary = join(root, 'build', name);
  const libxml2 = `libxml2_DIR=${join(await findLibxml2(compiler, 'native'), 'lib/cmake/libxml2')}`;
  await cmakeBuild({
    source: root,
    binary,
    compiler,
    target,
    args: [libxml2, ...options].map((option) => `-D${option}`),
  });
  return binary;
}

export const SANITIZED = ['XODR_SANITIZE=ON', 'CMAKE_BUILD_TYPE=Debug', 'CMAKE_C_FLAGS=-O1 -Werror'];
