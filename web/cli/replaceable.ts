// Decides whether output may replace something that the user did not name. Each check throws the reason if not.
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';

/** Output is first written into a folder whose name starts with this. */
export const STAGE_PREFIX = '.laneway-';

/** Every material that Laneway writes has this form. */
const OUR_MATERIAL = /^newmtl \S+\nKd [\d.]+ [\d.]+ [\d.]+\nKs 0 0 0\nillum 1$/;
/** An OBJ file of ours names its MTL file within this many bytes. */
const HEAD_BYTES = 1024;

/** A folder must be empty, or hold a tileset of ours and nothing else. */
export function checkTilesetFolder(folder: string): void {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith(STAGE_PREFIX));
  if (!entries.length) return;
  const hasOnlyTiles = (): boolean =>
    readdirSync(join(folder, 'tiles'), { withFileTypes: true }).every(
      (tile) => tile.isFile() && /^\d+\.glb$/.test(tile.name),
    );
  const isOurs =
    entries.some(({ name }) => name === 'tileset.json') &&
    entries.every((entry) =>
      entry.name === 'tiles' ? entry.isDirectory() && hasOnlyTiles() : entry.name === 'tileset.json' && entry.isFile(),
    ) &&
    readFileSync(join(folder, 'tileset.json'), 'utf8').includes('"generator":"Laneway"');
  if (!isOurs) throw new Error('it holds other files; name a new or empty folder');
}

const materialsIn = (path: string): string[] => readFileSync(path, 'utf8').trim().split('\n\n');

function namesLibrary(path: string, library: string): boolean {
  if (extname(path).toLowerCase() !== '.obj' || !statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    return head.toString('utf8', 0, readSync(file, head)).includes(`\nmtllib ${library}\n`);
  } finally {
    closeSync(file);
  }
}

/**
 * An `old` MTL file must be as Laneway wrote it. If the `fresh` one lacks any of its materials, no other OBJ file than
 * the `target` may use it.
 */
export function checkLibrary(old: string, fresh: string, target: string): void {
  const name = basename(old);
  const advice = 'move it away, or choose another name';
  const materials = statSync(old).isFile() ? materialsIn(old) : [''];
  if (!materials.every((material) => OUR_MATERIAL.test(material)))
    throw new Error(`it needs ${name}, but that exists and is not as Laneway writes it; ${advice}`);
  const kept = new Set(materialsIn(fresh));
  if (materials.every((material) => kept.has(material))) return;
  const { ino, dev } = statSync(target, { throwIfNoEntry: false }) ?? {};
  const user = readdirSync(dirname(old))
    .map((other) => join(dirname(old), other))
    .find((other) => namesLibrary(other, name) && (statSync(other).ino !== ino || statSync(other).dev !== dev));
  if (user) throw new Error(`it needs ${name}, but ${basename(user)} uses that; ${advice}`);
}
