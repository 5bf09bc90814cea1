// What a layout of CSV must tell the reader.
import type { Row } from '../../geo/trace-table.ts';
import type { Draft, Sighting } from '../draft.ts';
import type { RecordingOptions } from '../types.ts';
import type { Table } from './sheet.ts';

export type Reading = { table: Table; draft: Draft; options: RecordingOptions };
export type RowReader = (row: Row) => void;
/** Brings what the columns gave into Laneway's conventions. */
export type Adjustment = (seen: Sighting, row: Row) => void;

export type Layout = {
  name: string;
  /** A file has this layout if its titles have all the first keys, and none of the second. `keyOf` makes them. */
  keys: readonly string[];
  without?: readonly string[];
  /** Whether it uses the option `meta`. */
  hasMeta?: boolean;
  start(reading: Reading): RowReader | Promise<RowReader>;
};
