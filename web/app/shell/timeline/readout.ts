// Shows the chosen actor's lane, speed, gap and time to collision, with a plot of each number's last seconds.
import { create } from '../dom.ts';
import { lastOf } from '../lists.ts';
import { type Phrase, t } from './chinese.ts';
import { part, pathPicture, showText } from './controls.ts';
import { type Entry, HISTORY_SECONDS } from './history.ts';
import type { Reading } from './reading.ts';
import type { ActorId } from './source.ts';

/** A plot runs from 0 to its greatest value, or to `least` if that is more. It leaves out what is above `most`. */
type Quantity = { title: Phrase; unit: string; least: number; most: number; of: (from: Reading) => number | undefined };

const KMH = 3.6;
const QUANTITIES: Quantity[] = [
  { title: 'Speed', unit: 'km/h', least: 10, most: Infinity, of: ({ speed }) => KMH * speed },
  { title: 'Gap', unit: 'm', least: 10, most: Infinity, of: ({ leader }) => leader?.gap },
  { title: 'Time to collision', unit: 's', least: 5, most: 30, of: ({ leader }) => leader?.timeToCollision },
];
/** A plot is drawn in a square of this many units, and stretched to its place. */
const SIZE = 100;

function shapeOf({ least, most, of }: Quantity, entries: Entry[], now: number): string {
  const values = entries.map(({ reading }) => (reading && of(reading)) ?? NaN).map((v) => (v <= most ? v : NaN));
  const known = values.filter(Number.isFinite);
  const low = Math.min(0, ...known);
  const high = Math.max(least, ...known);
  const start = Math.max(0, now - HISTORY_SECONDS);
  const steps = values.map((value, index) => {
    if (Number.isNaN(value)) return '';
    const x = (SIZE * (entries[index].time - start)) / HISTORY_SECONDS;
    const y = (SIZE * (high - value)) / (high - low);
    return `${Number.isFinite(values[index - 1]) ? 'L' : 'M'}${x.toFixed(2)} ${y.toFixed(1)}`;
  });
  return steps.join('');
}

export class Readout {
  readonly element: HTMLElement;
  readonly #lane: HTMLElement = create('b');
  readonly #s: HTMLElement = create('span');
  readonly #leader: HTMLElement = create('span');
  readonly #figures: { value: HTMLElement; path: SVGElement }[] = [];

  constructor() {
    const figures = QUANTITIES.map(({ title }) => {
      const value = create('b');
      const { picture, path } = pathPicture(`0 0 ${SIZE} ${SIZE}`);
      picture.setAttribute('preserveAspectRatio', 'none');
      this.#figures.push({ value, path });
      return part('plot', part('caption', create('span', t(title)), ' ', value), picture);
    });
    this.element = part('readout', part('place', this.#lane, ' ', this.#s, ' ', this.#leader), ...figures);
  }

  /** The last entry is the present one. */
  show(entries: Entry[], nameOf: (id: ActorId) => string): void {
    const { time = 0, reading } = lastOf(entries) ?? {};
    const { lane, leader } = reading ?? {};
    const elsewhere = t(reading ? 'Beside the lanes' : 'Not there now');
    showText(this.#lane, lane ? t('Road {}, lane {}', lane.road, lane.lane) : elsewhere);
    showText(this.#s, lane ? `s = ${lane.s.toFixed(1)} m` : '');
    showText(this.#leader, leader ? t('Behind {}', nameOf(leader.id)) : '');
    for (const [index, quantity] of QUANTITIES.entries()) {
      const { value, path } = this.#figures[index];
      const now = reading && quantity.of(reading);
      const number = now !== undefined && (now > quantity.most ? `> ${quantity.most}` : now.toFixed(1));
      showText(value, number ? `${number.replace(/^-0\.0$/, '0.0')} ${quantity.unit}` : '–');
      path.setAttribute('d', shapeOf(quantity, entries, time));
    }
  }
}
