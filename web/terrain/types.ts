// The public types of terrain and sketched roads.
import type { Point } from '../core/index.ts';

export type Place = { x: number; y: number };

/** `heights` holds rows of rising y, and `origin` is the first node. A height of NaN is filled in from those around it. */
export type HeightGrid = { heights: Float32Array; columns: number; rows: number; cellSize: number; origin: Place };

export interface Terrain extends Readonly<Omit<HeightGrid, 'heights'>> {
  readonly bounds: { min: Point; max: Point };
  /** On the finest triangles; NaN outside. */
  heightAt(x: number, y: number): number;
  /** Where a ray first meets it from above. */
  raycast(from: Point, direction: Point): Point | null;
  dispose(): void;
}

/** A square about zero. By default it is 1,024 m wide in cells of 2 m, with hills 400 m apart and up to about 70 m high. */
export type HillOptions = { seed: number; size?: number; cellSize?: number; relief?: number; spacing?: number };

export type GroundOptions = {
  /** A landscape that the roads are cut into. Without one, seeded hills stand around the map. */
  terrain?: Terrain | null;
  /** By default 1 m, or what keeps the grid to about a million nodes. */
  cellSize?: number;
  seed?: number;
  /** Of the hills; 45 m by default. */
  relief?: number;
};

export type HeightFileOptions = {
  /** By default a GeoTIFF's own, and otherwise 1 m. */
  cellSize?: number;
  /** For a PNG: the heights of black and of white; 0 and 100 m by default. */
  range?: [number, number];
};

/** `missing` counts the nodes without data. `geoReference` is for a sketch on it, where the file gives one. */
export type HeightFile = HeightGrid & { missing: number; geoReference?: string };

export type SketchOptions = {
  /** Of both directions together; 2 by default. An odd one goes along the road. */
  lanes?: number;
  /** 3.5 m by default. */
  laneWidth?: number;
  /** Of a pavement on each side; none by default. */
  pavementWidth?: number;
  /** Above the ground; 0.01 m by default. */
  lift?: number;
  /** The metres of road for each 1 of v; 10 by default. */
  tileLength?: number;
  /** A steeper rise, along or across, is reported; 0.3 by default. */
  maxGrade?: number;
  /** For the file's header. */
  name?: string;
  geoReference?: string;
};

/** `road` counts from 0, in the order given. */
export type SketchProblem = {
  code: 'steep-grade' | 'steep-bank' | 'poor-fit' | 'crossing' | 'branch';
  message: string;
  road: number;
  position: Point;
};

export type Sketch = {
  /** OpenDRIVE 1.8. A road's id is its place in the list, from 1. */
  xodr: string;
  /** It lies exactly on the ground. u runs from 0 at the left edge to 1 at the right. */
  mesh: { origin: Point; positions: Float32Array; uvs: Float32Array; indices: Uint16Array | Uint32Array };
  /** Of all centre lines, in plan. */
  length: number;
  /** How far the OpenDRIVE surface is from the mesh, in height: at worst, and as a root mean square. */
  error: { max: number; rms: number };
  problems: SketchProblem[];
};
