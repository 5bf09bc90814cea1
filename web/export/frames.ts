// The frames that meshes can be written in.
import type { Point } from '../core/index.ts';
import type { ExportFrame } from './types.ts';

export type Frame = {
  /** For each of its axes: the map's axis, and the sign. */
  axes: [number, number, number];
  signs: [number, number, number];
  unitsPerMetre: number;
  /** Its triangles are reversed, so that they keep facing out. */
  isMirrored: boolean;
  description: string;
};

export const FRAMES: Record<ExportFrame, Frame> = {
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

/** Shifts, turns and scales an array of vectors. */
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

/** The comment lines that let a reader find the map's coordinates again. */
export function frameNotes(frame: Frame, { x, y, z }: Point): string[] {
  return [
    'Exported by Laneway',
    `origin ${x} ${y} ${z}`,
    `frame ${frame.description}, of the map's coordinates less the origin`,
  ];
}
