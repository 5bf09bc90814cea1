// A vehicle's body, as one smooth skin over cuts across it.
import { Vector3 } from 'three';
import type { Tone } from './model.ts';
import { doubled, type Shaper, type Triple } from './shaper.ts';

/**
 * A cut has its place along the body, the half widths of its flank and its roof, and the heights of its bottom, its belt
 * and its top. `strips` has a letter for each strip from there to the next cut, from the bottom up: sill, door, lower and
 * upper lamp, side window, roof rail, and the outer and inner roof. The last number is the coarsest level with this cut.
 */
export type Cut = readonly [
  x: number,
  flank: number,
  roof: number,
  bottom: number,
  belt: number,
  top: number,
  strips: string,
  level: number,
];

/** `lamps` has the heights below the belt at which the lower and the upper lamp strip start. */
export type Hull = { cuts: readonly Cut[]; axles: readonly Triple[]; lamps?: readonly [number, number] };

const LETTERS: Record<string, Tone> = {
  '.': 'paint',
  g: 'glass',
  k: 'trim',
  p: 'panel',
  H: 'headlamp',
  T: 'tailLamp',
  B: 'brakeLamp',
  I: 'indicator',
  R: 'reversingLamp',
};

/** For each level, these points of a cut's half are kept. A strip shows the letter that its last number names. */
const OUTLINES = [
  [0, 1, 2, 3, 4, 5, 6, 7, 8],
  [0, 1, 2, 3, 4, 5, 6, 8],
  [0, 2, 4, 6],
  [0, 4, 6],
];
const STRIPS = [
  [0, 1, 2, 3, 4, 5, 6, 7],
  [0, 1, 2, 3, 4, 5, 7],
  [1, 3, 4, 7],
  [1, 4, 7],
];
/** The middle of a windscreen lies this many metres further out than its sides. */
const BOW = 0.16;

/** Gives the left half of a cut, from the bottom to the middle of the top. */
function halfOf([x, flank, roof, bottom, belt, top]: Cut, [lower, upper]: readonly number[], reach: number): Vector3[] {
  const rise = top - belt;
  const crown = Math.min(0.5 * rise, 0.11);
  // The bow fades towards the ends, which keeps the body within its length.
  const bow = BOW * Math.tanh(x) * Math.min(Math.max(reach - Math.abs(x) - 0.2, 0), 1);
  return [
    [0.94 * flank, bottom, 0],
    [0.985 * flank, bottom + Math.min(0.11, (belt - lower - bottom) / 2), 0],
    [flank, belt - lower, 0],
    [0.99 * flank, belt - upper, 0],
    [0.945 * flank, belt, 0],
    [roof, top - crown, 0],
    [0.89 * roof, top - 0.45 * crown, 0.25],
    [0.5 * roof, top - 0.1 * crown, 0.8],
    [0, top, 1],
  ].map(([y, z, share]) => new Vector3(x + share * bow, y, z));
}

export function addHull(shaper: Shaper, { cuts: all, axles, lamps = [0.2, 0.13] }: Hull): void {
  const { level } = shaper;
  const cuts = all.filter((cut) => cut[7] >= level);
  const reach = Math.max(...all.map(([x]) => Math.abs(x)));
  const step = level ? 1 : 2;
  let halves = cuts.map((cut) => halfOf(cut, lamps, reach).filter((_, i) => OUTLINES[level].includes(i)));
  if (!level) {
    const lengthwise = halves[0].map((_, i) => doubled(halves.map((half) => half[i])));
    halves = lengthwise[0].map((_, ring) => doubled(lengthwise.map((line) => line[ring])));
  }
  // A coarse body is flat on top and at its ends, and is closed by a ring without width.
  const isFlat = level > 1;
  const shut = (half: Vector3[]): Vector3[] => half.map((point) => point.clone().setY(0));
  const [rear, front] = [halves[0], halves[halves.length - 1]];
  if (isFlat) halves = [shut(rear), rear, ...halves, front, shut(front)];
  const mirrored = (half: Vector3[]): Vector3[] =>
    half.slice(0, isFlat ? undefined : -1).map(({ x, y, z }) => new Vector3(x, -y, z));
  const rings = halves.map((half) => [...half, ...mirrored(half).reverse()]);
  const last = rings[0].length - 1;
  shaper.skin(rings, (ring, point) => {
    if (point === last) return undefined;
    const middle = (halves[ring][0].x + halves[ring + 1][0].x) / 2;
    // A face that spans several cuts looks like the stretch at its middle.
    const after = all.findIndex(([x]) => x > middle);
    const isEnd = isFlat && (ring === 0 || ring === rings.length - 2);
    const strips = (isEnd ? cuts[ring && cuts.length - 1] : all[after > 0 ? after - 1 : 0])[6];
    const tone = LETTERS[strips[STRIPS[level][Math.floor(Math.min(point, last - 1 - point) / step)]]];
    const [pivot] = [...axles].sort((a, b) => Math.abs(a[0] - middle) - Math.abs(b[0] - middle));
    return { tone, pivot };
  });
}
