// A plan is what the user has asked for, and what the tool stores. The route is worked out from it.
import type { Point } from 'laneway';
import { t } from './chinese.ts';

/** An end is a point and not a lane key, so that it still means something after the map is reloaded. */
export type End = Point & {
  /** The click could not tell apart lanes that lie within this many metres of each other. */
  slack?: number;
  /** The end of a route that came ready-made names its lane, since several may lie under one point. */
  on?: { road: string; lane: number };
};
export type Choices = { laneChanges: boolean; cost: 'time' | 'distance' };
/** `choices` is absent for a route that came ready-made, and that none of the card's options would give. */
export type Plan = { start?: End; goal?: End; choices?: Choices };

export const USUAL_CHOICES: Choices = { laneChanges: true, cost: 'distance' };
const VERSION = 1;
/** No coordinate or slack of a stored end is larger than this many metres. */
const MAX_METRES = 1e9;

export const storePlan = (plan: Plan): unknown => (plan.start ? { version: VERSION, ...plan } : undefined);

function isEnd(value: unknown): value is End {
  const { x, y, z, slack = 0, on } = Object(value) as Partial<End>;
  const isLane = on === undefined || (typeof on?.road === 'string' && Number.isInteger(on.lane));
  return (
    isLane && slack >= 0 && [x, y, z, slack].every((each) => typeof each === 'number' && Math.abs(each) <= MAX_METRES)
  );
}

function isChoices(value: unknown): value is Choices {
  const { laneChanges, cost } = Object(value) as Partial<Choices>;
  return typeof laneChanges === 'boolean' && (cost === 'time' || cost === 'distance');
}

/** Throws a message for the user if the value is damaged or too new. */
export function restorePlan(saved: unknown): Plan {
  const { version, start, goal, choices } = Object(saved) as Record<string, unknown>;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('This route was saved by a newer Laneway, as version {}.', version));
  if (
    version !== VERSION ||
    !isEnd(start) ||
    !(goal === undefined || isEnd(goal)) ||
    !(choices === undefined || isChoices(choices))
  )
    throw new Error(t('The saved route is damaged.'));
  return { start, goal, choices: choices && { laneChanges: choices.laneChanges, cost: choices.cost } };
}
