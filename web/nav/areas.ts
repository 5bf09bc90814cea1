// Recast's area ids. Files store them, so they never change. They and their flags are those of CARLA's navigation.
import type { NavArea } from './types.ts';

export const AREA = { none: 0, pavement: 1, crosswalk: 2, road: 3, grass: 4 } as const;
export const AREA_NAMES: readonly NavArea[] = ['pavement', 'crosswalk', 'road', 'grass', 'other'];
/** Each cost that the user marks gets an id in this range. The id after it is Recast's own, for plain ground. */
export const FIRST_MARKED_AREA = 8;
export const LAST_MARKED_AREA = 62;
export const AREA_COUNT = 64;
/** These are the areas of the materials that an OBJ for Recast has. */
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

const USUAL_COSTS: Partial<Record<number, number>> = { [AREA.road]: 10, [AREA.grass]: 3 };

/** Gives a new list of the default costs, by area id. */
export function usualCosts(): number[] {
  return Array.from({ length: AREA_COUNT }, (_, area) => USUAL_COSTS[area] ?? 1);
}
