import Papa from 'papaparse';
import { LanewayError } from '../core/errors.ts';
import type { Trace, TraceOptions } from './trace-types.ts';
import { checkDegrees, invalidTrace, readClock, readNumber } from './trace-values.ts';

type Field = keyof typeof NAMES;
type Column = { index: number; title: string; unit: string };
type Row = { cells: string[]; line: number };
type Table = { columns: Partial<Record<Field, Column[]>>; width: number; rows: Row[]; delimiter: string };

const NAMES = {
  x: /^((pos(ition)?|location)[ _.]?)?x$/,
  y: /^((pos(ition)?|location)[ _.]?)?y$/,
  z: /^((pos(ition)?|location)[ _.]?)?z$/,
  lon: /^(lon|lng|long|longitude)$/,
  lat: /^(lat|latitude)$/,
  alt: /^(alt|altitude|ele|elevation)$/,
  time: /^(t|time|timestamp|datetime)$/,
  heading: /^(heading|yaw|hdg)$/,
  bearing: /^(bearing|course)$/,
};
const DELIMITERS = [';', '\t', ',', '|', ' '];
/** A spreadsheet's error, such as "#DIV/0!", is a faulty value, and its row must not vanish as a comment. */
const COMMENT = /^#(?!(DIV\/0!|N\/A|[A-Z]+[!?])$)/;
const MAX_TITLE_ROWS = 50;
const SECONDS_PER_UNIT: Record<string, number | undefined> = { s: 1, sec: 1, ms: 1e-3, us: 1e-6, ns: 1e-9 };

function ambiguous(message: string, line?: number): LanewayError {
  return new LanewayError('ambiguous-trace', line ? `Line ${line}: ${message}` : message, { line });
}

/** A title may end in a unit: "Heading (deg)", "x [m]" or "time_ms". */
function readHeader(cells: string[]): Table['columns'] {
  const columns: Table['columns'] = {};
  for (const [index, title] of cells.entries()) {
    const [, name = '', bracketed, suffix] =
      /^#?\s*(.*?)(?:\s*[([](.*)[)\]]|[ _/](m|s|sec|ms|us|ns|deg|rad))?$/.exec(
        title.trim().toLowerCase().slice(0, 100),
      ) ?? [];
    const field = (Object.keys(NAMES) as Field[]).find((candidate) => NAMES[candidate].test(name));
    if (field) (columns[field] ??= []).push({ index, title: title.trim(), unit: bracketed ?? suffix ?? '' });
  }
  return columns;
}

function split(text: string, delimiter: string, preview: number): Row[] {
  const { data } = Papa.parse<string[]>(text, { delimiter, preview, newline: '\n' });
  return data.map((cells, index) => ({ cells: delimiter === ' ' ? cells.filter(Boolean) : cells, line: index + 1 }));
}

/** The header is the first row that names a pair of coordinates, with whichever delimiter makes it do so. */
function findTable(text: string): Table {
  for (const delimiter of DELIMITERS) {
    for (const { cells, line } of split(text, delimiter, MAX_TITLE_ROWS)) {
      const columns = readHeader(cells);
      if (!(columns.x && columns.y) && !(columns.lon && columns.lat)) continue;
      // A title such as "x and y of run 3" is a sentence, not a header.
      if (delimiter === ' ' && /[,;\t]/.test(cells.join(''))) continue;
      const rows = split(text, delimiter, 0).filter(
        (row) => row.line > line && row.cells.some((cell) => cell.trim()) && !COMMENT.test(row.cells[0]),
      );
      return { columns, width: cells.length, rows, delimiter };
    }
  }
  throw ambiguous('No header row names the columns. It needs "x" and "y", or "longitude" and "latitude".');
}

function columnOf({ columns }: Table, field: Field): Column | undefined {
  const found = columns[field] ?? [];
  if (found.length > 1)
    throw ambiguous(`The columns "${found[0].title}" and "${found[1].title}" both could be ${field}. Keep one.`);
  return found.at(0);
}

/** One number for each row; NaN where an optional cell is empty. */
function valuesOf(table: Table, field: Field, isRequired: boolean = false): number[] {
  const column = columnOf(table, field);
  return table.rows.map(({ cells, line }) => {
    const cell = (column && cells.at(column.index)?.trim()) ?? '';
    if (!isRequired && /^(|nan|null|n\/?a)$/i.test(cell)) return NaN;
    const value = field === 'time' && cell.includes(':') ? readClock(cell) : readNumber(cell);
    if (Number.isFinite(value)) return value;
    if (/\d[.,]\d{3}[.,]\d/.test(cell))
      throw ambiguous(`"${cell}" seems to have separators for thousands. Save the numbers without them.`, line);
    throw invalidTrace(
      cell
        ? `"${cell.slice(0, 40)}" in the column "${column?.title}" cannot be read.`
        : `The column "${column?.title}" is empty.`,
      line,
    );
  });
}

function secondsOf(table: Table): number[] {
  const times = valuesOf(table, 'time');
  const column = columnOf(table, 'time');
  if (column && table.rows.some(({ cells }) => cells.at(column.index)?.includes(':'))) return times;
  // A count since 1970 shows its unit by its size.
  const first = times.find(Number.isFinite) ?? 0;
  const scale = SECONDS_PER_UNIT[column?.unit ?? ''] ?? [1e-9, 1e-6, 1e-3].find((unit) => first * unit > 1e8) ?? 1;
  return times.map((time) => time * scale);
}

/** `usual` holds unless the title names a unit, or a value is too large to be radians. */
function radiansOf(table: Table, field: Field, usual: 'degrees' | 'radians'): number[] {
  const values = valuesOf(table, field);
  const unit = columnOf(table, field)?.unit ?? '';
  const isDegrees =
    !unit.startsWith('rad') &&
    (usual === 'degrees' || /^(deg|°)/.test(unit) || values.some((value) => Math.abs(value) > 6.3));
  return isDegrees ? values.map((value) => (value * Math.PI) / 180) : values;
}

function zip(table: Table, values: Record<string, number[]>): unknown[] {
  const columns = Object.entries(values);
  return table.rows.map((_, row) =>
    Object.fromEntries(columns.filter(([, all]) => !Number.isNaN(all[row])).map(([name, all]) => [name, all[row]])),
  );
}

export function readCsv(text: string, options: TraceOptions): Trace {
  const table = findTable(text.replaceAll(/\r\n?/g, '\n'));
  const { x, y, lon, lat, bearing, heading } = table.columns;
  const crowded = table.rows.find(({ cells }) => cells.slice(table.width).some((cell) => cell.trim()));
  if (crowded) {
    const cause =
      table.delimiter === ','
        ? ' If its numbers have decimal commas, quote them, or separate the columns with semicolons.'
        : '';
    throw ambiguous(`The row has more cells than the header.${cause}`, crowded.line);
  }
  if (x && y && lon && lat && !options.coordinates)
    throw ambiguous('The file has both x and y, and longitude and latitude. Keep one pair, or say which to use.');
  const time = secondsOf(table);
  if (lon && lat && !(x && y && options.coordinates === 'map')) {
    const values = {
      lon: valuesOf(table, 'lon', true),
      lat: valuesOf(table, 'lat', true),
      alt: valuesOf(table, 'alt'),
      time,
    };
    for (const [index, { line }] of table.rows.entries()) checkDegrees(values.lon[index], values.lat[index], line);
    // A yaw counts from east, as on the map; a receiver's heading is a bearing.
    const isYaw = !bearing && /yaw/i.test(heading?.at(0)?.title ?? '');
    const angles = radiansOf(table, bearing ? 'bearing' : 'heading', isYaw ? 'radians' : 'degrees').map(
      (angle) => ((isYaw ? Math.PI / 2 - angle : angle) * 180) / Math.PI,
    );
    return { coordinates: 'geo', points: zip(table, { ...values, bearing: angles }) } as Trace;
  }
  const angles = heading
    ? radiansOf(table, 'heading', 'radians')
    : radiansOf(table, 'bearing', 'degrees').map((angle) => Math.PI / 2 - angle);
  return {
    coordinates: 'map',
    points: zip(table, {
      x: valuesOf(table, 'x', true),
      y: valuesOf(table, 'y', true),
      z: valuesOf(table, 'z'),
      heading: angles,
      time,
    }),
  } as Trace;
}
