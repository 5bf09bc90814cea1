// Gives a side module's instance a copy of a map, so that it does not depend on the map's being kept.
import { engineOf } from './engine.ts';
import { type MapHolder, makeRoomForMap, mapBlocks } from './map-blocks.ts';
import type { RoadMap } from './types.ts';

/** Checks the map, and only then makes the instance. */
export function withCopyOf<Holder extends MapHolder>(map: RoadMap, createInstance: () => Holder): Holder {
  const [first, ...others] = mapBlocks(engineOf(map).instance);
  const instance = createInstance();
  for (const [index, target] of makeRoomForMap(instance, first).entries()) target.set(others[index]);
  return instance;
}
