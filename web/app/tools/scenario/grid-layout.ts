// Arranges variations in rows and columns by their parameters, where those make a table.
import type { Sample } from './sample.ts';

const MAX_COLUMNS = 16;
const MAX_ROWS = 24;
/** A table may have this many places for each variation. */
const MAX_SPARSENESS = 2;

/** `across` and `down` name parameters, `columns` and `rows` have their values, and `places` are by variation. */
export type Table = {
  across: string;
  down: string[];
  columns: string[];
  rows: string[];
  places: [row: number, column: number][];
};

/** Writes a number with at most four digits that count, and leaves any other text as it is. */
export function shortValue(value: string = ''): string {
  const number = Number(value);
  return value.trim() && Number.isFinite(number) && !Number.isInteger(number)
    ? String(Number(number.toPrecision(4)))
    : value.replace(/^(-?\d+)\.0+$/, '$1');
}

function tableAcross({ values, varying }: Sample, across: string): Table {
  const down = varying.filter((name) => name !== across);
  const heads = values.map((set) => [down.map((name) => shortValue(set[name])).join(' · '), shortValue(set[across])]);
  const [rows, columns] = [0, 1].map((side) => [...new Set(heads.map((head) => head[side]))]);
  return {
    across,
    down,
    rows,
    columns,
    places: heads.map(([row, column]) => [rows.indexOf(row), columns.indexOf(column)]),
  };
}

/** Gives the table with the fewest rows, or undefined if there is none that is small and has a place for each. */
export function tableOf(sample: Sample): Table | undefined {
  const fits = ({ rows, columns, places }: Table): boolean =>
    columns.length <= MAX_COLUMNS &&
    rows.length <= MAX_ROWS &&
    columns.every((head) => !Number.isNaN(Number(head))) &&
    rows.length * columns.length <= MAX_SPARSENESS * places.length &&
    new Set(places.map(String)).size === places.length;
  const tables = sample.varying.map((name) => tableAcross(sample, name)).filter(fits);
  return tables.sort((a, b) => a.rows.length - b.rows.length)[0];
}
