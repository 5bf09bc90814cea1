// Plans where a pedestrian goes next. An outing is a path, cut into legs at each kerb.
import type { Triple } from '../surfaces/vectors.ts';
import { AREA, isCarriageway } from './areas.ts';
import { type Detour, type Filter, planDistanceOf, type Spot } from './detour.ts';

/** A leg ends on a pavement. A crossing off a crosswalk is straight, since that is the way which drivers keep clear. */
export type Leg = { end: Spot; crosses: boolean; isStraight?: boolean };

/** A goal is drawn within this many metres, in x and in y, and then moves up to GOAL_REACH to the nearest pavement. */
const ROAMING = 50;
const GOAL_REACH = 16;
/** The start, and each side of a crossing, must be within this many metres of a pavement. */
const PAVEMENT_REACH = 2;
/** Nobody walks more than this many metres on the carriageway. */
const MAX_CROSSING = 45;
/**
 * Nor does anybody walk along it: a crossing is at most this many times the straight line, plus some metres of slack.
 */
const MAX_DETOUR = 1.2;
const DETOUR_SLACK = 1;
/** People wait, and finish crossing, this many metres from the kerb. */
const KERB_GAP = 0.6;

/**
 * Draws a goal, and gives the way there, or undefined if it turns out to be unfit. `pavements` admits no carriageway.
 */
export function planOuting(detour: Detour, pavements: Filter, from: Triple, random: () => number): Leg[] | undefined {
  const dx = ROAMING * (2 * random() - 1);
  const dz = ROAMING * (2 * random() - 1);
  const start = detour.nearest(from, PAVEMENT_REACH, pavements);
  const goal = detour.nearest([from[0] + dx, from[1], from[2] + dz], GOAL_REACH, pavements);
  if (!start || !goal) return undefined;
  const { corners, arrives } = detour.path(start, goal);
  if (!arrives) return undefined;
  const legs: Leg[] = [];
  for (let first = 0, last = 0; first + 1 < corners.length; first = ++last) {
    if (!isCarriageway(corners[first].area)) continue;
    let length = 0;
    for (; last + 1 < corners.length && isCarriageway(corners[last].area); last++)
      length += planDistanceOf(corners[last].at, corners[last + 1].at);
    const near = corners[first].at;
    const far = corners[last].at;
    const chord = planDistanceOf(near, far);
    if (length > MAX_CROSSING || length > MAX_DETOUR * chord + DETOUR_SLACK) return undefined;
    const beyond = (kerb: Triple, sign: number): Spot | undefined =>
      detour.nearest(
        kerb.map((value, i) => value + (sign * KERB_GAP * (far[i] - near[i])) / (chord || 1)) as Triple,
        PAVEMENT_REACH,
        pavements,
      );
    const before = beyond(near, -1);
    const after = beyond(far, 1);
    if (!before || !after) return undefined;
    const isStraight = corners.slice(first, last).some(({ area }) => area === AREA.road);
    if (isStraight && detour.raycast(before, after.at)) return undefined;
    legs.push({ end: before, crosses: false }, { end: after, crosses: true, isStraight });
  }
  return [...legs, { end: goal, crosses: false }];
}
