// Learns the rhythm of a stream of poses, so that a glide to each one ends about when the next arrives.

/** Poses further apart than this are no stream, and are shown at once. */
const MAX_INTERVAL_MS = 2500;
/** A glide lasts a little longer than the interval, so that a pose that comes late causes no stop. */
const STRETCH = 1.3;
const LEARNING_RATE = 0.2;

export class Pace {
  #last: number = -Infinity;
  #interval: number = 0;
  #beats: number = 0;

  /** Counts a pose. Gives whether to glide to it, which starts with the third: two may be just a correction. */
  beat(now: number = performance.now()): boolean {
    const gap = now - this.#last;
    this.#last = now;
    this.#beats = gap > MAX_INTERVAL_MS ? 1 : this.#beats + 1;
    if (this.#beats > 1) this.#interval += (gap - this.#interval) * Math.max(1 / (this.#beats - 1), LEARNING_RATE);
    return this.#beats > 2;
  }

  /** From 0 to 1 along the glide to the last pose. */
  share(now: number = performance.now()): number {
    return this.#beats > 2 && this.#interval > 0 ? Math.min((now - this.#last) / (STRETCH * this.#interval), 1) : 1;
  }
}
