// Streams the rows of a CSV file, in the dialects that traces may have.
import Papa from 'papaparse';
import { LanewayError } from '../../core/errors.ts';
import { lastOf } from '../../core/portable.ts';
import { COMMENT, hasNumber, MAX_TITLE_ROWS, type Row, titleRows, unitsOf } from '../../geo/trace-table.ts';
import { type Column, isUnit, readTitle } from '../../geo/trace-titles.ts';
import { textPieces } from '../../text/text-file.ts';
import { ambiguousRecording, invalidRecording, type Warnings } from '../faults.ts';
import { type Input, textBytesOf } from '../input.ts';

/** `start` is the file's first text, and `rest` gives what follows. All lines end in a line feed alone. */
export type Sheet = { start: string; rest: AsyncGenerator<string, void>; isWhole: boolean };
export type Header = Row & { delimiter: string; columns: Column[] };
/** `preamble` is the text above the header, and `sample` has the first rows of data, which start at `firstLine`. */
export type Table = Header & { preamble: string; sample: Row[]; firstLine: number };

const START_CHARACTERS = 1 << 19;
const MAX_ROW_CHARACTERS = 1 << 22;
/** This many rows show that a program wrote the last column with a fixed number of decimals. */
const LEAST_EVEN_ROWS = 20;

async function* withLineFeeds(pieces: AsyncGenerator<string, void>): AsyncGenerator<string, void> {
  let isAfterReturn = false;
  for await (const piece of pieces) {
    if (!piece) continue;
    const text = isAfterReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    isAfterReturn = piece.endsWith('\r');
    yield text.replaceAll(/\r\n?/g, '\n');
  }
}

export async function openSheet(input: Input): Promise<Sheet> {
  const rest = withLineFeeds(textPieces(textBytesOf(input)));
  let start = '';
  while (start.length < START_CHARACTERS) {
    const { done, value } = await rest.next();
    if (done) return { start, rest, isWhole: true };
    start += value;
  }
  return { start, rest, isWhole: false };
}

/** Gives each row that could be the header. */
export function* headersOf({ start }: Sheet): Generator<Header> {
  const text = start.split('\n', MAX_TITLE_ROWS).join('\n');
  for (const row of titleRows({ text, firstLine: 1 }))
    if (row.cells.length > 1) yield { ...row, columns: row.cells.map(readTitle) };
}

/** Gives the rows that are complete, and the text that is left over. */
function parse(text: string, delimiter: string, isLast: boolean): { rows: string[][]; rest: string } {
  const parser = new Papa.Parser({ delimiter, newline: '\n' });
  const { data, meta } = parser.parse(text, 0, !isLast) as Papa.ParseResult<string[]>;
  return { rows: delimiter === ' ' ? data.map((cells) => cells.filter(Boolean)) : data, rest: text.slice(meta.cursor) };
}

const isFilled = (cell: string): boolean => cell.trim() !== '';

/** A logger that appends to its file writes the header again. */
function isData(cells: string[], header: Header): boolean {
  if (!cells.some(isFilled) || COMMENT.test(cells[0])) return false;
  return cells[0] !== header.cells[0] || header.cells.some((title, index) => title !== cells[index]);
}

/** Takes a row of units, below the header or above it, into the columns. */
export function tableOf({ start, isWhole }: Sheet, header: Header): Table {
  const all = parse(start, header.delimiter, isWhole).rows.map((cells, index) => ({ cells, line: index + 1 }));
  const sample = all.filter(({ cells, line }) => line > header.line && isData(cells, header));
  const isUnits = (row: Row | undefined): boolean =>
    !!row &&
    row.cells.length >= header.cells.length - 1 &&
    !hasNumber(row) &&
    (unitsOf(row).some(isUnit) || row.cells.includes('-'));
  const unitRow = [sample[0], all[header.line - 2]].find(isUnits);
  const units = unitRow ? unitsOf(unitRow) : [];
  if (unitRow && unitRow === sample[0]) sample.shift();
  return {
    ...header,
    columns: header.columns.map((column) => ({
      ...column,
      unit: `${column.unit} ${units[column.index] ?? ''}`.trim(),
    })),
    preamble: start.split('\n', header.line - 1).join('\n'),
    sample,
    firstLine: Math.max(header.line, unitRow?.line ?? 0) + 1,
  };
}

/** A last row without a line end is taken to be cut if it is shorter than the one before, or its last number is. */
function looksCut(cells: string[], before: string[], { sample }: Table): boolean {
  if (cells.length !== before.length) return cells.length < before.length;
  const decimalsOf = (row: string[]): number => /\d[.,](\d+)\s*$/.exec(lastOf(row)?.slice(-40) ?? '')?.[1].length ?? 0;
  const usual = decimalsOf(before);
  const others = sample.slice(0, -1);
  return (
    decimalsOf(cells) < usual &&
    others.length >= LEAST_EVEN_ROWS &&
    others.every((row) => decimalsOf(row.cells) === usual)
  );
}

/** Throws for a row that has more cells than there are titles. */
export function checkWidth({ cells, line }: Row, { columns, delimiter }: Header): void {
  if (cells.length <= columns.length || !cells.slice(columns.length).some(isFilled)) return;
  const cause =
    delimiter === ','
      ? ' If its numbers have decimal commas, quote them, or separate the columns with semicolons.'
      : '';
  throw ambiguousRecording(`The row has more cells than the header.${cause}`, line);
}

/** Calls `take` with each row of data. */
export async function readRows(
  sheet: Sheet,
  table: Table,
  warnings: Warnings,
  take: (row: Row) => void,
): Promise<void> {
  let line = 0;
  let before = table.cells;
  let left = '';
  const feed = (piece: string): void => {
    left += piece;
    if (piece.includes('\n')) {
      const { rows, rest } = parse(left, table.delimiter, false);
      left = rest;
      for (const cells of rows) {
        if (++line < table.firstLine || !isData(cells, table)) continue;
        take({ cells, line });
        before = cells;
      }
    }
    if (left.length > MAX_ROW_CHARACTERS)
      throw invalidRecording(`The row is longer than ${MAX_ROW_CHARACTERS} characters. A quote may be open.`, line + 1);
  };
  feed(sheet.start);
  for await (const piece of sheet.rest) feed(piece);
  // A crash may leave zeros where the rest should be.
  const zerosAt = left.indexOf('\0');
  if (zerosAt >= 0) return warnings.cutShort(line + 1);
  if (left.trimEnd().includes('\n')) throw invalidRecording('A quote is opened, and never closed.', line + 1);
  const [cells = []] = parse(left, table.delimiter, true).rows;
  if (++line < table.firstLine || !isData(cells, table)) return;
  if (looksCut(cells, before, table)) return warnings.cutShort(line);
  try {
    take({ cells, line });
  } catch (error) {
    if (!(error instanceof LanewayError && error.code === 'invalid-recording')) throw error;
    warnings.cutShort(line);
  }
}
