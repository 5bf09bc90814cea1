// The light of a tile's street lamps: a pool on the road under each, and a halo round its head.
import { MathUtils, Vector3 } from 'three';
import type { RoadMap } from '../../../core/index.ts';
import type { TileView } from '../../tile-view.ts';
import { lampHeadsOf } from '../structures/lamps.ts';
import { levelUnder } from './object-shadows.ts';
import type { Patches } from './patches.ts';

/** All of these are in metres. A lamp that is far from any road is taken to have the usual height. */
const USUAL_HEIGHT = 7;
const POOL_RADII = [5, 15];
const HALO_RADIUS = 1.5;
/** A pool's radius is this many times the lamp's height. */
const SPREAD = 1.6;

export function addLamplight(pools: Patches, halos: Patches, map: RoadMap, view: TileView): void {
  const heads = lampHeadsOf(view);
  for (let at = 0; at < heads.length; at += 3) {
    const head = new Vector3().fromArray(heads, at);
    const height = head.z - levelUnder(map, view.origin, head) || USUAL_HEIGHT;
    const radius = MathUtils.clamp(SPREAD * height, POOL_RADII[0], POOL_RADII[1]);
    pools.addRound('pool', head.clone().setZ(head.z - height), radius, radius / 2);
    halos.addRound('halo', head, 0, HALO_RADIUS);
  }
}
