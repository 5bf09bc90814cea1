// npm run build, and npm's prepare step. That step runs inside an install, so it must not start another.
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDependencies, root } from './project.mjs';
import { main } from './toolchain/shell.mjs';

const SOURCE_FOLDERS = ['scripts', 'shaders', 'wasm', 'web', 'xodr'];
const SOURCE_FILES = ['CMakeLists.txt', 'package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.types.json'];
/** A complete prepare step leaves this file. Any other build empties dist, and so removes it. */
const PREPARED = join(root, 'dist/.prepared');

/**
 * An install from a git URL prepares twice: once in the clone, and again to pack it. Folders count as sources too,
 * since removing a file changes its folder's time.
 * @returns {boolean}
 */
function isPrepared() {
  const prepared = statSync(PREPARED, { throwIfNoEntry: false });
  if (!prepared) return false;
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  return [...SOURCE_FILES, ...SOURCE_FOLDERS, ...inFolders].every(
    (path) => statSync(join(root, path)).mtimeMs <= prepared.mtimeMs,
  );
}

await main(async () => {
  const isPreparing = process.argv.includes('--prepare');
  if (isPreparing && isPrepared()) return;
  if (!isPreparing) installDependencies();
  const { bundle } = await import('./bundle.mjs');
  await bundle();
  if (isPreparing) writeFileSync(PREPARED, '');
});
