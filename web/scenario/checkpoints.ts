// Keeps states of a run at even times, so that any time that has been played is only a short replay away.

/** At first there is a state for every so many ticks. */
const FIRST_SPACING = 500;
/** Past this many bytes, every second state is dropped. */
const MAX_BYTES = 32 << 20;

export class Checkpoints {
  /** The state with the index i is that after i times this many ticks. */
  #spacing: number = FIRST_SPACING;
  #states: Uint8Array[] = [];
  #bytes: number = 0;

  /** The next state is wanted after this many ticks. */
  get due(): number {
    return this.#states.length * this.#spacing;
  }

  add(state: Uint8Array): void {
    this.#states.push(state);
    this.#bytes += state.length;
    if (this.#bytes <= MAX_BYTES || this.#states.length % 2 === 0 || this.#states.length === 1) return;
    this.#spacing *= 2;
    this.#states = this.#states.filter((_, index) => index % 2 === 0);
    this.#bytes = this.#states.reduce((sum, { length }) => sum + length, 0);
  }

  /** Gives the latest state that is not past this tick. There must be one. */
  before(ticks: number): { ticks: number; state: Uint8Array } {
    const index = Math.min(Math.floor(ticks / this.#spacing), this.#states.length - 1);
    return { ticks: index * this.#spacing, state: this.#states[index] };
  }
}
