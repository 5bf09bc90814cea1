// Turns the ground into a file's contents. The worker runs this, or else the calling thread.
import { LanewayError } from '../core/errors.ts';
import { bitsFor, type NavFile, REFERENCE_BITS } from './file.ts';
import type { Ground } from './ground.ts';
import { Pipeline } from './pipeline.ts';
import type { Recast } from './recast.ts';
import type { Recipe } from './settings.ts';
import { gridOf } from './tile-grid.ts';

export type Baked = { file: NavFile; times: Record<string, number> };
export type Step = (loaded: number, total: number) => void | Promise<void>;

/** The file leaves room for this many of Detour's own obstacles, for a program that adds them. */
const MAX_OBSTACLES = 1024;
/** Detour numbers the polygons of one tile with at most this many bits. */
const MAX_POLYGON_BITS = 16;
/**
 * Detour divides the climb by the cell's height and rounds down, in floats. This share of a cell keeps the count whole.
 */
const CLIMB_SLACK = 0.01;

export async function bake(recast: Recast, ground: Ground, recipe: Recipe, step: Step): Promise<Baked> {
  const start = performance.now();
  const { corner, size, border, tiles } = gridOf(ground, recipe);
  const pipeline = new Pipeline(recast, ground, recipe, border);
  pipeline.times.sort = performance.now() - start;
  const records: Uint8Array[] = [];
  for (const [index, tile] of tiles.entries()) {
    await step(index, tiles.length);
    try {
      records.push(...pipeline.build(tile));
    } catch (cause) {
      if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
      throw new LanewayError('out-of-memory', 'Recast ran out of memory. Use tiles, or raise cellSize.', { cause });
    }
  }
  const tileBits = bitsFor(records.length);
  const mesh = {
    corner,
    tileWidth: size[0],
    tileHeight: size[1],
    maxTiles: 2 ** tileBits,
    maxPolys: 2 ** Math.min(REFERENCE_BITS - tileBits, MAX_POLYGON_BITS),
  };
  const cache = {
    cs: recipe.cellSize,
    ch: recipe.cellHeight,
    width: recipe.cells.tile,
    height: recipe.cells.tile,
    walkableHeight: recipe.agentHeight,
    walkableRadius: recipe.agentRadius,
    walkableClimb: (recipe.cells.climb + CLIMB_SLACK) * recipe.cellHeight,
    maxSimplificationError: recipe.edgeMaxError / recipe.cellSize,
    maxTiles: mesh.maxTiles,
    maxObstacles: MAX_OBSTACLES,
  };
  const extras = { origin: ground.origin, costs: recipe.costs, obstacles: [] };
  return {
    file: { mesh, cache: recipe.mode === 'dynamic' ? cache : undefined, records, extras },
    times: pipeline.times,
  };
}
