// Sorts the ground into the tiles that Recast builds. Only tiles with something walkable exist.
import { LanewayError } from '../core/errors.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA } from './areas.ts';
import type { Ground } from './ground.ts';
import type { Recipe } from './settings.ts';

/** `min` and `max` include the tile's border, and so do its width and depth in `cells`. */
export type GridTile = { x: number; y: number; min: Triple; max: Triple; cells: [number, number]; triangles: number[] };
export type Grid = { corner: Triple; size: [number, number]; border: number; tiles: GridTile[] };

/** A polygon's reference has 22 bits for its tile and its place in it, and this many tiles leave 7 for the place. */
const MAX_TILES = 1 << 15;
/** A solo mesh may have this many cells in all. Recast numbers those along one side with 16 bits. */
const MAX_SOLO_CELLS = 40e6;
const MAX_SOLO_SIDE = 0xfffe;
/** A tile's border is this many cells wider than the agent's radius, as in RecastDemo. */
const BORDER_CELLS = 3;
/** A tile may be this many cells high, since Recast stores a height in 13 bits. */
const MAX_LEVELS = 8191;
const SMALLER = 'Build a part of it with bounds, or raise cellSize';

export function nothingWalkable(hint: string): LanewayError {
  return new LanewayError('nothing-walkable', `Nothing is walkable. ${hint}`);
}

/**
 * Clears the areas of triangles that are too steep. A mesh whose floors all face down is taken to be wound the other
 * way.
 */
function clearSteep({ positions: p, indices, areas }: Ground, slope: number): void {
  const facing = new Int8Array(areas.length).map((_, i) => {
    const a = 3 * indices[3 * i];
    const b = 3 * indices[3 * i + 1];
    const c = 3 * indices[3 * i + 2];
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    const x = uy * vz - uz * vy;
    const up = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    return Math.abs(up) >= Math.cos(slope) * Math.sqrt(x * x + up * up + z * z) ? Math.sign(up) : 0;
  });
  const floor = facing.includes(1) ? 1 : -1;
  for (let i = 0; i < areas.length; i++) if (facing[i] !== floor) areas[i] = AREA.none;
}

/** Gives the least and the greatest corner of the box around those triangles that are walkable. */
function limitsOf({ positions, indices, areas }: Ground, triangles: Iterable<number>): [Triple, Triple] {
  const min: Triple = [Infinity, Infinity, Infinity];
  const max: Triple = [-Infinity, -Infinity, -Infinity];
  for (const triangle of triangles) {
    for (let corner = 0; corner < 3 && areas[triangle]; corner++) {
      for (let axis = 0, at = 3 * indices[3 * triangle + corner]; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], positions[at + axis]);
        max[axis] = Math.max(max[axis], positions[at + axis]);
      }
    }
  }
  return [min, max];
}

/**
 * Calls `visit` for each tile that a triangle comes within `margin` tiles of. `corners` holds each corner's u and v, in
 * tiles.
 */
function forTilesUnder(
  corners: number[],
  margin: number,
  [columns, rows]: number[],
  visit: (x: number, y: number) => void,
): void {
  const high = Math.max(corners[1], corners[3], corners[5]) + margin;
  for (
    let y = Math.max(Math.floor(Math.min(corners[1], corners[3], corners[5]) - margin), 0);
    y < rows && y <= high;
    y++
  ) {
    let left = Infinity;
    let right = -Infinity;
    for (let i = 0; i < 6; i += 2) {
      // Find the part of this edge that lies in the row, as shares of the edge. A level edge gives infinities.
      const rise = corners[(i + 3) % 6] - corners[i + 1] || Number.MIN_VALUE;
      const enters = (y - margin - corners[i + 1]) / rise;
      const leaves = (y + 1 + margin - corners[i + 1]) / rise;
      const from = Math.max(Math.min(enters, leaves), 0);
      const to = Math.min(Math.max(enters, leaves), 1);
      if (from > to) continue;
      const run = corners[(i + 2) % 6] - corners[i];
      left = Math.min(left, corners[i] + from * run, corners[i] + to * run);
      right = Math.max(right, corners[i] + from * run, corners[i] + to * run);
    }
    for (let x = Math.max(Math.floor(left - margin), 0); x < columns && x <= right + margin; x++) visit(x, y);
  }
}

export function gridOf(ground: Ground, recipe: Recipe): Grid {
  const { positions, indices, areas, origin } = ground;
  const { cellSize, cellHeight, cells, bounds } = recipe;
  clearSteep(ground, recipe.agentSlope);
  const [corner, max] = limitsOf(ground, areas.keys());
  if (corner[0] === Infinity)
    throw nothingWalkable(
      recipe.forbidsRoads
        ? 'There is no pavement or crosswalk, and the carriageway is forbidden.'
        : 'No surface is as level as agentSlope. Check which axis is up.',
    );
  if (bounds) {
    corner[0] = Math.max(corner[0], bounds.min.x - origin.x);
    corner[2] = Math.max(corner[2], origin.y - bounds.max.y);
    max[0] = Math.min(max[0], bounds.max.x - origin.x);
    max[2] = Math.min(max[2], origin.y - bounds.min.y);
  }
  const extent = [0, 2].map((axis) => Math.ceil((max[axis] - corner[axis]) / cellSize));
  if (!(Math.min(...extent) > 0)) throw nothingWalkable('No surface lies within the bounds.');
  if (!cells.tile && (extent[0] * extent[1] > MAX_SOLO_CELLS || Math.max(...extent) > MAX_SOLO_SIDE))
    throw new LanewayError(
      'limit-navigation',
      `A solo mesh of ${extent.join(' by ')} cells is too large. Use a tiled one, or raise cellSize.`,
    );
  const across = cells.tile ? [cells.tile, cells.tile] : extent;
  const border = cells.tile ? cells.radius + BORDER_CELLS : 0;
  const counts = extent.map((length, i) => Math.ceil(length / across[i]));
  const size = across.map((length) => length * cellSize);
  const tiles = new Map<number, { x: number; y: number; triangles: number[] }>();
  const sort = (
    margin: number,
    visit: (x: number, y: number, triangle: number) => void,
    isWanted: (triangle: number) => boolean,
  ): void => {
    for (let triangle = 0; triangle < areas.length; triangle++) {
      if (!isWanted(triangle)) continue;
      const corners = [];
      for (let i = 0; i < 3; i++) {
        const at = 3 * indices[3 * triangle + i];
        corners.push((positions[at] - corner[0]) / size[0], (positions[at + 2] - corner[2]) / size[1]);
      }
      forTilesUnder(corners, margin, counts, (x, y): void => visit(x, y, triangle));
    }
  };
  const open = (x: number, y: number): void => {
    if (!tiles.has(y * counts[0] + x)) tiles.set(y * counts[0] + x, { x, y, triangles: [] });
    if (tiles.size > MAX_TILES)
      throw new LanewayError('limit-navigation', `This needs more than ${MAX_TILES} tiles. ${SMALLER} or tileSize.`);
  };
  // The walkable triangles decide which tiles exist. Each tile then gets all triangles that reach it or its border.
  sort(0, open, (triangle) => areas[triangle] > 0);
  sort(
    border / across[0],
    (x, y, triangle): void => void tiles.get(y * counts[0] + x)?.triangles.push(triangle),
    () => true,
  );

  const complete = ({ x, y, triangles }: { x: number; y: number; triangles: number[] }): GridTile => {
    // Each tile has its own floor, since its height is limited, but all share the same levels.
    const [[, lowest], [, highest]] = limitsOf(ground, triangles);
    const floor = (Math.floor(lowest / cellHeight) - 1) * cellHeight;
    const ceiling = highest + recipe.agentHeight + cellHeight;
    if (ceiling - floor > MAX_LEVELS * cellHeight)
      throw new LanewayError(
        'limit-navigation',
        `The ground spans ${(highest - lowest).toFixed(0)} m of height, which is too much for this cellHeight. Raise it, or use smaller tiles.`,
      );
    const west = corner[0] + x * size[0];
    const north = corner[2] + y * size[1];
    const pad = border * cellSize;
    return {
      x,
      y,
      triangles,
      min: [west - pad, floor, north - pad],
      max: [west + size[0] + pad, ceiling, north + size[1] + pad],
      cells: [across[0] + 2 * border, across[1] + 2 * border],
    };
  };
  return {
    corner,
    size: [size[0], size[1]],
    border,
    tiles: [...tiles].sort(([a], [b]) => a - b).map(([, tile]) => complete(tile)),
  };
}
