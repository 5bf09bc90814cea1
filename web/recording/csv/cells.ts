// Makes the functions that read one quantity from a row, in metres, radians and seconds.
import { cellOf, type Row } from '../../geo/trace-table.ts';
import type { Column } from '../../geo/trace-titles.ts';
import { readClock, readNumber } from '../../geo/trace-values.ts';
import { idOf } from '../draft.ts';
import { invalidRecording } from '../faults.ts';
import { LIGHTS, lightBits } from '../lights.ts';
import { numberIn } from '../numbers.ts';
import { scaleOf } from './columns.ts';

/** It gives NaN where the row has no value. */
export type NumberReader = (row: Row) => number;

export const RADIANS: number = Math.PI / 180;
const SECONDS_PER_DAY = 86_400;
/** A count since 1970 is more than this many seconds. */
const SINCE_1970 = 1e8;

export function numbersOf(column: Column | undefined, scale: number = 1): NumberReader {
  if (!column) return () => NaN;
  const { index, title } = column;
  return ({ cells, line }) => numberIn(cells[index] ?? '', title, line) * scale;
}

export function lengthsOf(column: Column | undefined): NumberReader {
  return numbersOf(column, column && scaleOf(column, 'length'));
}

export const textIn = (row: Row, column: Column | undefined): string => (column ? cellOf(row, column) : '');

/** An apostrophe before an id marks it as text, as it does in a spreadsheet. Without a column, all ids are 0. */
export function idsOf(column: Column | undefined, sample: Row[]): (row: Row) => string | number {
  if (!column) return () => 0;
  // Some tools write all numbers with a point. But SUMO's flows have ids such as 1.0 and 1.1.
  const hasPoints = sample.every((row) => /^(\d+[.,]0+)?$/.test(cellOf(row, column)));
  return (row) => {
    const text = cellOf(row, column);
    if (text.startsWith("'")) return row.cells[column.index].trimStart().slice(1);
    return idOf(hasPoints ? text.replace(/^(\d+)[.,]0+$/, '$1') : text);
  };
}

/** Reads seconds, counts in another unit, dates, and times of day, which go on past midnight. */
export function timesOf(column: Column, sample: Row[]): NumberReader {
  const first = sample.map((row) => cellOf(row, column)).find((cell) => /[1-9:]/.test(cell)) ?? '';
  if (!first.includes(':')) {
    const implied = [1e-9, 1e-6, 1e-3].find((unit) => readNumber(first) * unit > SINCE_1970);
    return numbersOf(column, scaleOf(column, 'time') ?? implied);
  }
  const start = readClock(first);
  return (row) => {
    const cell = cellOf(row, column);
    const time = readClock(cell);
    if (cell && Number.isNaN(time))
      throw invalidRecording(`"${cell.slice(0, 40)}" in the column "${column.title}" cannot be read.`, row.line);
    return start < SECONDS_PER_DAY && time < start - SECONDS_PER_DAY / 2 ? time + SECONDS_PER_DAY : time;
  };
}

/** Gives radians from +x, or undefined if the title does not tell the unit. */
export function headingsOf(column: Column): NumberReader | undefined {
  const isBearing =
    /^(bearing|course)$/.test(column.name) || /^(?!.*(ccw|anti|counter)).*(from north|compass)/.test(column.unit);
  const degrees = scaleOf(column, 'angle') ?? (isBearing ? 1 : undefined);
  if (degrees === undefined) return undefined;
  const angleIn = numbersOf(column, degrees * RADIANS);
  return isBearing ? (row): number => Math.PI / 2 - angleIn(row) : angleIn;
}

/** Reads a list such as `brakeLights indicatorLeft:flashing`. Gives undefined if it has any other word. */
export function lightsIn(text: string): number | undefined {
  let bits = 0;
  for (const word of text ? text.split(/[\s|]+/) : []) {
    const [name, state] = word.split(':');
    const light = LIGHTS.find((each) => each === name);
    if (!light) return undefined;
    bits |= lightBits(light, state === 'flashing' ? state : 'on');
  }
  return bits;
}
