// Finds the walls in a tile's meshes. They cast the buildings' shadows, and tell which building hides the ego.
import { type BufferGeometry, type InterleavedBufferAttribute, Matrix4, Vector3 } from 'three';
import { MATERIAL_NAMES } from '../../../core/looks.ts';
import type { Part, TileView } from '../../tile-view.ts';

/**
 * `from` and `to` are the ends of its foot, relative to the tile's origin. The outside is on the right. An outline's
 * wall lists its vertices in `corners`.
 */
export type Wall = { from: Vector3; to: Vector3; height: number; key: number; part: Part; corners?: Set<number> };
/** An instance is a unit shape, which `matrix` places relative to the tile's origin. */
export type Instance = { matrix: Matrix4; material: string; key: number };

const WALL = MATERIAL_NAMES.indexOf('wall');
/** The corners of a unit box's foot, anticlockwise. */
const FOOT = [new Vector3(-0.5, -0.5), new Vector3(0.5, -0.5), new Vector3(0.5, 0.5), new Vector3(-0.5, 0.5)];
/** An edge is upright if its ends are this close in plan, in metres. */
const PLUMB = 0.05;
const MIN_HEIGHT = 0.5;

export function* instancesOf({ attributes: { row0, looks, key } }: BufferGeometry): Generator<Instance> {
  const rows = (row0 as InterleavedBufferAttribute | undefined)?.data.array;
  if (!rows) return;
  for (let i = 0; i < key.count; i++) {
    const matrix = new Matrix4().fromArray([...rows.subarray(12 * i, 12 * i + 12), 0, 0, 0, 1]).transpose();
    yield { matrix, material: MATERIAL_NAMES[looks.getX(i)], key: key.getX(i) };
  }
}

function* wallsOfBoxes(part: Part): Generator<Wall> {
  for (const { matrix, material, key } of instancesOf(part.mesh.geometry)) {
    if (material !== 'wall') continue;
    const corners = FOOT.map((corner) => corner.clone().applyMatrix4(matrix));
    const height = new Vector3().setFromMatrixColumn(matrix, 2).z;
    for (const [i, from] of corners.entries()) yield { from, to: corners[(i + 1) % 4], height, key, part };
  }
}

/** An outline's wall is two triangles. The lower one has an upright edge, and its third corner at the foot. */
function* wallsOfOutlines(part: Part): Generator<Wall> {
  const { index, attributes } = part.mesh.geometry;
  if (!index) return;
  for (let at = 0; at < index.count; at += 3) {
    const first = index.getX(at);
    if (attributes.facing.getW(first) !== WALL) continue;
    const corners = [0, 1, 2].map((i) => new Vector3().fromBufferAttribute(attributes.position, index.getX(at + i)));
    const top = corners.reduce((highest, corner, i) => (corner.z > corners[highest].z ? i : highest), 0);
    const [peak, from, to] = [0, 1, 2].map((i) => corners[(top + i) % 3]);
    const [below, other] = Math.hypot(from.x - peak.x, from.y - peak.y) < PLUMB ? [from, to] : [to, from];
    const height = peak.z - below.z;
    const isUpright = Math.hypot(below.x - peak.x, below.y - peak.y) < PLUMB;
    if (!isUpright || height < MIN_HEIGHT || other.z > below.z + height / 2) continue;
    const both = new Set(index.array.subarray(at, at + 6));
    yield { from, to, height, key: attributes.key.getX(first), part, corners: both.size === 4 ? both : undefined };
  }
}

const found = new WeakMap<TileView, Wall[]>();

export function wallsOf(view: TileView): Wall[] {
  const walls =
    found.get(view) ??
    view.parts.flatMap((part) =>
      part.program === 'objects'
        ? [...wallsOfOutlines(part)]
        : part.program === 'solids'
          ? [...wallsOfBoxes(part)]
          : [],
    );
  found.set(view, walls);
  return walls;
}
