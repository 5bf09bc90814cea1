// Decides from -o, --format and --json which reports a command prints and writes.
import { resolve } from 'node:path';
import { type Flags, UsageError } from './command.ts';
import { isStandardOutput } from './output.ts';

/** Standard output gets the format that is `printed`. */
export type Destinations<Format> = { printed: Format | 'text' | 'json'; files: { path: string; format: Format }[] };

/** `formatOf` tells a format from a path in lower case. `others` are the further paths that the command writes. */
export function destinationsOf<Format extends string>(
  flags: Flags,
  formats: readonly Format[],
  formatOf: (path: string) => Format | undefined,
  others: string[] = [],
): Destinations<Format> {
  const format = flags.choice('format', formats);
  const paths = flags.all('output').filter((path) => !isStandardOutput(path));
  const written = [...paths, ...others].map((path) => resolve(path));
  if (new Set(written).size < written.length) throw new UsageError('Two outputs have the same path.');
  if (format && paths.length > 1) throw new UsageError('With several outputs, their extensions name the formats.');
  const printed = paths.length ? undefined : format;
  if (flags.has('json') && printed && printed !== 'json')
    throw new UsageError(`--json and --format ${printed} contradict.`);
  const files = paths.map((path) => {
    const chosen = format ?? formatOf(path.toLowerCase());
    if (!chosen) throw new UsageError(`The extension of ${path} names no format. Pass --format.`);
    return { path, format: chosen };
  });
  return { printed: printed ?? (flags.has('json') ? 'json' : 'text'), files };
}
