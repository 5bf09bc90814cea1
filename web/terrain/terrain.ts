// A terrain: an instance of terrain.wasm with one grid, so `dispose` frees all of it.
import { checkedPoint, finite, invalidArgument, isAbsent, optional, positive } from '../core/arguments.ts';
import { isMap } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Pointer } from '../core/exports.ts';
import type { Point, RoadMap } from '../core/index.ts';
import type { Instance } from '../core/instance.ts';
import { createInstance, type TerrainExports } from './module.ts';
import type { GroundOptions, HeightGrid, HillOptions, Place, Terrain } from './types.ts';

type Shape = Omit<HeightGrid, 'heights'>;

/** A registered symbol, so that a terrain also works with a second copy of this package. */
const GRID: unique symbol = Symbol.for('laneway.terrain');
const MAX_NODES = 30_000_000;
const MAX_HEIGHT = 1e6;
const GROUND_NODES = 1_100_000;
/** Around a map: in metres, and at least this share of its size. */
const [GROUND_MARGIN, GROUND_MARGIN_SHARE] = [350, 0.1];

export function checkSize(columns: number, rows: number): void {
  for (const [name, count] of Object.entries({ columns, rows }))
    if (!Number.isInteger(count) || count < 2) throw invalidArgument(name, 'a whole number of at least 2', count);
  if (columns * rows > MAX_NODES)
    throw new LanewayError(
      'limit-terrain',
      `A terrain of ${columns} by ${rows} heights is too large: ${MAX_NODES / 1e6} million are allowed. Crop it, or make it coarser.`,
    );
}

/** The grid in wasm. */
export class Grid {
  readonly instance: Instance;
  readonly exports: TerrainExports;
  readonly shape: Shape;
  readonly #address: Pointer;

  constructor(instance: Instance, { columns, rows, cellSize, origin }: Shape) {
    checkSize(columns, rows);
    this.instance = instance;
    this.exports = instance.exports as unknown as TerrainExports;
    this.shape = {
      columns,
      rows,
      cellSize: positive('cellSize', cellSize),
      origin: { x: finite('origin.x', origin?.x), y: finite('origin.y', origin.y) },
    };
    this.#address = this.exports.createGrid(origin.x, origin.y, cellSize, columns, rows);
    if (!this.#address) throw instance.failure();
  }

  /** A view, valid until the next call into wasm. */
  get heights(): Float32Array {
    return new Float32Array(this.instance.bytes.buffer, this.#address, this.shape.columns * this.shape.rows);
  }
}

class LoadedTerrain implements Terrain {
  readonly columns: number;
  readonly rows: number;
  readonly cellSize: number;
  readonly origin: Place;
  readonly bounds: { min: Point; max: Point };
  #grid: Grid | undefined;

  constructor(grid: Grid) {
    this.#grid = grid;
    ({ columns: this.columns, rows: this.rows, cellSize: this.cellSize } = grid.shape);
    const { x, y } = (this.origin = { ...grid.shape.origin });
    this.bounds = {
      min: { x, y, z: Infinity },
      max: { x: x + (this.columns - 1) * this.cellSize, y: y + (this.rows - 1) * this.cellSize, z: -Infinity },
    };
    const [{ min, max }, { heights }] = [this.bounds, grid];
    for (let i = 0; i < heights.length; i++) {
      if (heights[i] < min.z) min.z = heights[i];
      if (heights[i] > max.z) max.z = heights[i];
    }
  }

  get [GRID](): Grid {
    if (!this.#grid) throw new LanewayError('disposed', 'The terrain has been disposed.');
    return this.#grid;
  }

  heightAt(x: number, y: number): number {
    return this[GRID].exports.heightAt(x, y);
  }

  raycast(from: Point, direction: Point): Point | null {
    const [{ x, y, z }, way] = [checkedPoint('from', from), checkedPoint('direction', direction)];
    const length = positive("The direction's length", Math.hypot(way.x, way.y, way.z));
    const share = this[GRID].exports.rayDistance(x, y, z, way.x / length, way.y / length, way.z / length) / length;
    return Number.isNaN(share) ? null : { x: x + share * way.x, y: y + share * way.y, z: z + share * way.z };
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

export async function createTerrain(given: HeightGrid): Promise<Terrain> {
  if (typeof given?.heights?.length !== 'number')
    throw invalidArgument('heights', 'an array of numbers', given?.heights);
  const [grid, { heights, columns, rows }] = [new Grid(createInstance(), given), given];
  if (heights.length !== columns * rows)
    throw invalidArgument("The heights' length", `${columns} times ${rows}`, heights.length);
  let known = 0;
  for (let i = 0; i < heights.length; i++) {
    if (Math.abs(heights[i]) <= MAX_HEIGHT) known++;
    else if (!Number.isNaN(heights[i]))
      throw invalidArgument(`heights[${i}]`, 'within 1,000 km of zero, or NaN for no data', heights[i]);
  }
  if (!known) throw new LanewayError('invalid-terrain', 'The terrain has no data at all.');
  grid.heights.set(heights);
  if (known < heights.length && !grid.exports.fillGrid()) throw grid.instance.failure();
  return new LoadedTerrain(grid);
}

function seedOf(seed: unknown): number {
  if (!Number.isInteger(seed)) throw invalidArgument('seed', 'a whole number', seed);
  return seed as number;
}

/** The same options give the same heights, in every release. */
export async function createHills(options: HillOptions): Promise<Terrain> {
  const seed = seedOf(options?.seed);
  const [size, cellSize, spacing] = (
    Object.entries({ size: 1024, cellSize: 2, spacing: 400 }) as [keyof HillOptions, number][]
  ).map(([name, usual]) => positive(name, optional(name, options[name], usual)));
  const [cells, relief] = [Math.max(Math.round(size / cellSize), 1), optional('relief', options.relief, 70)];
  if (relief < 0 || relief > MAX_HEIGHT / 10) throw invalidArgument('relief', 'from 0 to 100,000', relief);
  const grid = new Grid(createInstance(), {
    columns: cells + 1,
    rows: cells + 1,
    cellSize,
    origin: { x: (-cells * cellSize) / 2, y: (-cells * cellSize) / 2 },
  });
  grid.exports.raiseHills(seed, spacing, relief);
  return new LoadedTerrain(grid);
}

function shapeAround({ min, max }: RoadMap['bounds'], wanted: number | undefined): Shape {
  const margin = Math.max(GROUND_MARGIN, GROUND_MARGIN_SHARE * Math.max(max.x - min.x, max.y - min.y));
  const [width, depth] = [max.x - min.x + 2 * margin, max.y - min.y + 2 * margin];
  const cellSize = wanted ?? Math.max(Math.sqrt((width * depth) / GROUND_NODES), 1);
  return {
    columns: Math.ceil(width / cellSize) + 1,
    rows: Math.ceil(depth / cellSize) + 1,
    cellSize,
    origin: { x: min.x - margin, y: min.y - margin },
  };
}

/** Cells are only ever halved, which leaves the landscape's triangles as they are. */
function shapeWithin(shape: Shape, wanted: number | undefined): Shape {
  const finer = { ...shape, columns: 2 * shape.columns - 1, rows: 2 * shape.rows - 1, cellSize: shape.cellSize / 2 };
  const isWanted = wanted
    ? shape.cellSize > wanted && finer.columns * finer.rows <= MAX_NODES
    : finer.cellSize >= 1 && finer.columns * finer.rows <= GROUND_NODES;
  return isWanted ? shapeWithin(finer, wanted) : shape;
}

/** Ground that meets a map's road edges, stays under every lane, and passes under bridges. */
export async function createGround(
  map: RoadMap,
  { terrain, cellSize, seed = 1, relief }: GroundOptions = {},
): Promise<Terrain> {
  if (!isMap(map)) throw invalidArgument('The map', 'one that loadMap gave', map);
  const [instance, landscape] = [createInstance(map), terrain && gridOf(terrain)];
  const wanted = isAbsent(cellSize) ? undefined : positive('cellSize', cellSize);
  if (landscape) new Grid(instance, landscape.shape).heights.set(landscape.heights);
  const grid = new Grid(instance, landscape ? shapeWithin(landscape.shape, wanted) : shapeAround(map.bounds, wanted));
  if (!grid.exports.buildGround(seedOf(seed), optional('relief', relief, 45))) throw instance.failure();
  // Into an instance of its own, without the copy of the map and the room that the work took.
  return createTerrain({ ...grid.shape, heights: grid.heights });
}
