// The public types of navigation meshes. All is in map coordinates and metres, with z up.
import type { PlanPoint, Point, Progress } from '../core/index.ts';

export type NavMode = 'solo' | 'tiled' | 'dynamic';
/** `other` is any area that the user has marked, or that a file from another program has. */
export type NavArea = 'pavement' | 'crosswalk' | 'road' | 'grass' | 'other';

/** `center` is the centre of the volume, and `size` its full extent. */
export type Obstacle =
  | { shape: 'box'; center: Point; size: Point; heading?: number }
  | { shape: 'cylinder'; center: Point; radius: number; height: number };

/** `cost` multiplies the distance walked in it. Infinity blocks. */
export type MarkedArea = (Obstacle | { shape: 'convex'; points: readonly PlanPoint[]; bottom: number; top: number }) & {
  cost: number;
};

/** Anticlockwise from above. */
export type NavTriangles = {
  /** x, y, z relative to `origin`. */
  positions: Float32Array | Float64Array;
  indices: Uint16Array | Uint32Array;
  origin?: Point;
  /** One a triangle: 0 blocks, 1 is pavement, 2 crosswalk, 3 road and 4 grass. All pavement by default. */
  areas?: Uint8Array;
};

/** Recast's settings, in world units. docs/navigation.md explains each. */
export type NavSettings = Record<
  | 'cellSize'
  | 'cellHeight'
  | 'agentHeight'
  | 'agentRadius'
  | 'agentClimb'
  | 'agentSlope'
  | 'regionMinSize'
  | 'regionMergeSize'
  | 'edgeMaxLength'
  | 'edgeMaxError'
  | 'verticesPerPolygon'
  | 'detailDistance'
  | 'detailMaxError'
  | 'tileSize',
  number
>;

export type NavOptions = Partial<NavSettings> & {
  /** Only `dynamic`, the default, takes obstacles. */
  mode?: NavMode;
  /** `watershed` by default. A dynamic mesh is always cut into layers. */
  partition?: 'watershed' | 'monotone' | 'layers';
  /** `costly` by default. `forbidden` also forbids grass. */
  carriageway?: 'costly' | 'forbidden';
  costs?: Partial<Record<Exclude<NavArea, 'other'>, number>>;
  areas?: readonly MarkedArea[];
  /** The part to build, in plan. */
  bounds?: { min: PlanPoint; max: PlanPoint };
  signal?: AbortSignal;
  /** The stages are `surfaces` and `build`. */
  onProgress?: (progress: Progress) => void;
};

/** `times` holds milliseconds by stage, in order. */
export type NavReport = {
  times: Record<string, number>;
  triangles: number;
  tiles: number;
  polygons: number;
  warnings: string[];
};

/** `points` is x, y, z. If it is not complete, it ends as near to the goal as one can get. */
export type NavPath = { points: Float64Array; length: number; complete: boolean };

/** x, y, z relative to the mesh's origin: three points a triangle, and two a line. */
export type NavGeometry = {
  triangles: Record<NavArea, Float32Array>;
  lines: Record<'outline' | 'inner' | 'tiles', Float32Array>;
};

export interface NavMesh {
  readonly mode: NavMode;
  /** Files and `geometry` count from here. It is zero unless the map lies far out. */
  readonly origin: Point;
  /** As it was built or imported. */
  readonly report: NavReport;
  findPath(from: Point, to: Point): NavPath;
  /** Within 100 m by default. */
  nearestPoint(point: Point, options?: { maxDistance?: number }): (Point & { area: NavArea }) | null;
  /** Evenly spread by surface. `random` gives numbers from 0 up to 1; pass a seeded one to repeat a run. */
  randomPoint(options?: { areas?: readonly NavArea[]; random?: () => number }): (Point & { area: NavArea }) | null;
  /** Walks straight along the surface, and gives where an edge stops that; null if none does. */
  raycast(from: Point, to: Point): (Point & { distance: number; normal: Point }) | null;
  /** It is in force when this returns. */
  addObstacle(obstacle: Obstacle): number;
  removeObstacle(id: number): void;
  readonly obstacles: ReadonlyMap<number, Obstacle>;
  geometry(): NavGeometry;
  /** RecastDemo's TSET for a dynamic mesh, and otherwise its MSET. */
  save(): Uint8Array<ArrayBuffer>;
  dispose(): void;
}
