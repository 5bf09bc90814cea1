// Reads a table that has one row for each object in each frame.
import { invalidArgument } from '../../core/arguments.ts';
import { cellOf, type Row } from '../../geo/trace-table.ts';
import type { Column } from '../../geo/trace-titles.ts';
import { VEHICLE } from '../../geo/trace-vehicles.ts';
import { type Draft, type Sighting, speedOf } from '../draft.ts';
import { ambiguousRecording, invalidRecording } from '../faults.ts';
import { SIGNAL_STATES } from '../signals.ts';
import { headingsOf, idsOf, lengthsOf, lightsIn, type NumberReader, numbersOf, textIn, timesOf } from './cells.ts';
import { columnTitled, findColumns, type Found, speedScaleOf, type Titles } from './columns.ts';
import type { Adjustment, Reading, RowReader } from './layout.ts';
import { checkWidth, type Table } from './sheet.ts';

/** A column that differs in each of at least this many rows, as the time does, numbers the rows. */
const LEAST_NUMBERED_ROWS = 3;

export const distinctIn = ({ sample }: Table, column: Column): number =>
  new Set(sample.map((row) => cellOf(row, column)).filter(Boolean)).size;

/** Gives the columns by the titles of a layout, and over those by the user's. */
export function columnsOf(table: Table, titles: Titles): Found {
  const { columns, sample } = table;
  const found = findColumns(columns, titles, (a, b) => sample.every((row) => cellOf(row, a) === cellOf(row, b)));
  const clock = found.time ?? found.frame;
  const isRowNumber = (column: Column | undefined): boolean =>
    !!column && sample.length >= LEAST_NUMBERED_ROWS && distinctIn(table, column) === sample.length;
  if (!found.id || titles.id || VEHICLE.test(found.id.name) || !isRowNumber(found.id)) return found;
  // Where rows share their times, the ids may be those of objects that are each seen once.
  const other = findColumns(
    columns.filter((column) => column !== found.id),
    titles,
    () => true,
  ).id;
  if (other && !isRowNumber(other)) return { ...found, id: other };
  return isRowNumber(clock) ? { ...found, id: undefined, name: undefined } : found;
}

function clockOf({ table, options }: Reading, { time, frame }: Found, usualRate: number | undefined): NumberReader {
  if (time && !(options.columns?.frame && !options.columns.time)) return timesOf(time, table.sample);
  if (!frame) throw ambiguousRecording('No column has the time. Call one "time", or name it in the option "columns".');
  const rate = options.frameRate ?? usualRate;
  if (!rate)
    throw ambiguousRecording(`The column "${frame.title}" counts frames. Give their rate in the option "frameRate".`);
  return numbersOf(frame, 1 / rate);
}

/** Returns false for a row that has no time. */
export function startFrame(draft: Draft, time: number, line: number): boolean {
  if (Number.isNaN(time)) draft.warnings.add('recording-left-out', 'A row has no time, and is left out.', line);
  else draft.setTime(time, line);
  return !Number.isNaN(time);
}

/** Reads a cell such as `{"12":"red"}`. */
function addSignals(draft: Draft, text: string, line: number): void {
  const fault = (): Error => invalidRecording(`"${text.slice(0, 40)}" is no list of signals and their states.`, line);
  let changes: unknown;
  try {
    changes = JSON.parse(text);
  } catch {
    throw fault();
  }
  for (const [id, given] of Object.entries(changes ?? {})) {
    const state = SIGNAL_STATES.find((each) => each === given);
    if (!state) throw fault();
    draft.setSignal(id, state);
  }
}

function sightingsOf(found: Found, { table, draft }: Reading): (row: Row) => Sighting {
  const idIn = idsOf(found.id, table.sample);
  const [x, y, z, length, width, height] = [found.x, found.y, found.z, found.length, found.width, found.height].map(
    lengthsOf,
  );
  const [speed, vx, vy] = [found.speed, found.vx, found.vy].map((each) => numbersOf(each, each && speedScaleOf(each)));
  const radians = found.heading && headingsOf(found.heading);
  const headings = radians ?? numbersOf(found.heading);
  draft.hasBareHeadings = !!found.heading && !radians;
  return (row) => {
    const heading = headings(row);
    const given = speed(row);
    const lights = lightsIn(textIn(row, found.lights));
    if (lights === undefined) draft.warnings.add('recording-left-out', 'Some lights have unknown names.', row.line);
    return {
      id: idIn(row),
      name: found.name === found.id ? '' : textIn(row, found.name),
      category: textIn(row, found.kind),
      kind: undefined,
      x: x(row),
      y: y(row),
      z: z(row),
      heading,
      speed: Number.isNaN(given) ? speedOf(vx(row), vy(row), radians ? heading : NaN) : given,
      length: length(row),
      width: width(row),
      height: height(row),
      lights: lights ?? 0,
    };
  };
}

/** `titles` and `frameRate` are the layout's, which the user's options replace. */
export function objectRows(reading: Reading, titles: Titles, adjust?: Adjustment, frameRate?: number): RowReader {
  const { table, draft, options } = reading;
  for (const [field, title] of Object.entries(options.columns ?? {}))
    if (title && !columnTitled(table.columns, title))
      throw invalidArgument(`columns.${field}`, "a column's title", title);
  const found = columnsOf(table, { ...titles, ...options.columns });
  const timeIn = clockOf(reading, found, frameRate);
  const sightingIn = sightingsOf(found, reading);
  draft.hasWholeFrames = !!found.signals;
  return (row): void => {
    checkWidth(row, table);
    if (!startFrame(draft, timeIn(row), row.line)) return;
    const signals = textIn(row, found.signals);
    if (signals) addSignals(draft, signals, row.line);
    const seen = sightingIn(row);
    if (found.id && !cellOf(row, found.id)) {
      // A row with nothing but a time stands for an empty frame.
      if (!Number.isNaN(seen.x))
        draft.warnings.add('recording-left-out', 'A row has no id, and is left out.', row.line);
      return;
    }
    adjust?.(seen, row);
    draft.add(seen, row.line);
    if (found.host && /^(1|true|yes)$/i.test(cellOf(row, found.host))) draft.host ??= seen.id;
  };
}
