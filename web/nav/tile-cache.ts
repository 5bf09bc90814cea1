// Keeps the tiles of a dynamic mesh in step with its obstacles.
//
// Detour's own obstacles forget every tile past the eighth, and its queues overflow in silence. So obstacles are cut
// out of the layers here, and its tile cache is only asked to turn those into polygons.
import { LanewayError } from '../core/errors.ts';
import { flagOfArea } from './areas.ts';
import { stored } from './fastlz.ts';
import type { CacheSettings, NavFile } from './file.ts';
import { toRecast } from './ground.ts';
import { gridsOf, type Layer, LAYER_HEADER_BYTES, readLayer } from './layers.ts';
import { FLOOR_ERROR_CELLS, handOver, isFailure, type Native, OWNS_DATA, type Recast, setTriple } from './recast.ts';
import type { Obstacle } from './types.ts';

/** A cutter is a rectangle in Recast's frame, grown by `reach`. A cylinder's rectangle has no size. */
type Cutter = {
  x: number;
  z: number;
  cos: number;
  sin: number;
  halfLength: number;
  halfWidth: number;
  reach: number;
  bottom: number;
  top: number;
};

/** Detour gets this much room to build one tile. The package's own 32,000 bytes fail from 96 cells a side. */
const SCRATCH_BYTES = 4 << 20;

function gapTo({ x, z, cos, sin, halfLength, halfWidth, reach }: Cutter, px: number, pz: number): number {
  const along = Math.max(Math.abs((px - x) * cos - (pz - z) * sin) - halfLength, 0);
  const across = Math.max(Math.abs((px - x) * sin + (pz - z) * cos) - halfWidth, 0);
  return Math.sqrt(along * along + across * across) - reach;
}

export class TileCache {
  readonly obstacles: Map<number, Obstacle> = new Map();
  readonly #recast: Recast;
  readonly #mesh: Native<'NavMesh'>;
  readonly #file: NavFile;
  readonly #settings: CacheSettings;
  readonly #layers: Layer[];
  /** Each layer that obstacles reach has their cutters here, by id. */
  readonly #cuts: Map<Layer, Map<number, Cutter>> = new Map();
  readonly #helpers: [
    Native<'RecastLinearAllocator'>,
    Native<'RecastFastLZCompressor'>,
    Native<'TileCacheMeshProcess'>,
  ];
  #lastId: number = 0;

  constructor(recast: Recast, mesh: Native<'NavMesh'>, file: NavFile, settings: CacheSettings) {
    this.#recast = recast;
    this.#mesh = mesh;
    this.#file = file;
    this.#settings = settings;
    this.#layers = file.records.flatMap((record) => readLayer(record) ?? []);
    const flagger = new recast.TileCacheMeshProcess();
    flagger.process = (params, areaArray, flagArray): void => {
      const [areas, flags] = [areaArray, flagArray].map((array) => recast.HEAPU32[array / 4]);
      const { polyCount } = recast.wrapPointer(params, recast.dtNavMeshCreateParams);
      for (let i = 0; i < polyCount; i++) recast.HEAPU16[flags / 2 + i] = flagOfArea(recast.HEAPU8[areas + i]);
    };
    this.#helpers = [new recast.RecastLinearAllocator(SCRATCH_BYTES), new recast.RecastFastLZCompressor(), flagger];
    this.#build(this.#layers);
    for (const obstacle of file.extras.obstacles) this.add(obstacle);
  }

  /** Gives a layer's record, with its obstacles cut out. */
  #recordOf(layer: Layer): Uint8Array {
    const cutters = this.#cuts.get(layer);
    const grids = cutters?.size ? gridsOf(layer) : undefined;
    if (!cutters || !grids) return layer.record;
    const { cs, ch } = this.#settings;
    const { min, width, height } = layer;
    for (const cutter of cutters.values()) {
      for (let i = 0; i < width * height; i++) {
        const floor = min[1] + grids[i] * ch;
        if (!grids[width * height + i] || floor < cutter.bottom || floor > cutter.top) continue;
        if (gapTo(cutter, min[0] + ((i % width) + 0.5) * cs, min[2] + (Math.floor(i / width) + 0.5) * cs) <= 0)
          grids[width * height + i] = 0;
      }
    }
    return stored(layer.record.subarray(0, LAYER_HEADER_BYTES), grids);
  }

  /** A cache cannot replace a layer, so each round has one of its own. */
  #build(layers: Layer[]): void {
    const recast = this.#recast;
    const cache = new recast.TileCache();
    const params = new recast.dtTileCacheParams();
    Object.assign(params, this.#settings, { maxTiles: Math.max(layers.length, 1), maxObstacles: 1 });
    setTriple(params, 'orig', this.#file.mesh.corner);
    const columns = new Map(layers.map((layer) => [`${layer.x} ${layer.y}`, layer]));
    const isBuilt =
      cache.init(params, ...this.#helpers) &&
      layers.every(
        (layer) => !isFailure(handOver(recast, this.#recordOf(layer), (data) => cache.addTile(data, OWNS_DATA).status)),
      ) &&
      [...columns.values()].every(({ x, y }) => !isFailure(cache.buildNavMeshTilesAt(x, y, this.#mesh)));
    cache.destroy();
    for (const made of [cache, params]) recast.destroy(made);
    if (!isBuilt)
      throw new LanewayError(
        'limit-navigation',
        'A tile has more pieces than Detour can hold. Build the mesh with a smaller tileSize.',
      );
  }

  #cutterOf(obstacle: Obstacle): Cutter {
    const { cs, ch, walkableHeight, walkableRadius, maxSimplificationError } = this.#settings;
    const [x, middle, z] = toRecast(obstacle.center, this.#file.extras.origin);
    const {
      size,
      heading = 0,
      radius,
    } = obstacle.shape === 'box'
      ? { ...obstacle, radius: 0 }
      : { ...obstacle, heading: 0, size: { x: 0, y: 0, z: obstacle.height } };
    // Outlines are simplified, and must still not cut into the obstacle.
    const margin = Math.max(walkableRadius, (maxSimplificationError + Math.SQRT1_2) * cs);
    return {
      x,
      z,
      cos: Math.cos(heading),
      sin: Math.sin(heading),
      halfLength: size.x / 2,
      halfWidth: size.y / 2,
      reach: radius + margin,
      // An obstacle blocks a floor that it leaves no headroom above.
      bottom: middle - size.z / 2 - walkableHeight + FLOOR_ERROR_CELLS * ch,
      top: middle + size.z / 2 + FLOOR_ERROR_CELLS * ch,
    };
  }

  add(obstacle: Obstacle): number {
    const cutter = this.#cutterOf(obstacle);
    const id = ++this.#lastId;
    const { cs, width, height } = this.#settings;
    const halfX = (width * cs) / 2;
    const halfZ = (height * cs) / 2;
    const radius = Math.hypot(halfX, halfZ);
    const touched = this.#layers.filter(
      ({ min }) => gapTo(cutter, min[0] + halfX, min[2] + halfZ) <= radius && cutter.top >= min[1],
    );
    for (const layer of touched)
      this.#cuts.set(layer, (this.#cuts.get(layer) ?? new Map<number, Cutter>()).set(id, cutter));
    this.obstacles.set(id, obstacle);
    try {
      this.#build(touched);
    } catch (error) {
      this.remove(id);
      throw error;
    }
    return id;
  }

  remove(id: number): void {
    if (!this.obstacles.delete(id)) throw new LanewayError('unknown-obstacle', `The mesh has no obstacle ${id}.`);
    this.#build([...this.#cuts].flatMap(([layer, cutters]) => (cutters.delete(id) ? [layer] : [])));
  }
}
