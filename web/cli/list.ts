import type { Table, TableCell, TableKind, TableRow } from '../document/index.ts';
import { inColumns } from './columns.ts';
import { type Command, UsageError } from './command.ts';
import { MAP_FLAGS, openMap } from './input.ts';
import { print, printVerbatim } from './terminal.ts';

const CONDITION = /^\s*(\w+)\s*(!=|<=|>=|[=<>~])\s*(.*?)\s*$/s;
/** A comma starts a new condition only if a column and an operator follow it. */
const BETWEEN_CONDITIONS = /,(?=\s*\w+\s*(?:!=|[=<>~]))/;

const textOf = (cell: TableCell): string => String(cell ?? '');
const contains = (cell: TableCell, text: string): boolean => textOf(cell).toLowerCase().includes(text.toLowerCase());
const numberOf = (cell: TableCell): number =>
  cell === 'unlimited' ? Infinity : textOf(cell).trim() ? Number(cell) : NaN;

function columnOf({ columns }: Table, name: string): number {
  const index = columns.findIndex((column) => column.toLowerCase() === name.trim().toLowerCase());
  if (index < 0) throw new UsageError(`There is no column "${name}". The columns are ${columns.join(', ')}.`);
  return index;
}

function testOf(table: Table, condition: string): (row: TableRow) => boolean {
  const [, name, operator, text] = CONDITION.exec(condition) ?? [];
  if (!name)
    throw new UsageError(`--where must be a column, one of = != < <= > >= ~, and a value, not "${condition}".`);
  const column = columnOf(table, name);
  const number = numberOf(text);
  if (/[<>]/.test(operator) && Number.isNaN(number)) throw new UsageError(`${operator} needs a number, not "${text}".`);
  const equals = (cell: TableCell): boolean => (typeof cell === 'number' ? cell === number : textOf(cell) === text);
  const tests: Record<string, (cell: TableCell) => boolean> = {
    '=': equals,
    '!=': (cell) => !equals(cell),
    '~': (cell) => contains(cell, text),
    '<': (cell) => numberOf(cell) < number,
    '<=': (cell) => numberOf(cell) <= number,
    '>': (cell) => numberOf(cell) > number,
    '>=': (cell) => numberOf(cell) >= number,
  };
  return ({ cells }) => tests[operator](cells[column]);
}

/** Ids sort as people count, so 2 comes before 10. Empty cells come last in both directions. */
function sortedRows(rows: TableRow[], column: number, direction: 1 | -1): TableRow[] {
  const collator = new Intl.Collator('en', { numeric: true });
  return rows.toSorted(({ cells: { [column]: a } }, { cells: { [column]: b } }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    if (typeof a === 'number' && typeof b === 'number') return direction * (a - b);
    return direction * collator.compare(String(a), String(b));
  });
}

function aligned({ columns, rows }: Table): string[] {
  const isNumeric = columns.map((_, i) => rows.some(({ cells }) => typeof cells[i] === 'number'));
  return inColumns([columns, ...rows.map(({ cells }) => cells.map(textOf))], isNumeric);
}

export const list: Command = {
  summary: "Print a table of a map's roads, junctions, signals or objects",
  operands: ['FILE', 'KIND'],
  notes: ['KIND is roads, junctions, signals or objects.'],
  flags: {
    format: 'NAME: text (default), csv or json',
    filter: 'TEXT: keep the rows that have this text in any cell',
    where: 'LIST: keep the rows that meet all of these, as in "length>100,junction=,name~main"',
    sort: 'COLUMN: sort by this column',
    reverse: 'reverse the order',
    columns: 'LIST: print only these columns',
    ...MAP_FLAGS,
  },
  async run(flags): Promise<number> {
    const [{ TABLE_KINDS, tableOf }, { toCsv }] = await Promise.all([
      import('../document/tables/table.ts'),
      import('../document/tables/csv.ts'),
    ]);
    const [file, word] = flags.operands;
    const kind: TableKind | undefined = TABLE_KINDS.find((name) => name === word);
    if (!kind) throw new UsageError(`KIND must be one of ${TABLE_KINDS.join(', ')}, not "${word}".`);
    const format = flags.choice('format', ['text', 'csv', 'json']) ?? (flags.has('json') ? 'json' : 'text');
    if (flags.has('json') && format !== 'json') throw new UsageError(`--json and --format ${format} contradict.`);
    const whole = tableOf(await openMap(file, flags), kind);
    const filter = flags.text('filter') ?? '';
    const tests = flags
      .all('where')
      .flatMap((conditions) => conditions.split(BETWEEN_CONDITIONS))
      .map((condition) => testOf(whole, condition));
    let rows = whole.rows.filter(
      (row) => row.cells.some((cell) => contains(cell, filter)) && tests.every((passes) => passes(row)),
    );
    const sort = flags.text('sort');
    if (sort) rows = sortedRows(rows, columnOf(whole, sort), flags.has('reverse') ? -1 : 1);
    else if (flags.has('reverse')) rows = rows.toReversed();
    const shown = (flags.text('columns')?.split(',') ?? whole.columns).map((name) => columnOf(whole, name));
    const table: Table = {
      columns: shown.map((i) => whole.columns[i]),
      rows: rows.map((row) => ({ ...row, cells: shown.map((i) => row.cells[i]) })),
    };
    if (format === 'csv') return printVerbatim(toCsv(table));
    return print(format === 'json' ? table : aligned(table));
  },
};
