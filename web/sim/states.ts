// A saved state is a frozen handle. What it stands for is kept here, out of the caller's reach, so nothing can damage it.
import { invalidArgument } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { SavedState } from './types.ts';

/** Holds the contents of one kind of state, for as long as the caller keeps each handle. */
export class StateStore<Contents> {
  /** `origin` is equal for all who may restore the state. */
  readonly #kept: WeakMap<SavedState, { origin: string; contents: Contents }> = new WeakMap();

  keep(about: SavedState, origin: string, contents: Contents): SavedState {
    const state = Object.freeze({ ...about });
    this.#kept.set(state, { origin, contents });
    return state;
  }

  open(state: SavedState, origin: string): Contents {
    const kept = this.#kept.get(state);
    if (!kept) throw invalidArgument('The state', 'one that the matching save() gave', state);
    if (kept.origin !== origin)
      throw new LanewayError('invalid-state', 'The state was saved by a run with another map or other options.');
    return kept.contents;
  }
}
