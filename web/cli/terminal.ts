// All that the command prints. Results go to standard output; errors and progress to standard error.
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../core/errors.ts';
import type { Progress } from '../core/index.ts';

const REDRAW_MS = 100;
/** Control characters, and those that reorder text. */
const ACTIVE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

let shownAt: number | undefined;

/** Text from a map can then neither start a line nor steer the terminal. JSON stays the same JSON. */
export const inert = (line: string): string =>
  line.replaceAll(ACTIVE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

export function clearProgress(): void {
  if (shownAt !== undefined) process.stderr.write('\r\x1b[K');
  shownAt = undefined;
}

/** Shows on a terminal only. */
export function progress(subject: string): (state: Omit<Progress, 'stage'> & { stage: string }) => void {
  return ({ stage, loaded, total }): void => {
    if (!process.stderr.isTTY || performance.now() - (shownAt ?? -Infinity) < REDRAW_MS) return;
    shownAt = performance.now();
    const line = inert(`${subject}: ${stage}${total ? ` ${Math.floor((100 * loaded) / total)}%` : ''}`);
    process.stderr.write(`\r\x1b[K${line.slice(1 - (process.stderr.columns || 80))}`);
  };
}

/** Takes lines, or an object for JSON. */
export function linesOf(result: string[] | object): string[] {
  const plain = (_: string, value: unknown): unknown => (value instanceof Float64Array ? [...value] : value);
  return Array.isArray(result) ? (result as string[]) : JSON.stringify(result, plain, 2).split('\n');
}

/** Takes lines, or an object for JSON. Gives the exit status, for a command to return. */
export function print(result: string[] | object, status: number = 0): number {
  const lines = linesOf(result);
  clearProgress();
  process.stdout.write(lines.map((line) => `${inert(line)}\n`).join(''));
  return status;
}

/** Prints the text of a file. A pipe gets it exactly, and a terminal with its control characters escaped. */
export function printVerbatim(text: string, status: number = 0): number {
  if (process.stdout.isTTY) return print(text.replace(/\r?\n$/, '').split(/\r?\n/), status);
  clearProgress();
  process.stdout.write(text);
  return status;
}

export function complain(message: string): void {
  clearProgress();
  process.stderr.write(`laneway: ${inert(message)}\n`);
}

/** A system error in words, without the call and the temporary path that Node adds. */
export function reasonOf(error: unknown): string {
  const { errno, cause } = error as NodeJS.ErrnoException;
  return (
    getSystemErrorMap().get(errno ?? (cause as NodeJS.ErrnoException | undefined)?.errno ?? 0)?.[1] ?? messageOf(error)
  );
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException): void => {
  if (error.code === 'EPIPE') process.exit();
  complain(`The result could not be printed: ${reasonOf(error)}.`);
  process.exit(1);
});
