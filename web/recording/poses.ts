// Stores the poses of all objects in 32 bytes each, so that a long recording fits in memory and is never copied.
import type { RoadUserKind } from '../sim/index.ts';
import type { Size } from './kinds.ts';

/** A track takes room in runs of 2⁴ poses, and a column in pages of 2¹⁶. */
const RUN_BITS = 4;
const RUN_MASK = (1 << RUN_BITS) - 1;
const PAGE_BITS = 16;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

type Page = Float64Array | Float32Array | Uint32Array;

/** Holds one number for each slot. A page of zeros takes no memory. */
class Column {
  readonly #pages: (Page | undefined)[] = [];
  readonly #PageType: new (length: number) => Page;

  constructor(PageType: new (length: number) => Page) {
    this.#PageType = PageType;
  }

  get(slot: number): number {
    const page = this.#pages[slot >> PAGE_BITS];
    return page ? page[slot & PAGE_MASK] : 0;
  }

  set(slot: number, value: number): void {
    let page = this.#pages[slot >> PAGE_BITS];
    if (!page) {
      if (value === 0) return;
      page = this.#pages[slot >> PAGE_BITS] = new this.#PageType(PAGE_MASK + 1);
    }
    page[slot & PAGE_MASK] = value;
  }
}

/** A track is one object with its `count` poses. Its size is that of the first. */
export type Track = Size & {
  id: string | number;
  name: string;
  category: string;
  kind: RoadUserKind;
  count: number;
  /** Each of these is the first slot of one of its runs. */
  runs: number[];
};

/** Gives the slot in the columns that holds a track's pose of this index. */
export const slotOf = ({ runs }: Track, index: number): number => runs[index >> RUN_BITS] + (index & RUN_MASK);

/** A value that the file does not give is NaN. */
export class Poses {
  /** This is an index into the recording's times. */
  readonly frame: Column = new Column(Uint32Array);
  readonly x: Column = new Column(Float64Array);
  readonly y: Column = new Column(Float64Array);
  readonly z: Column = new Column(Float32Array);
  readonly heading: Column = new Column(Float32Array);
  readonly speed: Column = new Column(Float32Array);
  /** These three are added to the track's size. Like the lights, they are mostly zero. */
  readonly longer: Column = new Column(Float32Array);
  readonly wider: Column = new Column(Float32Array);
  readonly higher: Column = new Column(Float32Array);
  readonly lights: Column = new Column(Uint32Array);
  count: number = 0;
  #slots = 0;

  /** Gives the slot of a new pose at the track's end. */
  append(track: Track): number {
    if (!(track.count & RUN_MASK)) {
      track.runs.push(this.#slots);
      this.#slots += RUN_MASK + 1;
    }
    this.count++;
    return slotOf(track, track.count++);
  }

  /** Leaves the track with the poses of these indices, in this order. */
  rearrange(track: Track, indices: Uint32Array): void {
    const { frame, x, y, z, heading, speed, longer, wider, higher, lights } = this;
    const values = new Float64Array(indices.length);
    for (const column of [frame, x, y, z, heading, speed, longer, wider, higher, lights]) {
      for (let i = 0; i < indices.length; i++) values[i] = column.get(slotOf(track, indices[i]));
      for (let i = 0; i < indices.length; i++) column.set(slotOf(track, i), values[i]);
    }
    track.count = indices.length;
  }
}

/** Gives the last index below `count` that passes, or -1. All that pass must come before all that fail. */
export function lastPassing(count: number, passes: (index: number) => boolean): number {
  let low = -1;
  let high = count;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}
