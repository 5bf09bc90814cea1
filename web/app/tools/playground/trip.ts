// Chooses where a demo starts and ends.
import type { LaneAddress, RoadMap, Route, RouteOptions, RouteStep } from 'laneway';
import type { Feature } from 'laneway/three';
import { firstOf, lastOf } from '../../shell/lists.ts';

export type Trip = { start: LaneAddress; goal?: LaneAddress; routeOptions?: RouteOptions };

/** This many of the longest driving lanes are tried as goals, and this many as starts. */
const GOALS = 12;
const STARTS = 3;
/** A start or a goal lies this share of the way along its lane, in the direction of travel. */
const INSET = 0.2;
/** Of the routes longer than the first of these, in metres, the one that comes nearest to the second is taken. */
const MIN_LENGTH = 30;
const USUAL_LENGTH = 900;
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

/** This is for a start from which no other long lane can be reached, as on a map of one road. */
function tripToLaneEnd(map: RoadMap, start: LaneAddress): Trip {
  const lane = map.lane(map.laneKey(start));
  const goal = addressOf(lane, lane.direction < 0 ? lane.sStart : lane.sEnd);
  return (map.route(start, goal)?.length ?? 0) > MIN_LENGTH ? { start, goal } : { start };
}

/**
 * Follows the route if there is one. Otherwise the trip starts by the selected lane, or on a long one, and leads to another
 * long lane. Gives undefined for a map without a driving lane.
 */
export function chooseTrip(map: RoadMap, route: Route | null, selected: Feature | null): Trip | undefined {
  const routed = tripAlong(map, route);
  if (routed) return routed;
  const places = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type }) => type === 'driving')
    .sort((a, b) => b.sEnd - b.sStart - (a.sEnd - a.sStart))
    .slice(0, GOALS)
    .map((lane) => {
      const entry = lane.direction < 0 ? lane.sEnd : lane.sStart;
      const exit = lane.direction < 0 ? lane.sStart : lane.sEnd;
      return addressOf(lane, (1 - INSET) * entry + INSET * exit);
    });
  const chosen = startAt(map, selected);
  const roomy = places.filter((place) => hasRoom(map, place));
  const starts = chosen ? [chosen] : (roomy.length ? roomy : places).slice(0, STARTS);
  const trips = starts.flatMap((start) =>
    places.map((goal) => ({ start, goal, length: map.route(start, goal)?.length ?? 0 })),
  );
  const best = firstOf(
    trips
      .filter(({ length }) => length > MIN_LENGTH)
      .sort((a, b) => Math.abs(a.length - USUAL_LENGTH) - Math.abs(b.length - USUAL_LENGTH)),
  );
  if (best) return { start: best.start, goal: best.goal };
  return starts.length ? tripToLaneEnd(map, starts[0]) : undefined;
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
