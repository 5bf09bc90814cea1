// Installing programs: into the cache through conda, or system-wide with the user's consent.
import { createInterface } from 'node:readline/promises';
import { cached, findCached } from './cache.mjs';
import { capture, run, say, which } from './shell.mjs';

/**
 * A conda-forge environment in the cache, or undefined on a machine without a conda client.
 * @param {string} name
 * @param {string[]} specs
 * @returns {Promise<string | undefined>}
 */
export async function condaEnvironment(name, specs) {
  const client = which('micromamba', 'mamba', 'conda');
  if (!client) return findCached(name);
  return cached(name, (folder) => {
    say(`installing ${specs.join(', ')} from conda-forge into ${folder}`);
    capture(client, ['create', '--yes', '--prefix', folder, '--override-channels', '-c', 'conda-forge', ...specs]);
  });
}

/**
 * Whether a system-wide install may go ahead. Root and CI need no answer; without a terminal the answer is no.
 * @param {string} what
 * @returns {Promise<boolean>}
 */
async function mayInstall(what) {
  if (process.getuid?.() === 0 || !['', '0', 'false'].includes(process.env.CI ?? '')) return true;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    say(`not installing ${what} system-wide, because there is no terminal to ask on`);
    return false;
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`laneway: install ${what} system-wide with sudo apt-get? [y/N] `);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/**
 * Installs Debian packages. Gives false where there is no apt, or no consent.
 * @param {string[]} packages
 * @returns {Promise<boolean>}
 */
export async function aptInstall(packages) {
  if (!which('apt-get') || !(await mayInstall(packages.join(', ')))) return false;
  say(`installing ${packages.join(', ')} with apt-get`);
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && process.stdin.isTTY) run('sudo', ['--validate']);
  /** @param {string[]} args */
  const apt = (args) => {
    const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', ...args];
    return isRoot ? capture('env', command) : capture('sudo', ['--non-interactive', 'env', ...command]);
  };
  try {
    apt(['update']);
  } catch {
    say('apt-get update reported a problem; trying with the package lists at hand');
  }
  apt(['install', '--yes', '--no-install-recommends', ...packages]);
  return true;
}

/**
 * A program from the PATH, or else from Debian's packages.
 * @param {string[]} names
 * @param {string[]} packages
 * @returns {Promise<string | undefined>}
 */
export async function systemProgram(names, packages) {
  return which(...names) ?? ((await aptInstall(packages)) ? which(...names) : undefined);
}
