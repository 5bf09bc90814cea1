// The steps that undo and redo move through.
import type { Drawing } from './drawing.ts';

const MAX_UNDO = 500;

/** A drawing is never changed, only replaced, so each step is simply a drawing. */
export class History {
  #steps: Drawing[];
  #at: number = 0;

  constructor(first: Drawing) {
    this.#steps = [first];
  }

  get current(): Drawing {
    return this.#steps[this.#at];
  }

  /** Adds a step, and drops those that were undone. With `amends`, as during a drag, it replaces the last step. */
  record(drawing: Drawing, amends: boolean): void {
    this.#steps = [...this.#steps.slice(0, this.#at + Number(!amends)), drawing].slice(-MAX_UNDO);
    this.#at = this.#steps.length - 1;
  }

  /** Gives a function that takes back all that is recorded from now on, and brings back the steps that this drops. */
  checkpoint(): () => void {
    const steps = this.#steps;
    const at = this.#at;
    return (): void => {
      this.#steps = steps;
      this.#at = at;
    };
  }

  canMove(by: -1 | 1): boolean {
    return !!this.#steps[this.#at + by];
  }

  move(by: -1 | 1): void {
    if (this.canMove(by)) this.#at += by;
  }
}
