// Plots a run's log up to the step that is shown: first what its controller asks for, and then what the car did.
import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { create } from '../../shell/dom.ts';
import { type Phrase, t } from './chinese.ts';
import type { Column } from './log.ts';
import type { Runner } from './runner.ts';
import { setText } from './set-text.ts';

const USUAL_PLOTS: [Phrase, Column][] = [
  ['Speed, m/s', 'speed'],
  ['Lateral error, m', 'lateral'],
  ['Gap, m', 'gap'],
];
/** The plots show 30 s, at ten rows a second. */
const PLOTTED_ROWS = 300;
const PLOT_HEIGHT = 76;
const PLOTS_IN_A_ROW = 3;
const COLORS = { usual: '#2f8fe8', own: '#c05fd8' };
/** Values are drawn within this size and to this resolution, so that an axis always has ticks that a float tells apart. */
const LARGEST = 1e12;
const FINEST = 1e-9;

const shortNumber = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const AXIS = {
  stroke: '#808a97',
  grid: { stroke: '#8882', width: 1 },
  ticks: { show: false },
  font: '10px system-ui',
  space: 18,
  gap: 2,
};

type Figure = { plot: Plot; value: HTMLElement };

function drawable(value: number): number | null {
  if (Number.isNaN(value)) return null;
  return Math.abs(value) < FINEST ? 0 : Math.fround(Math.max(-LARGEST, Math.min(value, LARGEST)));
}

function valueText(value: number): string {
  if (Number.isNaN(value)) return '';
  const isOrdinary = Math.abs(value) < 1e6;
  return isOrdinary ? value.toFixed(Math.abs(value) < 10 ? 2 : 1).replace(/^-(?=[0.]+$)/, '') : value.toExponential(1);
}

export class Plots {
  readonly element: HTMLElement = Object.assign(create('div'), { className: 'plots' });
  /** The width also changes while a run is paused, as when a phone's card has stood in the panel's place. */
  readonly #sizeWatcher: ResizeObserver = new ResizeObserver((): void => this.draw(this.#runner));
  #figures: Figure[] = [];
  /** The figures were made for these names of the controller's, as JSON. */
  #names?: string;
  #runner?: Runner;

  constructor() {
    this.#sizeWatcher.observe(this.element);
  }

  #addFigure(title: string, stroke: string): Figure {
    const value = create('b');
    const caption = create('figcaption', Object.assign(create('span', title), { title }), value);
    const options: Plot.Options = {
      width: 100,
      height: PLOT_HEIGHT,
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false } },
      padding: [6, 8, 0, 0],
      axes: [
        { ...AXIS, size: 16, space: 36 },
        { ...AXIS, size: 32, values: (_, ticks) => ticks.map((tick) => shortNumber.format(tick + 0)) },
      ],
      series: [{}, { stroke, width: 1.5, points: { show: false } }],
    };
    return { value, plot: new Plot(options, [[], []], this.element.appendChild(create('figure', caption))) };
  }

  #makeFigures(names: string[]): void {
    if (JSON.stringify(names) === this.#names) return;
    this.#names = JSON.stringify(names);
    for (const { plot } of this.#figures) plot.destroy();
    this.element.replaceChildren();
    this.#figures = [
      ...names.map((name) => this.#addFigure(name, COLORS.own)),
      ...USUAL_PLOTS.map(([title]) => this.#addFigure(t(title), COLORS.usual)),
    ];
  }

  draw(runner: Runner | undefined): void {
    this.#runner = runner;
    if (this.element.hidden) return;
    const { log, step = 0 } = runner ?? {};
    this.#makeFigures([...(log?.plots.keys() ?? [])]);
    const columns = [...(log?.plots.values() ?? []), ...USUAL_PLOTS.map(([, name]) => log?.columns[name])];
    const shownOf = (column: number[] = []): number[] => column.slice(Math.max(0, step + 1 - PLOTTED_ROWS), step + 1);
    const times = shownOf(log?.columns.time);
    const width = Math.floor(this.element.clientWidth / PLOTS_IN_A_ROW);
    for (const [index, { plot, value }] of this.#figures.entries()) {
      if (width && width !== plot.width) plot.setSize({ width, height: PLOT_HEIGHT });
      plot.setData([times, shownOf(columns[index]).map(drawable)]);
      setText(value, valueText(columns[index]?.[step] ?? Number.NaN));
    }
  }

  dispose(): void {
    this.#sizeWatcher.disconnect();
    for (const { plot } of this.#figures) plot.destroy();
  }
}
