// Guesses the height of the ground from a map's roads. It follows them closely, and grows smoother away from them.
import type { PlanPoint, RoadMap } from 'laneway';

/** The nearest road is looked up at the nodes of lattices with these many metres between them, from coarse to fine. */
const LATTICES = [2048, 512, 128, 32, 8];
/** A lattice counts in full within one of its cells from a road, and not at all from this many on. */
const REACH = 3;
const MAX_REMEMBERED = 200_000;
/** Of the lanes that are at most this many metres further away than the nearest, the lowest counts, and so no bridge. */
const AS_NEAR = 4;
const COMPARED_LANES = 4;

/** The nearest road is `distance` metres away, at this height. */
type Sample = { height: number; distance: number };

export class GroundHeights {
  readonly #map: RoadMap;
  readonly #nodes: Map<string, Sample> = new Map();

  constructor(map: RoadMap) {
    this.#map = map;
  }

  /** Only the coarsest lattice seeks far roads. In another, a cell with a corner that finds none is out of reach anyway. */
  #node(x: number, y: number, cell: number): Sample {
    const name = `${x} ${y} ${cell}`;
    const known = this.#nodes.get(name);
    if (known) return known;
    const maxDistance = cell < LATTICES[0] ? (REACH + Math.SQRT2) * cell : undefined;
    const lanes = this.#map.nearestLanes({ x, y }, { count: COMPARED_LANES, maxDistance });
    const distance = lanes[0]?.distance ?? maxDistance ?? 0;
    const heights = lanes.filter((lane) => lane.distance <= distance + AS_NEAR).map(({ z }) => z);
    const node = { height: heights.length ? Math.min(...heights) : 0, distance };
    if (this.#nodes.size > MAX_REMEMBERED) this.#nodes.clear();
    this.#nodes.set(name, node);
    return node;
  }

  #blended({ x, y }: PlanPoint, cell: number): Sample {
    const sum = { height: 0, distance: 0 };
    for (const corner of [0, 1, 2, 3]) {
      const column = Math.floor(x / cell) + (corner % 2);
      const row = Math.floor(y / cell) + (corner >> 1);
      const weight = (1 - Math.abs(x / cell - column)) * (1 - Math.abs(y / cell - row));
      const { height, distance } = this.#node(column * cell, row * cell, cell);
      sum.height += weight * height;
      sum.distance += weight * distance;
    }
    return sum;
  }

  /** A caller whose samples are `spacing` metres apart could not use the lattices that are much finer. */
  at(point: PlanPoint, spacing: number): number {
    let { height } = this.#blended(point, LATTICES[0]);
    for (const cell of LATTICES.slice(1).filter((each) => 2 * each >= spacing)) {
      const finer = this.#blended(point, cell);
      const share = Math.min((REACH - finer.distance / cell) / (REACH - 1), 1);
      if (share <= 0) break;
      height += share * (finer.height - height);
    }
    return height;
  }
}
