// The public types of navigation meshes. All is in the map's coordinates and in metres, with z up.
import type { PlanPoint, Point, Progress } from '../core/index.ts';

/**
 * A `solo` mesh is one tile, and a `tiled` one can cover a town. A `dynamic` mesh is tiled, and also takes obstacles.
 */
export type NavMode = 'solo' | 'tiled' | 'dynamic';

/** This is the kind of ground. `other` is any area that you have marked, or that a file from another program has. */
export type NavArea = 'pavement' | 'crosswalk' | 'road' | 'grass' | 'other';

/** An obstacle is an upright box or cylinder. `center` is the middle of its volume, and `size` is its full extent. */
export type Obstacle =
  | { shape: 'box'; center: Point; size: Point; heading?: number }
  | { shape: 'cylinder'; center: Point; radius: number; height: number };

/**
 * A marked area is a volume with a cost of its own. It is shaped like an obstacle, or is a convex outline between two
 * heights.
 */
export type MarkedArea = (Obstacle | { shape: 'convex'; points: readonly PlanPoint[]; bottom: number; top: number }) & {
  /** The cost multiplies the distance walked in the area. Infinity blocks it. */
  cost: number;
};

/** These are triangles to build a mesh from, in place of a map. Their corners run anticlockwise as seen from above. */
export type NavTriangles = {
  /** Each vertex has an x, a y and a z, relative to `origin`. */
  positions: Float32Array | Float64Array;
  /** Each triangle has the indices of three vertices. */
  indices: Uint16Array | Uint32Array;
  /** The positions count from this point, which is zero by default. */
  origin?: Point;
  /**
   * Each triangle has one number: 0 blocks, 1 is pavement, 2 crosswalk, 3 road and 4 grass. By default all is pavement.
   */
  areas?: Uint8Array;
};

/** These are Recast's settings, in metres and radians where Recast counts cells. */
export type NavSettings = {
  /**
   * The ground is sampled in voxels that are this wide, 0.15 m by default. Smaller ones give finer outlines, and take
   * longer.
   */
  cellSize: number;
  /** The voxels are this high, 0.05 m by default. */
  cellHeight: number;
  /** A walker needs this much headroom, 1.8 m by default. */
  agentHeight: number;
  /** A walker keeps this far from walls and edges, 0.3 m by default. */
  agentRadius: number;
  /** A walker can climb a step of this height, 0.3 m by default. */
  agentClimb: number;
  /** A walker can climb a slope of this many radians, π/4 by default. */
  agentSlope: number;
  /** An island that is smaller than a square with this side, 1.2 m by default, is dropped. */
  regionMinSize: number;
  /** A region that is smaller than a square with this side, 3 m by default, is merged into a neighbour. */
  regionMergeSize: number;
  /** An outline's edge is split if it is longer than this, 12 m by default. */
  edgeMaxLength: number;
  /** A simplified outline may stray this far from the voxels. The default is 1.2 times `cellSize`. */
  edgeMaxError: number;
  /** A polygon has at most this many corners, from 3 to 6. The default is 6. */
  verticesPerPolygon: number;
  /** Heights within a polygon are sampled this far apart. The default is 10 times `cellSize`. */
  detailDistance: number;
  /** The sampled heights may be off by this much, 0.05 m by default. */
  detailMaxError: number;
  /** A tile is this wide. The default is 64 times `cellSize`. */
  tileSize: number;
};

/** These are the options of {@link buildNavMesh}. */
export type NavOptions = Partial<NavSettings> & {
  /** The default is `dynamic`, which alone takes obstacles. */
  mode?: NavMode;
  /**
   * Recast cuts the ground into regions by this method, `watershed` by default. A dynamic mesh always uses `layers`.
   */
  partition?: 'watershed' | 'monotone' | 'layers';
  /** By default, walking on the road is `costly`. With `forbidden`, road and grass are left out of the mesh. */
  carriageway?: 'costly' | 'forbidden';
  /** A cost multiplies the distance walked. By default it is 10 on the road, 3 on grass and 1 elsewhere. */
  costs?: Partial<Record<Exclude<NavArea, 'other'>, number>>;
  /** These volumes get costs of their own. */
  areas?: readonly MarkedArea[];
  /** Only this part is built. Its z is ignored. */
  bounds?: { min: PlanPoint; max: PlanPoint };
  /** The signal cancels the build, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** This is called as the build goes on. The stages are `surfaces` and then `build`. */
  onProgress?: (progress: Progress) => void;
};

/** The report tells how a mesh was made. */
export type NavReport = {
  /** Each stage took this many milliseconds. The stages are in order. */
  times: Record<string, number>;
  /** The mesh was built from this many triangles. For an imported mesh this is 0. */
  triangles: number;
  tiles: number;
  polygons: number;
  /** These sentences name the options that went unused. */
  warnings: string[];
};

/** A path leads across a mesh in straight pieces. */
export type NavPath = {
  /** Each corner has an x, a y and a z. */
  points: Float64Array;
  /** The path is this many metres long. */
  length: number;
  /** If this is false, the goal cannot be reached, and the path ends as near to it as one can get. */
  complete: boolean;
};

/** This is a mesh in a form for drawing. Each point has an x, a y and a z, relative to the mesh's origin. */
export type NavGeometry = {
  /** Each triangle has three points. */
  triangles: Record<NavArea, Float32Array>;
  /** Each line has two points. It lies on the mesh's outline, between two polygons, or on a tile's border. */
  lines: Record<'outline' | 'inner' | 'tiles', Float32Array>;
};

/** The ground on which pedestrians can walk, from {@link buildNavMesh} or {@link importNavMesh}. */
export interface NavMesh {
  readonly mode: NavMode;
  /** Files and `geometry` count from this point. It is zero unless the map lies far out. */
  readonly origin: Point;
  /** The report describes the mesh as it was built or imported. Later obstacles do not change it. */
  readonly report: NavReport;
  /** Finds the cheapest path. It has no points if `from` is more than 3 m from the mesh. */
  findPath(from: Point, to: Point): NavPath;
  /** Finds the nearest point on the mesh, or gives null if none is within `maxDistance`, 100 m by default. */
  nearestPoint(point: Point, options?: { maxDistance?: number }): (Point & { area: NavArea }) | null;
  /**
   * Draws a point evenly from the surface of these `areas`, or gives null if the mesh has none of them. `random` gives
   * numbers from 0 up to 1. Pass a seeded one to repeat a run.
   */
  randomPoint(options?: { areas?: readonly NavArea[]; random?: () => number }): (Point & { area: NavArea }) | null;
  /** Walks straight along the surface, and gives the place at which an edge stops that. Gives null if none does. */
  raycast(from: Point, to: Point): (Point & { distance: number; normal: Point }) | null;
  /** Adds an obstacle to a dynamic mesh, and gives its id. The obstacle is in force when this returns. */
  addObstacle(obstacle: Obstacle): number;
  /** Removes the obstacle with this id. */
  removeObstacle(id: number): void;
  /** This is a copy of the obstacles, by id. */
  readonly obstacles: ReadonlyMap<number, Obstacle>;
  /** Gives the mesh as triangles and lines to draw. */
  geometry(): NavGeometry;
  /** Writes a file in RecastDemo's layout: a TSET for a dynamic mesh, and otherwise an MSET. */
  save(): Uint8Array<ArrayBuffer>;
  /** Frees the mesh's memory. */
  dispose(): void;
}
