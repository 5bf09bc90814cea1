// Reads a recording of any format. Each format's code is loaded when it is first met.
import { arrayOf, finite, invalidArgument, isAbsent, jobOptions, oneOf } from '../core/arguments.ts';
import { optional, optionsOf, positive } from '../core/arguments.ts';
import type { MapSource } from '../core/index.ts';
import { throwIfAborted } from '../core/portable.ts';
import { pacer } from '../core/tasks.ts';
import { Draft, NO_SHIFT } from './draft.ts';
import { invalidRecording, loaded, Warnings } from './faults.ts';
import { finish } from './finish.ts';
import { formatOf, type Input, openInput, sketchOf } from './input.ts';
import type { Recording, RecordingColumn, RecordingFormat, RecordingOptions } from './types.ts';

/** A reader gives the draft that it has filled, which is the one that it was given unless the file has several. */
type Reader = (input: Input, draft: Draft, options: RecordingOptions) => Promise<Draft>;

const READERS: Record<RecordingFormat, () => Promise<Reader>> = {
  csv: async () => (await import('./csv/read.ts')).readCsv,
  fcd: async () => (await import('./sumo/fcd.ts')).readFcd,
  osi: async () => (await import('./osi/trace.ts')).readOsiTrace,
  mcap: async () => (await import('./osi/mcap.ts')).readMcap,
};
const COLUMNS: readonly RecordingColumn[] = [
  'time',
  'frame',
  'id',
  'x',
  'y',
  'z',
  'heading',
  'speed',
  'vx',
  'vy',
  'length',
  'width',
  'height',
  'kind',
  'lights',
];

/** Gives the options with undefined for each that is absent. */
function checkedOptions(given: RecordingOptions): RecordingOptions {
  const { format, columns, frameRate, meta, topic, shift, signal, onProgress } = jobOptions(given);
  const named = Object.entries(optionsOf(columns, 'columns')).filter(([, title]) => !isAbsent(title));
  for (const [field, title] of named) {
    oneOf('A key of columns', field, COLUMNS);
    if (typeof title !== 'string') throw invalidArgument(`columns.${field}`, 'a string', title);
  }
  if (!isAbsent(topic) && typeof topic !== 'string') throw invalidArgument('topic', 'a string', topic);
  return {
    format: isAbsent(format) ? undefined : oneOf('format', format, ['csv', 'fcd', 'osi', 'mcap']),
    columns: Object.fromEntries(named),
    frameRate: isAbsent(frameRate) ? undefined : positive('frameRate', frameRate),
    meta: arrayOf('meta', meta ?? []),
    topic: topic ?? undefined,
    shift: isAbsent(shift)
      ? undefined
      : { x: finite('shift.x', shift?.x), y: finite('shift.y', shift?.y), z: optional('shift.z', shift?.z, 0) },
    signal: signal ?? undefined,
    onProgress: onProgress ?? undefined,
  };
}

/**
 * Reads a recorded drive with any number of objects: CSV, SUMO's FCD, an OSI trace or MCAP, which may be gzipped. A string
 * is the file's text. It rejects with `invalid-recording`, `ambiguous-recording` or `limit-recording`.
 */
export async function readRecording(source: MapSource, options: RecordingOptions = {}): Promise<Recording> {
  const checked = checkedOptions(options);
  const draft = new Draft({ ...NO_SHIFT, ...checked.shift });
  const input = await openInput(source, { ...checked, warnings: draft.warnings });
  try {
    if (!input.head.length) throw invalidRecording('The file is empty.');
    const format = checked.format ?? formatOf(input.head);
    const read = await loaded(READERS[format]());
    const pace = pacer();
    return await finish(await read(input, draft, checked), format, async (): Promise<void> => {
      await pace();
      throwIfAborted(checked.signal);
    });
  } finally {
    input.close();
  }
}

/**
 * Tells from its start whether a file is a recording. It gives null for any other, such as a map, or the trace of one
 * vehicle that `readTrace` is for. A stream or a response is used up by this.
 */
export async function detectRecording(source: MapSource): Promise<RecordingFormat | null> {
  const input = await openInput(source, { warnings: new Warnings() });
  try {
    const format = formatOf(input.head);
    if (format === 'fcd') return /<fcd-export[\s>]/.test(sketchOf(input.head)) ? format : null;
    if (format !== 'csv') return format;
    const { isRecordingCsv } = await loaded(import('./csv/read.ts'));
    return (await isRecordingCsv(input)) ? format : null;
  } finally {
    input.close();
  }
}
