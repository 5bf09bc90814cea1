// The unit shapes that tiles instance: z up, centred on the z axis, standing on z = 0.
import { BoxGeometry, BufferAttribute, BufferGeometry, CylinderGeometry, SphereGeometry } from 'three';
import type { InstanceShape } from '../core/index.ts';

function flat(positions: number[], normal: number[], indices: number[], uvs?: number[]): BufferGeometry {
  const count = positions.length / 3;
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute(
      'normal',
      new BufferAttribute(new Float32Array(Array.from({ length: count }, () => normal).flat()), 3),
    )
    .setAttribute('uv', new BufferAttribute(uvs ? new Float32Array(uvs) : new Float32Array(2 * count), 2))
    .setIndex(indices);
}

const upright = (geometry: BufferGeometry): BufferGeometry => geometry.rotateX(Math.PI / 2).translate(0, 0, 0.5);

const QUAD = [0, 1, 2, 0, 2, 3];
// From the picture's bottom left, anticlockwise.
const PICTURE = [0, 1, 1, 1, 1, 0, 0, 0];

const MAKERS: Record<InstanceShape, (isCoarse: boolean) => BufferGeometry> = {
  arrow: () =>
    flat(
      [0.5, 0, 0, -0.15, 0.5, 0, -0.5, 0.5, 0, 0.15, 0, 0, -0.5, -0.5, 0, -0.15, -0.5, 0],
      [0, 0, 1],
      [...QUAD, 0, 3, 4, 0, 4, 5],
    ),
  box: () => upright(new BoxGeometry()),
  cylinder: (isCoarse) => upright(new CylinderGeometry(0.5, 0.5, 1, isCoarse ? 5 : 10)),
  crown: (isCoarse) => upright(isCoarse ? new SphereGeometry(0.5, 6, 3) : new SphereGeometry(0.5, 10, 7)),
  plate: () => flat([0, -0.5, 0, 0, 0.5, 0, 0, 0.5, 1, 0, -0.5, 1], [1, 0, 0], QUAD, PICTURE),
  stencil: () => flat([-0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0], [0, 0, 1], QUAD, PICTURE),
};

const made: Record<string, BufferGeometry | undefined> = {};

/** Shared and never drawn itself: copy its attributes, so that each tile can free its own. */
export function unitShape(shape: InstanceShape, isCoarse: boolean): BufferGeometry {
  return (made[`${shape} ${isCoarse}`] ??= MAKERS[shape](isCoarse));
}
