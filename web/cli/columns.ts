// Lays a table out for a terminal.
import { inert } from './terminal.ts';

/** A terminal gives these characters two columns. */
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/gu;

const widthOf = (text: string): number => text.replaceAll(WIDE, '  ').length;

/** Gives a line for each row. The columns that are numeric are aligned on the right. */
export function inColumns(rows: string[][], isNumeric: boolean[]): string[] {
  const lines = rows.map((cells) => cells.map(inert));
  const widths = isNumeric.map((_, i) => lines.reduce((most, line) => Math.max(most, widthOf(line[i])), 0));
  const padded = (text: string, i: number): string => {
    const room = ' '.repeat(widths[i] - widthOf(text));
    return isNumeric[i] ? room + text : text + room;
  };
  return lines.map((line) => line.map(padded).join('  ').trimEnd());
}
