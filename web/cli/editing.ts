// Opens and saves the file that a command edits.
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { MapDocument } from '../document/index.ts';
import { type Flags, UsageError } from './command.ts';
import { inFile } from './input.ts';
import { writeWhole } from './output.ts';

const GZIPPED = /\.(xodrz|gz)$/i;

export function outputOf(flags: Flags): string {
  const output = flags.text('output');
  if (!output) throw new UsageError('-o OUT is missing.');
  return output;
}

export async function openForEditing(path: string): Promise<MapDocument> {
  const { openDocument } = await import('../document/index.ts');
  return openDocument(pathToFileURL(path)).catch((error: unknown) => Promise.reject(inFile(path, error)));
}

/** The output's name alone decides whether it is gzipped. It may replace none of the `inputs`. */
export function saveDocument(document: MapDocument, output: string, inputs: (string | undefined)[]): Promise<void> {
  const bytes = document.save();
  return writeWhole(output, { inputs }, async (write) => write(GZIPPED.test(output) ? gzipSync(bytes) : bytes));
}
