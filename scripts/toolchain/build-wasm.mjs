// Builds the wasm modules, or takes them from the cache when the same sources were built before.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, findCached, fingerprint } from './cache.mjs';
import { cmakeBuild } from './cmake.mjs';
import { findEmscripten } from './compilers.mjs';
import { findLibxml2 } from './libxml2.mjs';
import { say } from './shell.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Everything that decides the modules' bytes lies in these folders, or in the top CMakeLists.txt. */
const SOURCE_FOLDERS = ['xodr', 'wasm', 'scripts/toolchain'];

/** @returns {string} */
function sourcesFingerprint() {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(c|h|txt|mjs)$/.test(name))
      .map((name) => join(folder, name)),
  );
  return fingerprint(
    ...['CMakeLists.txt', ...files.toSorted()].flatMap((name) => [name, readFileSync(join(root, name))]),
  );
}

/**
 * Gives the folder that holds the modules.
 * @returns {Promise<string>}
 */
export async function buildWasm() {
  const entry = `wasm-${sourcesFingerprint()}`;
  const folder =
    findCached(entry) ??
    (await cached(entry, async (target) => {
      const compiler = await findEmscripten();
      const libxml2 = await findLibxml2(compiler, 'wasm');
      say('compiling the C core to WebAssembly');
      const binary = join(root, 'build/wasm');
      await cmakeBuild({
        source: root,
        binary,
        compiler,
        args: [`-Dlibxml2_DIR=${join(libxml2, 'lib/cmake/libxml2')}`],
      });
      mkdirSync(target);
      for (const name of readdirSync(join(binary, 'wasm')).filter((file) => file.endsWith('.wasm')))
        copyFileSync(join(binary, 'wasm', name), join(target, name));
    }));
  return folder;
}
