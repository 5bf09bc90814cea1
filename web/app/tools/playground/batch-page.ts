// Shows the results of a batch of seeds as a table, with its progress and a summary.
import { create, withAttributes } from '../../shell/dom.ts';
import { messageOf } from '../../shell/errors.ts';
import { type Batch, SEED_COUNT } from './batch.ts';
import { t } from './chinese.ts';
import { type Outcome, passes, percentText, scoreText } from './outcome.ts';
import { outcomeText } from './score-words.ts';
import { setText } from './set-text.ts';
import type { Workbench } from './workbench.ts';

function summaryOf(outcomes: Outcome[], passMark: number): string {
  const scores = outcomes.map(({ score }) => score);
  return t(
    '{} of {} passed · mean {} · worst {}',
    outcomes.filter((outcome) => passes(outcome, passMark)).length,
    outcomes.length,
    scoreText(scores.reduce((sum, score) => sum + score) / scores.length, passMark),
    scoreText(Math.min(...scores), passMark),
  );
}

export class BatchPage {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #summary: HTMLElement = create('strong');
  readonly #note: HTMLElement = withAttributes(create('span'), { 'aria-live': 'polite' });
  readonly #progress: HTMLProgressElement = withAttributes(create('progress'), {
    max: String(SEED_COUNT),
    'aria-label': t('Progress'),
  });
  readonly #body: HTMLTableSectionElement = create('tbody');
  readonly #table: HTMLElement;
  /** Each row is filled once, so that it keeps the focus while others arrive. */
  #shown: { batch?: Batch; passMark?: number; results: (Outcome | null)[] } = { results: [] };

  constructor(bench: Workbench) {
    this.#bench = bench;
    const heads = [t('Seed'), t('Score'), t('Result'), t('Route'), t('Time'), t('Notes')];
    this.#table = create(
      'table',
      create('thead', create('tr', ...heads.map((head) => create('th', head)))),
      this.#body,
    );
    const top = create('p', this.#summary, ' ', this.#note);
    this.element = Object.assign(create('div', top, this.#progress, this.#table), { className: 'batch' });
  }

  #fillRow(row: HTMLTableRowElement, seed: number, outcome: Outcome): void {
    const { passMark } = this.#bench;
    const isPassed = passes(outcome, passMark);
    const notes = outcomeText(outcome, !!this.#bench.staged);
    row.dataset.verdict = isPassed ? 'passed' : 'failed';
    row.title = t('Replay. It ends in the state {}.', outcome.hash);
    row.replaceChildren(
      create('th', create('button', String(seed))),
      create('td', scoreText(outcome.score, passMark)),
      Object.assign(create('td', t(isPassed ? 'Passed' : 'Failed')), { className: 'verdict' }),
      create('td', this.#bench.staged ? '–' : percentText(outcome.completion)),
      create('td', t('{} s', outcome.time.toFixed(1))),
      create('td', notes),
    );
    row.addEventListener('click', (): void => this.#bench.watchSeed(seed, outcome));
  }

  #updateRows(batch: Batch): void {
    const { passMark, setup } = this.#bench;
    const { firstSeed, results } = batch.data;
    if (batch !== this.#shown.batch || passMark !== this.#shown.passMark) {
      this.#shown = { batch, passMark, results: [] };
      this.#body.replaceChildren(...results.map(() => create('tr')));
    }
    for (const [index, outcome] of results.entries()) {
      const row = this.#body.rows[index];
      const seed = firstSeed + index;
      if (outcome && !this.#shown.results[index]) this.#fillRow(row, seed, outcome);
      row.hidden = !outcome;
      row.setAttribute('aria-current', String(seed === batch.watchedSeed && seed === setup.seed));
    }
    this.#shown.results = [...results];
  }

  #noteOn(batch: Batch | undefined, isStale: boolean): string {
    if (this.#bench.setup.driver === 'hand' && !batch) return t('Only code or the follower can drive many seeds.');
    if (!batch) return t('One seed may be lucky. Run this seed and the next {} to compare them.', SEED_COUNT - 1);
    if (batch.failure) return messageOf(batch.failure.error);
    if (isStale) return t('Out of date: the code or the set-up has changed.');
    const done = batch.finished.length;
    if (batch.isRunning) return t('{} of {} done…', done, SEED_COUNT);
    return done < SEED_COUNT ? t('Stopped after {} of {}.', done, SEED_COUNT) : '';
  }

  update(): void {
    if (this.element.hidden) return;
    const { batch, passMark, plan } = this.#bench;
    const finished = batch?.finished ?? [];
    const isStale = !!batch?.isStaleFor(plan);
    this.element.classList.toggle('stale', isStale);
    this.#table.hidden = !finished.length;
    this.#progress.hidden = !batch?.isRunning;
    this.#progress.value = finished.length;
    setText(this.#summary, finished.length ? summaryOf(finished, passMark) : '');
    setText(this.#note, this.#noteOn(batch, isStale));
    this.#note.classList.toggle('fault', !!batch?.failure);
    if (batch) this.#updateRows(batch);
  }
}
