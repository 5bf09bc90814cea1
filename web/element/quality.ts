// Trades shadows, and then resolution, for frame rate while the picture moves. A still picture is always in full quality.

const SLOW_MS = 45;
const FAST_MS = 20;
/** Each level has this share of the pixel ratio. All but the first are in low quality. */
const SCALES = [1, 1, 0.75, 0.5];
/** Frames in a row that it takes to step down, and to try a step up again. */
const SLOW_FRAMES = 6;
const FAST_FRAMES = 180;

export class Quality {
  #level: number = 0;
  #slow: number = 0;
  #fast: number = 0;
  #patience: number = FAST_FRAMES;
  /** Since the picture last stood still. */
  #frames: number = 0;

  /** A single frame, such as for a hover, is never low. */
  get isLow(): boolean {
    return this.#frames >= SLOW_FRAMES && this.#level > 0;
  }

  /** Of the pixel ratio. */
  get scale(): number {
    return this.isLow ? SCALES[this.#level] : 1;
  }

  /** Takes the time from a frame's start until the browser was ready for the next. */
  count(ms: number): void {
    this.#frames++;
    this.#slow = ms > SLOW_MS ? this.#slow + 1 : 0;
    this.#fast = ms < FAST_MS ? this.#fast + 1 : 0;
    if (this.#slow >= SLOW_FRAMES) {
      this.#level = Math.min(this.#level + 1, SCALES.length - 1);
      this.#slow = 0;
    } else if (this.#fast >= this.#patience && this.#level) {
      this.#level--;
      this.#fast = 0;
      this.#patience *= 2; // or a device on the edge would flicker between two levels
    }
  }

  /** Gives whether the last frame was drawn in a lower quality. */
  rest(): boolean {
    const wasLower = this.isLow;
    this.#frames = this.#slow = 0;
    return wasLower;
  }
}
