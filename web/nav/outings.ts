// Where a pedestrian goes next: a path, cut into legs at each kerb.
import type { Triple } from '../surfaces/vectors.ts';
import { AREA, isCarriageway } from './areas.ts';
import { type Detour, type Filter, planDistanceOf, type Spot } from './detour.ts';

/** It ends on a pavement. Off a crosswalk it is straight, since that is the way which drivers keep clear. */
export type Leg = { end: Spot; crosses: boolean; isStraight?: boolean };

/** Metres to a goal, in x and in y, and from there to the nearest pavement. */
const [ROAMING, GOAL_REACH] = [50, 16];
/** Nobody walks further than this on the carriageway, or along it. */
const [MAX_CROSSING, MAX_DETOUR] = [45, 1.2];
/** People wait, and finish crossing, this far from the kerb. */
const KERB_GAP = 0.6;

/** Undefined if this goal turns out to be unfit. `pavements` admits no carriageway. */
export function planOuting(detour: Detour, pavements: Filter, from: Triple, random: () => number): Leg[] | undefined {
  const [dx, dz] = [ROAMING * (2 * random() - 1), ROAMING * (2 * random() - 1)];
  const [start, goal] = [
    detour.nearest(from, 2, pavements),
    detour.nearest([from[0] + dx, from[1], from[2] + dz], GOAL_REACH, pavements),
  ];
  if (!start || !goal) return undefined;
  const { corners, arrives } = detour.path(start, goal);
  if (!arrives) return undefined;
  const legs: Leg[] = [];
  for (let first = 0, last = 0; first + 1 < corners.length; first = ++last) {
    if (!isCarriageway(corners[first].area)) continue;
    let length = 0;
    for (; last + 1 < corners.length && isCarriageway(corners[last].area); last++)
      length += planDistanceOf(corners[last].at, corners[last + 1].at);
    const [near, far] = [corners[first].at, corners[last].at];
    const chord = planDistanceOf(near, far);
    if (length > MAX_CROSSING || length > MAX_DETOUR * chord + 1) return undefined;
    const beyond = (kerb: Triple, sign: number): Spot | undefined =>
      detour.nearest(
        kerb.map((value, i) => value + (sign * KERB_GAP * (far[i] - near[i])) / (chord || 1)) as Triple,
        2,
        pavements,
      );
    const [before, after] = [beyond(near, -1), beyond(far, 1)];
    if (!before || !after) return undefined;
    const isStraight = corners.slice(first, last).some(({ area }) => area === AREA.road);
    if (isStraight && detour.raycast(before, after.at)) return undefined;
    legs.push({ end: before, crosses: false }, { end: after, crosses: true, isStraight });
  }
  return [...legs, { end: goal, crosses: false }];
}
