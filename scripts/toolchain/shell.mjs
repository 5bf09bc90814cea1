// Running programs, and saying what is going on.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv }} RunOptions */

/** A failure that the user can act on. It is printed without a stack. */
export class SetupError extends Error {}

/**
 * Reports progress on stderr, which leaves stdout to `npm pack --json` and its like.
 * @param {string} message
 */
export function say(message) {
  process.stderr.write(`laneway: ${message}\n`);
}

/**
 * The full path of the first of these programs that is on the PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/**
 * @param {string} path
 * @returns {boolean}
 */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Runs a program with its output on the terminal.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(program, args, options) {
  const { status, signal, error } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (status !== 0) throw new SetupError(`${program} failed: ${error?.message ?? signal ?? `exit code ${status}`}`);
}

/**
 * Runs a program and returns its stdout. Its output is shown only if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {string}
 */
export function capture(program, args, options) {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    ...options,
  });
  if (status === 0) return stdout;
  throw new SetupError(`${program} ${args.join(' ')} failed:\n${error?.message ?? (stdout + stderr).slice(-8000)}`);
}

/**
 * Whether the first dotted version in a text reaches the minimum.
 * @param {string} text
 * @param {string} minimum
 * @returns {boolean}
 */
export function versionAtLeast(text, minimum) {
  const version = /\d+(\.\d+)+/.exec(text)?.[0];
  return version !== undefined && version.localeCompare(minimum, 'en', { numeric: true }) >= 0;
}

/**
 * Tries each way to get a tool, in order. A way that does not apply gives undefined; one that fails is reported.
 * @template T
 * @param {string} tool
 * @param {(() => T | undefined | Promise<T | undefined>)[]} ways
 * @param {string} advice what the user can do when none works
 * @returns {Promise<T>}
 */
export async function firstThatWorks(tool, ways, advice) {
  for (const way of ways) {
    try {
      const found = await way();
      if (found !== undefined) return found;
    } catch (error) {
      say(`one way to get ${tool} did not work: ${error instanceof Error ? error.message : String(error)}`);
    }
  }
  throw new SetupError(`cannot get ${tool}. ${advice}`);
}

/**
 * Runs a script's body, and turns a SetupError into a message and exit code 1.
 * @param {() => Promise<void>} body
 * @returns {Promise<void>}
 */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
