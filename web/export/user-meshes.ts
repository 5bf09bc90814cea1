// The user's own meshes as a source.
import { checkedPoint, invalidArgument } from '../core/arguments.ts';
import type { Cell } from '../core/cells.ts';
import { LanewayError } from '../core/errors.ts';
import type { Header, Point, RoadMap } from '../core/index.ts';
import { type Chunk, type Facts, offsetOf, type Part, type Source } from './chunks.ts';
import { cross, normalize } from './shapes.ts';
import type { UserMesh } from './types.ts';

const ZERO: Point = { x: 0, y: 0, z: 0 };
const AXES = ['x', 'y', 'z'] as const;

function checkArray(
  name: string,
  array: ArrayLike<number> | undefined,
  isRightLength: boolean,
  expected: string,
): void {
  if (!array || typeof array.length !== 'number') throw invalidArgument(name, 'an array of numbers', array);
  if (!isRightLength)
    throw new LanewayError('invalid-mesh', `${name} must have ${expected}, but has ${array.length} in all.`);
  for (let i = 0; i < array.length; i++)
    if (!Number.isFinite(array[i])) throw new LanewayError('invalid-mesh', `${name}[${i}] is ${array[i]}.`);
}

/** Gives its bounds. */
export function checkMesh(mesh: UserMesh): RoadMap['bounds'] {
  const { positions, indices, origin = ZERO, color }: Partial<UserMesh> = mesh ?? {};
  if (!positions || !indices) throw invalidArgument('The source', 'a map, or a mesh with positions and indices', mesh);
  checkArray('positions', positions, positions.length % 3 === 0, 'three numbers a vertex');
  checkArray(
    'indices',
    indices,
    indices.length > 0 && indices.length % 3 === 0,
    'three numbers a triangle, for at least one',
  );
  const vertices = positions.length / 3;
  for (const [name, size] of [
    ['normals', 3],
    ['uvs', 2],
    ['keys', 1],
  ] as const)
    if (mesh[name])
      checkArray(name, mesh[name], mesh[name].length === size * vertices, `${size} for each of ${vertices} vertices`);
  const stray = indices.findIndex((index) => !(Number.isInteger(index) && index >= 0 && index < vertices));
  if (stray >= 0)
    throw new LanewayError(
      'invalid-mesh',
      `indices[${stray}] is ${indices[stray]}, but there are ${vertices} vertices.`,
    );
  if (color !== undefined && !/^#[\da-f]{6}$/i.test(color)) throw invalidArgument('color', 'written as #rrggbb', color);
  const [min, max] = [checkedPoint('origin', origin), { ...origin }];
  for (const [axis, name] of AXES.entries()) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    min[name] += low;
    max[name] += high;
  }
  return { min, max };
}

/** Each face counts by its area. */
function smoothNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const edge = (to: number): number[] =>
      [0, 1, 2].map((axis) => positions[3 * indices[i + to] + axis] - positions[3 * indices[i] + axis]);
    const normal = cross(edge(1), edge(2));
    for (let j = 0; j < 9; j++) normals[3 * indices[i + Math.floor(j / 3)] + (j % 3)] += normal[j % 3];
  }
  return normals;
}

function partOf(mesh: UserMesh, origin: Point): Part {
  const shift = offsetOf(mesh.origin ?? ZERO, origin);
  const positions = Float32Array.from(mesh.positions, (value, i) => value + shift[i % 3]);
  const indices = Uint32Array.from(mesh.indices);
  return {
    layer: mesh.layer ?? 'mesh',
    material: mesh.material ?? 'road',
    color: mesh.color ?? '#666e79',
    positions,
    normals: normalize(mesh.normals ? Float32Array.from(mesh.normals) : smoothNormals(positions, indices)),
    uvs: Float32Array.from(mesh.uvs ?? positions.filter((_, i) => i % 3 < 2)),
    keys: mesh.keys ? Uint32Array.from(mesh.keys) : new Uint32Array(positions.length / 3),
    indices,
  };
}

/** Each mesh is a cell of its own, under an empty root. */
export class UserMeshes implements Source {
  readonly header: Header = { version: '', name: '', vendor: '', geoReference: null, offset: null };
  readonly bounds: RoadMap['bounds'];
  readonly laneCount: number = 0;
  readonly cells: readonly Cell[];
  readonly #meshes: readonly UserMesh[];

  constructor(meshes: readonly UserMesh[], layers?: readonly string[]) {
    this.#meshes = meshes.filter((mesh) => layers?.includes(mesh?.layer ?? 'mesh') ?? true);
    if (!this.#meshes.length) throw new LanewayError('nothing-to-export', 'No mesh is in the chosen layers.');
    const leaves = this.#meshes.map((mesh, i): Cell => ({
      ...checkMesh(mesh),
      index: i + 1,
      pixel: 0,
      hasRibbons: false,
      children: [],
    }));
    const outermost = (side: 'min' | 'max'): Point =>
      leaves
        .map((leaf) => leaf[side])
        .reduce((a, b) => ({ x: Math[side](a.x, b.x), y: Math[side](a.y, b.y), z: Math[side](a.z, b.z) }));
    this.bounds = { min: outermost('min'), max: outermost('max') };
    // A root without bounds is never taken for a block.
    const max = { x: Infinity, y: Infinity, z: Infinity };
    this.cells = [
      { index: 0, min: ZERO, max, pixel: 0, hasRibbons: false, children: leaves.map(({ index }) => index) },
      ...leaves,
    ];
  }

  chunk({ index, min, max }: Cell): Chunk {
    if (!index) return { origin: this.bounds.min, parts: [], copies: [] };
    const [x, y, z] = AXES.map((axis) => Math.round((min[axis] + max[axis]) / 2));
    return { origin: { x, y, z }, parts: [partOf(this.#meshes[index - 1], { x, y, z })], copies: [] };
  }

  facts(keys: readonly number[]): Facts[] {
    return keys.map((key) => ({ key, kind: 'mesh', road: '', section: 0, lane: 0, id: String(key), type: '' }));
  }
}
