// What the writers take: plain meshes, in chunks that are small enough for floats to be exact.
import type { Cell } from '../core/cells.ts';
import type { InstanceShape, Point, RoadMap } from '../core/index.ts';

export type Geometry = { positions: Float32Array; normals: Float32Array; uvs: Float32Array; indices: Uint32Array };
/** `color` is #rrggbb. */
export type Finish = { layer: string; material: string; color: string };
export type Part = Finish & Geometry & { keys: Uint32Array };
/** `transforms` is as in a tile's instances. */
export type Copies = Finish & { shape: InstanceShape; transforms: Float32Array; keys: Uint32Array };
/** Positions are relative to the origin. */
export type Chunk = { origin: Point; parts: Part[]; copies: Copies[] };

/** What a key stands for. A lane's `id` is its number, and `section` and `lane` are 0 for all else. */
export type Facts = {
  key: number;
  kind: string;
  road: string;
  section: number;
  lane: number;
  id: string;
  type: string;
};

/** A map, or the user's meshes. */
export interface Source extends Pick<RoadMap, 'header' | 'bounds' | 'laneCount'> {
  /** The quadtree, root first. */
  readonly cells: readonly Cell[];
  /** With `isCoarse`, a cell that has children gets less detail. */
  chunk(cell: Cell, isCoarse: boolean): Chunk;
  facts(keys: readonly number[]): Facts[];
}

/** Up to this far from an origin, a float is within 0.06 mm. */
const BLOCK_REACH = 2048;

/** The largest cells that one origin can serve. */
export function blocksOf(cells: readonly Cell[], cell: Cell | undefined = cells[0]): Cell[] {
  if (!cell) return [];
  const isSmall = Math.max(cell.max.x - cell.min.x, cell.max.y - cell.min.y) < 2 * BLOCK_REACH;
  return isSmall || !cell.children.length ? [cell] : cell.children.flatMap((child) => blocksOf(cells, cells[child]));
}

export function offsetOf(point: Point, origin: Point): [number, number, number] {
  return [point.x - origin.x, point.y - origin.y, point.z - origin.z];
}

/** What a surface is to someone on foot, by the names that CARLA's navigation builder reads. */
export function groundOf({ layer, material }: Finish): 'road' | 'sidewalk' | 'crosswalk' | 'grass' | 'block' {
  if (layer === 'crosswalks') return 'crosswalk';
  // Among objects, that is a traffic island.
  if (material === 'walking' || (material === 'kerbFace' && layer === 'objects')) return 'sidewalk';
  if (material === 'median' || material === 'grass') return 'grass';
  return (layer === 'objects' || layer === 'signals') && material !== 'patch' ? 'block' : 'road';
}

/** A map whose middle is nearer to zero than this keeps its own coordinates. */
const NEAR_ZERO = 10_000;

export function usualOrigin({ min, max }: RoadMap['bounds']): Point {
  const [x, y] = [(min.x + max.x) / 2, (min.y + max.y) / 2];
  if (!(Math.max(Math.abs(x), Math.abs(y)) > NEAR_ZERO)) return { x: 0, y: 0, z: 0 };
  return { x: 1000 * Math.round(x / 1000) + 0, y: 1000 * Math.round(y / 1000) + 0, z: 0 };
}
