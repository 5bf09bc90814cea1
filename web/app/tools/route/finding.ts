// Finds the route for a plan, and the plan for a route.
import type { LaneAddress, LanePosition, RoadMap, Route, RouteStep } from 'laneway';
import { firstOf, lastOf } from '../../shell/lists.ts';
import { type Choices, type End, type Plan, USUAL_CHOICES } from './plan.ts';

/** An end counts for the nearest lane within this many metres. */
export const SNAP_METRES = 30;
export const DRIVEN: string[] =
  'driving bidirectional entry exit onRamp offRamp connectingRamp slipLane mwyEntry mwyExit'.split(' ');
/** In a junction several lanes lie under one point. At most this many are tried. */
const MAX_LANES = 6;
/** A lane that is this many metres above or below an end is on another level. */
const LEVEL_METRES = 1;
/** Two steps are the same if their ends lie within this many metres. A link rounds a route to centimetres. */
const SAME_S = 0.1;
/** The usual choices come first, so that they are shown wherever they give the route. */
const ALL_CHOICES: Choices[] = [
  USUAL_CHOICES,
  { laneChanges: true, cost: 'time' },
  { laneChanges: false, cost: 'distance' },
  { laneChanges: false, cost: 'time' },
];

/** Gives the middle of the driving lane that is nearest to an end, and of every other that the end may mean. */
export function lanesAt(map: RoadMap, { x, y, z, slack = 0, on }: End): LanePosition[] {
  const near = map.nearestLanes({ x, y, z }, { count: MAX_LANES, maxDistance: SNAP_METRES + slack, types: DRIVEN });
  const named = near.find(({ road, lane }) => road === on?.road && lane === on.lane);
  const isMeant = (lane: LanePosition): boolean =>
    lane.distance <= slack && Math.abs(map.lanePoint(lane).z - z) < LEVEL_METRES + slack;
  return (named ? [named] : near.filter((lane, i) => i === 0 || isMeant(lane))).map((lane) => ({ ...lane, offset: 0 }));
}

/** Tries every start with every goal, and gives the best route. Gives undefined if there is none. */
export function bestRoute(
  map: RoadMap,
  starts: LanePosition[],
  goals: LanePosition[],
  choices: Choices,
): Route | undefined {
  const costOf = (route: Route): number => (choices.cost === 'time' ? route.duration : route.length);
  const routes = starts.flatMap((start) => goals.flatMap((goal) => map.route(start, goal, choices) ?? []));
  return firstOf(routes.sort((a, b) => costOf(a) - costOf(b)));
}

/** Gives the places at which a route starts and ends, or none if it has no steps. */
export function endsOf({ steps }: Route): LaneAddress[] {
  const last = lastOf(steps);
  return last
    ? [
        { ...steps[0], s: steps[0].sStart },
        { ...last, s: last.sEnd },
      ]
    : [];
}

function haveSameSteps(first: Route, second: Route): boolean {
  const [a, b] = [first, second].map(({ steps }) =>
    steps.filter(({ sStart, sEnd }) => Math.abs(sEnd - sStart) > SAME_S),
  );
  const isSame = ({ key, sStart, sEnd }: RouteStep, i: number): boolean =>
    key === b[i].key && Math.abs(sStart - b[i].sStart) < SAME_S && Math.abs(sEnd - b[i].sEnd) < SAME_S;
  return a.length === b.length && a.every(isSame);
}

/** Works out what was asked for, from a route alone. Its choices are those that give this route again, if any do. */
export function planOf(map: RoadMap, route: Route): Plan {
  const ends = endsOf(route).map((address): End => {
    const { x, y, z } = map.lanePoint(address);
    return { x, y, z, on: { road: address.road, lane: address.lane } };
  });
  const [starts = [], goals = []] = ends.map((end) => lanesAt(map, end));
  const choices = ALL_CHOICES.find((each) => {
    const found = bestRoute(map, starts, goals, each);
    return found && haveSameSteps(found, route);
  });
  return { start: ends[0], goal: ends[1], choices };
}
