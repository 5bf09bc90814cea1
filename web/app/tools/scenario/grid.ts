// Shows a distribution as a grid with a cell for each variation, its progress and a summary.
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { passes, scoreText } from '../playground/outcome.ts';
import { setText } from '../playground/set-text.ts';
import { t } from './chinese.ts';
import { shortValue, type Table, tableOf } from './grid-layout.ts';
import type { Sample } from './sample.ts';
import type { Result, Sweep } from './sweep.ts';
import './grid.css';

type Verdict = 'passed' | 'failed' | 'left-out' | 'waiting';
/** `key` is that of the sweep that would be run now, and `chosen` the variation that is on the map. */
export type GridState = { sweep?: Sweep; key: string; passMark: number; chosen?: number };

/** The marks tell the verdicts apart without their colours. */
const MARKS: Record<Verdict, string> = { passed: '✓', failed: '✕', 'left-out': '–', waiting: '' };
const ARROWS: Record<string, [across: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function verdictOf(result: Result | null | undefined, passMark: number): Verdict {
  if (!result) return 'waiting';
  if ('refusal' in result) return result.isLeftOut ? 'left-out' : 'failed';
  return passes(result, passMark) ? 'passed' : 'failed';
}

function resultText(result: Result | null | undefined, passMark: number): string {
  if (!result) return '';
  if ('refusal' in result) return `${t(result.isLeftOut ? 'Left out' : 'Failed')} · ${result.refusal}`;
  const { error, collision, score, isCutOff, time } = result;
  const hit =
    collision && t('collided with {} at {} s', collision.name ?? t('another road user'), collision.time.toFixed(1));
  const text = `${t(passes(result, passMark) ? 'Passed' : 'Failed')} · ${error ?? hit ?? t('score {}', scoreText(score, passMark))}`;
  return isCutOff ? `${text} · ${t('still running after {} s', time.toFixed(0))}` : text;
}

export class VariationGrid {
  readonly element: HTMLElement;
  readonly #sample: Sample;
  readonly #cells: HTMLButtonElement[];
  readonly #summary: HTMLElement = create('strong');
  readonly #note: HTMLElement = create('span');
  readonly #progress: HTMLProgressElement = withAttributes(create('progress'), { 'aria-label': t('Progress') });
  readonly #detail: HTMLElement = Object.assign(create('p'), { className: 'detail' });
  #state?: GridState;
  /** The cells were last drawn for these results and this state. */
  #drawn: { results: (Result | null)[]; passMark?: number; chosen?: number } = { results: [] };
  /** The pointer or the focus is on the cell of this index. */
  #pointed?: number;

  constructor(sample: Sample, onChoice: (variation: number, result: Result | null | undefined) => void) {
    this.#sample = sample;
    this.#cells = sample.variations.map((variation, index) => {
      const cell = create('button');
      cell.addEventListener('click', (): void => onChoice(variation, this.#state?.sweep?.data.results[index]));
      for (const name of ['pointerenter', 'focus']) cell.addEventListener(name, (): void => this.#point(index));
      for (const name of ['pointerleave', 'blur']) cell.addEventListener(name, (): void => this.#point(undefined));
      cell.addEventListener('keydown', (event): void => this.#moveFocus(cell, event));
      return cell;
    });
    const table = tableOf(sample);
    const cells = withAttributes(create('div', ...this.#cells), {
      class: 'cells',
      role: 'group',
      'aria-label': t('Variations'),
    });
    const axes = table ? [this.#arrange(cells, table)] : [];
    const top = withAttributes(create('p', this.#summary, ' ', this.#note), { role: 'status' });
    this.element = Object.assign(create('div', top, this.#progress, ...axes, cells, this.#detail), {
      className: 'variations',
    });
  }

  /** Gives the line that names the table's axes. */
  #arrange(cells: HTMLElement, { across, down, rows, columns, places }: Table): HTMLElement {
    const put = (element: HTMLElement, row: number, column: number): HTMLElement => {
      element.style.gridArea = `${row + 2} / ${column + 2}`;
      return element;
    };
    const head = (text: string, side: string): HTMLElement =>
      withAttributes(create('small', text), { class: side, title: text, 'aria-hidden': 'true' });
    for (const [index, place] of places.entries()) put(this.#cells[index], ...place);
    cells.append(
      ...columns.map((text, column) => put(head(text, 'across'), -1, column)),
      ...rows.map((text, row) => put(head(text, 'down'), row, -1)),
    );
    cells.style.gridTemplateColumns = `fit-content(40%) repeat(${columns.length}, minmax(0, 44px))`;
    return Object.assign(create('p', `→ ${across}${down.length ? `  ↓ ${down.join(' · ')}` : ''}`), {
      className: 'axes',
    });
  }

  /** The grid is one stop for the Tab key, and the arrows go to the nearest cell in their direction. */
  #moveFocus(from: HTMLElement, event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const offsetOf = ({ offsetLeft, offsetTop }: HTMLElement): [number, number] => [
      offsetLeft - from.offsetLeft,
      offsetTop - from.offsetTop,
    ];
    const ahead = this.#cells.filter((cell) => offsetOf(cell)[0] * arrow[0] + offsetOf(cell)[1] * arrow[1] > 0);
    ahead.sort((a, b) => Math.hypot(...offsetOf(a)) - Math.hypot(...offsetOf(b)))[0]?.focus();
  }

  #point(index: number | undefined): void {
    this.#pointed = index;
    const chosen = this.#state?.chosen ?? 0;
    const shown = index ?? this.#sample.variations.indexOf(chosen);
    setText(this.#detail, shown < 0 ? t('Variation {}', chosen) : this.#describe(shown));
  }

  #describe(index: number): string {
    const { variations, values, varying } = this.#sample;
    const { sweep, passMark = 0 } = this.#state ?? {};
    const settings = varying
      .filter((name) => name in values[index])
      .map((name) => `${name} ${shortValue(values[index][name])}`);
    const first = [t('Variation {}', variations[index]), resultText(sweep?.data.results[index], passMark)];
    return `${first.filter(Boolean).join(' · ')}\n${settings.join(' · ')}`;
  }

  #noteOn({ sweep, key }: GridState, done: number, leftOut: number): string {
    const {
      count,
      variations: { length },
    } = this.#sample;
    if (sweep?.failure) return messageOf(sweep.failure.error);
    const isStale = sweep && sweep.data.key !== key;
    const cutOff = sweep?.data.results.filter((result) => result && 'isCutOff' in result && result.isCutOff).length;
    return [
      !sweep && count === length && t('Click a variation to play it.'),
      isStale && t('Out of date: the code or the set-up has changed.'),
      cutOff && t('{} did not end in time.', cutOff),
      leftOut && t('{} left out by constraints.', leftOut),
      sweep && done < length && t(sweep.isRunning ? '{} of {} done…' : 'Stopped after {} of {}.', done, length),
      count > length && t('A seeded sample of {} of the {} variations.', length, count.toLocaleString('en')),
    ]
      .filter(Boolean)
      .join(' ');
  }

  update(state: GridState): void {
    this.#state = state;
    const { sweep, passMark, chosen } = state;
    const { variations } = this.#sample;
    const results = variations.map((_, index) => sweep?.data.results[index] ?? null);
    const verdicts = results.map((result) => verdictOf(result, passMark));
    const isAllNew = passMark !== this.#drawn.passMark || chosen !== this.#drawn.chosen;
    const tabStop = Math.max(variations.indexOf(chosen ?? -1), 0);
    for (const [index, cell] of this.#cells.entries()) {
      if (!isAllNew && results[index] === this.#drawn.results[index]) continue;
      setText(cell, MARKS[verdicts[index]]);
      withAttributes(cell, {
        class: verdicts[index],
        tabindex: index === tabStop ? '0' : '-1',
        'aria-label': this.#describe(index),
        'aria-current': String(variations[index] === chosen),
      });
    }
    this.#drawn = { results, passMark, chosen };
    const [passed, failed, leftOut] = ['passed', 'failed', 'left-out'].map(
      (kind) => verdicts.filter((verdict) => verdict === kind).length,
    );
    const done = passed + failed + leftOut;
    setText(this.#summary, passed + failed ? t('{} of {} passed', passed, passed + failed) : '');
    setText(this.#note, this.#noteOn(state, done, leftOut));
    this.element.classList.toggle('stale', !!sweep && sweep.data.key !== state.key);
    this.element.setAttribute('aria-busy', String(!!sweep?.isRunning));
    Object.assign(this.#progress, { hidden: !sweep?.isRunning, max: variations.length, value: done });
    this.#point(this.#pointed);
  }

  /** Gives the text of the button that starts, resumes or cancels the sweep. */
  buttonText({ sweep, key }: GridState): string {
    if (sweep?.isRunning) return t('Cancel');
    const {
      count,
      variations: { length },
    } = this.#sample;
    return sweep?.canResume(key) ? t('Run the rest') : t(count > length ? 'Run {}' : 'Run all {}', length);
  }
}
