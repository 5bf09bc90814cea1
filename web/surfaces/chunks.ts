// Plain meshes that need none of our shaders. They come in chunks, each small enough for floats to be exact.
import type { Cell } from '../core/cells.ts';
import type { Face } from '../core/engine.ts';
import type { InstanceShape, Point, RoadMap } from '../core/index.ts';
import type { Triple } from './vectors.ts';

export type Geometry = { positions: Float32Array; normals: Float32Array; uvs: Float32Array; indices: Uint32Array };
/** A finish says what a surface is and how it looks. `color` is written as #rrggbb. */
export type Finish = { layer: string; material: string; color: string };
/** A part holds all of a chunk's triangles that have one finish. Each vertex has a key. With a `face`, its UVs lie in that face's image. */
export type Part = Finish & Geometry & { keys: Uint32Array; face?: Face };
/** These are copies of one unit shape. Each has a key, and a matrix in `transforms`, as a tile's instances do. Plates may have a `face`. */
export type Copies = Finish & { shape: InstanceShape; transforms: Float32Array; keys: Uint32Array; face?: Face };
/** All positions in a chunk are relative to its origin. */
export type Chunk = { origin: Point; parts: Part[]; copies: Copies[] };

/** Facts say what a key stands for. A lane's `id` is its number. For all else, `section` and `lane` are 0. */
export type Facts = {
  key: number;
  kind: string;
  road: string;
  section: number;
  lane: number;
  id: string;
  type: string;
};

/** A source hands out the chunks of a map, or of the user's own meshes. */
export interface Source extends Pick<RoadMap, 'header' | 'bounds' | 'laneCount'> {
  /** These cells form a quadtree, whose root comes first. */
  readonly cells: readonly Cell[];
  /** Meshes all that lies in a cell. With `isCoarse`, a cell that has children gets less detail. */
  chunk(cell: Cell, isCoarse: boolean): Chunk;
  facts(keys: readonly number[]): Facts[];
}

/** Up to this many metres from an origin, a float is within 0.06 mm. */
const BLOCK_REACH = 2048;

/** Gives the largest cells that one origin each can serve. Together they cover `cell`. */
export function blocksOf(cells: readonly Cell[], cell: Cell | undefined = cells[0]): Cell[] {
  if (!cell) return [];
  const isSmall = Math.max(cell.max.x - cell.min.x, cell.max.y - cell.min.y) < 2 * BLOCK_REACH;
  return isSmall || !cell.children.length ? [cell] : cell.children.flatMap((child) => blocksOf(cells, cells[child]));
}

export function offsetOf(point: Point, origin: Point): Triple {
  return [point.x - origin.x, point.y - origin.y, point.z - origin.z];
}

/** Says what a surface is to someone on foot, by the names that CARLA's navigation builder reads. */
export function groundOf({ layer, material }: Finish): 'road' | 'sidewalk' | 'crosswalk' | 'grass' | 'block' {
  if (layer === 'crosswalks') return 'crosswalk';
  const isTrafficIsland = material === 'kerbFace' && layer === 'objects';
  if (material === 'walking' || isTrafficIsland) return 'sidewalk';
  if (material === 'median' || material === 'grass') return 'grass';
  return (layer === 'objects' || layer === 'signals') && material !== 'patch' ? 'block' : 'road';
}

/** A map whose middle is within this many metres of zero keeps its own coordinates. */
const NEAR_ZERO = 10_000;
const KILOMETRE = 1000;

/** Gives zero, or whole kilometres near the middle of a map that lies far out. */
export function usualOrigin({ min, max }: RoadMap['bounds']): Point {
  const x = (min.x + max.x) / 2;
  const y = (min.y + max.y) / 2;
  if (!(Math.max(Math.abs(x), Math.abs(y)) > NEAR_ZERO)) return { x: 0, y: 0, z: 0 };
  // Adding 0 turns -0 into 0.
  return { x: KILOMETRE * Math.round(x / KILOMETRE) + 0, y: KILOMETRE * Math.round(y / KILOMETRE) + 0, z: 0 };
}
