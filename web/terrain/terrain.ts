// A terrain is a wasm instance of its own, so `dispose` frees all of it.
import { checkedPoint, finite, invalidArgument, isAbsent, optional, optionsOf, positive } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Point, RoadMap } from '../core/index.ts';
import { known, type Pointer } from '../core/instance.ts';
import { withCopyOf } from '../core/map-copy.ts';
import { pacer } from '../core/tasks.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';
import type { GroundOptions, HeightGrid, HillOptions, Place, Terrain } from './types.ts';

/** A terrain in its instance. */
export type Grid = { wasm: c.Wasm; terrain: Pointer<'xodr_terrain'> };

/** The symbol is a registered one, so that a terrain also works with a second copy of this package. */
const GRID: unique symbol = Symbol.for('laneway.terrain');
const MAX_RELIEF = 100_000;

/** A reader calls this with a file's size, before it makes room for the heights. */
export function checkSize(columns: number, rows: number): void {
  for (const [name, count] of Object.entries({ columns, rows }))
    if (!Number.isInteger(count) || count < 2) throw invalidArgument(name, 'a whole number of at least 2', count);
  if (columns * rows > c.MAX_TERRAIN_NODES)
    throw new LanewayError(
      'limit-terrain',
      `A terrain of ${columns} by ${rows} heights is too large: ${c.MAX_TERRAIN_NODES / 1e6} million are allowed. Crop it, or make it coarser.`,
    );
}

/** Returns a view of the heights, which lasts until the next call into wasm. */
function heightsOf({ wasm, terrain }: Grid): Float32Array {
  const { columns, rows } = c.terrainGrid(wasm, { terrain });
  return new Float32Array(wasm.bytes.buffer, c.terrainHeights(wasm, { terrain }), columns * rows);
}

/** Copies heights into an instance. They must not lie in that instance's own memory. */
function gridFrom(wasm: c.Wasm, grid: c.Grid, heights: ArrayLike<number>): Grid {
  const terrain = c.terrainAllocate(wasm, { grid });
  heightsOf({ wasm, terrain }).set(heights);
  c.terrainComplete(wasm, { terrain });
  return { wasm, terrain };
}

const copiedInto = (wasm: c.Wasm, source: Grid): Grid =>
  gridFrom(wasm, c.terrainGrid(source.wasm, source), heightsOf(source));

class LoadedTerrain implements Terrain {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly origin: Place;
  readonly bounds: { min: Point; max: Point };
  #grid: Grid | undefined;

  constructor(grid: Grid) {
    const { columns, rows, cellSize, origin } = c.terrainGrid(grid.wasm, grid);
    this.columns = columns;
    this.rows = rows;
    this.cellSize = cellSize;
    this.origin = origin;
    this.bounds = c.terrainBounds(grid.wasm, grid);
    this.#grid = grid;
  }

  get [GRID](): Grid {
    if (!this.#grid) throw new LanewayError('disposed', 'The terrain has been disposed.');
    return this.#grid;
  }

  heightAt(x: number, y: number): number {
    const { wasm, terrain } = this[GRID];
    if (typeof x !== 'number') throw invalidArgument('x', 'a number', x);
    if (typeof y !== 'number') throw invalidArgument('y', 'a number', y);
    return c.terrainHeight(wasm, { terrain, x, y });
  }

  raycast(from: Point, direction: Point): Point | null {
    const ray = { from: checkedPoint('from', from), direction: checkedPoint('direction', direction) };
    positive("The direction's length", Math.hypot(direction.x, direction.y, direction.z));
    const { wasm, terrain } = this[GRID];
    return c.terrainRaycast(wasm, { terrain, ...ray }) ?? null;
  }

  dispose(): void {
    this.#grid = undefined;
  }
}

export function gridOf(terrain: Terrain): Grid {
  const grid = (terrain as { [GRID]?: Grid } | null)?.[GRID];
  if (!grid) throw invalidArgument('The terrain', 'one from laneway/terrain', terrain);
  return grid;
}

/** Makes a terrain from a copy of the heights. */
export async function createTerrain(given: HeightGrid): Promise<Terrain> {
  if (typeof given?.heights?.length !== 'number')
    throw invalidArgument('heights', 'an array of numbers', given?.heights);
  const { heights, columns, rows } = given;
  checkSize(columns, rows);
  const cellSize = positive('cellSize', given.cellSize);
  const origin = { x: finite('origin.x', given.origin?.x), y: finite('origin.y', given.origin.y) };
  if (heights.length !== columns * rows)
    throw invalidArgument("The heights' length", `${columns} times ${rows}`, heights.length);
  // Copying would turn what is no number into NaN, which means no data, so the heights are checked before.
  for (let i = 0; i < heights.length; i++) {
    if (!(Math.abs(heights[i]) <= c.MAX_TERRAIN_HEIGHT) && !Number.isNaN(heights[i]))
      throw invalidArgument(`heights[${i}]`, 'within 1,000 km of zero, or NaN for no data', heights[i]);
  }
  if (createInstance.spares) await createInstance.spares.reserve(1);
  return new LoadedTerrain(gridFrom(createInstance(), { origin, cellSize, columns, rows }, heights));
}

function seedOf(seed: unknown): number {
  if (!Number.isInteger(seed)) throw invalidArgument('seed', 'a whole number', seed);
  return seed as number;
}

/** Makes rolling hills. The same options give the same heights, in every release. */
export async function createHills(options: HillOptions): Promise<Terrain> {
  if (createInstance.spares) await createInstance.spares.reserve(1);
  const wasm = createInstance();
  const chosen = { ...c.hillDefaults(wasm), seed: seedOf(options?.seed) };
  for (const name of ['size', 'cellSize', 'spacing'] as const)
    chosen[name] = positive(name, optional(name, options[name], chosen[name]));
  chosen.relief = optional('relief', options.relief, chosen.relief);
  if (chosen.relief < 0 || chosen.relief > MAX_RELIEF)
    throw invalidArgument('relief', 'from 0 to 100,000', chosen.relief);
  return new LoadedTerrain({ wasm, terrain: c.terrainHills(wasm, { options: chosen }) });
}

/** Makes ground in short tasks. It gives up, with no result, once `isWanted` returns false. */
export async function buildGround(
  map: RoadMap,
  given: GroundOptions,
  isWanted: () => boolean,
): Promise<Terrain | undefined> {
  const { terrain, cellSize, seed, relief } = optionsOf(given);
  if (createInstance.spares) await createInstance.spares.reserve(2);
  const pace = pacer();
  const wasm = withCopyOf(map, createInstance);
  const usual = c.groundDefaults(wasm);
  const options = {
    landscape: terrain ? copiedInto(wasm, gridOf(terrain)).terrain : usual.landscape,
    cellSize: isAbsent(cellSize) ? usual.cellSize : positive('cellSize', cellSize),
    seed: seed === undefined ? usual.seed : seedOf(seed),
    relief: optional('relief', relief, usual.relief),
  };
  await pace();
  const job = c.groundStart(wasm, { options });
  do {
    await pace();
    if (!isWanted()) return undefined;
  } while (c.groundStep(wasm, { job }));
  // The ground moves into an instance of its own, without the copy of the map and the room that the work took.
  const grid = copiedInto(createInstance(), { wasm, terrain: c.groundFinish(wasm, { job }) });
  await pace();
  return new LoadedTerrain(grid);
}

/**
 * Makes ground that meets a map's road edges, stays under every lane, and passes under bridges. It works in short
 * tasks, so a page stays responsive meanwhile.
 */
export async function createGround(map: RoadMap, given: GroundOptions = {}): Promise<Terrain> {
  return known(await buildGround(map, given, () => true));
}
