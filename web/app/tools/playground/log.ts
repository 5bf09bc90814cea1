// Records what a run has done so far, and shows it as live plots or gives it as CSV.
import type { EgoState, Observation } from 'laneway/sim';
import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { create } from '../../shell/dom.ts';
import { type Phrase, t } from './chinese.ts';

const COLUMNS = ['time', 'speed', 'lateral', 'gap', 'x', 'y', 'heading', 'throttle', 'brake', 'steering'] as const;
const PLOTS: { column: number; title: Phrase }[] = [
  { column: COLUMNS.indexOf('speed'), title: 'Speed, m/s' },
  { column: COLUMNS.indexOf('lateral'), title: 'Lateral error, m' },
  { column: COLUMNS.indexOf('gap'), title: 'Gap, m' },
];
/** The plots show the last 30 s, at ten rows a second. */
const PLOTTED_ROWS = 300;
const PLOT_HEIGHT = 84;
const CSV_DECIMALS = 4;

export class RunLog {
  readonly element: HTMLElement = Object.assign(create('div'), { className: 'plots' });
  readonly #plots: Plot[];
  #rows: (number | null)[][] = [];

  constructor() {
    const axis = {
      stroke: '#808a97',
      grid: { stroke: '#8882' },
      ticks: { show: false },
      font: '10px system-ui',
      space: 24,
      gap: 2,
    };
    this.#plots = PLOTS.map(({ title }) => {
      const figure = this.element.appendChild(create('figure', create('figcaption', t(title))));
      const options = {
        width: 100,
        height: PLOT_HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false } },
        padding: [6, 4, 0, 0] as Plot.Padding,
      };
      return new Plot(
        {
          ...options,
          axes: [
            { ...axis, size: 16, space: 36 },
            { ...axis, size: 32 },
          ],
          series: [{}, { stroke: '#2f8fe8', width: 1.5, points: { show: false } }],
        },
        [[], []],
        figure,
      );
    });
  }

  /** Adds a row. Its throttle, brake and steering are those that led to this state. */
  add({ time, lane, gap }: Observation, ego: EgoState): void {
    const values = { ...ego, time, gap, lateral: lane?.lateral ?? null };
    this.#rows.push(COLUMNS.map((name) => values[name]));
  }

  clear(): void {
    this.#rows = [];
  }

  draw(): void {
    const rows = this.#rows.slice(-PLOTTED_ROWS);
    const width = Math.floor(this.element.clientWidth / PLOTS.length);
    for (const [index, plot] of this.#plots.entries()) {
      if (width && width !== plot.width) plot.setSize({ width, height: PLOT_HEIGHT });
      plot.setData([rows.map(([time]) => time ?? 0), rows.map((row) => row[PLOTS[index].column])]);
    }
  }

  toCsv(): Blob {
    const lines = [
      COLUMNS,
      ...this.#rows.map((row) => row.map((value) => (value === null ? '' : Number(value.toFixed(CSV_DECIMALS))))),
    ];
    return new Blob(
      lines.map((cells) => `${cells.join(',')}\n`),
      { type: 'text/csv' },
    );
  }

  dispose(): void {
    for (const plot of this.#plots) plot.destroy();
  }
}
