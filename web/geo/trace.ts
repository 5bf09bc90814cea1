// Reads GPX and CSV traces.
import { LanewayError } from '../core/errors.ts';
import { textOf } from '../text/text-file.ts';
import { readCsv } from './trace-csv.ts';
import { readGpx } from './trace-gpx.ts';
import type { Trace, TraceOptions } from './trace-types.ts';

/**
 * Reads the text or bytes of a GPX or CSV file. Throws `invalid-trace` or `ambiguous-trace`, with the line where there
 * is one.
 */
export function readTrace(source: string | Uint8Array | ArrayBuffer, options: TraceOptions = {}): Trace {
  const text = textOf(source);
  if (!text.trim()) throw new LanewayError('invalid-trace', 'The trace file is empty.');
  const trace = text.trimStart().startsWith('<') ? readGpx(text) : readCsv(text, options);
  if (!trace.points.length) throw new LanewayError('invalid-trace', 'The trace has no points.');
  return trace;
}
