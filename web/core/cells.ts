// The quadtree of levels of detail, as xodr/src/mesh/tiling.c builds it.
import type { Instance } from './instance.ts';
import type { Point } from './position-types.ts';

export type Cell = {
  index: number;
  min: Point;
  max: Point;
  /** Its mesh serves where a pixel covers at least this many metres. 0 for a tile in full detail. */
  pixel: number;
  /** Whether its `marks` are whole roads: see xodr/src/mesh/ribbons.c. */
  hasRibbons: boolean;
  /** Their indices. */
  children: number[];
};

const CELL_DOUBLES = 12;

/** Up to this many tiles, a map is meshed whole, and needs no worker for it. */
const MAX_SMALL_TILES = 48;

export function isSmall(instance: Instance): boolean {
  return instance.exports.tileCount() <= MAX_SMALL_TILES;
}

/** The root is first. A map without roads has none. */
export function readCells(instance: Instance): Cell[] {
  const [cells, ribbons] = instance.readBlocks(instance.exports.cellBlocks()).map((block) => block.slice().buffer);
  const [ribbonPixel] = new Float64Array(ribbons);
  const doubles = new Float64Array(cells);
  const words = new Uint32Array(cells);
  const point = (at: number): Point => ({ x: doubles[at], y: doubles[at + 1], z: doubles[at + 2] });
  return Array.from({ length: doubles.length / CELL_DOUBLES }, (_, index): Cell => {
    const at = index * CELL_DOUBLES;
    const [pixel, first, length] = [doubles[at + 9], words[2 * at + 22], words[2 * at + 23]];
    const children = Array.from({ length }, (__, i) => first + i);
    return { index, min: point(at), max: point(at + 3), pixel, hasRibbons: pixel >= ribbonPixel, children };
  });
}
