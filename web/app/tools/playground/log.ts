// Records each step of a run: what the car did, the controls that replay it, and the values that its controller plots.
import type { Control, EgoState, Observation } from 'laneway/sim';

const CSV_COLUMNS = [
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
/** A run plots at most this many names, whatever its answers hold. */
const MAX_PLOTS = 8;

export type Column = (typeof CSV_COLUMNS)[number] | 'collisions';
/** This is what a step adds to the log. `control` and `plot` are of the answer that led to it. */
export type Entry = {
  observation: Observation;
  ego: EgoState;
  newCollisions: number;
  control?: Control;
  plot?: Record<string, number>;
};

const emptyColumns = <Name extends string>(names: readonly Name[]): Record<Name, number[]> =>
  Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;

/** Each column has a number for every step from 0 on, and NaN where there is none. */
export class RunLog {
  /** `collisions` counts all so far. */
  readonly columns: Record<Column, number[]> = emptyColumns([...CSV_COLUMNS, 'collisions']);
  readonly plots: Map<string, number[]> = new Map();
  /** Whether the controller has plotted more names than are kept. */
  hasTooManyPlots: boolean = false;
  /** These are as the driver gave them, before the car clamped them. */
  readonly #controls: Record<keyof Control, number[]> = emptyColumns(['throttle', 'brake', 'steering', 'reverse']);

  get lastStep(): number {
    return this.columns.time.length - 1;
  }

  add({ observation: { time, lane, gap }, ego, newCollisions, control, plot = {} }: Entry): void {
    const rows = this.lastStep + 1;
    const values = { ...ego, time, gap, lateral: lane?.lateral };
    for (const name of CSV_COLUMNS) this.columns[name].push(values[name] ?? Number.NaN);
    this.columns.collisions.push((this.columns.collisions[rows - 1] ?? 0) + newCollisions);
    for (const name of ['throttle', 'brake', 'steering', 'reverse'] as const)
      this.#controls[name].push(Number(control?.[name] ?? 0));
    for (const column of this.plots.values()) column.push(Number.NaN);
    for (const [name, value] of Object.entries(plot)) {
      if (!this.plots.has(name) && this.plots.size < MAX_PLOTS)
        this.plots.set(
          name,
          this.columns.time.map(() => Number.NaN),
        );
      const column = this.plots.get(name);
      if (column) column[rows] = value;
      else this.hasTooManyPlots = true;
    }
  }

  /** Gives the controls that led to this step. */
  controlAt(step: number): Required<Control> {
    const { throttle, brake, steering, reverse } = this.#controls;
    return { throttle: throttle[step], brake: brake[step], steering: steering[step], reverse: !!reverse[step] };
  }

  /** Forgets all after this step. */
  cutTo(step: number): void {
    for (const column of [...Object.values(this.columns), ...Object.values(this.#controls), ...this.plots.values()])
      column.splice(step + 1);
  }

  /** A row's throttle, brake and steering are those that led to its state. */
  toCsv(): Blob {
    const columns = [...CSV_COLUMNS.map((name) => this.columns[name]), ...this.plots.values()];
    // The prefix keeps a spreadsheet from taking a name for a formula, and a reader from taking it for one of ours.
    const plotted = [...this.plots.keys()].map((name) => `"plot.${name.replaceAll('"', '""')}"`);
    const cellOf = (value: number): string | number => (Number.isNaN(value) ? '' : Number(value.toFixed(CSV_DECIMALS)));
    const rows = this.columns.time.map((_, step) => columns.map((column) => cellOf(column[step])));
    return new Blob(
      [[...CSV_COLUMNS, ...plotted], ...rows].map((cells) => `${cells.join(',')}\n`),
      { type: 'text/csv' },
    );
  }
}
