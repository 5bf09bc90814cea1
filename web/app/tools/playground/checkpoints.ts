// Keeps states of a run at even intervals, within a budget of memory, so that any moment is a short replay away.
import type { SavedState } from 'laneway/sim';

const MAX_BYTES = 64 << 20;
const FIRST_INTERVAL = 10;

export class Checkpoints<State extends Pick<SavedState, 'byteLength'> = SavedState> {
  readonly #maxBytes: number;
  /** The state at an index is that of the step `index * interval`. */
  #states: State[] = [];
  #interval: number = FIRST_INTERVAL;

  constructor(maxBytes: number = MAX_BYTES) {
    this.#maxBytes = maxBytes;
  }

  get byteLength(): number {
    return this.#states.reduce((sum, { byteLength }) => sum + byteLength, 0);
  }

  /** Call it at every new step, from 0 on. Over the budget, every second state goes. */
  offer(step: number, save: () => State): void {
    if (step !== this.#states.length * this.#interval) return;
    this.#states.push(save());
    if (this.byteLength <= this.#maxBytes) return;
    this.#states = this.#states.filter((_, index) => index % 2 === 0);
    this.#interval *= 2;
  }

  /** Gives the latest state that is not after this step. */
  before(step: number): { step: number; state: State } {
    const index = Math.min(Math.floor(step / this.#interval), this.#states.length - 1);
    return { step: index * this.#interval, state: this.#states[index] };
  }

  /** Forgets the states after this step. */
  cutTo(step: number): void {
    this.#states.splice(Math.floor(step / this.#interval) + 1);
  }
}
