// What a controller sees, whether it drives a demo or a scenario.
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import type { EgoHorizon, Neighbours, TrackedObject } from './sensor-types.ts';
import type { Echo, LaneBorders, Simulation } from './types.ts';

/** This is what a controller sees. Points are in metres in the ego's frame, with x ahead and y to the left. */
export type Observation = {
  /** This many seconds have been simulated. */
  time: number;
  /** The speed is in m/s, and negative in reverse. */
  speed: number;
  /** The heading changes by this many radians a second. */
  yawRate: number;
  /** `lateral` and `headingError` are positive to the left, and the limit is in m/s. It is null beside the lanes. */
  lane: { lateral: number; headingError: number; speedLimit: number | null } | null;
  /** The lane's borders have a point every 2.5 m, for 50 m. */
  borders: LaneBorders;
  /** Each radar beam that meets a road user or a solid object gives one echo. */
  radar: Pick<Echo, 'range' | 'azimuth' | 'radialSpeed' | 'intensity'>[];
  /** This is the range of the nearest echo within 1.3 m of straight ahead, or null without one. */
  gap: number | null;
  /** The route ahead has a point every 2 m, for up to 60 m. Without a goal it is empty. */
  route: { x: number; y: number }[];
  /** This many metres of the route are left. It is null without a goal. */
  distanceToGoal: number | null;
  /** These are all road users and obstacles within 100 m, nearest first. Those out of sight are marked `hidden`. */
  objects: TrackedObject[];
  /** This is the road ahead, for 150 m. */
  horizon: EgoHorizon;
  neighbours: Neighbours;
};

/** The controller is asked once in this many seconds. */
export const PERIOD = 0.1;
/** No run of a controller has more seconds than this. */
export const MAX_TIME_LIMIT = 1e6;
/** The controller sees this many points of the route, this many metres apart. */
export const ROUTE_POINTS = 30;
export const ROUTE_SPACING = 2;
/** An echo counts for the gap if it is within this many metres of the ego's axis. */
const CORRIDOR_HALF_WIDTH = 1.3;

/** `math` must give the same bits in every engine, and `route` has the points ahead in the map's frame. */
export function observationOf(
  map: RoadMap,
  simulation: Simulation,
  math: Pick<Math, 'sin' | 'cos' | 'atan2'>,
  route: readonly { x: number; y: number }[],
): Observation {
  const { ego } = simulation;
  if (!ego) throw new LanewayError('internal', 'The demo has no ego.');
  const cos = math.cos(ego.heading);
  const sin = math.sin(ego.heading);
  const seen = ({ x, y }: { x: number; y: number }): { x: number; y: number } => ({
    x: cos * (x - ego.x) + sin * (y - ego.y),
    y: cos * (y - ego.y) - sin * (x - ego.x),
  });
  const radar = simulation
    .radar()
    .map(({ range, azimuth, radialSpeed, intensity }) => ({ range, azimuth, radialSpeed, intensity }));
  const ahead = radar.filter(({ range, azimuth }) => Math.abs(range * math.sin(azimuth)) < CORRIDOR_HALF_WIDTH);
  const turn = ego.lane ? ego.heading - map.lanePoint(ego.lane).heading : 0;
  return {
    time: simulation.time,
    speed: ego.speed,
    yawRate: ego.yawRate,
    lane: ego.lane && {
      lateral: ego.lane.lateral,
      headingError: math.atan2(math.sin(turn), math.cos(turn)),
      speedLimit: map.laneProperties(ego.lane).speedLimit,
    },
    borders: simulation.laneBorders(),
    radar,
    gap: ahead.length ? Math.min(...ahead.map(({ range }) => range)) : null,
    route: route.map(seen),
    distanceToGoal: simulation.distanceToGoal,
    objects: simulation.objects(),
    horizon: simulation.horizon(),
    neighbours: simulation.neighbours(),
  };
}
