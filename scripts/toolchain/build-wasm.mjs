// Builds the wasm modules and generates their TypeScript, or takes both from the cache when the same sources were built before.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generateBoundary } from '../boundary/generate.mjs';
import { cached, findCached, fingerprint } from './cache.mjs';
import { cmakeBuild } from './cmake.mjs';
import { findEmscripten } from './compilers.mjs';
import { findLibxml2 } from './libxml2.mjs';
import { say } from './shell.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Everything that decides the modules' bytes lies in these folders, or in the top CMakeLists.txt. */
const SOURCE_FOLDERS = ['xodr', 'wasm', 'scripts/toolchain', 'scripts/boundary'];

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
 * Gives the folder that holds the modules, and puts their generated TypeScript in its places under web/.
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
      const clang = { program: compiler.program, env: compiler.env, includes: [join(root, 'xodr/include')] };
      for (const [name, text] of generateBoundary(clang, join(root, 'wasm/modules')))
        writeFileSync(join(target, `${name}.ts`), text);
    }));
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.ts')))
    copyFileSync(join(folder, name), join(root, 'web', basename(name, '.ts'), 'boundary.generated.ts'));
  return folder;
}
