// The playground's panel. It holds no state of its own, so it can be made afresh at any time, as for another language.
import { create, withAttributes } from '../../shell/dom.ts';
import { download } from '../../shell/download.ts';
import { statusLine, textButton } from '../../shell/kit/fields.ts';
import type { Shell } from '../../shell/tool.ts';
import { Brief } from './brief.ts';
import { t } from './chinese.ts';
import { factsOf, hintOf, warningsOf } from './messages.ts';
import { Pedals } from './pedals.ts';
import { Report } from './report.ts';
import { setText } from './set-text.ts';
import { SetupForm } from './setup-form.ts';
import type { Input } from './tape.ts';
import type { Task } from './tasks.ts';
import { Transport } from './transport.ts';
import type { View, Workbench } from './workbench.ts';
import './playground.css';
import './report.css';

export class PlaygroundPanel implements View {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #closing: AbortController = new AbortController();
  readonly #pedals: Pedals;
  readonly #form: SetupForm;
  readonly #brief: Brief;
  readonly #code: HTMLElement;
  readonly #transport: Transport;
  readonly #report: Report;
  readonly #save: HTMLButtonElement;
  readonly #hint: HTMLElement = statusLine();
  readonly #warnings: HTMLElement = withAttributes(create('p'), { role: 'alert' });
  readonly #facts: HTMLElement = withAttributes(create('output'), { 'aria-live': 'off' });

  constructor(shell: Shell, bench: Workbench, onTask: (task: Task) => void) {
    const { player } = bench;
    this.#bench = bench;
    this.#pedals = new Pedals(() => player.isPlaying, this.#closing.signal);
    this.#form = new SetupForm(bench, onTask);
    this.#brief = new Brief(bench);
    this.#code = Object.assign(create('div', bench.editor.element), { className: 'code' });
    this.#transport = new Transport(shell, bench);
    this.#report = new Report(bench);
    const saveLog = (): void => player.runner && download(player.runner.log.toCsv(), 'run.csv');
    this.#save = textButton(t('Save CSV'), saveLog, '');
    this.element = create(
      'div',
      this.#form.element,
      this.#brief.element,
      this.#code,
      this.#pedals.element,
      Object.assign(create('div', this.#transport.element, this.#hint, this.#warnings), { className: 'controls' }),
      this.#report.element,
      Object.assign(create('div', this.#facts, this.#save), { className: 'facts' }),
    );
  }

  input(): Input {
    return this.#pedals.read();
  }

  update(): void {
    const bench = this.#bench;
    const { player, setup } = bench;
    this.#code.hidden = setup.driver !== 'code';
    this.element.classList.toggle('has-code', setup.driver === 'code');
    this.#pedals.element.hidden = setup.driver !== 'hand';
    this.#save.disabled = !player.runner;
    setText(this.#hint, hintOf(bench));
    this.#hint.classList.toggle('fault', setup.driver === 'code' && !!bench.editor.fault);
    setText(this.#warnings, warningsOf(bench));
    this.#warnings.classList.toggle('fault', !!player.failure && !player.isStale);
    setText(this.#facts, factsOf(bench));
    this.#facts.setAttribute('aria-busy', String(player.isBusy));
    for (const part of [this.#form, this.#brief, this.#transport, this.#report]) part.update();
  }

  dispose(): void {
    this.#closing.abort();
    this.#transport.dispose();
    this.#report.dispose();
  }
}
