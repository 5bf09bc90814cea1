// The per-user folder that holds downloaded and built tools.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { capture, say, SetupError } from './shell.mjs';

export const cacheRoot = resolve(
  process.env.LANEWAY_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'laneway'),
);

/**
 * The path of an entry, if it was completed.
 * @param {string} name
 * @returns {string | undefined}
 */
export function findCached(name) {
  const folder = join(cacheRoot, name);
  return existsSync(join(folder, '.complete')) ? folder : undefined;
}

/**
 * The path of an entry, which `make` creates the first time. An interrupted attempt is started again.
 * @param {string} name
 * @param {(folder: string) => void | Promise<void>} make
 * @returns {Promise<string>}
 */
export async function cached(name, make) {
  const folder = join(cacheRoot, name);
  if (findCached(name)) return folder;
  const lock = `${folder}.lock`;
  await acquire(lock);
  try {
    if (!findCached(name)) {
      rmSync(folder, { recursive: true, force: true });
      await make(folder);
      writeFileSync(join(folder, '.complete'), '');
    }
    return folder;
  } finally {
    rmSync(lock, { force: true });
  }
}

/**
 * Two checkouts may build at once, so each entry has a lock file that holds its owner's process id.
 * @param {string} lock
 * @returns {Promise<void>}
 */
async function acquire(lock) {
  mkdirSync(cacheRoot, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    try {
      return writeFileSync(lock, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
    }
    if (attempt === 1) say(`waiting for another build that holds ${lock}`);
    await sleep(500);
    if (!ownerIsAlive(lock)) rmSync(lock, { force: true });
  }
}

/**
 * @param {string} lock
 * @returns {boolean}
 */
function ownerIsAlive(lock) {
  try {
    const owner = Number(readFileSync(lock, 'utf8'));
    return owner > 0 && process.kill(owner, 0);
  } catch {
    return false;
  }
}

/**
 * A short name for whatever decides an entry's contents.
 * @param {...(string | Buffer)} parts
 * @returns {string}
 */
export function fingerprint(...parts) {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, 12);
}

/**
 * @param {string} url
 * @returns {Promise<Buffer>}
 */
export async function download(url) {
  say(`downloading ${url}`);
  const response = await fetch(url);
  if (!response.ok) throw new SetupError(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/**
 * Downloads a tar archive, checks it, and unpacks it without its top folder.
 * @param {string} url
 * @param {string} sha256
 * @param {string} folder
 * @returns {Promise<void>}
 */
export async function downloadArchive(url, sha256, folder) {
  const bytes = await download(url);
  const actual = createHash('sha256').update(bytes).digest('hex');
  if (actual !== sha256) throw new SetupError(`${url} has SHA-256 ${actual}, not ${sha256}`);
  const archive = `${folder}.tar.gz`;
  writeFileSync(archive, bytes);
  unpack(archive, folder);
  rmSync(archive);
}

/**
 * @param {string} archive
 * @param {string} folder receives the contents of the archive's top folder
 */
export function unpack(archive, folder) {
  mkdirSync(folder, { recursive: true });
  capture('tar', ['-xf', archive, '-C', folder, '--strip-components=1']);
}
