// Keeps one actor's readings of the last seconds, for its plots and its trail.
import type { Reading } from './reading.ts';

/** The history reaches back this many seconds, with a reading for each slot of `SLOT_SECONDS`. */
export const HISTORY_SECONDS = 15;
const SLOT_SECONDS = 0.1;
const SLOTS = HISTORY_SECONDS / SLOT_SECONDS;
/** This share of a slot makes up for rounding. */
const SLOT_SLACK = 1e-4;

/** There is no reading while the actor is not there. */
export type Entry = { time: number; reading?: Reading };

const slotAt = (time: number): number => Math.floor(time / SLOT_SECONDS + SLOT_SLACK);

function slotsUpTo(time: number): number[] {
  const last = slotAt(time);
  const first = Math.max(0, last - SLOTS);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export class History {
  readonly #entries: Map<number, Entry> = new Map();

  /** Gives the times that have yet to be visited before this one, in rising order. */
  missingBefore(time: number): number[] {
    return slotsUpTo(time).flatMap((slot) => (this.#entries.has(slot) ? [] : Math.min(slot * SLOT_SECONDS, time)));
  }

  /** `slotTime` is the time that was asked for, which a source with ticks may fall short of. */
  add(entry: Entry, slotTime: number = entry.time): void {
    this.#entries.set(slotAt(slotTime), entry);
  }

  /** Gives the entries up to a time, and forgets those that are far from it. */
  upTo(time: number): Entry[] {
    const now = slotAt(time);
    for (const slot of this.#entries.keys()) if (Math.abs(slot - now) > 2 * SLOTS) this.#entries.delete(slot);
    return slotsUpTo(time).flatMap((slot) => {
      const entry = this.#entries.get(slot);
      return entry && entry.time < time ? entry : [];
    });
  }

  clear(): void {
    this.#entries.clear();
  }
}
