// Chooses where a demo starts and ends.
import type { LaneAddress, RoadMap, Route, RouteOptions, RouteStep } from 'laneway';
import { suggestTrip } from 'laneway/sim';
import type { Feature } from 'laneway/three';
import { firstOf, lastOf } from '../../shell/lists.ts';

export type Trip = { start: LaneAddress; goal?: LaneAddress; routeOptions?: RouteOptions };

/** A car may start on lanes of these types, where they are at least this many metres wide. */
const FOR_DRIVING = /^(driving|bidirectional|entry|exit|onRamp|offRamp|connectingRamp|slipLane|mwyEntry|mwyExit)$/i;
const MIN_WIDTH = 2;
/** Two routes are the same if their lanes are, and their ends and lengths differ by less than this many metres. */
const SAME_WITHIN = 0.05;
/** A route that is shown was found in one of these ways. */
const WAYS_TO_ROUTE: (RouteOptions | undefined)[] = [
  undefined,
  { cost: 'time' },
  { laneChanges: false },
  { cost: 'time', laneChanges: false },
];

const addressOf = ({ road, section, lane }: Pick<RouteStep, 'road' | 'section' | 'lane'>, s: number): LaneAddress => ({
  road,
  section,
  lane,
  s,
});

export function isSameRoute(a: Route, b: Route | null): boolean {
  const isNear = (one: number, other: number): boolean => Math.abs(one - other) < SAME_WITHIN;
  return (
    a.steps.length === b?.steps.length &&
    a.steps.every(({ key }, i) => key === b.steps[i].key) &&
    isNear(a.steps[0].sStart, b.steps[0].sStart) &&
    isNear(a.length, b.length)
  );
}

/** Gives the trip that goes the way of a route: its ends, and the options that find it between them. */
function tripAlong(map: RoadMap, route: Route | null): Trip | undefined {
  const first = firstOf(route?.steps ?? []);
  const last = lastOf(route?.steps ?? []);
  if (!route || !first || !last) return undefined;
  const start = addressOf(first, first.sStart);
  const goal = addressOf(last, last.sEnd);
  const routeOptions = WAYS_TO_ROUTE.find((options) => isSameRoute(route, map.route(start, goal, options)));
  return { start, goal, routeOptions };
}

export const isForDriving = (map: RoadMap, place: LaneAddress): boolean =>
  FOR_DRIVING.test(map.lane(map.laneKey(place)).type);

const hasRoom = (map: RoadMap, place: LaneAddress): boolean => map.lanePoint(place).width >= MIN_WIDTH;

/** Gives the selected place if a car may start there, and otherwise the nearest such place across its road. */
export function startAt(map: RoadMap, selected: Feature | null): LaneAddress | undefined {
  if (selected?.type !== 'lane') return undefined;
  const { road, section, s, t } = selected.position;
  const distanceTo = (place: LaneAddress): number =>
    place.lane === selected.position.lane ? 0 : Math.abs(map.lanePoint(place).t - t);
  const places = map.road(road).sections[section].keys.map((key) => addressOf(map.lane(key), s));
  return firstOf(
    places
      .filter((place) => isForDriving(map, place) && hasRoom(map, place))
      .sort((a, b) => distanceTo(a) - distanceTo(b)),
  );
}

/**
 * Follows the route if there is one. Otherwise the trip starts by the selected lane, or on a long one, and leads to another
 * long lane. Gives undefined for a map without a driving lane.
 */
export function chooseTrip(map: RoadMap, route: Route | null, selected: Feature | null): Trip | undefined {
  return tripAlong(map, route) ?? suggestTrip(map, startAt(map, selected)) ?? undefined;
}

/** Whether a map, which may have been edited, still has a trip's start on a lane for driving, and a route from there to its goal. */
export function isPossible(map: RoadMap, { start, goal, routeOptions }: Trip): boolean {
  try {
    map.lanePoint(start);
    return isForDriving(map, start) && (!goal || !!map.route(start, goal, routeOptions));
  } catch {
    return false; // The map has no such road, lane or s.
  }
}
