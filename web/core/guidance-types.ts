// The public types of the road ahead, and of lane guidance. Left and right are the driver's.
import type { SignalKind } from './furniture-types.ts';
import type { Route } from './graph-types.ts';
import type { LaneAddress, PlanPoint, Point } from './position-types.ts';
import type { Arrow, Vehicle } from './sign-types.ts';

/** A lane or a branch leads this way from a junction. The lesser branch of a fork leads to its side, however slightly. */
export type Turn = 'left' | 'straight' | 'right' | 'back';

/**
 * An event is something on a horizon, `distance` metres along it. A stretch that has begun already is at 0, and its
 * `length` is that of the part on the horizon. Later versions may add more values of `type`.
 */
export type HorizonEvent = { distance: number } &
  /** The limit is in m/s, as in {@link LaneProperties}. One stands at 0, and one wherever the limit changes. */
  (
    | { type: 'speedLimit'; value: number | null }
    /** A `signal` stands where it applies. Traffic stops for a light, a stop sign or a give-way sign at its `stopLine`. */
    | { type: 'signal' | 'stopLine'; key: number; id: string; kind: SignalKind; arrows: readonly Arrow[] }
    /** `rule` is what its lights and signs say. Traffic on the lanes with the keys in `yieldsTo` goes first. */
    | {
        type: 'junction';
        id: string;
        length: number;
        turn: Turn;
        rule: 'lights' | 'giveWay' | 'priority' | 'none';
        yieldsTo: number[];
      }
    /** This turn is not taken. It leads to the road with this id and name, and there to the lane with this key. */
    | { type: 'branch'; turn: Turn; road: string; name: string; key: number }
    /** The key is that of an object or a signal. It is 0 for a junction's cross path. */
    | { type: 'crosswalk' | 'tunnel' | 'bridge'; key: number; length: number }
    /** The lane with this key lies `lanes` lanes to the left of the horizon's own. It counts while it is 1.5 m wide. */
    | { type: 'laneBegins' | 'laneEnds'; key: number; lanes: number }
    /** At the speed limit, this bend would pull sideways by over 3 m/s². `radius` is its least, in metres. */
    | { type: 'bend'; turn: Turn; length: number; radius: number }
  );

/** A horizon is the road ahead of one place: a smooth line along the lanes' centres, and what happens along that. */
export interface Horizon {
  /** It is this many metres long, which is less than was asked for where the route or the lanes end. */
  readonly length: number;
  /** These are in order of distance. */
  readonly events: readonly HorizonEvent[];
  /**
   * Gives the point `lateral` metres to the left of the line, level with it. Heading, curvature and grade are those of
   * the line: curvature is in 1/m and positive to the left, and grade is the rise for each metre in plan. Beyond its
   * ends, the line goes straight on.
   */
  pointAt(distance: number, lateral?: number): Point & { heading: number; curvature: number; grade: number };
  /** This is the reverse of `pointAt`. `z` tells levels apart, and of equal places it gives the first. */
  project(point: PlanPoint): { distance: number; lateral: number };
}

/** These are the options of {@link GuidanceQueries.horizon}. */
export type HorizonOptions = {
  /** The horizon follows this route, from its point that is nearest. Without one it takes the most probable path. */
  route?: Route | null;
  /** It looks this many metres ahead, 1,000 by default. That may be Infinity with a route, and at most 100 km without. */
  length?: number;
  /** The vehicle decides which signs hold and which lanes are open. It is a `passengerCar` by default. */
  vehicle?: Vehicle;
  /** On a lane that runs both ways, -1 travels against s. */
  direction?: 1 | -1;
};

/** This describes the lanes at a junction or a fork. */
export type LaneGuidance = {
  /** It lies this many metres ahead. */
  distance: number;
  /** The route goes this way there. It is null without a route. */
  turn: Turn | null;
  /** These are the lanes of this direction, from left to right. One is recommended if the route can be followed from it. */
  lanes: { key: number; turns: Turn[]; recommended: boolean }[];
};

/** These methods of a {@link RoadMap} tell a driver what lies ahead. */
export interface GuidanceQueries {
  /**
   * Describes the road ahead of an address.
   *
   * @example
   * ```js
   * const light = map.horizon(here).events.find(({ type, kind }) => type === 'stopLine' && kind === 'trafficLight');
   * ```
   */
  horizon(from: LaneAddress, options?: HorizonOptions): Horizon;
  /** Describes the lanes at the next junction or fork, or gives null if none comes within 2 km. */
  laneGuidance(
    from: LaneAddress,
    route?: Route | null,
    options?: Pick<HorizonOptions, 'vehicle' | 'direction'>,
  ): LaneGuidance | null;
}
