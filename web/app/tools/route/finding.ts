// Finds the route between two clicked points.
import type { LanePosition, Point, RoadMap, Route } from 'laneway';
import { firstOf } from '../../shell/lists.ts';

export type Choices = { laneChanges: boolean; cost: 'time' | 'distance' };

/** A click counts for the nearest lane within this many metres. */
const SNAP_METRES = 30;
/** In a junction several lanes lie under one point. At most this many are tried. */
const MAX_LANES = 4;
/** A lane that is this many metres above or below a click is on another level. */
const LEVEL_METRES = 1;
const DRIVEN = 'driving bidirectional entry exit onRamp offRamp connectingRamp slipLane mwyEntry mwyExit'.split(' ');

/** Gives the middle of the driving lane that is nearest to a point, and of every other that lies under it. */
export function lanesAt(map: RoadMap, point: Point): LanePosition[] {
  const near = map.nearestLanes(point, { count: MAX_LANES, maxDistance: SNAP_METRES, types: DRIVEN });
  const isUnder = (lane: LanePosition): boolean =>
    lane.distance === 0 && Math.abs(map.lanePoint(lane).z - point.z) < LEVEL_METRES;
  return near.filter((lane, i) => i === 0 || isUnder(lane)).map((lane) => ({ ...lane, offset: 0 }));
}

/** Tries every start with every goal, and gives the best route with its two ends. Gives undefined if there is no route. */
export function bestRoute(
  map: RoadMap,
  starts: LanePosition[],
  goals: LanePosition[],
  choices: Choices,
): { route: Route; ends: LanePosition[] } | undefined {
  const costOf = (route: Route): number => (choices.cost === 'time' ? route.duration : route.length);
  const found = starts.flatMap((start) =>
    goals.flatMap((goal) => {
      const route = map.route(start, goal, choices);
      return route ? { route, ends: [start, goal] } : [];
    }),
  );
  return firstOf(found.sort((a, b) => costOf(a.route) - costOf(b.route)));
}

/** Gives the first and the last point of a route's line. */
export function endsOf({ points }: Route): Point[] {
  return [points.slice(0, 3), points.slice(-3)].flatMap(([x, y, z]) => (z === undefined ? [] : { x, y, z }));
}
