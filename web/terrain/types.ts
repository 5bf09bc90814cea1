// The public types of terrain and sketched roads.
import type { Point } from '../core/index.ts';

/** A place is a point in plan, in metres. */
export type Place = { x: number; y: number };

/**
 * A grid has a height at each node. `heights` holds rows of rising y, and `origin` is the place of the first node. A
 * height of NaN is filled in from those around it.
 */
export type HeightGrid = { heights: Float32Array; columns: number; rows: number; cellSize: number; origin: Place };

/** A terrain is a landscape whose heights lie on a square grid. */
export interface Terrain extends Readonly<Omit<HeightGrid, 'heights'>> {
  /** This box holds all its nodes. */
  readonly bounds: { min: Point; max: Point };
  /** Gives the height on the finest triangles, or NaN outside the terrain. */
  heightAt(x: number, y: number): number;
  /** Gives the point at which a ray first meets the terrain from above, or null. */
  raycast(from: Point, direction: Point): Point | null;
  /** Frees the terrain's memory. */
  dispose(): void;
}

/** These are the options of {@link createHills}, which makes a square with its middle at zero. */
export type HillOptions = {
  /** This whole number decides the shape of the hills. */
  seed: number;
  /** The square is this wide, 1,024 m by default. */
  size?: number;
  /** Its cells are this wide, 2 m by default. */
  cellSize?: number;
  /** The hills are up to about this high, 70 m by default. */
  relief?: number;
  /** The hills are about this far apart, 400 m by default. */
  spacing?: number;
};

/** These are the options of {@link createGround}. */
export type GroundOptions = {
  /** The roads are cut into this landscape. Without one, seeded hills stand around the map. */
  terrain?: Terrain | null;
  /** The cells are this wide. By default that is 1 m, or more to keep the grid to about a million nodes. */
  cellSize?: number;
  /** This whole number decides the shape of the hills. */
  seed?: number;
  /** The hills are up to about this high, 45 m by default. */
  relief?: number;
};

/** These are the options of {@link readHeights}. */
export type HeightFileOptions = {
  /** The cells are this wide. By default they are as a GeoTIFF says, and otherwise 1 m. */
  cellSize?: number;
  /** In a PNG, black and white stand for these heights, 0 and 100 m by default. */
  range?: [number, number];
};

/**
 * This grid was read from a file. `missing` counts the nodes without data. Where the file gives its place on the globe,
 * pass `geoReference` on to a sketch.
 */
export type HeightFile = HeightGrid & { missing: number; geoReference?: string };

/** These are the options of {@link sketchRoad} and {@link sketchRoads}. */
export type SketchOptions = {
  /** Both directions together have this many lanes, 2 by default. An odd one goes along the road. */
  lanes?: number;
  /** Each lane is this wide, 3.5 m by default. */
  laneWidth?: number;
  /** Each side has a pavement that is this wide. By default there is none. */
  pavementWidth?: number;
  /** The road lies this far above the ground, 0.01 m by default. */
  lift?: number;
  /** The texture coordinate v rises by 1 over this much road, 10 m by default. */
  tileLength?: number;
  /** A steeper rise than this, along the road or across it, is reported. The default is 0.3. */
  maxGrade?: number;
  /** The file's header gets this name. */
  name?: string;
  /** The file's header gets this `<geoReference>`. */
  geoReference?: string;
  /** Roads that cross or branch get junctions. By default they do not, and are reported as problems. */
  junctions?: boolean;
  /** These crossings get a bridge in place of a junction. This needs `junctions`. */
  bridges?: readonly SketchBridge[];
};

/**
 * This asks for a bridge at that crossing of two roads which is nearest to `position`. `top` says which of the two goes
 * over the other. It has no effect while they do not cross.
 */
export type SketchBridge = { roads: readonly [number, number]; position: Place; top: 0 | 1 };

/** At a crossing both roads go on, so either could bridge the other. Give it a `top` to make it a {@link SketchBridge}. */
export type SketchCrossing = {
  /** They count from 0, in the order given. A road that crosses itself is there twice, once for each pass. */
  roads: [number, number];
  position: Point;
  /** This one of the two roads was asked to go over the other. It is null for a junction. */
  top: 0 | 1 | null;
  /** If this is false, a problem says why there is no junction or bridge. */
  isMade: boolean;
};

/** A problem did not keep the road from being made. `road` counts from 0, in the order given. */
export type SketchProblem = {
  code:
    | 'steep-grade'
    | 'steep-bank'
    | 'poor-fit'
    | 'crossing'
    | 'branch'
    | 'cut-off'
    | 'no-ramp'
    | 'one-way'
    | 'cramped'
    | 'sharp-angle';
  message: string;
  road: number;
  position: Point;
};

/** A sketch holds the roads both as a map and as a mesh. */
export type Sketch = {
  /** This is the map, in OpenDRIVE 1.8. A road's id is its place in the list, from 1. Parts after a junction get higher ids. */
  xodr: string;
  /** The mesh lies exactly on the ground, but for bridges. Its u runs from 0 at the left edge to 1 at the right. */
  mesh: { origin: Point; positions: Float32Array; uvs: Float32Array; indices: Uint16Array | Uint32Array };
  /** All sketched centre lines together are this long, in plan. */
  length: number;
  /** The OpenDRIVE surface is this far from the mesh in height: at worst, and as a root mean square. */
  error: { max: number; rms: number };
  problems: SketchProblem[];
  junctionCount: number;
  /** There are none without the option `junctions`. */
  crossings: SketchCrossing[];
};
