// A mesh that the user brings, and its checks.
import { checkedPoint, invalidArgument } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Point, RoadMap } from '../core/index.ts';

/** These are triangles of your own, in the map's frame. Their corners run anticlockwise as seen from their front. */
export type UserMesh = {
  /** Each vertex has an x, a y and a z, in metres from `origin`. */
  positions: Float32Array | Float64Array;
  /** Each triangle has the indices of three vertices. */
  indices: Uint16Array | Uint32Array;
  /** The positions count from this point, which is zero by default. */
  origin?: Point;
  /** Each vertex has three numbers. By default the normals are smoothed from the faces. */
  normals?: Float32Array;
  /** Each vertex has two texture coordinates. By default they are metres in plan. */
  uvs?: Float32Array;
  /** Each vertex has one key, which PLY and glTF files keep. The default is 0, which means none. */
  keys?: Uint32Array;
  /** The mesh is written in the layer of this name, "mesh" by default. */
  layer?: string;
  /** Its material has this name, "road" by default. */
  material?: string;
  /** Its material has this colour, written as #rrggbb. */
  color?: string;
};

export const ZERO: Point = { x: 0, y: 0, z: 0 };
export const AXES = ['x', 'y', 'z'] as const;
/** These optional arrays have this many numbers for each vertex. */
const VERTEX_ARRAYS = [
  ['normals', 3],
  ['uvs', 2],
  ['keys', 1],
] as const;

function checkArray(
  name: string,
  array: ArrayLike<number> | undefined,
  isRightLength: boolean,
  expected: string,
): void {
  if (!(Array.isArray(array) || ArrayBuffer.isView(array)) || typeof array.length !== 'number')
    throw invalidArgument(name, 'an array of numbers', array);
  if (!isRightLength)
    throw new LanewayError('invalid-mesh', `${name} must have ${expected}, but has ${array.length} in all.`);
  for (let i = 0; i < array.length; i++)
    if (!Number.isFinite(array[i])) throw new LanewayError('invalid-mesh', `${name}[${i}] is ${array[i]}.`);
}

/** Throws if anything is wrong with the mesh, and otherwise gives its bounds. */
export function checkMesh(mesh: UserMesh): RoadMap['bounds'] {
  const { positions, indices, origin, color }: Partial<UserMesh> = mesh ?? {};
  if (!positions || !indices) throw invalidArgument('The source', 'a map, or a mesh with positions and indices', mesh);
  checkArray('positions', positions, positions.length % 3 === 0, 'three numbers a vertex');
  checkArray(
    'indices',
    indices,
    indices.length > 0 && indices.length % 3 === 0,
    'three numbers a triangle, for at least one',
  );
  const vertices = positions.length / 3;
  for (const [name, size] of VERTEX_ARRAYS)
    if (mesh[name])
      checkArray(name, mesh[name], mesh[name].length === size * vertices, `${size} for each of ${vertices} vertices`);
  const stray = indices.findIndex((index) => !(Number.isInteger(index) && index >= 0 && index < vertices));
  if (stray >= 0)
    throw new LanewayError(
      'invalid-mesh',
      `indices[${stray}] is ${indices[stray]}, but there are ${vertices} vertices.`,
    );
  if (color !== undefined && color !== null && !(typeof color === 'string' && /^#[\da-f]{6}$/i.test(color)))
    throw invalidArgument('color', 'written as #rrggbb', color);
  for (const name of ['layer', 'material'] as const)
    if (typeof (mesh[name] ?? '') !== 'string') throw invalidArgument(name, 'a string', mesh[name]);
  const min = checkedPoint('origin', origin ?? ZERO);
  const max = { ...min };
  for (const [axis, name] of AXES.entries()) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < positions.length; i += 3) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    min[name] += low;
    max[name] += high;
  }
  return { min, max };
}
