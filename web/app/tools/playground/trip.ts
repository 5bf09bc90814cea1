// Chooses where a demo starts and ends.
import type { LaneAddress, RoadMap, Route, RouteStep } from 'laneway';
import type { Feature } from 'laneway/three';
import { firstOf, lastOf } from '../../shell/lists.ts';

export type Trip = { start: LaneAddress; goal?: LaneAddress };

/** This many of the longest driving lanes are tried as goals, and this many as starts. */
const GOALS = 12;
const STARTS = 3;
/** A start or a goal lies this share of the way along its lane, in the direction of travel. */
const INSET = 0.2;
/** Of the routes longer than the first of these, in metres, the one that comes nearest to the second is taken. */
const MIN_LENGTH = 30;
const USUAL_LENGTH = 900;

const addressOf = ({ road, section, lane }: Pick<RouteStep, 'road' | 'section' | 'lane'>, s: number): LaneAddress => ({
  road,
  section,
  lane,
  s,
});

/**
 * Takes the ends of the route if there is one. Otherwise the trip starts on the selected lane, or on a long one, and leads to
 * another long lane. Gives undefined for a map without a driving lane.
 */
export function chooseTrip(map: RoadMap, route: Route | null, selected: Feature | null): Trip | undefined {
  const first = firstOf(route?.steps ?? []);
  const last = lastOf(route?.steps ?? []);
  if (first && last) return { start: addressOf(first, first.sStart), goal: addressOf(last, last.sEnd) };
  const places = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type }) => type === 'driving')
    .sort((a, b) => b.sEnd - b.sStart - (a.sEnd - a.sStart))
    .slice(0, GOALS)
    .map((lane) => {
      const entry = lane.direction < 0 ? lane.sEnd : lane.sStart;
      const exit = lane.direction < 0 ? lane.sStart : lane.sEnd;
      return addressOf(lane, (1 - INSET) * entry + INSET * exit);
    });
  const starts =
    selected?.type === 'lane' ? [addressOf(selected.position, selected.position.s)] : places.slice(0, STARTS);
  const trips = starts.flatMap((start) =>
    places.map((goal) => ({ start, goal, length: map.route(start, goal)?.length ?? 0 })),
  );
  const best = firstOf(
    trips
      .filter(({ length }) => length > MIN_LENGTH)
      .sort((a, b) => Math.abs(a.length - USUAL_LENGTH) - Math.abs(b.length - USUAL_LENGTH)),
  );
  if (best) return { start: best.start, goal: best.goal };
  return starts.length ? { start: starts[0] } : undefined;
}

/** Whether a map, which may have been edited, still has a trip's start, and a route from there to its goal. */
export function isPossible(map: RoadMap, { start, goal }: Trip): boolean {
  try {
    map.lanePoint(start);
    return !goal || !!map.route(start, goal);
  } catch {
    return false; // The map has no such road, lane or s.
  }
}
