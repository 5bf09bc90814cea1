import { pathToFileURL } from 'node:url';
import { loadMap } from '../core/index.ts';
import { compareMaps } from '../document/index.ts';
import { type Command, UsageError } from './command.ts';
import { inFile } from './input.ts';
import { print } from './terminal.ts';

/** Loads each file by itself, to say which of them a failure belongs to. */
async function blame(files: string[], error: unknown): Promise<never> {
  for (const file of files) {
    const map = await loadMap(pathToFileURL(file)).catch((cause: unknown) => Promise.reject(inFile(file, cause)));
    map.dispose();
  }
  throw error;
}

export const diff: Command = {
  summary: 'List what differs in meaning between two maps',
  operands: ['OLD', 'NEW'],
  flags: { tolerance: 'METRES: lengths that differ by no more are equal (default 0.01)' },
  notes: ['It exits with 1 if there are changes.'],
  async run(flags): Promise<number> {
    const files = flags.operands;
    const tolerance = flags.number('tolerance');
    if (tolerance !== undefined && tolerance < 0) throw new UsageError('--tolerance must not be negative.');
    const changes = await compareMaps(pathToFileURL(files[0]), pathToFileURL(files[1]), { tolerance }).catch(
      (error: unknown) => blame(files, error),
    );
    const summary = changes.length
      ? `${changes.length} ${changes.length === 1 ? 'change' : 'changes'}.`
      : 'The maps mean the same.';
    const lines = [...changes.map(({ kind, message }) => `${message} [${kind}]`), summary];
    return print(flags.has('json') ? { changes } : lines, changes.length ? 1 : 0);
  },
};
