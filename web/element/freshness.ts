// Tells when the feeds of poses, actors and signal states have stopped. docs/live.md gives the rules.
import type { Staleness } from './types.ts';

type Name = keyof Staleness;
/** `at` is when it was last heard, in ms. `beats` counts the values that came as a stream. */
type Feed = { at: number; beats: number; canAge: boolean };

const NAMES: readonly Name[] = ['ego', 'actors', 'signals'];
/** Actors and signal states may be a still scene, so it takes this many values in a row to make a stream. */
const STREAM_BEATS = 3;
/** A feed that is starting may be slow, so a first pose lasts this many times longer. */
const FIRST_POSE_FACTOR = 3;
/** A timer that is set for longer, in ms, fires at once. */
const MAX_TIMER = 2 ** 31 - 1;

const unheard = (): Feed => ({ at: -Infinity, beats: 0, canAge: false });

export class Freshness {
  stale: Staleness = { ego: false, actors: false, signals: false };
  readonly #feeds: Record<Name, Feed> = { ego: unheard(), actors: unheard(), signals: unheard() };
  readonly #seconds: () => number;
  readonly #onChange: (stale: Staleness, before: Staleness) => void;
  #announced: Staleness = this.stale;
  #timer?: ReturnType<typeof setTimeout>;

  /** `seconds` gives the timeout, which is 0 for none. */
  constructor(seconds: () => number, onChange: (stale: Staleness, before: Staleness) => void) {
    this.#seconds = seconds;
    this.#onChange = onChange;
  }

  get #timeout(): number {
    return 1000 * this.#seconds() || Infinity;
  }

  /** A first pose with neither a speed nor a time only puts a vehicle on the map, and does not age. */
  hearPose(isMeasured: boolean): void {
    const beats = this.#feeds.ego.beats + 1;
    this.#feeds.ego = { at: performance.now(), beats, canAge: isMeasured || beats > 1 };
    this.#judge();
  }

  /** `isBeat` says whether this value is a sign of a stream. */
  hear(name: 'actors' | 'signals', isEmpty: boolean, isBeat: boolean): void {
    const { at, beats, canAge } = this.#feeds[name];
    const now = performance.now();
    const goesOn = now - at < this.#timeout || (canAge && beats >= STREAM_BEATS);
    this.#feeds[name] = { at: now, beats: (goesOn ? beats : 0) + Number(isBeat), canAge: !isEmpty };
    this.#judge();
  }

  /** What is shown now is no feed's: it has been removed, or restored from a saved state. */
  forget(...names: Name[]): void {
    for (const name of names) this.#feeds[name] = unheard();
    this.#judge();
  }

  #judge(): void {
    const now = performance.now();
    const timeout = this.#timeout;
    const { ego } = this.#feeds;
    const lostAt = ego.beats > 1 ? ego.at + timeout : Infinity;
    const deadlines = NAMES.map((name): number => {
      const { at, beats, canAge } = this.#feeds[name];
      if (!canAge) return Infinity;
      if (name === 'ego') return Math.min(lostAt, at + FIRST_POSE_FACTOR * timeout);
      // What is sent only when it changes is as old as the stream of poses that comes with it.
      return beats >= STREAM_BEATS ? at + timeout : Math.max(at + timeout, lostAt);
    });
    const [isEgoStale, actors, signals] = deadlines.map((deadline) => deadline <= now);
    this.stale = { ego: isEgoStale, actors, signals };
    const next = Math.min(...deadlines.filter((deadline) => deadline > now));
    clearTimeout(this.#timer);
    if (next < Infinity) this.#timer = setTimeout(this.check, Math.min(Math.ceil(next - now), MAX_TIMER));
  }

  /** Reports any change. Call it once a value that was heard has been applied, and when the timeout changes. */
  readonly check = (): void => {
    this.#judge();
    const before = this.#announced;
    this.#announced = this.stale;
    if (NAMES.some((name) => before[name] !== this.stale[name])) this.#onChange({ ...this.stale }, before);
  };
}
