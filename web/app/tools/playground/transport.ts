// Puts the playground's run on the timeline's bar, with buttons of its own, since its code may yet have to drive on.
import { textButton } from '../../shell/kit/fields.ts';
import { Bar } from '../../shell/timeline/bar.ts';
import { speedMenu } from '../../shell/timeline/buttons.ts';
import { type TimelineState, timelineStateOf } from '../../shell/timeline/source.ts';
import { closeTimeline } from '../../shell/timeline/timeline.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import type { Runner } from './runner.ts';
import { setText } from './set-text.ts';
import { SPEEDS } from './setup.ts';
import { ShownRun } from './shown-run.ts';
import { breathe, stepAt, timeAt } from './steps.ts';
import type { Workbench } from './workbench.ts';

export class Transport {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #run: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #finish: HTMLButtonElement;
  readonly #seek: HTMLButtonElement;
  readonly #shownRun: ShownRun;
  readonly #bar: Bar;
  readonly #state: TimelineState = timelineStateOf();
  /** The bar has last shown this runner. */
  #runner?: Runner;
  /** Whether the run was started before its end by Run, and so may loop. */
  #mayLoop: boolean = false;

  constructor(shell: Shell, bench: Workbench) {
    const { player } = bench;
    closeTimeline();
    this.#bench = bench;
    this.#run = textButton('', (): void => (player.isPlaying ? this.pause() : this.#start()), 'primary');
    this.#step = textButton(t('Step'), (): void => bench.move('step'));
    this.#finish = textButton(t('To the end'), (): void => bench.move('finish'));
    this.#seek = textButton('', (): void => bench.move('seek'));
    const speed = speedMenu(SPEEDS, bench.setup.speed, (chosen): void => bench.change({ speed: chosen }));
    const reset = textButton(t('Reset'), (): void => bench.reset());
    this.#shownRun = new ShownRun(shell.shown.name, player);
    this.#bar = new Bar(shell, {
      run: this.#shownRun,
      transport: this,
      state: this.#state,
      buttons: [this.#run, this.#step, this.#finish, this.#seek, reset, speed],
      onChange: (): void => this.update(),
    });
    this.element = this.#bar.element;
  }

  get isPlaying(): boolean {
    return this.#bench.player.isPlaying;
  }

  #start(): void {
    const { runner } = this.#bench.player;
    this.#mayLoop = runner?.step !== runner?.endStep;
    this.#bench.move('play');
  }

  /** Like Step, this does not start a link's code. */
  play(): void {
    if (!this.#step.disabled) this.#start();
  }

  pause(): void {
    this.#mayLoop = false;
    this.#bench.player.pause();
  }

  scrubTo(time: number): void {
    this.#mayLoop = false;
    this.#bench.scrubTo(stepAt(time));
  }

  async visit(time: number): Promise<void> {
    const { player } = this.#bench;
    const { runner } = player;
    if (!runner) return;
    while (runner === player.runner && !runner.approach(stepAt(time))) await breathe();
  }

  /** A run that has played to its end is replayed from its record. */
  async #loop(): Promise<void> {
    const { player } = this.#bench;
    const { runner } = player;
    if (!this.#mayLoop || player.isPlaying || player.isBusy || !runner?.step || runner.step !== runner.endStep) return;
    this.#mayLoop = false;
    if (!this.#state.loop) return;
    await player.scrubTo(0);
    if (runner === player.runner && this.#bench.view) this.#start();
  }

  #updateButtons(): void {
    const { player, setup, isCodeUnasked } = this.#bench;
    const { runner, mark } = player;
    const isAtEnd = !!runner && runner.step === runner.endStep && !player.isStale;
    const isPastEnd = !!runner && runner.step > (runner.endStep ?? Infinity) && !player.isStale;
    setText(
      this.#run,
      t(player.isPlaying ? 'Pause' : isAtEnd && !player.failure && !runner.hasStopped ? 'Go on' : 'Run'),
    );
    this.#run.disabled = player.isPreparing || player.lacksRoute;
    // A link's code must be started by a button that the warning explains.
    this.#step.disabled = this.#run.disabled || (isCodeUnasked && setup.driver === 'code');
    this.#finish.disabled = this.#step.disabled || isAtEnd || isPastEnd || setup.driver === 'hand';
    this.#seek.hidden = !mark || !runner || runner.time === mark.time;
    // The two would not fit side by side, and a stored moment ahead is the likelier wish.
    this.#finish.hidden = !this.#seek.hidden && (runner?.time ?? 0) < (mark?.time ?? 0);
    setText(this.#seek, t('Run to {} s', mark?.time.toFixed(1) ?? ''));
  }

  update(): void {
    this.#updateButtons();
    const { runner, scrubbedStep } = this.#bench.player;
    if (runner !== this.#runner) {
      this.#bar.watch.history.clear();
      if (this.#bar.saving.isVisiting) this.#bar.saving.stop();
    }
    this.#runner = runner;
    this.#state.time = timeAt(scrubbedStep ?? runner?.step ?? 0);
    this.#bar.update(this.#shownRun.actors, true, this.#state.time);
    void this.#loop();
  }

  dispose(): void {
    this.#bar.dispose();
  }
}
