// The playground's panel. It holds no state of its own, so it can be made afresh at any time, as for another language.
import { create, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { row, statusLine, textButton } from '../../shell/kit/fields.ts';
import { t } from './chinese.ts';
import { factsOf, hintOf, warningsOf } from './messages.ts';
import { Pedals } from './pedals.ts';
import { Plots } from './plots.ts';
import { SPEEDS } from './setup.ts';
import { SetupForm } from './setup-form.ts';
import type { Input } from './tape.ts';
import type { View, Workbench } from './workbench.ts';
import './playground.css';

/** Leaves a text that is the same alone, since a screen reader would announce it again. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export class PlaygroundPanel implements View {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #closing: AbortController = new AbortController();
  readonly #plots: Plots = new Plots();
  readonly #pedals: Pedals;
  readonly #form: SetupForm;
  readonly #code: HTMLElement;
  readonly #run: HTMLButtonElement;
  readonly #step: HTMLButtonElement;
  readonly #seek: HTMLButtonElement;
  readonly #save: HTMLButtonElement;
  readonly #hint: HTMLElement = statusLine();
  readonly #warnings: HTMLElement = withAttributes(create('p'), { role: 'alert' });
  readonly #facts: HTMLElement = withAttributes(create('output'), { 'aria-live': 'off' });

  constructor(bench: Workbench) {
    const { player } = bench;
    this.#bench = bench;
    this.#pedals = new Pedals(() => player.isPlaying, this.#closing.signal);
    this.#form = new SetupForm(bench);
    this.#code = Object.assign(create('div', bench.editor.element), { className: 'code' });
    this.#run = textButton('', (): void => (player.isPlaying ? player.pause() : bench.move('play')), 'primary');
    this.#step = textButton(t('Step'), (): void => bench.move('step'));
    this.#seek = textButton('', (): void => bench.move('seek'));
    this.#save = textButton(t('Save CSV'), (): void => player.runner && download(player.runner.log.toCsv(), 'run.csv'));
    const speed = create('select', ...SPEEDS.map((factor) => new Option(`${factor}×`)));
    speed.setAttribute('aria-label', t('Speed'));
    speed.selectedIndex = SPEEDS.indexOf(bench.setup.speed);
    speed.addEventListener('change', (): void => bench.change({ speed: SPEEDS[speed.selectedIndex] }));
    const reset = textButton(t('Reset'), (): void => bench.reset());
    const buttons = row(this.#run, this.#step, reset, speed, this.#save, this.#seek);
    const controls = Object.assign(create('div', buttons, this.#hint, this.#warnings), { className: 'controls' });
    const parts = [this.#form.element, this.#code, this.#pedals.element, controls, this.#plots.element, this.#facts];
    this.element = create('div', ...parts);
  }

  input(): Input {
    return this.#pedals.read();
  }

  update(): void {
    const bench = this.#bench;
    const { player, setup } = bench;
    const { runner, mark } = player;
    this.#form.update();
    this.#code.hidden = setup.driver !== 'code';
    this.#pedals.element.hidden = setup.driver !== 'hand';
    setText(this.#run, t(player.isPlaying ? 'Pause' : 'Run'));
    this.#run.disabled = player.isPreparing || player.lacksRoute;
    // A link's code must be started by a button that the warning explains.
    this.#step.disabled = this.#run.disabled || (bench.isCodeUnasked && setup.driver === 'code');
    this.#save.disabled = !runner;
    this.#seek.hidden = !mark || !runner || runner.time === mark.time;
    setText(this.#seek, t('Run to {} s', mark?.time.toFixed(1) ?? ''));
    setText(this.#hint, hintOf(bench));
    this.#hint.classList.toggle('fault', setup.driver === 'code' && !!bench.editor.fault);
    setText(this.#warnings, warningsOf(bench));
    this.#warnings.classList.toggle('fault', !!player.failure && !player.isStale);
    setText(this.#facts, factsOf(bench));
    this.#facts.setAttribute('aria-busy', String(player.isBusy));
    this.#plots.draw(runner?.log);
  }

  dispose(): void {
    this.#closing.abort();
    this.#plots.dispose();
  }
}
