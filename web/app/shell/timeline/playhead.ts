// Plays a source by the clock.
import type { TimelineSource, TimelineState, Transport } from './source.ts';

export type PlayheadHooks = {
  /** Is called before the source goes to a time, and may visit earlier ones. */
  beforeSeek: (time: number) => void;
  /** There is something new to show. With `jumps`, it does not follow on from what was shown before. */
  onShow: (jumps: boolean) => void;
  onRest: () => void;
  onError: (error: unknown) => void;
};

/** Times within this many seconds count as equal. */
export const TIME_SLACK = 1e-6;
/** A longer pause between two frames means that the page was hidden, and the run does not leap over it. */
const MAX_FRAME_SECONDS = 1;

export class Playhead implements Transport {
  readonly #source: TimelineSource;
  readonly #state: TimelineState;
  readonly #hooks: PlayheadHooks;
  /** This animation frame is awaited while it plays. Otherwise it is 0. */
  #frame: number = 0;

  constructor(source: TimelineSource, state: TimelineState, hooks: PlayheadHooks) {
    this.#source = source;
    this.#state = state;
    this.#hooks = hooks;
  }

  get isPlaying(): boolean {
    return !!this.#frame;
  }

  get #end(): number {
    return this.#source.isOpenEnded ? Infinity : this.#source.duration;
  }

  get #isAtEnd(): boolean {
    return this.#state.time >= this.#end - TIME_SLACK;
  }

  /** The state keeps the time that was asked for, so that a source with ticks loses no remainder while it plays slowly. */
  #goTo(wanted: number, jumps: boolean): void {
    try {
      const time = Math.max(0, Math.min(wanted, this.#end));
      this.#hooks.beforeSeek(time);
      this.#source.seek(time);
      this.#state.time = Math.min(time, this.#end);
      this.#hooks.onShow(jumps);
    } catch (error) {
      cancelAnimationFrame(this.#frame);
      this.#frame = 0;
      this.#hooks.onError(error);
    }
  }

  scrubTo(time: number): void {
    this.#goTo(time, true);
    if (!this.#frame) this.#hooks.onRest();
  }

  visit(time: number): void {
    this.#source.seek(time);
  }

  play(): void {
    if (this.#frame) return;
    this.#advanceFrom(performance.now());
    this.#goTo(this.#isAtEnd ? 0 : this.#state.time, true);
  }

  pause(): void {
    if (!this.#frame) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#hooks.onShow(false);
    this.#hooks.onRest();
  }

  #advanceFrom(beforeMs: number): void {
    this.#frame = requestAnimationFrame((nowMs): void => {
      const { time, speed, loop } = this.#state;
      const seconds = Math.min(Math.max(nowMs - beforeMs, 0) / 1000, MAX_FRAME_SECONDS);
      const wraps = this.#isAtEnd;
      this.#advanceFrom(nowMs);
      this.#goTo(wraps && loop ? 0 : time + seconds * speed, wraps);
      if (this.#isAtEnd && !loop) this.pause();
    });
  }
}
