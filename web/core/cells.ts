// Reads the quadtree of levels of detail.
import * as c from './boundary.generated.ts';
import { collect } from './instance.ts';
import type { Point } from './position-types.ts';

export type Cell = {
  index: number;
  min: Point;
  max: Point;
  /** Its mesh serves where a pixel covers at least this many metres. It is 0 for a tile in full detail. */
  pixel: number;
  /** Whether its `marks` are whole roads, which stand in for their lanes. */
  hasRibbons: boolean;
  /** The indices of the cells below it. */
  children: number[];
};

/** Up to this many tiles, a map is meshed whole, and needs no worker for it. */
const MAX_SMALL_TILES = 48;

export function isSmall(wasm: c.Wasm): boolean {
  return c.tileCount(wasm) <= MAX_SMALL_TILES;
}

/** The root is first. A map without roads has none. */
export function readCells(wasm: c.Wasm): Cell[] {
  return collect((index) => c.getCell(wasm, { index })).map(
    ({ bounds, pixel, hasRibbons, firstChild, childCount }, index) => {
      const children = Array.from({ length: childCount }, (_, i) => firstChild + i);
      return { index, min: bounds.min, max: bounds.max, pixel, hasRibbons, children };
    },
  );
}
