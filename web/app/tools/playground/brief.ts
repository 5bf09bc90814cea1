// Says what a task asks for, or what a link has staged.
import { create } from '../../shell/dom.ts';
import { textButton } from '../../shell/kit/fields.ts';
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
  readonly #text: HTMLElement = create('p');
  readonly #starter: HTMLButtonElement;
  readonly #clear: HTMLButtonElement;

  constructor(bench: Workbench) {
    this.#bench = bench;
    this.#starter = textButton(t('Get starter code'), (): void => bench.task && bench.load({ code: bench.task.code }));
    this.#clear = textButton(t('Clear'), (): void => bench.clearStaging());
    this.element = Object.assign(create('div', this.#text, this.#starter, this.#clear), { className: 'brief' });
  }

  update(): void {
    const { task, staging, setup } = this.#bench;
    const staged = (Object.keys(staging) as (keyof Staging)[]).map((name) => t(STAGED[name]));
    this.element.hidden = !task && !staged.length;
    setText(this.#text, task ? task.goal() : t('This run has its own {}.', staged.join(t(', '))));
    this.#starter.hidden = !task || task.code === setup.code;
    this.#clear.hidden = !!task;
  }
}
