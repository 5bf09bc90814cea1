// Reads GPX and CSV traces.
import { LanewayError } from '../core/errors.ts';
import type { Fix } from '../core/index.ts';
import { textOf } from '../core/text-file.ts';
import type { GeoFix } from './georeference.ts';
import { readCsv } from './trace-csv.ts';
import { readGpx } from './trace-gpx.ts';

/** `time` is in seconds: since 1970 where the file has dates. */
export type Trace =
  | { coordinates: 'map'; points: (Fix & { time?: number })[] }
  | { coordinates: 'geo'; points: (GeoFix & { time?: number })[] };

export type TraceOptions = {
  /** Which to take from a CSV file that has both x and y, and longitude and latitude. */
  coordinates?: 'map' | 'geo';
};

/** Takes the file's text or bytes. Throws `invalid-trace` or `ambiguous-trace`, with the line where there is one. */
export function readTrace(source: string | Uint8Array | ArrayBuffer, options: TraceOptions = {}): Trace {
  const text = textOf(source);
  if (!text.trim()) throw new LanewayError('invalid-trace', 'The trace file is empty.');
  const trace = text.trimStart().startsWith('<') ? readGpx(text) : readCsv(text, options);
  if (!trace.points.length) throw new LanewayError('invalid-trace', 'The trace has no points.');
  return trace;
}
