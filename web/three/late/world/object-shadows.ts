// The shadows of a tile's buildings, trees, poles and signs. Each falls on level ground at the foot of what casts it.
import { Vector3 } from 'three';
import type { RoadMap } from '../../../core/index.ts';
import type { TileView } from '../../tile-view.ts';
import type { Patches } from './patches.ts';
import { SHADOW, shadowOf } from './sun.ts';
import { type Instance, instancesOf, type Wall, wallsOf } from './walls.ts';

/** All of these are in metres. */
const MIN_HEIGHT = 0.25;
const MAX_WALL_SHADOW = 30;
const ROAD_REACH = 12;
/** A thing whose underside is within this of the road stands on the ground, and one beyond the second is on a hill. */
const STANDING = 0.6;
const MAX_HANGING = 12;
/** A tree's trunk has this share of its crown's height, as in xodr/src/mesh/objects.c. */
const TRUNK_SHARE = 3 / 7;
/** Posts and rails that are lower and thinner than this are too many, and their shadows too faint. */
const SMALL = { height: 1.3, width: 0.25 };

const ACROSS_SUN = new Vector3(SHADOW.y, -SHADOW.x, 0).normalize();

function addWall(patches: Patches, { from, to, height }: Wall): void {
  const side = new Vector3().subVectors(to, from);
  const middle = new Vector3().lerpVectors(from, to, 0.5);
  const outwards = new Vector3(side.y, -side.x, 0).normalize();
  // The ground darkens along every wall, and the walls that face away from the sun cast the shadow between them.
  patches.add('even', middle, side, outwards.clone().multiplyScalar(0.8), Math.min(0.3 * height, 1.3), 1.1);
  if (outwards.dot(SHADOW) <= 0) return;
  const reach = SHADOW.clone().multiplyScalar(Math.min(height, MAX_WALL_SHADOW));
  patches.add('cast', middle.addScaledVector(reach, 0.5), side, reach, 0.3 + 0.05 * Math.min(height, MAX_WALL_SHADOW));
}

function addCrown(patches: Patches, { matrix }: Instance, hasTrunk: boolean): void {
  const { x: width, z: height } = new Vector3().setFromMatrixScale(matrix);
  const base = new Vector3().setFromMatrixPosition(matrix);
  const level = base.z - (hasTrunk ? TRUNK_SHARE * height : 0);
  const along = SHADOW.clone().setLength(0.8 * Math.hypot(width, height * SHADOW.length()));
  const middle = shadowOf(base.clone().setZ(base.z + 0.3 * height), level);
  patches.add('blob', middle, ACROSS_SUN.clone().multiplyScalar(0.9 * width), along, 0.2 * width, 0.85);
  patches.addRound('blob', base.setZ(level), 0.1 * width, 0.3 * width, 0.6);
}

/** Gives the height of the ground under a point that is relative to the tile, judged by the nearest road. */
export function levelUnder(map: RoadMap, origin: Vector3, point: Vector3): number {
  const { x, y, z } = point.clone().add(origin);
  const lanes = map.locateAll({ x, y }, { maxDistance: ROAD_REACH }).filter((lane) => lane.z < z + STANDING);
  const [nearest] = lanes.sort((a, b) => a.distance - a.z - (b.distance - b.z));
  return nearest && z - nearest.z < MAX_HANGING ? nearest.z - origin.z : point.z;
}

/** A pole, a beam, a box or a plate casts the shadow of its two axes that cover most ground. */
function addSolid(patches: Patches, map: RoadMap, { matrix, material }: Instance, isFlat: boolean): void {
  const [depth, width, up] = [0, 1, 2].map((axis) => new Vector3().setFromMatrixColumn(matrix, axis));
  const breadth = Math.max(isFlat ? 0 : depth.length(), width.length());
  if (up.length() < MIN_HEIGHT || (up.length() < SMALL.height && breadth < SMALL.width)) return;
  const base = new Vector3().setFromMatrixPosition(matrix);
  const ground = material === 'trunk' ? base.z : levelUnder(map, patches.origin, base);
  const isStanding = base.z - ground < STANDING;
  const level = isStanding ? base.z : ground;
  const along = shadowOf(up, 0);
  const [across] = (isFlat ? [width] : [depth, width])
    .map((side) => shadowOf(side, 0))
    .sort((a, b) => b.clone().cross(along).lengthSq() - a.clone().cross(along).lengthSq());
  const middle = shadowOf(base, level).addScaledVector(along, 0.5);
  patches.add(
    isStanding ? 'cast' : 'even',
    middle,
    across,
    along,
    0.08 + 0.1 * Math.min(breadth, 3),
    isStanding ? 1 : 0.6,
  );
  if (!isStanding || isFlat || material === 'trunk') return;
  if (breadth < 2 * SMALL.width) patches.addRound('blob', base, breadth, 0.3, 0.8);
  else patches.add('even', base, depth, width, 0.35);
}

/** It yields wherever the work may pause. */
export function* addObjectShadows(patches: Patches, map: RoadMap, view: TileView): Generator<void> {
  for (const wall of wallsOf(view)) addWall(patches, wall);
  const parts = view.parts.filter(({ content }) => content === 'objects');
  const solids = parts.flatMap(({ mesh, program }) =>
    Array.from(instancesOf(mesh.geometry), (instance) => ({ instance, isFlat: program === 'plates' })),
  );
  const trees = new Set(solids.flatMap(({ instance }) => (instance.material === 'trunk' ? [instance.key] : [])));
  for (const { instance, isFlat } of solids) {
    yield;
    if (instance.material === 'leaves') addCrown(patches, instance, trees.has(instance.key));
    else if (instance.material !== 'wall') addSolid(patches, map, instance, isFlat);
  }
}
