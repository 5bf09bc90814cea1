// Where shadows fall.
import { Vector3 } from 'three';
import type { Point } from '../../../core/index.ts';

/** A shadow reaches this far for each metre of height. It follows from SUN in shaders/common.frag.glsl. */
export const SHADOW: Readonly<Vector3> = new Vector3(0.38, 0.56, 0).divideScalar(0.736);

/** Gives the point's shadow on level ground at this height. */
export function shadowOf({ x, y, z }: Point, level: number): Vector3 {
  return new Vector3(x, y, level).addScaledVector(SHADOW, z - level);
}
