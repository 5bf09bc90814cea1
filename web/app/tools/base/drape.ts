// Lays a source's tiles at the height of the nearest roads, so that the two stay together in a tilted view.
import type { PlanPoint, RoadMap } from 'laneway';
import { Box3, BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { GroundHeights } from './ground-heights.ts';
import type { Source, Tile } from './source.ts';

/** A tile's mesh has this many cells a side. */
const CELLS = 16;
/** A tile reaches under its neighbours by this share of its side, which closes cracks between levels. */
const OVERLAP = 0.004;
/** The ground within a tile is taken to stay within this share of its side from the heights that were sampled. */
const ROUGHNESS = 0.05;

export class Drape {
  readonly #source: Source;
  readonly #heights: GroundHeights;

  constructor(map: RoadMap, source: Source) {
    this.#source = source;
    this.#heights = new GroundHeights(map);
  }

  #onGround(point: PlanPoint, side: number): Vector3 {
    return new Vector3(point.x, point.y, this.#heights.at(point, side / CELLS));
  }

  /** Gives the tile's box in map coordinates, and its longer side in metres. Gives undefined beyond the map's projection. */
  measure(tile: Tile): { box: Box3; side: number } | undefined {
    try {
      const places = [0, 0.5, 1].flatMap((v) => [0, 0.5, 1].map((u) => this.#source.place(tile, u, v)));
      const side = Math.max(...[places[2], places[6]].map(({ x, y }) => Math.hypot(x - places[0].x, y - places[0].y)));
      const box = new Box3().setFromPoints(places.map((place) => this.#onGround(place, side)));
      return { box: box.expandByVector(new Vector3(0, 0, ROUGHNESS * side)), side };
    } catch {
      return undefined;
    }
  }

  /** Its positions count from `origin`. */
  geometryOf(tile: Tile, side: number, origin: Vector3): BufferGeometry {
    const shares = Array.from({ length: CELLS + 1 }, (_, i) => (i ? (i < CELLS ? i / CELLS : 1 + OVERLAP) : -OVERLAP));
    const uvs = shares.flatMap((v) => shares.map((u) => [u, v]));
    const points = uvs.map(([u, v]) => this.#onGround(this.#source.place(tile, u, v), side).sub(origin));
    const indices = Array.from({ length: CELLS ** 2 }, (_, cell) => cell + Math.floor(cell / CELLS)).flatMap((corner) =>
      [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map((offset) => corner + offset),
    );
    return new BufferGeometry()
      .setFromPoints(points)
      .setAttribute('uv', new BufferAttribute(Float32Array.from(uvs.flat()), 2))
      .setIndex(indices);
  }
}
