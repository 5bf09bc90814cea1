// What seats a tile's roads: a verge along those on the ground, and a shadow under those that pass over another.
import { type BufferGeometry, MathUtils, Vector3 } from 'three';
import type { RoadMap } from '../../../core/index.ts';
import type { TileView } from '../../tile-view.ts';
import type { Patches } from './patches.ts';
import { shadowOf } from './sun.ts';

/** A row is the two ends of a line across a lane. */
type Row = [Vector3, Vector3];
/** This is the height of a lower road, and how surely the place is above that, from 0 to 1. */
type Below = { level: number; share: number };

/** All of these are in metres. A lane is cut into straight pieces, which stray from it by at most the second. */
const MAX_PIECE = 14;
const MAX_STRAY = 0.25;
const MIN_WIDTH = 0.01;
const VERGE = { width: 1.3, soft: 1.7 };
const DECK_SOFT = 1.8;
/** A road counts as raised from the first of these heights above another, and fully from the second. */
const RAISED = [2.5, 4];
const LOWER_ROAD_REACH = 32;
const CELL = 8;
/** No road is steeper, so a lane that is lower by more than this for each metre is on another level. */
const MAX_SLOPE = 0.15;

/** Gives the rows of each lane. Its vertices come row by row, with their share of the way across from 0 to 1. */
function lanesOf({ attributes: { position, coords, key } }: BufferGeometry): Row[][] {
  const lanes: Row[][] = [];
  const vertex = (i: number): Vector3 => new Vector3().fromBufferAttribute(position, i);
  let first = 0;
  let last: Row | undefined;
  for (let i = 0; i < position.count; i++) {
    if (coords.getY(i) < 1) continue;
    const row: Row = [vertex(first), vertex(i)];
    // One lane may come in several stretches, with a gap between them where it has no width.
    const isJoined = last && key.getX(i) === key.getX(first - 1) && (hasWidth(last) || hasWidth(row));
    if (isJoined) lanes[lanes.length - 1].push(row);
    else lanes.push([row]);
    last = row;
    first = i + 1;
  }
  return lanes;
}

function hasWidth([right, left]: Row): boolean {
  return right.distanceTo(left) > MIN_WIDTH;
}

/** Drops the rows that a straight piece can do without, and adds rows where one would be too long. */
function evened(rows: Row[]): Row[] {
  const kept = [rows[0]];
  let travelled = 0;
  for (let i = 1; i < rows.length; i++) {
    const from = kept[kept.length - 1];
    travelled += rows[i][0].distanceTo(rows[i - 1][0]);
    const next = rows[i + 1];
    const path = next ? travelled + next[0].distanceTo(rows[i][0]) : Infinity;
    // A path of this length between two points strays no further than the ellipse round them.
    if (next && path < MAX_PIECE && path ** 2 - from[0].distanceToSquared(next[0]) < 4 * MAX_STRAY ** 2) continue;
    const count = Math.ceil(travelled / MAX_PIECE);
    for (let step = 1; step <= count; step++)
      kept.push([0, 1].map((side) => from[side].clone().lerp(rows[i][side], step / count)) as Row);
    travelled = 0;
  }
  return kept;
}

/** Gives a function that finds the road under a point. It asks the map once for each cell of a grid. */
function lowerRoads(map: RoadMap, origin: Vector3): (point: Vector3) => Below {
  const cells = new Map<string, { z: number; distance: number }[]>();
  return (point): Below => {
    const below = { level: point.z, share: 0 };
    const z = point.z + origin.z;
    if (z - map.bounds.min.z < RAISED[0]) return below;
    const [x, y] = [point.x + origin.x, point.y + origin.y].map((value) => CELL * Math.round(value / CELL));
    const lanes = cells.get(`${x} ${y}`) ?? map.locateAll({ x, y }, { maxDistance: LOWER_ROAD_REACH });
    cells.set(`${x} ${y}`, lanes);
    for (const lane of lanes) {
      const share =
        MathUtils.smoothstep(z - lane.z - MAX_SLOPE * Math.max(lane.distance - CELL, 0), RAISED[0], RAISED[1]) *
        (1 - MathUtils.smoothstep(lane.distance, CELL, LOWER_ROAD_REACH));
      if (share > below.share) Object.assign(below, { level: lane.z - origin.z, share });
    }
    return below;
  };
}

/** It yields wherever the work may pause. */
export function* addRoadShadows(patches: Patches, map: RoadMap, view: TileView): Generator<void> {
  const geometry = view.parts.find(({ program }) => program === 'lanes')?.mesh.geometry;
  const lanes = geometry ? lanesOf(geometry) : [];
  yield;
  const nameOf = ({ x, y }: Vector3): number => Math.round(20 * x) * 1e6 + Math.round(20 * y);
  const borders = [0, 1].map((side) => new Set(lanes.flatMap((rows) => rows.map((row) => nameOf(row[side])))));
  const belowOf = lowerRoads(map, view.origin);
  for (const all of lanes) {
    const outerSides = [0, 1].filter((side) => !all.every((row) => borders[1 - side].has(nameOf(row[side]))));
    const rows = evened(all);
    for (let i = 1; i < rows.length; i++) {
      yield;
      const [right, left] = [0, 1].map((side) => rows[i - 1][side].clone().lerp(rows[i][side], 0.5));
      const runs = [0, 1].map((side) => rows[i][side].clone().sub(rows[i - 1][side]));
      const middle = right.clone().lerp(left, 0.5);
      const { level, share } = belowOf(middle);
      if (share > 0) {
        const along = runs[0].clone().lerp(runs[1], 0.5).setZ(0);
        patches.add('deck', shadowOf(middle, level), left.clone().sub(right).setZ(0), along, DECK_SOFT, 1.2 * share);
      }
      for (const side of share < 0.5 ? outerSides : []) {
        const across = new Vector3(runs[side].y, -runs[side].x, 0).setLength(VERGE.width);
        patches.add('verge', side ? left : right, across, runs[side], VERGE.soft, 1 - 2 * share);
      }
    }
  }
}
