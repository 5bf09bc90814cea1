// Hands the user's own meshes to the writers, as a map's surfaces would be.
import type { Cell } from '../core/cells.ts';
import { LanewayError } from '../core/errors.ts';
import type { Header, Point, RoadMap } from '../core/index.ts';
import { type Chunk, type Facts, offsetOf, type Part, type Source } from '../surfaces/chunks.ts';
import { AXES, checkMesh, type UserMesh, ZERO } from '../surfaces/user-mesh.ts';
import { cross, normalize } from '../surfaces/vectors.ts';

/** These are the names and the colour of a mesh that gives none. The colour is that of asphalt. */
const USUAL = { layer: 'mesh', material: 'road', color: '#666e79' };

/** Sums the normals of the faces around each vertex. A face counts by its area. */
function smoothNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const edge = (to: number): number[] =>
      [0, 1, 2].map((axis) => positions[3 * indices[i + to] + axis] - positions[3 * indices[i] + axis]);
    const normal = cross(edge(1), edge(2));
    for (let corner = 0; corner < 3; corner++)
      for (let axis = 0; axis < 3; axis++) normals[3 * indices[i + corner] + axis] += normal[axis];
  }
  return normals;
}

function partOf(mesh: UserMesh, origin: Point): Part {
  const shift = offsetOf(mesh.origin ?? ZERO, origin);
  const positions = Float32Array.from(mesh.positions, (value, i) => value + shift[i % 3]);
  const indices = Uint32Array.from(mesh.indices);
  return {
    layer: mesh.layer ?? USUAL.layer,
    material: mesh.material ?? USUAL.material,
    color: mesh.color ?? USUAL.color,
    positions,
    normals: normalize(mesh.normals ? Float32Array.from(mesh.normals) : smoothNormals(positions, indices)),
    uvs: Float32Array.from(mesh.uvs ?? positions.filter((_, i) => i % 3 < 2)),
    keys: mesh.keys ? Uint32Array.from(mesh.keys) : new Uint32Array(positions.length / 3),
    indices,
  };
}

/** Each mesh is a cell of its own, under an empty root. */
export class UserMeshes implements Source {
  readonly header: Header = {
    version: '',
    name: '',
    vendor: '',
    date: '',
    mapVersion: '',
    geoReference: null,
    offset: null,
  };
  readonly bounds: RoadMap['bounds'];
  readonly laneCount: number = 0;
  readonly cells: readonly Cell[];
  readonly #meshes: readonly UserMesh[];

  constructor(meshes: readonly UserMesh[], layers?: readonly string[]) {
    // What is no mesh at all is kept, so that checkMesh refuses it.
    this.#meshes = meshes.filter((mesh) => !mesh?.positions || (layers?.includes(mesh.layer ?? USUAL.layer) ?? true));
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
