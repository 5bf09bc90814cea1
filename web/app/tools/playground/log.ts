// Records what a run has done so far, and gives it as CSV.
import type { EgoState, Observation } from 'laneway/sim';

export const COLUMNS = [
  'time',
  'speed',
  'lateral',
  'gap',
  'x',
  'y',
  'heading',
  'throttle',
  'brake',
  'steering',
] as const;
const CSV_DECIMALS = 4;

export class RunLog {
  readonly rows: (number | null)[][] = [];

  /** Adds a row. Its throttle, brake and steering are those that led to this state. */
  add({ time, lane, gap }: Observation, ego: EgoState): void {
    const values = { ...ego, time, gap, lateral: lane?.lateral ?? null };
    this.rows.push(COLUMNS.map((name) => values[name]));
  }

  toCsv(): Blob {
    const lines = [
      COLUMNS,
      ...this.rows.map((row) => row.map((value) => (value === null ? '' : Number(value.toFixed(CSV_DECIMALS))))),
    ];
    return new Blob(
      lines.map((cells) => `${cells.join(',')}\n`),
      { type: 'text/csv' },
    );
  }
}
