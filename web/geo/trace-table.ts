// Finds the header, the units and the rows of a CSV file.
import Papa from 'papaparse';
import { firstOf } from '../core/portable.ts';
import { type Source, sourcesOf } from './trace-columns.ts';
import { conventionsOf, type Excerpt, tableIn } from './trace-loggers.ts';
import { type Column, isUnit, readTitle } from './trace-titles.ts';
import { ambiguousTrace, readNumber } from './trace-values.ts';

export type Row = { cells: string[]; line: number };
/** A status below `leastStatus`, where the logger has one, is no fix. */
export type Table = { columns: Column[]; sources: Source[]; rows: Row[]; leastStatus?: number };
/** This row may be the header, if the file has this delimiter. */
export type TitleRow = Row & { delimiter: string };
type Header = TitleRow & { sources: Source[] };

const DELIMITERS = [';', '\t', ',', '|', ' '];
/** A spreadsheet's error, such as "#DIV/0!", is a faulty value, and its row must not vanish as a comment. */
export const COMMENT = /^#(?!(DIV\/0!|N\/A|[A-Z]+[!?])$)/;
export const MAX_TITLE_ROWS = 50;
const MAX_COLUMNS = 20_000;

export const cellOf = ({ cells }: Row, { index }: Column): string => cells[index]?.trim() ?? '';
export const hasNumber = ({ cells }: Row): boolean => cells.some((cell) => !Number.isNaN(readNumber(cell)));

function split({ text, firstLine }: Excerpt, delimiter: string, preview: number): Row[] {
  const { data } = Papa.parse<string[]>(text, { delimiter, preview, newline: '\n' });
  return data.map((cells, index) => ({
    cells: delimiter === ' ' ? cells.filter(Boolean) : cells,
    line: firstLine + index,
  }));
}

/** Between spaces, neither a comment's mark nor a unit in brackets is a column of its own. */
function titlesBetweenSpaces(cells: string[]): string[] {
  const titles: string[] = [];
  for (const cell of cells.slice(/^[#%]+$/.test(cells[0]) ? 1 : 0))
    titles.push(/^[([（]\S+$/.test(cell) ? `${titles.pop()} ${cell}` : cell);
  return titles;
}

/** Gives the first rows as each delimiter splits them, the likeliest delimiter first. */
export function* titleRows(excerpt: Excerpt): Generator<TitleRow> {
  for (const delimiter of DELIMITERS) {
    for (const { cells, line } of split(excerpt, delimiter, MAX_TITLE_ROWS)) {
      // A title such as "x and y of run 3" is a sentence, not a header.
      if (cells.length > MAX_COLUMNS || (delimiter === ' ' && /[,;\t]/.test(cells.join('')))) continue;
      yield { cells: delimiter === ' ' ? titlesBetweenSpaces(cells) : cells, line, delimiter };
    }
  }
}

/** The header is the first row that names a pair of coordinates, with whichever delimiter makes it do so. */
function findHeader(excerpt: Excerpt): Header {
  let unusual: Header | undefined;
  for (const row of titleRows(excerpt)) {
    const header = { ...row, sources: sourcesOf(row.cells.map(readTitle)) };
    if (header.sources.some(({ isPlain }) => isPlain) && row.delimiter !== ' ') return header;
    if (header.sources.length && !hasNumber(row)) unusual ??= header;
  }
  if (unusual) return unusual;
  throw ambiguousTrace('No header row names the columns. It needs "x" and "y", or "longitude" and "latitude".');
}

/** Reads each cell of a row as a unit. */
export function unitsOf({ cells }: Row): string[] {
  return cells.map((cell, index) => readTitle(`(${cell.replaceAll(/[()[\]]/g, '')})`, index).unit);
}

/** Gives the unit of each column, if this is a row of units. */
function unitsIn(row: Row | undefined, { sources }: Header): string[] | undefined {
  if (!row || hasNumber(row)) return undefined;
  const units = unitsOf(row);
  return sources.some(({ east }) => isUnit(units[east[0].index] ?? '')) ? units : undefined;
}

export function readTable(text: string): Table {
  const excerpt = tableIn(text.replaceAll(/\r\n?/g, '\n'));
  const header = findHeader(excerpt);
  // A logger that appends to its file writes the header again.
  const isHeader = ({ cells }: Row): boolean => header.cells.every((title, index) => title === cells[index]);
  const all = split(excerpt, header.delimiter, 0);
  const rows = all.filter(
    (row) =>
      row.line > header.line && row.cells.some((cell) => cell.trim()) && !COMMENT.test(row.cells[0]) && !isHeader(row),
  );
  const crowded = rows.find(({ cells }) => cells.slice(header.cells.length).some((cell) => cell.trim()));
  if (crowded) {
    const cause =
      header.delimiter === ','
        ? ' If its numbers have decimal commas, quote them, or separate the columns with semicolons.'
        : '';
    throw ambiguousTrace(`The row has more cells than the header.${cause}`, crowded.line);
  }
  const below = unitsIn(firstOf(rows), header);
  // More rows of words may follow the units, such as RaceChrono's sources.
  if (below) rows.splice(0, Math.max(rows.findIndex(hasNumber), 1));
  const above = all.find(({ line, cells }) => line === header.line - 1 && cells.length === header.cells.length);
  const units = below ?? unitsIn(above, header) ?? [];
  const titles = header.cells.map((title) => title.trim().toLowerCase());
  const { meaningOf, leastStatus } = conventionsOf(titles, (title): boolean => {
    const index = titles.indexOf(title);
    return rows.some(({ cells }) => /^\s*-?\d{4,}(\.0)?\s*$/.test(cells[index]));
  });
  const columns = header.cells.map(readTitle).map((column): Column => {
    const { name, unit } = readTitle(meaningOf(column) ?? column.title, column.index);
    return { ...column, name, unit: [unit, units[column.index]].filter(Boolean).join(' ') };
  });
  return { columns, sources: sourcesOf(columns), rows, leastStatus };
}
