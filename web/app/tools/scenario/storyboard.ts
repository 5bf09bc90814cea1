// Shows the storyboard as a tree, with each element's state.
import type { ElementState, StoryboardElement } from 'laneway/scenario';
import { create, withAttributes } from '../../shell/dom.ts';
import { setText } from '../playground/set-text.ts';
import { type Phrase, t } from './chinese.ts';
import { nameOf } from './files.ts';

/** A larger storyboard is cut short. */
const MAX_ROWS = 1000;
const STATES: Record<ElementState, Phrase> = {
  idle: 'idle',
  standby: 'standby',
  running: 'running',
  complete: 'complete',
};
const TYPES: Record<StoryboardElement['type'], Phrase> = {
  story: 'Story',
  act: 'Act',
  maneuverGroup: 'Maneuver group',
  maneuver: 'Maneuver',
  event: 'Event',
  action: 'Action',
};

export class StoryboardTree {
  readonly element: HTMLElement;
  readonly #rows: HTMLElement[];

  constructor(elements: readonly StoryboardElement[]) {
    const depths: number[] = [];
    this.#rows = elements.slice(0, MAX_ROWS).map(({ name, type, parent, file, line }) => {
      const depth = parent === null ? 0 : depths[parent] + 1;
      depths.push(depth);
      const title = `${t(TYPES[type])} ${name}\n${t('{}, line {}', nameOf(file), line)}`;
      const row = withAttributes(create('li', create('span', name || t(TYPES[type])), create('small')), {
        title,
        class: type,
      });
      row.style.setProperty('--depth', String(depth));
      return row;
    });
    const more =
      elements.length > MAX_ROWS ? [create('li', t('{} more are not listed.', elements.length - MAX_ROWS))] : [];
    this.element = Object.assign(create('ol', ...this.#rows, ...more), { className: 'storyboard' });
  }

  update(states: ElementState[]): void {
    for (const [index, row] of this.#rows.entries()) {
      const state = states[index] ?? 'idle';
      if (row.dataset.state === state) continue;
      row.dataset.state = state;
      setText(row.children[1], t(STATES[state]));
    }
  }
}
