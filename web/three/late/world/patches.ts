// Soft patches of shade and light on the ground, and the one mesh that draws those of all tiles in view.
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
  Sphere,
  Vector3,
} from 'three';
import type { Point } from '../../../core/index.ts';
import type { Placement } from '../../placement.ts';

/**
 * A `cast` shadow pales towards its tip, an `even` one does not, and a `blob` is round. A raised road's `deck`
 * blends far into the next along it. A `verge` shows only beside the roads.
 * A `pool` is a lamp's light on the road, and its `halo` faces the camera.
 */
export const PATCH_KINDS = ['cast', 'even', 'blob', 'deck', 'verge', 'pool', 'halo'] as const;
export type PatchKind = (typeof PATCH_KINDS)[number];

/** These are the attributes of shaders/late/patch.vert.glsl, four floats each. */
const ATTRIBUTES = ['middle', 'across', 'along'];
const FLOATS = 4 * ATTRIBUTES.length;
const CORNERS = [-1, -1, 0, 0, 1, -1, 0, 0, -1, 1, 0, 0, 1, 1, 0, 0];
const QUAD = [0, 1, 2, 1, 3, 2];
const MAX_CAMERAS = 6;

/** The patches of one tile, relative to its origin. */
export class Patches {
  readonly origin: Vector3;
  readonly floats: number[] = [];

  constructor(origin: Vector3) {
    this.origin = origin;
  }

  get count(): number {
    return this.floats.length / FLOATS;
  }

  /** `across` and `along` are whole sides. The edge fades over `soft` metres each way. */
  add(kind: PatchKind, middle: Point, across: Point, along: Point, soft: number, strength: number = 1): void {
    this.floats.push(middle.x, middle.y, middle.z, PATCH_KINDS.indexOf(kind));
    this.floats.push(across.x / 2, across.y / 2, across.z / 2, soft, along.x / 2, along.y / 2, along.z / 2, strength);
  }

  addRound(kind: PatchKind, middle: Point, width: number, soft: number, strength?: number): void {
    this.add(kind, middle, { x: width, y: 0, z: 0 }, { x: 0, y: width, z: 0 }, soft, strength);
  }
}

/**
 * The result is relative to the first list's origin. Each patch has four vertices of its own, since a software renderer
 * pays for every instance as for a draw call.
 */
function joined(lists: readonly Patches[]): BufferGeometry {
  const count = lists.reduce((sum, list) => sum + list.count, 0);
  const all = new Float32Array(4 * FLOATS * count);
  const corners = new Int8Array(CORNERS.length * count);
  const indices = new Uint32Array(QUAD.length * count);
  let patch = 0;
  for (const { origin, floats } of lists) {
    const shift = new Vector3().subVectors(origin, lists[0].origin).toArray();
    for (let from = 0; from < floats.length; from += FLOATS, patch++) {
      const at = 4 * FLOATS * patch;
      for (let i = 0; i < FLOATS; i++) all[at + i] = floats[from + i] + (i < 3 ? shift[i] : 0);
      for (let corner = 1; corner < 4; corner++) all.copyWithin(at + FLOATS * corner, at, at + FLOATS);
      for (let i = 0; i < QUAD.length; i++) indices[QUAD.length * patch + i] = 4 * patch + QUAD[i];
      corners.set(CORNERS, CORNERS.length * patch);
    }
  }
  const geometry = Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() });
  const buffer = new InterleavedBuffer(all, FLOATS);
  for (const [i, name] of ATTRIBUTES.entries())
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * i));
  return geometry
    .setAttribute('position', new BufferAttribute(corners, 4))
    .setAttribute('key', new BufferAttribute(new Uint32Array(4 * count), 1))
    .setIndex(new BufferAttribute(indices, 1));
}

export class PatchMesh {
  readonly #placement: Placement;
  readonly #mesh: Mesh<BufferGeometry, ShaderMaterial>;
  /** Each camera keeps its buffer until other tiles come into its view. The one that was used last is last. */
  readonly #batches: Map<Camera, { lists: readonly Patches[]; geometry: BufferGeometry }> = new Map();

  /** It takes over the material. */
  constructor(placement: Placement, material: ShaderMaterial, name: string, renderOrder: number) {
    this.#placement = placement;
    this.#mesh = new Mesh(new BufferGeometry(), material);
    Object.assign(this.#mesh, { name, renderOrder, frustumCulled: false, raycast: (): void => {} });
  }

  #forget(camera: Camera): void {
    this.#batches.get(camera)?.geometry.dispose();
    this.#batches.delete(camera);
  }

  show(camera: Camera, given: readonly Patches[]): void {
    const lists = given.filter(({ count }) => count);
    if (!lists.length) return void this.#mesh.removeFromParent();
    let batch = this.#batches.get(camera);
    if (batch?.lists.length !== lists.length || !batch.lists.every((list) => lists.includes(list))) {
      this.#forget(camera);
      batch = { lists, geometry: joined(lists) };
    }
    this.#batches.delete(camera);
    if (this.#batches.size >= MAX_CAMERAS) this.#forget([...this.#batches.keys()][0]);
    this.#batches.set(camera, batch);
    this.#mesh.geometry = batch.geometry;
    this.#mesh.position.subVectors(batch.lists[0].origin, this.#placement.origin);
    if (!this.#mesh.parent) this.#placement.frame.add(this.#mesh);
    this.#mesh.updateMatrixWorld();
  }

  dispose(): void {
    for (const camera of this.#batches.keys()) this.#forget(camera);
    this.#mesh.removeFromParent();
    this.#mesh.material.dispose();
  }
}
