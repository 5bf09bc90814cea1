// The frames that meshes are written in and read from.
import type { Point } from '../core/index.ts';
import type { Triple } from './vectors.ts';

export type Frame = {
  /** Each of the frame's axes is the map's axis of this index, times the sign. */
  axes: Triple;
  signs: Triple;
  unitsPerMetre: number;
  /** A mirrored frame's triangles must be reversed, so that they keep facing out. */
  isMirrored: boolean;
  /** Files name their frame by this text, so it must never change. */
  description: string;
};

export const FRAMES: Record<'map' | 'y-up' | 'unreal', Frame> = {
  map: { axes: [0, 1, 2], signs: [1, 1, 1], unitsPerMetre: 1, isMirrored: false, description: 'x y z in metres' },
  'y-up': { axes: [0, 2, 1], signs: [1, 1, -1], unitsPerMetre: 1, isMirrored: false, description: 'x z -y in metres' },
  unreal: {
    axes: [0, 1, 2],
    signs: [1, -1, 1],
    unitsPerMetre: 100,
    isMirrored: true,
    description: 'x -y z in centimetres',
  },
};

/** Shifts vectors in the map's frame, and then turns them into `frame` and scales them. */
export function inFrame(
  { axes, signs }: Frame,
  vectors: Float32Array,
  shift: number[] = [0, 0, 0],
  scale: number = 1,
): Float64Array {
  const result = new Float64Array(vectors.length);
  for (let i = 0; i < vectors.length; i += 3)
    for (let axis = 0; axis < 3; axis++)
      result[i + axis] = (vectors[i + axes[axis]] + shift[axes[axis]]) * signs[axis] * scale;
  return result;
}

/** Gives the comment lines that let a reader find the map's coordinates again. */
export function frameNotes(frame: Frame, { x, y, z }: Point): string[] {
  return [
    'Exported by Laneway',
    `origin ${x} ${y} ${z}`,
    `frame ${frame.description}, of the map's coordinates less the origin`,
  ];
}
