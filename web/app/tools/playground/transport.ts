// The buttons and the bar that move a run through time.
import type { ScoreEvent } from 'laneway/sim';
import { create } from '../../shell/dom.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import { Scrubber, type TimeMark } from '../../shell/kit/scrubber.ts';
import { t } from './chinese.ts';
import { setText } from './set-text.ts';
import { SPEEDS } from './setup.ts';
import { stepAt, timeAt } from './steps.ts';
import type { Workbench } from './workbench.ts';

export class Transport {
  readonly parts: HTMLElement[];
  readonly #bench: Workbench;
  readonly #run: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #finish: HTMLButtonElement;
  readonly #seek: HTMLButtonElement;
  readonly #scrubber: Scrubber;
  readonly #clock: HTMLElement = create('small');
  /** The marks stand for these events. */
  #events?: readonly ScoreEvent[];
  #marks: TimeMark[] = [];

  constructor(bench: Workbench) {
    const { player } = bench;
    this.#bench = bench;
    this.#run = textButton('', (): void => (player.isPlaying ? player.pause() : bench.move('play')), 'primary');
    this.#step = textButton(t('Step'), (): void => bench.move('step'));
    this.#finish = textButton(t('To the end'), (): void => bench.move('finish'));
    this.#seek = textButton('', (): void => bench.move('seek'));
    const speed = create('select', ...SPEEDS.map((factor) => new Option(`${factor}×`)));
    speed.setAttribute('aria-label', t('Speed'));
    speed.selectedIndex = SPEEDS.indexOf(bench.setup.speed);
    speed.addEventListener('change', (): void => bench.change({ speed: SPEEDS[speed.selectedIndex] }));
    const reset = textButton(t('Reset'), (): void => bench.reset());
    this.#scrubber = new Scrubber({
      label: t('Time'),
      step: timeAt(1),
      onScrub: (time): void => bench.scrubTo(stepAt(time)),
    });
    this.parts = [
      row(this.#run, this.#step, this.#finish, this.#seek, reset, speed),
      Object.assign(create('div', this.#scrubber.element, this.#clock), { className: 'timeline' }),
    ];
  }

  #updateButtons(): void {
    const { player, setup, isCodeUnasked } = this.#bench;
    const { runner, mark } = player;
    const isAtEnd = !!runner && runner.step === runner.endStep && !player.isStale;
    const isPastEnd = !!runner && runner.step > (runner.endStep ?? Infinity) && !player.isStale;
    setText(this.#run, t(player.isPlaying ? 'Pause' : isAtEnd && !player.failure ? 'Go on' : 'Run'));
    this.#run.disabled = player.isPreparing || player.lacksRoute;
    // A link's code must be started by a button that the warning explains.
    this.#step.disabled = this.#run.disabled || (isCodeUnasked && setup.driver === 'code');
    this.#finish.disabled = this.#step.disabled || isAtEnd || isPastEnd || setup.driver === 'hand';
    this.#seek.hidden = !mark || !runner || runner.time === mark.time;
    // The two would not fit side by side, and a stored moment is the likelier wish.
    this.#finish.hidden = !this.#seek.hidden && !runner?.isInPast && (runner?.time ?? 0) < (mark?.time ?? 0);
    setText(this.#seek, t('Run to {} s', mark?.time.toFixed(1) ?? ''));
  }

  update(): void {
    this.#updateButtons();
    const { runner, scrubbedStep } = this.#bench.player;
    const events = runner?.score.events;
    if (events !== this.#events)
      this.#marks = (events ?? []).map(({ time, duration, penalty }) => ({ time, duration, isMinor: penalty === 1 }));
    this.#events = events;
    const time = timeAt(scrubbedStep ?? runner?.step ?? 0);
    const length = timeAt(runner?.log.lastStep ?? 0);
    const text = t('{} / {} s', time.toFixed(1), length.toFixed(1));
    this.#scrubber.update({ time, length, text, marks: this.#marks });
    setText(this.#clock, text);
  }
}
