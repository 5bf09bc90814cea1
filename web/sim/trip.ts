// Chooses where a demo starts and ends, for whoever has not said.
import { having, isAbsent } from '../core/arguments.ts';
import { engineOf } from '../core/engine.ts';
import type { LaneAddress, RoadMap } from '../core/index.ts';
import type { DemoSetup } from './demo.ts';

type Trip = Pick<DemoSetup, 'start' | 'goal'>;

/** This many of the longest driving lanes are tried as goals, and this many as starts. */
const GOALS = 12;
const STARTS = 3;
/** A start or a goal lies this share of the way along its lane, in the direction of travel. */
const INSET = 0.2;
/** Of the routes longer than the first of these, in metres, the one that comes nearest to the second is taken. */
const MIN_LENGTH = 30;
const USUAL_LENGTH = 900;
/** A car has room to start where a lane is this many metres wide. */
const MIN_WIDTH = 2;

function placesOnLongLanes(map: RoadMap): LaneAddress[] {
  return Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1))
    .filter(({ type }) => type === 'driving')
    .sort((a, b) => b.sEnd - b.sStart - (a.sEnd - a.sStart))
    .slice(0, GOALS)
    .map(({ road, section, lane, direction, sStart, sEnd }) => {
      const entry = direction < 0 ? sEnd : sStart;
      const exit = direction < 0 ? sStart : sEnd;
      return { road, section, lane, s: (1 - INSET) * entry + INSET * exit };
    });
}

/** This is for a start from which no other long lane can be reached, as on a map of one road. */
function tripToLaneEnd(map: RoadMap, start: LaneAddress): Trip {
  const { road, section, lane, direction, sStart, sEnd } = map.lane(map.laneKey(start));
  const goal = { road, section, lane, s: direction < 0 ? sStart : sEnd };
  return (map.route(start, goal)?.length ?? 0) > MIN_LENGTH ? { start, goal } : { start };
}

/**
 * Gives a trip of about 900 m, from `start` or else from a long lane, to another long lane. It has no goal if nothing
 * can be reached, and is null on a map without a driving lane. The playground and `laneway run` start with this trip.
 */
export function suggestTrip(map: RoadMap, start?: LaneAddress): Trip | null {
  engineOf(map);
  const places = placesOnLongLanes(map);
  const roomy = places.filter((place) => map.lanePoint(place).width >= MIN_WIDTH);
  const starts = isAbsent(start)
    ? (roomy.length ? roomy : places).slice(0, STARTS)
    : [having('start', start as LaneAddress, 'road', 'a place on a lane')];
  const trips = starts
    .flatMap((from) => places.map((goal) => ({ start: from, goal, length: map.route(from, goal)?.length ?? 0 })))
    .filter(({ length }) => length > MIN_LENGTH)
    .sort((a, b) => Math.abs(a.length - USUAL_LENGTH) - Math.abs(b.length - USUAL_LENGTH));
  if (trips.length) return { start: trips[0].start, goal: trips[0].goal };
  return starts.length ? tripToLaneEnd(map, starts[0]) : null;
}
