// The lower part of the panel: the result, and under it the plots, the events, the measures or the table of seeds.
// For a scenario's distribution, the grid of variations takes that table's place.
import { create, withAttributes } from '../../shell/dom.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import { type GridState, VariationGrid } from '../scenario/grid.ts';
import { SEED_COUNT } from './batch.ts';
import { BatchPage } from './batch-page.ts';
import { t } from './chinese.ts';
import { Plots } from './plots.ts';
import { ResultCard } from './result-card.ts';
import { setText } from './set-text.ts';
import type { Workbench } from './workbench.ts';

const PAGES = ['Plots', 'Events', 'Measures', 'Seeds'] as const;
type Page = (typeof PAGES)[number];

/** The page that the user has chosen outlasts the panel. */
const chosenPages = new WeakMap<Workbench, Page>();

export class Report {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #plots: Plots = new Plots();
  readonly #card: ResultCard;
  readonly #batchPage: BatchPage;
  readonly #grid?: VariationGrid;
  readonly #pages: Record<Page, HTMLElement>;
  readonly #tabs: HTMLButtonElement[];
  readonly #eventCount: HTMLElement = create('small');
  readonly #runSeeds: HTMLButtonElement;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#card = new ResultCard(bench);
    this.#batchPage = new BatchPage(bench);
    const sample = bench.staged?.sample;
    this.#grid =
      sample &&
      new VariationGrid(sample, (variation, result): void => {
        this.#choose('Seeds');
        void bench.watchVariation(variation, result);
      });
    this.#pages = {
      Plots: this.#plots.element,
      Events: this.#card.eventsPage,
      Measures: this.#card.measuresPage,
      Seeds: (this.#grid ?? this.#batchPage).element,
    };
    this.#tabs = PAGES.map((page) =>
      textButton(t(sample && page === 'Seeds' ? 'Variations' : page), (): void => this.#choose(page), 'tab'),
    );
    this.#tabs[PAGES.indexOf('Events')].append(' ', this.#eventCount);
    this.#runSeeds = textButton('', (): void => {
      this.#choose('Seeds');
      if (bench.batch?.isRunning || bench.sweep?.isRunning) bench.cancelBatch();
      else if (sample) bench.runSweep();
      else bench.runBatch();
    });
    const tabs = Object.assign(row(...this.#tabs, this.#runSeeds), { className: 'row tabs' });
    // It scrolls, so the keyboard must reach it.
    const pages = withAttributes(create('div', ...Object.values(this.#pages)), { class: 'pages', tabindex: '0' });
    this.element = Object.assign(create('div', this.#card.element, tabs, pages), { className: 'report' });
  }

  #choose(page: Page): void {
    chosenPages.set(this.#bench, page);
    this.update();
  }

  /** Until the user chooses a page, a distribution shows its grid, and a run that has ended with events shows those. */
  get #page(): Page {
    const { runner } = this.#bench.player;
    const hasEndedBadly = runner?.endStep !== undefined && runner.score.events.length > 0;
    return chosenPages.get(this.#bench) ?? (this.#grid ? 'Seeds' : hasEndedBadly ? 'Events' : 'Plots');
  }

  update(): void {
    const { player, batch, setup, plan } = this.#bench;
    const { runner } = player;
    const shown = this.#page;
    this.element.dataset.page = shown;
    for (const [index, page] of PAGES.entries()) {
      this.#pages[page].hidden = page !== shown;
      this.#tabs[index].setAttribute('aria-pressed', String(page === shown));
    }
    setText(this.#eventCount, String(runner?.score.events.length || ''));
    const { sweep, sweepKey: key, passMark, staged } = this.#bench;
    const grid: GridState = { sweep, key, passMark, chosen: staged?.scenario.distribution?.variation };
    const isRunning = !!(batch?.isRunning || sweep?.isRunning);
    const start = batch?.canResumeFor(plan) ? t('Run the rest') : t('Run {} seeds', SEED_COUNT);
    setText(this.#runSeeds, this.#grid?.buttonText(grid) ?? (isRunning ? t('Cancel') : start));
    this.#runSeeds.disabled = !isRunning && (!runner || player.lacksRoute || setup.driver === 'hand');
    if (shown === 'Seeds') (this.#grid ?? this.#batchPage).update(grid);
    this.#card.update();
    this.#plots.draw(runner);
  }

  dispose(): void {
    this.#plots.dispose();
  }
}
