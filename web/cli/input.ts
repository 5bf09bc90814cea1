// Reads the files that a command is given.
import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { type Diagnostic, LanewayError, loadMap, type MapSource, type RoadMap, type SignEntry } from '../core/index.ts';
import type { GeoOptions } from '../geo/index.ts';
import type { Flags } from './command.ts';
import { progress, reasonOf } from './terminal.ts';

export const MAP_FLAGS = {
  temporary: "use version 1.9's temporary lanes",
  signs: 'FILE: your own catalogue of signs, as a JSON array',
};
export const GEO_FLAGS = {
  projection: "TEXT: a PROJ string or EPSG code, in place of the file's",
  carla: "place the map as CARLA's GNSS sensor does",
  'negate-offset': "for files, such as SUMO's, that store the header's offset negated",
};

export function geoOptions(flags: Flags): GeoOptions {
  return {
    definition: flags.text('projection'),
    mode: flags.has('carla') ? 'carla' : 'proj',
    negateOffset: flags.has('negate-offset'),
  };
}

/** The same failure, with the file and the line before its message. */
export function inFile(path: string, error: unknown): LanewayError {
  const { code = 'read-failed', line } = error instanceof LanewayError ? error : {};
  return new LanewayError(code, `${path}${line ? `:${line}` : ''}: ${reasonOf(error)}`, { line, cause: error });
}

/** A file that cannot be read has that as its one error. */
export function diagnosticOf(error: LanewayError): Diagnostic {
  return { severity: 'error', code: error.code, message: reasonOf(error), line: error.line ?? 1, count: 1 };
}

export const diagnosticsIn = (map: RoadMap): Diagnostic[] => map.diagnostics.toSorted((a, b) => a.line - b.line);

/** loadMap checks the entries. */
const parseSigns = (bytes: Uint8Array): SignEntry[] => JSON.parse(new TextDecoder().decode(bytes)) as SignEntry[];

export async function readSigns(flags: Flags): Promise<SignEntry[] | undefined> {
  const catalogue = flags.text('signs');
  return catalogue === undefined ? undefined : readWith(catalogue, parseSigns);
}

export async function readMap(path: string, flags: Flags, source: MapSource = pathToFileURL(path)): Promise<RoadMap> {
  return loadMap(source, {
    signs: await readSigns(flags),
    layer: flags.has('temporary') ? 'temporary' : 'permanent',
    onProgress: progress(path),
  });
}

export function openMap(path: string, flags: Flags): Promise<RoadMap> {
  return readMap(path, flags).catch((error: unknown) => Promise.reject(inFile(path, error)));
}

/** Reads a whole file, and gives what `parse` makes of it. */
export function readWith<Result>(path: string, parse: (bytes: Uint8Array) => Result): Promise<Result> {
  return readFile(path)
    .then(parse)
    .catch((error: unknown) => Promise.reject(inFile(path, error)));
}
