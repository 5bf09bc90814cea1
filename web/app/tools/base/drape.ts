// Lays a source's tiles at the height of the nearest roads, so that the two stay together in a tilted view.
import type { PlanPoint, RoadMap } from 'laneway';
import { Box3, BufferAttribute, BufferGeometry, Vector3 } from 'three';
import type { Source, Tile } from './source.ts';

/** Heights are taken at the nodes of a lattice with this many metres between them, which all fine tiles share. */
const LATTICE = 8;
const MAX_REMEMBERED = 200_000;
/** Of the lanes that are at most this many metres further away than the nearest, the lowest counts, and so no bridge. */
const AS_NEAR = 4;
const COMPARED_LANES = 4;
/** A tile's mesh has this many cells a side. */
const CELLS = 16;
/** A tile reaches under its neighbours by this share of its side, which closes cracks between levels. */
const OVERLAP = 0.004;
/** The ground within a tile is taken to stay within this share of its side from the heights that were sampled. */
const ROUGHNESS = 0.05;

export class Drape {
  readonly #map: RoadMap;
  readonly #source: Source;
  readonly #heights: Map<string, number> = new Map();

  constructor(map: RoadMap, source: Source) {
    this.#map = map;
    this.#source = source;
  }

  #nodeHeight(column: number, row: number): number {
    const name = `${column} ${row}`;
    const known = this.#heights.get(name);
    if (known !== undefined) return known;
    const [x, y] = [column * LATTICE, row * LATTICE];
    const lanes = this.#map.nearestLanes({ x, y }, { count: COMPARED_LANES });
    const near = lanes.filter(({ distance }) => distance <= lanes[0].distance + AS_NEAR);
    const height = near.length ? Math.min(...near.map(({ z }) => z)) : 0;
    if (this.#heights.size > MAX_REMEMBERED) this.#heights.clear();
    this.#heights.set(name, height);
    return height;
  }

  /** Samples that are `spacing` metres apart need no blending once that is more than the lattice's. */
  #onGround({ x, y }: PlanPoint, spacing: number): Vector3 {
    const [u, v] = [x / LATTICE, y / LATTICE];
    if (spacing > LATTICE) return new Vector3(x, y, this.#nodeHeight(Math.round(u), Math.round(v)));
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const along = (at: number): number =>
      this.#nodeHeight(column, at) * (column + 1 - u) + this.#nodeHeight(column + 1, at) * (u - column);
    return new Vector3(x, y, along(row) * (row + 1 - v) + along(row + 1) * (v - row));
  }

  /** Gives the tile's box in map coordinates, and its longer side in metres. Gives undefined beyond the map's projection. */
  measure(tile: Tile): { box: Box3; side: number } | undefined {
    try {
      const places = [0, 0.5, 1].flatMap((v) => [0, 0.5, 1].map((u) => this.#source.place(tile, u, v)));
      const side = Math.max(...[places[2], places[6]].map(({ x, y }) => Math.hypot(x - places[0].x, y - places[0].y)));
      const box = new Box3().setFromPoints(places.map((place) => this.#onGround(place, Infinity)));
      return { box: box.expandByVector(new Vector3(0, 0, ROUGHNESS * side)), side };
    } catch {
      return undefined;
    }
  }

  /** Its positions count from `origin`. */
  geometryOf(tile: Tile, side: number, origin: Vector3): BufferGeometry {
    const shares = Array.from({ length: CELLS + 1 }, (_, i) => (i ? (i < CELLS ? i / CELLS : 1 + OVERLAP) : -OVERLAP));
    const uvs = shares.flatMap((v) => shares.map((u) => [u, v]));
    const points = uvs.map(([u, v]) => this.#onGround(this.#source.place(tile, u, v), side / CELLS).sub(origin));
    const indices = Array.from({ length: CELLS ** 2 }, (_, cell) => cell + Math.floor(cell / CELLS)).flatMap((corner) =>
      [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map((offset) => corner + offset),
    );
    return new BufferGeometry()
      .setFromPoints(points)
      .setAttribute('uv', new BufferAttribute(Float32Array.from(uvs.flat()), 2))
      .setIndex(indices);
  }
}
