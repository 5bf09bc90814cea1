// Shows a run's score and verdict, and in two pages its events and its measures.
import type { ScoreEvent } from 'laneway/sim';
import { create, withAttributes } from '../../shell/dom.ts';
import { t } from './chinese.ts';
import { collisionIn, passes, percentText, scoreText } from './outcome.ts';
import { isScenarioDemo } from './plan.ts';
import { costText, endingText, eventText, measureRows } from './score-words.ts';
import { setText } from './set-text.ts';
import { stepAfter, timeAt } from './steps.ts';
import type { Workbench } from './workbench.ts';

export class ResultCard {
  readonly element: HTMLElement;
  readonly eventsPage: HTMLElement;
  readonly measuresPage: HTMLElement = Object.assign(create('dl'), { className: 'measures' });
  readonly #bench: Workbench;
  readonly #score: HTMLElement = Object.assign(create('b'), { className: 'score' });
  readonly #verdict: HTMLElement = Object.assign(create('strong'), { className: 'verdict' });
  readonly #terms: HTMLElement = create('small');
  readonly #ending: HTMLElement = withAttributes(create('p'), { class: 'ending', 'aria-live': 'polite' });
  readonly #list: HTMLElement = create('ol');
  readonly #listNote: HTMLElement = Object.assign(create('p'), { className: 'empty' });
  /** The list's items show these. */
  #events: readonly ScoreEvent[] = [];

  constructor(bench: Workbench) {
    this.#bench = bench;
    const words = create('div', create('p', this.#verdict, ' ', this.#terms), this.#ending);
    this.element = Object.assign(create('div', this.#score, words), { className: 'result' });
    this.eventsPage = Object.assign(create('div', this.#list, this.#listNote), { className: 'events' });
  }

  #addItem(index: number): Element {
    const button = create('button', create('time'), create('span'), create('small'));
    button.addEventListener('click', (): void => this.#bench.showEvent(this.#events[index]));
    return this.#list.appendChild(create('li', button));
  }

  /** Items are changed in place, so that one can be clicked, or keep the focus, while its event goes on. */
  #updateEvents(events: readonly ScoreEvent[]): void {
    const demo = this.#bench.player.runner?.demo;
    const nameOf = (id: number): string | undefined => (demo && isScenarioDemo(demo) ? demo.nameOf(id) : undefined);
    const items = this.#list.children;
    while (items.length > events.length) this.#list.lastElementChild?.remove();
    for (const [index, event] of events.entries()) {
      const [button] = (items.item(index) ?? this.#addItem(index)).children;
      button.setAttribute('aria-current', String(event.time === this.#bench.shownEvent?.time));
      if (event === this.#events[index]) continue;
      const texts = [t('{} s', timeAt(stepAfter(event.time)).toFixed(1)), eventText(event, nameOf), costText(event)];
      for (const [part, text] of texts.entries()) setText(button.children[part], text);
    }
    this.#events = events;
  }

  #endingText(): string {
    const { runner, failure, isStale } = this.#bench.player;
    if (!runner) return '';
    const { endStep, log, score, demo } = runner;
    if (isStale && log.lastStep) return t('This is the result of the code before your edits.');
    const collision = collisionIn(demo, score);
    if (collision && !failure)
      return t('Collided with {} after {} s.', collision.name ?? t('another road user'), collision.time.toFixed(1));
    if (endStep !== undefined) {
      const ending = runner.hasStopped
        ? t('The scenario ended after {} s, without a collision.', timeAt(endStep).toFixed(1))
        : endingText(score.finish, timeAt(endStep));
      return log.lastStep > endStep ? `${ending} ${t('What follows is not scored.')}` : ending;
    }
    if (failure && !isStale) return t('An error ended the run after {} s.', timeAt(log.lastStep).toFixed(1));
    if (isScenarioDemo(demo)) return t('The run ends with the scenario, or after {} s.', demo.timeLimit);
    return demo.route
      ? t('The route is {} m long, and the run has {} s.', demo.route.length.toFixed(0), demo.timeLimit)
      : t('Without a route, only the penalties count, for {} s.', demo.timeLimit);
  }

  update(): void {
    const { player, passMark } = this.#bench;
    const { runner, failure, isStale } = player;
    const score = runner?.log.lastStep ? runner.score : undefined;
    const isOver = runner?.endStep !== undefined;
    const hasFailed = !!runner && !!failure && (!!score || !isStale);
    const isPassed = isOver && !!score && passes({ ...score, collision: collisionIn(runner.demo, score) }, passMark);
    const verdict = isPassed ? 'passed' : isOver || hasFailed ? 'failed' : '';
    this.element.dataset.verdict = isStale ? '' : verdict;
    setText(this.#score, score ? scoreText(score.score, passMark) : '–');
    setText(this.#verdict, t(verdict ? (isPassed ? 'Passed' : 'Failed') : score ? 'Score so far' : 'Score'));
    const completion = score && runner?.demo.route ? [t('{} of the route', percentText(score.completion))] : [];
    setText(
      this.#terms,
      [...completion, t(this.#bench.staged ? 'pass mark {}, with no collision' : 'pass mark {}', passMark)].join(' · '),
    );
    setText(this.#ending, this.#endingText());

    if (!this.eventsPage.hidden) {
      this.#updateEvents(score?.events ?? []);
      const more = score?.unlistedEvents ? t('{} more are not listed.', score.unlistedEvents) : '';
      const none = t(score ? 'No collision and no offence.' : 'Collisions and offences will be listed here.');
      setText(this.#listNote, score?.events.length ? more : none);
    }
    if (!this.measuresPage.hidden)
      this.measuresPage.replaceChildren(
        ...(runner ? measureRows(runner.score.measures) : []).map(([name, value]) =>
          create('div', create('dt', t(name)), create('dd', score ? value : '–')),
        ),
      );
  }
}
