// Writes output whole or not at all: into a hidden folder near the target first, and then into place by renaming.
import {
  accessSync,
  appendFileSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { LanewayError } from '../core/errors.ts';
import { UsageError } from './command.ts';
import { checkLibrary, checkTilesetFolder, STAGE_PREFIX } from './replaceable.ts';
import { clearProgress, reasonOf } from './terminal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Node writes less than 2 GiB in one call. */
const WRITE_BYTES = 1 << 30;
/** These bits of a mode say who may read, write and search. A folder also keeps its setgid and sticky bits. */
const FILE_MODE = 0o777;
const FOLDER_MODE = 0o7777;
/** These paths name a file that the shell has opened. */
const STANDARD_OUTPUT = /^\/(dev\/stdout|(dev|proc\/self)\/fd\/1)$/;
const DESCRIPTOR = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/\d+)$/;

/** With a name, this writes an MTL file beside the target or, for a folder, a file in it. Without one, the target. */
export type Write = (bytes: Uint8Array, name?: string) => void;
type Move = [from: string, to: string];

/** A command prints no summary where its output goes. */
export const isStandardOutput = (path: string): boolean => STANDARD_OUTPUT.test(path);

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
    for (let at = 0; at < bytes.length; at += WRITE_BYTES) writeFileSync(file, bytes.subarray(at, at + WRITE_BYTES));
    fsyncSync(file); // some file systems report a full disk only now
  } finally {
    closeSync(file);
  }
}

/** Gives the place that a write to the path reaches. It follows symbolic links, also to a file that is not there yet. */
function destinationOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  const folder = realpathSync.native(dirname(path));
  const own = join(folder, basename(path));
  if (!lstatSync(own, { throwIfNoEntry: false })) return own;
  const link = readlinkSync(own);
  // Joining would drop a ".." before the system has followed the link in front of it.
  return destinationOf(isAbsolute(link) ? link : folder + sep + link);
}

/** Gives a new file, or a folder and all in it, the mode, group and owner of what it replaces. */
function inherit(fresh: string, old: string): void {
  const before = statSync(old, { throwIfNoEntry: false });
  if (!before) return;
  if (before.isDirectory()) for (const name of readdirSync(fresh)) inherit(join(fresh, name), join(old, name));
  try {
    chownSync(fresh, -1, before.gid);
    chownSync(fresh, before.uid, -1);
  } catch {
    // Only root may give a file away, and others only to their own groups.
  }
  const mask = before.isDirectory() ? FOLDER_MODE : FILE_MODE;
  // File systems that have no modes refuse to set one.
  if ((statSync(fresh).mode & mask) !== (before.mode & mask)) chmodSync(fresh, before.mode & mask);
}

/** What each replaces is moved aside first, and comes back if any cannot be placed. */
function place(moves: Move[]): void {
  const undo: Move[] = [];
  try {
    for (const [index, [from, to]] of moves.entries()) {
      inherit(from, to);
      // The last file replaces its old one in a single step, so a reader never misses it.
      const movesAside = index + 1 < moves.length && existsSync(to);
      const steps: Move[] = movesAside
        ? [
            [to, `${from}.old`],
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

/** Throws if something is at the path that may not be replaced. The reason starts with the `subject`. */
function checkWritable(path: string, isFolder: boolean, subject: string): void {
  const before = statSync(path, { throwIfNoEntry: false });
  if (!before) return;
  if (before.isDirectory() !== isFolder) throw new Error(`${subject} is a ${isFolder ? 'file' : 'folder'}`);
  accessSync(path, constants.W_OK);
  if (isFolder) checkTilesetFolder(path);
}

/** This is one output on its way into place. */
class Staging {
  readonly #target: string;
  readonly #isFolder: boolean;
  /** A folder that exists is kept and filled, since it may be a mount point or somebody's working folder. */
  readonly #isFilled: boolean;
  readonly #stages: string[] = [];
  readonly #main: string;
  /** Each file beside the target has a staged copy, the path that names it, and the place that this leads to. */
  readonly #beside: { staged: string; named: string; destination: string }[] = [];

  constructor(target: string, isFolder: boolean) {
    checkWritable(target, isFolder, 'it');
    this.#target = target;
    this.#isFolder = isFolder;
    this.#isFilled = isFolder && existsSync(target);
    this.#main = this.#stageIn(this.#isFilled ? target : dirname(target));
  }

  /** Gives a free path in a new hidden folder. Renaming works only within one file system. */
  #stageIn(folder: string): string {
    const stage = mkdtempSync(join(folder, STAGE_PREFIX));
    this.#stages.push(stage);
    return join(stage, 'new');
  }

  write(bytes: Uint8Array, name: string = ''): void {
    if (this.#isFolder || !name) return writeDurably(join(this.#main, name), bytes);
    const named = join(dirname(this.#target), name);
    const destination = destinationOf(named);
    if (destination === this.#target) throw new Error('its MTL file would have the same name');
    const staged = this.#stageIn(dirname(destination));
    this.#beside.push({ staged, named, destination });
    writeDurably(staged, bytes);
  }

  /** Checks what would be replaced, since that may have changed during a long export, and then replaces it. */
  finish(): void {
    checkWritable(this.#target, this.#isFolder, 'it');
    for (const { staged, named } of this.#beside) {
      checkWritable(named, false, basename(named));
      if (existsSync(named)) checkLibrary(named, staged, this.#target);
    }
    // In this order, tileset.json comes after its tiles.
    const names = this.#isFilled ? readdirSync(this.#main).toSorted() : [''];
    place([
      ...this.#beside.map(({ staged, destination }): Move => [staged, destination]),
      ...names.map((name): Move => [join(this.#main, name), join(this.#target, name)]),
    ]);
  }

  clean(): void {
    for (const stage of this.#stages) rmSync(stage, { recursive: true, force: true });
  }
}

/** Writes all that `produce` hands over, or nothing. The output may replace none of the `inputs`. */
export async function writeWhole<Result>(
  path: string,
  { isFolder = false, inputs }: { isFolder?: boolean; inputs: (string | undefined)[] },
  produce: (write: Write) => Promise<Result>,
): Promise<Result> {
  const before = attempt(path, () => statSync(path, { throwIfNoEntry: false }));
  if (before && !isFolder && (DESCRIPTOR.test(path) || !(before.isFile() || before.isDirectory()))) {
    // A device, a pipe or a file that is already open cannot be replaced, and has no place for a file beside it.
    return produce((bytes, name): void => {
      if (!name) attempt(path, (): void => appendFileSync(path, bytes));
    });
  }
  const target = attempt(path, () => destinationOf(path));
  if (
    inputs.some(
      (input) => input && existsSync(input) && statSync(input).isFile() && realpathSync.native(input) === target,
    )
  )
    throw new UsageError('The output would replace the input.');
  const staging = attempt(path, () => new Staging(target, isFolder));
  const clean = (): void => {
    staging.clean();
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    clean();
    clearProgress();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    const result = await produce((bytes, name) => attempt(path, (): void => staging.write(bytes, name)));
    attempt(path, (): void => staging.finish());
    return result;
  } finally {
    clean();
  }
}
