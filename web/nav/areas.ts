// Recast's area ids, which files store. They and their flags are those of CARLA's navigation.
import type { NavArea } from './types.ts';

export const AREA = { none: 0, pavement: 1, crosswalk: 2, road: 3, grass: 4 } as const;
export const AREA_NAMES: readonly NavArea[] = ['pavement', 'crosswalk', 'road', 'grass', 'other'];
/** One for each cost that the user marks. 63 is Recast's own for plain ground. */
export const [FIRST_MARKED_AREA, LAST_MARKED_AREA, AREA_COUNT] = [8, 62, 64];
/** By the materials of an OBJ for Recast. */
export const AREA_OF_GROUND = {
  block: AREA.none,
  sidewalk: AREA.pavement,
  crosswalk: AREA.crosswalk,
  road: AREA.road,
  grass: AREA.grass,
} as const;

export const nameOfArea = (area: number): NavArea => AREA_NAMES[area - 1] ?? 'other';
export const flagOfArea = (area: number): number => (area <= AREA.grass ? 1 << area : 1);
export const isCarriageway = (area: number): boolean => area === AREA.road || area === AREA.crosswalk;

/** By area id. */
export function usualCosts(): number[] {
  return Array.from({ length: AREA_COUNT }, (_, area) => (area === AREA.road ? 10 : area === AREA.grass ? 3 : 1));
}
