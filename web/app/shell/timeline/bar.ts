// The timeline's bar: the slider with its marks, the chosen actor, and saving. It shows a run that a transport moves.
import { create } from '../dom.ts';
import { Scrubber } from '../kit/scrubber.ts';
import type { Shell } from '../tool.ts';
import { t } from './chinese.ts';
import { iconButton, part, showText } from './controls.ts';
import { Saving } from './saving.ts';
import type { Run, TimelineActor, TimelineState, Transport } from './source.ts';
import { Watch } from './watch.ts';
import './timeline.css';

export type BarParts = {
  run: Run;
  transport: Transport;
  state: TimelineState;
  /** These stand first in the row of buttons, and play, step and set the speed. */
  buttons: HTMLElement[];
  /** The user has changed the state, so the run must be shown afresh. */
  onChange: () => void;
};

/** A mark's label stays for this many seconds after it. */
const LABEL_SECONDS = 3;
/** A run with steps shorter than this many seconds has a clock with hundredths. */
const FINE_STEP = 0.095;

export class Bar {
  readonly element: HTMLElement;
  readonly watch: Watch;
  readonly saving: Saving;
  readonly #parts: BarParts;
  readonly #closing: AbortController = new AbortController();
  readonly #scrubber: Scrubber;
  readonly #clock: HTMLElement = create('small');
  readonly #label: HTMLElement = part('mark-label');
  readonly #controls: HTMLFieldSetElement;

  constructor(shell: Shell, parts: BarParts) {
    const { run, transport, state, buttons, onChange } = parts;
    this.#parts = parts;
    this.watch = new Watch(shell.viewer, run, state, onChange, this.#closing.signal);
    this.saving = new Saving(shell, run, transport, state, (): void => this.#showBusy());
    this.#scrubber = new Scrubber({
      label: t('Time'),
      step: run.step,
      // The slider's last stop is the end, even if that lies between two steps.
      onScrub: (time): void => transport.scrubTo(time > run.duration - run.step / 2 ? run.duration : time),
    });
    this.#scrubber.element.addEventListener('keydown', (event): void => {
      if (event.key !== ' ') return;
      event.preventDefault();
      if (transport.isPlaying) transport.pause();
      else transport.play();
    });
    const loop = iconButton('loop', t('Loop'), (): void => {
      state.loop = !state.loop || undefined;
      loop.setAttribute('aria-pressed', String(!!state.loop));
    });
    loop.setAttribute('aria-pressed', String(!!state.loop));
    this.#controls = create(
      'fieldset',
      part('track', this.#scrubber.element, this.#clock),
      part('buttons', ...buttons, loop, this.#label, part('choices', ...this.watch.controls, this.saving.menu)),
    );
    this.element = part('time-bar', this.watch.readout.element, this.saving.progress, this.#controls);
  }

  #showBusy(): void {
    this.#controls.disabled = this.saving.isVisiting;
  }

  /** Shows the run as it stands, with the actors that the viewer has been given. The slider stands at `time`. */
  update(actors: readonly TimelineActor[], movesCamera: boolean, time: number = this.#parts.run.time): void {
    if (this.saving.isVisiting) return;
    const { run, transport } = this.#parts;
    const { duration, marks, isOpenEnded, step } = run;
    const digits = step < FINE_STEP ? 2 : 1;
    const text = t('{} / {} s', time.toFixed(digits), duration.toFixed(digits) + (isOpenEnded ? '+' : ''));
    this.#scrubber.update({ time, length: duration, text, marks });
    showText(this.#clock, text);
    // The clock keeps its width, so that the slider does not move under the pointer.
    this.#clock.style.minWidth = `${text.length + duration.toFixed(0).length - time.toFixed(0).length - 1}ch`;
    const passed = marks.filter(
      (mark) => mark.label && mark.time < time + step / 2 && time < mark.time + (mark.duration ?? 0) + LABEL_SECONDS,
    );
    showText(this.#label, passed.pop()?.label ?? '');
    this.watch.show(actors, transport.isPlaying, movesCamera);
    this.saving.update();
  }

  dispose(): void {
    this.#closing.abort();
    this.element.remove();
    this.saving.stop();
    this.watch.dispose();
  }
}
