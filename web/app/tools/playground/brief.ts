// Says what a task asks for, what a link has staged, or which scenario is driven.
import { create } from '../../shell/dom.ts';
import { textButton } from '../../shell/kit/fields.ts';
import { titleOf } from '../scenario/files.ts';
import { type Phrase, t } from './chinese.ts';
import type { Staging } from './plan.ts';
import { setText } from './set-text.ts';
import type { Workbench } from './workbench.ts';

const STAGED: Record<keyof Staging, Phrase> = {
  egoSpeed: 'starting speed',
  mix: 'mix of traffic',
  actors: 'actors',
  lights: 'held lights',
  timeLimit: 'time limit',
};

export class Brief {
  readonly element: HTMLElement;
  readonly #bench: Workbench;
  readonly #title: HTMLElement = create('b');
  readonly #text: HTMLElement = create('span');
  readonly #starter: HTMLButtonElement;
  readonly #clear: HTMLButtonElement;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#starter = textButton(t('Get starter code'), (): void => bench.task && bench.load({ code: bench.task.code }));
    this.#clear = textButton(t('Clear'), (): void => bench.clearStaging());
    this.element = Object.assign(create('div', create('p', this.#title, this.#text), this.#starter, this.#clear), {
      className: 'brief',
    });
  }

  update(): void {
    const scenario = this.#bench.staged?.scenario;
    if (scenario) {
      setText(this.#title, titleOf(scenario.path));
      this.#starter.hidden = this.#clear.hidden = true;
      return;
    }
    const { task, staging, setup } = this.#bench;
    const staged = (Object.keys(staging) as (keyof Staging)[]).map((name) => t(STAGED[name]));
    const list = new Intl.ListFormat(document.documentElement.lang);
    this.element.hidden = !task && !staged.length;
    setText(this.#title, task?.title() ?? '');
    setText(this.#text, task ? task.goal() : t('This run has its own {}.', list.format(staged)));
    this.#starter.hidden = !task || task.code === setup.code;
    this.#clear.hidden = !!task;
  }
}
