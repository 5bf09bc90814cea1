// Shows the end of a run's log as live plots.
import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { create } from '../../shell/dom.ts';
import { type Phrase, t } from './chinese.ts';
import { COLUMNS, type RunLog } from './log.ts';

const PLOTS: { column: number; title: Phrase }[] = [
  { column: COLUMNS.indexOf('speed'), title: 'Speed, m/s' },
  { column: COLUMNS.indexOf('lateral'), title: 'Lateral error, m' },
  { column: COLUMNS.indexOf('gap'), title: 'Gap, m' },
];
/** The plots show the last 30 s, at ten rows a second. */
const PLOTTED_ROWS = 300;
const PLOT_HEIGHT = 84;

export class Plots {
  readonly element: HTMLElement = Object.assign(create('div'), { className: 'plots' });
  readonly #plots: Plot[];
  /** The width also changes while a run is paused, as when a phone's card has stood in the panel's place. */
  readonly #sizeWatcher: ResizeObserver = new ResizeObserver((): void => this.draw(this.#log));
  #log?: RunLog;

  constructor() {
    this.#sizeWatcher.observe(this.element);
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

  draw(log: RunLog | undefined): void {
    this.#log = log;
    const rows = log?.rows.slice(-PLOTTED_ROWS) ?? [];
    const width = Math.floor(this.element.clientWidth / PLOTS.length);
    for (const [index, plot] of this.#plots.entries()) {
      if (width && width !== plot.width) plot.setSize({ width, height: PLOT_HEIGHT });
      plot.setData([rows.map(([time]) => time ?? 0), rows.map((row) => row[PLOTS[index].column])]);
    }
  }

  dispose(): void {
    this.#sizeWatcher.disconnect();
    for (const plot of this.#plots) plot.destroy();
  }
}
