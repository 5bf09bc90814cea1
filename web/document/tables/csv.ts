// Writes a table as CSV. Papa Parse is not used, since a page would then need an import map for this entry point.
import { arrayOf } from '../../core/arguments.ts';
import type { Table, TableCell } from './types.ts';

/** A spreadsheet would run such a text. A negative whole number, such as a sign's subtype, is harmless. */
const FORMULA = /^(?!-\d+$)(?:[\t\r\n]|\s*[-=+@＝＋－＠])/;
/** Spreadsheets in many countries also split at semicolons and tabs. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

function fieldOf(cell: TableCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Gives a table as RFC 4180 has it, with a header. A text that a spreadsheet would take for a formula gets an apostrophe in
 * front. Excel reads the file as UTF-8 only if you put `\uFEFF` before it.
 */
export function toCsv(table: Table): string {
  const rows = [arrayOf('columns', table?.columns), ...arrayOf('rows', table.rows).map(({ cells }) => cells)];
  return rows.map((cells) => `${cells.map(fieldOf).join(',')}\r\n`).join('');
}
