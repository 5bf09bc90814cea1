// Reads the columns of a table as numbers in metres, degrees and seconds. A value that is absent is NaN.
import { LanewayError } from '../core/errors.ts';
import { firstOf, sorted } from '../core/portable.ts';
import { type Candidate, candidatesFor, type Field, type Source } from './trace-columns.ts';
import { type Clock, pastMidnight } from './trace-midnight.ts';
import { cellOf, type Row, type Table } from './trace-table.ts';
import { type Column, isUnit, type Quantity, sizeOf } from './trace-titles.ts';
import {
  ambiguousTrace,
  invalidTrace,
  isBlank,
  readClock,
  readDegrees,
  readNumber,
  unpackSixtieths,
} from './trace-values.ts';
import { RADIANS } from './wgs84.ts';

/** These are some rows of a table, as one of its sources sees them. */
export type View = { table: Table; source: Source; rows: Row[] };
type Reading = { column: Column; values: number[] };
/** Gives the row in which two columns first differ, or -1. */
type Comparison = (a: number[], b: number[]) => number;

/** Two columns agree to within this, which allows for one of them being rounded. */
const TOLERANCE = { metres: 0.051, place: 1e-5, degrees: 1, seconds: 0.1 };
/** An angle above the first is not in radians, and most angles above the second are not in degrees. */
const MAX_RADIANS = 6.3;
const MAX_DEGREES = 720;
/** iOS and others write this for a course that they do not know. */
const NO_COURSE = -1;

function numbersOf(rows: Row[], column: Column, read: (cell: string) => number = readNumber): number[] {
  return rows.map((row) => {
    const cell = cellOf(row, column);
    if (isBlank(cell)) return NaN;
    const value = read(cell);
    if (Number.isFinite(value)) return value;
    const shown = cell.slice(0, 40);
    if (/\d[.,]\d{3}[.,]\d/.test(cell))
      throw ambiguousTrace(
        `"${shown}" seems to have separators for thousands. Save the numbers without them.`,
        row.line,
      );
    throw invalidTrace(`"${shown}" in the column "${column.title}" cannot be read.`, row.line);
  });
}

/** Gives undefined if the title names no unit. */
function scaleOf({ title, unit }: Column, quantity: Quantity): number | undefined {
  const size = sizeOf(unit, quantity);
  if (!size && isUnit(unit))
    throw invalidTrace(`The column "${title}" is in "${unit}", which is no unit of ${quantity}.`);
  return size;
}

const scaled = (values: number[], scale: number = 1): number[] => values.map((value) => value * scale);

const within =
  (tolerance: number): Comparison =>
  (a, b) =>
    a.findIndex((value, row) => Math.abs(value - b[row]) > tolerance);

const sameDirections: Comparison = (a, b) =>
  a.findIndex((value, row) => Math.cos((value - b[row]) * RADIANS) < Math.cos(TOLERANCE.degrees * RADIANS));

/** Two clocks agree if they run alike, wherever they start. One that shows whole seconds may lag by nearly one. */
const sameClocks: Comparison = (a, b) => {
  const offset = a.map((time, row) => time - b[row]).find(Number.isFinite) ?? 0;
  const isCoarse = [a, b].some((times) => times.every((time) => !(time % 1)));
  return within(isCoarse ? 0.999 : TOLERANCE.seconds)(
    a,
    b.map((time) => time + offset),
  );
};

/** Gives the values of columns that must agree. Each row has that of the first column which has one. */
function agreed(rows: Row[], field: string, [first, ...others]: Reading[], compare: Comparison): number[] {
  return others.reduce((values, other) => {
    const row = compare(values, other.values);
    if (row < 0) return values.map((value, at) => (Number.isNaN(value) ? other.values[at] : value));
    throw ambiguousTrace(
      `The columns "${first.column.title}" and "${other.column.title}" both could be ${field}, and they differ. Keep one.`,
      rows[row].line,
    );
  }, first.values);
}

/** Gives the readings of the best group of columns that has any values. */
function bestReadings(groups: Candidate[][], read: (column: Candidate) => number[]): Reading[] {
  for (const group of groups) {
    const readings = group.flatMap((column): Reading[] => {
      try {
        const values = read(column);
        return values.some(Number.isFinite) ? [{ column, values }] : [];
      } catch (error) {
        if (column.isUsual || !(error instanceof LanewayError)) throw error;
        return [];
      }
    });
    if (readings.length) return readings;
  }
  return [];
}

const groupsOf = ({ table, source }: View, field: Field): Candidate[][] => candidatesFor(table.columns, source, field);

/** Gives the text of a field in each row. It is empty where the table has no such field. */
export function textsOf(view: View, field: Field): string[] {
  const column = firstOf(groupsOf(view, field))?.[0];
  return view.rows.map((row) => (column ? cellOf(row, column) : ''));
}

const lengthsOf = (rows: Row[], column: Column): number[] => scaled(numbersOf(rows, column), scaleOf(column, 'length'));

function degreesOf(rows: Row[], column: Column): number[] {
  const isPacked = /dd?mm|nmea/.test(column.unit);
  const values = numbersOf(rows, column, (cell) =>
    Number.isNaN(readNumber(cell)) ? readDegrees(cell) : readNumber(cell),
  );
  if (isPacked) return values.map((value) => unpackSixtieths(value, 1) / 60);
  const [, westOrSouthUnit] = /^(deg|degrees|°|arcmin|)[ _]?(west|south|w|s)$/.exec(column.unit) ?? [];
  const scale = scaleOf({ ...column, unit: westOrSouthUnit ?? column.unit }, 'angle') ?? 1;
  return scaled(values, westOrSouthUnit === undefined ? scale : -scale);
}

/** Gives x or the longitude for `east`, and y or the latitude for `north`. */
export function coordinatesOf(view: View, side: 'east' | 'north'): number[] {
  const { source, rows } = view;
  const isGeo = source.coordinates === 'geo';
  const readings = source[side].map((column) => ({ column, values: (isGeo ? degreesOf : lengthsOf)(rows, column) }));
  const name = (isGeo ? { east: 'the longitude', north: 'the latitude' } : { east: 'x', north: 'y' })[side];
  const values = agreed(rows, name, readings, within(isGeo ? TOLERANCE.place : TOLERANCE.metres));
  if (!isGeo) return values;
  const hemispheres = textsOf(view, side === 'east' ? 'eastOrWest' : 'northOrSouth');
  return values.map((value, row) => (/^[SW]/i.test(hemispheres[row]) ? -Math.abs(value) : value));
}

export function heightsOf(view: View): number[] {
  const field = view.source.coordinates === 'geo' ? 'alt' : 'z';
  // Beside a width, a height is the vehicle's own.
  const hasSize = view.table.columns.some(({ name }) => name === 'width');
  const readings = bestReadings(groupsOf(view, field), (column) =>
    hasSize && column.name === 'height' ? [] : lengthsOf(view.rows, column),
  );
  // A receiver gives its height above both the ellipsoid and the sea. Maps have the second.
  const aboveSea = readings.filter(({ column }) => /msl/.test(column.unit));
  return readings.length
    ? agreed(view.rows, field, aboveSea.length ? aboveSea : readings, within(TOLERANCE.metres))
    : [];
}

function secondsOf({ table, rows }: View, column: Column): Clock {
  const times = numbersOf(rows, column, (cell) => (cell.includes(':') ? readClock(cell) : readNumber(cell)));
  if (rows.some((row) => cellOf(row, column).includes(':'))) {
    const date = table.columns.find(({ name }) => name === 'date');
    const dated = date ? rows.map((row) => readClock(`${cellOf(row, date)} ${cellOf(row, column)}`)) : [];
    const isDated = date && dated.every((time, row) => Number.isFinite(time) || Number.isNaN(times[row]));
    return isDated ? pastMidnight(dated, false) : pastMidnight(times, true);
  }
  if (column.unit.includes('hhmmss'))
    return pastMidnight(
      times.map((time) => unpackSixtieths(time, 2)),
      true,
    );
  // ROS splits a stamp into whole seconds and nanoseconds.
  const parts = table.columns.filter(({ name }) => name === column.name && name.endsWith('stamp'));
  const [whole, fraction] = [1, 1e-9].map((size) => parts.find(({ unit }) => sizeOf(unit, 'time') === size));
  if (whole && fraction && /sec/.test(fraction.unit)) {
    const nanoseconds = numbersOf(rows, fraction);
    return { values: numbersOf(rows, whole).map((time, row) => time + 1e-9 * nanoseconds[row]), midnights: 0 };
  }
  // A count since 1970 shows its unit by its size.
  const first = times.find((time) => time > 0) ?? 0;
  const scale = scaleOf(column, 'time') ?? [1e-9, 1e-6, 1e-3].find((unit) => first * unit > 1e8);
  return pastMidnight(scaled(times, scale), false);
}

export function timesOf(view: View): Clock {
  const midnights = new Map<Column, number>();
  const groups = groupsOf(view, 'time');
  const readings = bestReadings(groups, (column) => {
    const { values: times, midnights: count } = secondsOf(view, column);
    midnights.set(column, count);
    // A node that does not stamp its messages leaves zeros.
    return column.name.endsWith(' stamp') && groups.length > 1 && !times.some(Boolean) ? [] : times;
  });
  // Of clocks that agree, that with a date says most, and then that with fractions.
  const worth = ({ values }: Reading): number =>
    2 * Number(values.some((time) => time > 1e8)) + Number(values.some((time) => time % 1));
  const ranked = sorted(readings, (a, b) => worth(b) - worth(a));
  if (!readings.length) return { values: [], midnights: 0 };
  return { values: agreed(view.rows, 'the time', ranked, sameClocks), midnights: midnights.get(ranked[0].column) ?? 0 };
}

/** Gives a column's directions in degrees: as bearings beside longitudes, and from +x beside x and y. */
function anglesOf(view: View, column: Column, field: 'heading' | 'bearing'): number[] {
  const isGeo = view.source.coordinates === 'geo';
  // A yaw counts from east, as on the map; a receiver's heading is a bearing.
  const isFromNorth = /^(?!.*(ccw|anti|counter)).*(from north|compass)/.test(column.unit);
  const isFromEast = /from east|\benu\b/.test(column.unit) || /(yaw|psi)$/.test(column.name);
  const isBearing = field === 'bearing' || isFromNorth || (isGeo && !isFromEast);
  const speeds = isBearing ? textsOf(view, 'speed') : [];
  // Android writes a course of 0 while it stands and has none.
  const isUnknown = (angle: number, row: number): boolean =>
    isBearing && (angle === NO_COURSE || (angle === 0 && readNumber(speeds[row]) === 0));
  // The rows of all vehicles tell the unit, since one may never turn far.
  const isDegrees = isBearing || view.table.rows.some((row) => Math.abs(readNumber(cellOf(row, column))) > MAX_RADIANS);
  const scale = scaleOf(column, 'angle') ?? (isDegrees ? 1 : 1 / RADIANS);
  const angles = numbersOf(view.rows, column).map((angle, row) => (isUnknown(angle, row) ? NaN : angle * scale));
  if (isBearing && angles.filter((angle) => Math.abs(angle) > MAX_DEGREES).length > angles.length / 2)
    throw ambiguousTrace(
      `The column "${column.title}" is too large for degrees. Name its unit, as in "course (cdeg)".`,
    );
  return isBearing === isGeo ? angles : angles.map((angle) => 90 - angle);
}

/** Gives the yaw of a quaternion, in degrees. */
function yawsOf(view: View): number[] {
  const [xs, ys, zs, ws] = (['qx', 'qy', 'qz', 'qw'] as const).map((field) => textsOf(view, field).map(readNumber));
  const yaws = ws.map((w, row) => {
    const [x, y, z] = [xs[row], ys[row], zs[row]];
    return x || y || z || w ? Math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z) / RADIANS : NaN;
  });
  if (yaws.some(Boolean)) return yaws;
  // A node that knows no orientation leaves the identity, which is believed only of a vehicle that moves along +x.
  const [dx, dy] = (['east', 'north'] as const).map((side) => {
    const values = coordinatesOf(view, side);
    return values[values.length - 1] - values[0];
  });
  return dx >= 2 * Math.abs(dy) ? yaws : [];
}

/** Gives bearings in degrees beside longitudes, and headings in radians beside x and y. */
export function directionsOf(view: View): number[] {
  const isGeo = view.source.coordinates === 'geo';
  const fields = isGeo ? (['bearing', 'heading'] as const) : (['heading', 'bearing'] as const);
  for (const isUsual of [true, false]) {
    for (const field of fields) {
      // Beside x and y, a "direction" or an "azimuth" may count from anywhere.
      if (!isUsual && !isGeo && field === 'bearing') continue;
      const groups = groupsOf(view, field).filter(([column]) => column.isUsual === isUsual);
      const readings = bestReadings(groups, (column) => anglesOf(view, column, field));
      if (readings.length)
        return scaled(agreed(view.rows, `the ${field}`, readings, sameDirections), isGeo ? 1 : RADIANS);
      // A phone's compass is no stand-in for a course that it does not know.
      if (groups.some((group) => group.some((column) => view.rows.some((row) => !isBlank(cellOf(row, column))))))
        return [];
    }
  }
  return isGeo ? [] : scaled(yawsOf(view), RADIANS);
}
