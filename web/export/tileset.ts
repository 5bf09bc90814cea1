// Writes OGC 3D Tiles 1.1. Each cell of the map's quadtree becomes a GLB, which is written before the next is meshed.
import { type mat4, MathUtils } from '@gltf-transform/core';
import type { Cell } from '../core/cells.ts';
import { encode } from '../core/pieces.ts';
import type { Georeference } from '../geo/index.ts';
import type { Chunk } from '../surfaces/chunks.ts';
import { columnsOf } from '../surfaces/copies.ts';
import { type Axes, axesAt, bend, matrixOf, relativeTo } from './globe.ts';
import { GltfFile } from './gltf-file.ts';
import { type Job, nothingToExport } from './job.ts';

type Tile = { boundingVolume: { box: number[] }; geometricError: number; content?: { uri: string }; children?: Tile[] };
/** Bounds are the least and greatest x, y and z, in the root's frame. */
type Bounds = [min: number[], max: number[]];

/** Engines refine a tile once its error covers this many pixels, by default. A cell is made to serve down to one. */
const USUAL_SCREEN_ERROR = 16;
/** A tile's box is this many metres larger on each side than what it holds. */
const MARGIN = 0.05;
/** A narrower cell is bent as if it were this many metres wide, which keeps the samples apart. */
const MIN_BENT_WIDTH = 20;

const emptyBounds = (): Bounds => [
  [Infinity, Infinity, Infinity],
  [-Infinity, -Infinity, -Infinity],
];

function include([min, max]: Bounds, axis: number, value: number, reach: number = 0): void {
  min[axis] = Math.min(min[axis], value - reach);
  max[axis] = Math.max(max[axis], value + reach);
}

function includeChunk(bounds: Bounds, { parts, copies }: Chunk, { x, y, z, at }: Axes): void {
  for (let axis = 0; axis < 3; axis++) {
    const place = (p: ArrayLike<number>, i: number): number =>
      at[axis] + x[axis] * p[i] + y[axis] * p[i + 1] + z[axis] * p[i + 2];
    for (const { positions } of parts)
      for (let i = 0; i < positions.length; i += 3) include(bounds, axis, place(positions, i));
    for (const { transforms, keys } of copies) {
      for (let i = 0; i < keys.length; i++) {
        const [length, width, height, foot] = columnsOf(transforms, i);
        const reach = [length, width, height].reduce((sum, side) => sum + Math.abs(place(side, 0) - at[axis]) / 2, 0);
        const middle = foot.map((value, j) => value + height[j] / 2);
        include(bounds, axis, place(middle, 0), reach);
      }
    }
  }
}

function boxOf([min, max]: Bounds): number[] {
  const half = (axis: number): number[] => [0, 1, 2].map((i) => (i === axis ? (max[i] - min[i]) / 2 + MARGIN : 0));
  return [...min.map((low, axis) => (low + max[axis]) / 2), ...half(0), ...half(1), ...half(2)];
}

class Tiler {
  readonly #job: Job;
  readonly #globe: Georeference;
  readonly #root: Axes;
  #done: number = 0;

  constructor(job: Job, globe: Georeference, root: Axes) {
    this.#job = job;
    this.#globe = globe;
    this.#root = root;
  }

  async #writeContent(cell: Cell, bounds: Bounds): Promise<Tile['content']> {
    const job = this.#job;
    await job.step(this.#done++, job.source.cells.length);
    const chunk = await job.chunk(cell, { isCoarse: true });
    if (!chunk.parts.length && !chunk.copies.length) return undefined;
    bend(this.#globe, chunk, Math.max(cell.max.x - cell.min.x, cell.max.y - cell.min.y, MIN_BENT_WIDTH) / 2);
    const axes = relativeTo(this.#root, axesAt(this.#globe, chunk.origin));
    includeChunk(bounds, chunk, axes);
    const file = new GltfFile(0);
    const yUp = ([x, y, z]: number[]): number[] => [x, z, -y];
    const position = file.root.getTranslation();
    const rotation = file.root.getRotation();
    const scale = file.root.getScale();
    MathUtils.decompose(
      matrixOf({ x: yUp(axes.x), y: yUp(axes.y), z: yUp(axes.z), at: yUp(axes.at) }) as mat4,
      position,
      rotation,
      scale,
    );
    file.root.setTranslation(position).setRotation(rotation);
    file.add(chunk, [0, 0, 0]);
    job.result.triangles += file.triangles;
    const uri = `tiles/${cell.index}.glb`;
    await job.write({ name: uri, bytes: await file.finish(job.source) });
    return { uri };
  }

  /** Writes a cell and all below it, and widens `outer` to hold them. Gives undefined if they are all empty. */
  async tile(cell: Cell, outer: Bounds): Promise<Tile | undefined> {
    const bounds = emptyBounds();
    const content = await this.#writeContent(cell, bounds);
    const children: Tile[] = [];
    for (const index of cell.children) {
      const child = await this.tile(this.#job.source.cells[index], bounds);
      if (child) children.push(child);
    }
    if (!content && !children.length) return undefined;
    for (const corner of bounds) for (const [axis, value] of corner.entries()) include(outer, axis, value);
    const tile: Tile = { boundingVolume: { box: boxOf(bounds) }, geometricError: 0, content };
    if (!children.length) return tile;
    const own = USUAL_SCREEN_ERROR * cell.pixel || Math.hypot(...bounds[1].map((high, axis) => high - bounds[0][axis]));
    return { ...tile, geometricError: own, children };
  }
}

export async function writeTileset(job: Job): Promise<void> {
  const globe = await job.georeference();
  const { cells } = job.source;
  const { min, max } = job.source.bounds;
  const axes = axesAt(globe, { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: min.z });
  const root = cells.length ? await new Tiler(job, globe, axes).tile(cells[0], emptyBounds()) : undefined;
  if (!root) throw nothingToExport();
  const tileset = {
    asset: { version: '1.1', extras: { generator: 'Laneway' } },
    // With this error, the tileset is drawn until it is about a pixel wide.
    geometricError: Math.max(
      2 * root.geometricError,
      USUAL_SCREEN_ERROR * Math.hypot(...root.boundingVolume.box.slice(3)),
    ),
    root: { transform: matrixOf(axes), refine: 'REPLACE', ...root },
  };
  await job.write({ name: 'tileset.json', bytes: encode(JSON.stringify(tileset)) });
}
