// The element's ground layer. It is fetched when that is first turned on.
import { buildGround } from '../terrain/terrain.ts';
import { createTerrainObjectInSteps, type TerrainStyle } from '../terrain/three/terrain-object.ts';
import type { Terrain } from '../terrain/types.ts';
import type { Shown } from './stage.ts';

export type Ground = { terrain: Terrain; setStyle(style: TerrainStyle): void; remove(): void };

/** Undefined if it is no longer wanted once it is made. A map without lanes shows the landscape as it is. */
export async function showGround(
  { map, layer }: Shown,
  landscape: Terrain | null,
  isWanted: () => boolean,
): Promise<Ground | undefined> {
  if (!isWanted()) return undefined;
  const terrain = landscape && !map.laneCount ? landscape : await buildGround(map, { terrain: landscape }, isWanted);
  if (!terrain || !isWanted()) return undefined;
  const object = await createTerrainObjectInSteps(terrain);
  const dispose = (): void => {
    object.dispose();
    if (terrain !== landscape) terrain.dispose();
  };
  if (!isWanted()) {
    dispose();
    return undefined;
  }
  const overlay = layer.addObject(object, { ...terrain.origin, z: 0 });
  return {
    terrain,
    setStyle: (style): void => object.setStyle(style),
    remove(): void {
      overlay.remove();
      dispose();
    },
  };
}
