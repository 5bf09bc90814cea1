// A source is a picture of the ground, cut into a quadtree of tiles.
import type { PlanPoint } from 'laneway';

/** A tile's children have the next level, and twice its x and y, or one more. Its y runs down the picture. */
export type Tile = { level: number; x: number; y: number };

export type Source = {
  /** These tiles make up the whole picture at its coarsest. */
  roots: Tile[];
  maxLevel: number;
  /** A tile is sharp while it covers about this many CSS pixels. */
  tilePixels: number;
  /** Whether any of the picture lies in this tile. */
  has(tile: Tile): boolean;
  /** Gives the map position of a place in a tile. `u` and `v` run from 0 to 1. It throws beyond the map's projection. */
  place(tile: Tile, u: number, v: number): PlanPoint;
  /** Rejects with a message for the user. */
  load(tile: Tile, signal: AbortSignal): Promise<ImageBitmap>;
};

/** The source works, but lacks this tile. A coarser one may stand in for it. */
export class MissingTile extends Error {}

export const nameOf = ({ level, x, y }: Tile): string => `${level}/${x}/${y}`;

export const parentOf = ({ level, x, y }: Tile): Tile => ({
  level: level - 1,
  x: Math.floor(x / 2),
  y: Math.floor(y / 2),
});

export const childrenOf = ({ level, x, y }: Tile): Tile[] =>
  [0, 1, 2, 3].map((i) => ({ level: level + 1, x: 2 * x + (i % 2), y: 2 * y + (i >> 1) }));
