// Writes output whole or not at all: into a folder beside the target first, and then into place by renaming.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LanewayError } from '../core/errors.ts';
import { UsageError } from './command.ts';
import { clearProgress, reasonOf } from './terminal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** With a name, a file beside the target or, for a folder, in it. Without one, the target itself. */
export type Write = (bytes: Uint8Array, name?: string) => void;

function attempt<Result>(path: string, job: () => Result): Result {
  try {
    return job();
  } catch (cause) {
    throw new LanewayError('write-failed', `${path} could not be written: ${reasonOf(cause)}.`, { cause });
  }
}

function writeDurably(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'w');
  try {
    writeFileSync(file, bytes);
    fsyncSync(file); // some file systems report a full disk only now
  } finally {
    closeSync(file);
  }
}

/** Only a folder that is empty, or holds a tileset of ours and nothing else, may be replaced. */
function checkReplaceable(folder: string): void {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  if (!names.length) return;
  const isOurs =
    names.every((name) => /^(tileset\.json|tiles(.\d+\.glb)?)$/.test(name)) && names.includes('tileset.json');
  if (!isOurs || !readFileSync(join(folder, 'tileset.json'), 'utf8').includes('"generator":"Laneway"'))
    throw new Error('it holds other files; name a new or empty folder');
}

/** What each replaces is moved aside first, and comes back if any cannot be placed. */
function place(stage: string, moves: [from: string, to: string][]): void {
  const undo: [string, string][] = [];
  try {
    for (const [index, [from, to]] of moves.entries()) {
      const before = statSync(to, { throwIfNoEntry: false });
      const isFolder = statSync(from).isDirectory();
      if (before && before.isDirectory() !== isFolder)
        throw new Error(`${basename(to)} is a ${isFolder ? 'file' : 'folder'}`);
      // The last file replaces its old one in a single step, so a reader never misses it.
      const movesAside = before && (isFolder || index + 1 < moves.length);
      const steps: [string, string][] = movesAside
        ? [
            [to, join(stage, `old-${index}`)],
            [from, to],
          ]
        : [[from, to]];
      for (const [source, target] of steps) {
        renameSync(source, target);
        undo.unshift([target, source]);
      }
    }
  } catch (error) {
    for (const step of undo) renameSync(...step);
    throw error;
  }
}

export async function writeWhole<Result>(
  path: string,
  { isFolder = false, input = '' },
  produce: (write: Write) => Promise<Result>,
): Promise<Result> {
  const before = attempt(path, () => statSync(path, { throwIfNoEntry: false }));
  if (before && !isFolder && !before.isFile() && !before.isDirectory()) {
    // A device or a pipe cannot be replaced, and has no place for a file beside it.
    return produce((bytes, name): void => {
      if (!name) attempt(path, (): void => writeFileSync(path, bytes));
    });
  }
  const target = before ? realpathSync(path) : resolve(path);
  if (existsSync(input) && realpathSync(input) === target) throw new UsageError('The output would replace the input.');
  const stage = attempt(path, (): string => {
    if (before && before.isDirectory() !== isFolder) throw new Error(`it is a ${isFolder ? 'file' : 'folder'}`);
    if (before) accessSync(target, constants.W_OK);
    if (before && isFolder) checkReplaceable(target);
    return mkdtempSync(join(dirname(target), '.laneway-'));
  });
  const clean = (): void => {
    rmSync(stage, { recursive: true, force: true });
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    clean();
    clearProgress();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    const main = join(stage, 'main');
    const beside = [] as [string, string][];
    const result = await produce((bytes, name): void => {
      const staged = name ? join(isFolder ? main : join(stage, 'beside'), name) : main;
      if (name && !isFolder) beside.push([staged, join(dirname(target), name)]);
      attempt(path, (): void => writeDurably(staged, bytes));
    });
    attempt(path, (): void => place(stage, [...beside, [main, target]]));
    return result;
  } finally {
    clean();
  }
}
