// Keeps the lines that a controller has drawn at each step. When they outgrow their budget, the oldest go.
import type { DrawnLine, EgoState } from 'laneway/sim';

const MAX_BYTES = 32 << 20;
/** Beside its points, a line costs about this many bytes. */
const BYTES_PER_LINE = 300;
/** A point is kept within this many metres of the car, along each axis, since a float cannot hold every number. */
const REACH = 10_000;

/** `xy` has each point's x and y, in the frame of a car with this `pose`. */
export type Drawing = {
  pose: Pick<EgoState, 'x' | 'y' | 'z' | 'heading'>;
  lines: { xy: Float32Array; color?: string }[];
};

const bytesOf = ({ lines }: Drawing): number => lines.reduce((sum, { xy }) => sum + BYTES_PER_LINE + xy.byteLength, 0);
const inReach = (metres: number): number => Math.max(-REACH, Math.min(metres, REACH));

export class Drawings {
  /** The lines of this step, and of all before it, have been dropped. */
  droppedUpTo: number = -1;
  readonly #byStep: Map<number, Drawing> = new Map();
  readonly #maxBytes: number;
  #bytes: number = 0;

  constructor(maxBytes: number = MAX_BYTES) {
    this.#maxBytes = maxBytes;
  }

  add(step: number, { x, y, z, heading }: Drawing['pose'], drawn: DrawnLine[]): void {
    if (!drawn.length) return;
    const lines = drawn.map(({ points, color }) => ({
      xy: Float32Array.from(points.flatMap((point) => [inReach(point.x), inReach(point.y)])),
      color,
    }));
    const drawing = { pose: { x, y, z, heading }, lines };
    this.#byStep.set(step, drawing);
    this.#bytes += bytesOf(drawing);
    while (this.#bytes > this.#maxBytes) {
      const oldest = this.#byStep.get(++this.droppedUpTo);
      if (oldest) this.#bytes -= bytesOf(oldest);
      this.#byStep.delete(this.droppedUpTo);
    }
  }

  at(step: number): Drawing | undefined {
    return this.#byStep.get(step);
  }
}
