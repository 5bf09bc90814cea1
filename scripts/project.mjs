// The checkout's folders, and its npm dependencies.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { run, say } from './toolchain/shell.mjs';

export const root = fileURLToPath(new URL('..', import.meta.url));
/** Real maps and outside checks, where a checkout has them beside it. */
export const shared = join(root, '../shared');

/**
 * Installs the dependencies if they are missing, or older than the lock file.
 * @param {string} [folder] the folder of the lock file
 */
export function installDependencies(folder = root) {
  const installed = join(folder, 'node_modules/.package-lock.json');
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(folder, 'package-lock.json')).mtimeMs)
    return;
  say('installing the npm dependencies');
  run('npm', ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'], { cwd: folder });
}

/**
 * The path of a dependency's command.
 * @param {string} name
 * @returns {string}
 */
export function bin(name) {
  return join(root, 'node_modules/.bin', name);
}

/**
 * What package.json exports: each name that a user imports, with the paths of its built declarations and code.
 * @returns {{ name: string, types: string, code?: string }[]}
 */
export function entryPoints() {
  /** @type {{ exports: Record<string, string | { types: string, default?: string }> }} */
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return Object.entries(exports).flatMap(([path, files]) =>
    typeof files === 'string'
      ? []
      : {
          name: `laneway${path.slice(1)}`,
          types: join(root, files.types),
          code: files.default && join(root, files.default),
        },
  );
}
