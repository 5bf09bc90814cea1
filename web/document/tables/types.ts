import type { Point } from '../../core/index.ts';

export type TableKind = 'roads' | 'junctions' | 'signals' | 'objects';

/** A cell is null where the map gives no value. Ids are text. Numbers are rounded to three decimals. */
export type TableCell = string | number | null;

export type TableRow = {
  /** There is one for each column. */
  cells: TableCell[];
  /** This is where to look in the map. */
  position?: Point;
  /** Its element starts on this line of the XML. */
  line?: number;
};

/** The first column is `id`. Lengths are in metres, and angles in radians. */
export type Table = { columns: string[]; rows: TableRow[] };
