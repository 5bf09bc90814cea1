// The public types of what the ego knows of its surroundings. All is in the ego's frame, in metres, radians and seconds.
import type { Turn } from '../core/index.ts';

/** The viewer's `setActors` knows the same kinds. `other` is a thing, such as a box on the road. */
export type RoadUserKind = 'car' | 'truck' | 'bus' | 'cyclist' | 'pedestrian' | 'other';

/** This point is x metres ahead of the ego's centre, and y to its left. */
export type SensedPoint = { x: number; y: number };

/** This is a road user near the ego, or a solid object of the map that stands in a lane. x and y are its centre. */
export type TrackedObject = SensedPoint & {
  /** For an object of the map, this is its key. Each of its copies and walls is listed, with that same key. */
  id: number;
  kind: RoadUserKind;
  /** It faces this many radians to the left of the ego's heading. */
  heading: number;
  /** This is its velocity over the ground, along the ego's axes. */
  velocity: SensedPoint;
  length: number;
  width: number;
  height: number;
  /** Its centre is on this one of the {@link Neighbours}, or on none of them. */
  lane: 'own' | 'left' | 'right' | null;
  /** It is this far ahead along the ego's lane. This and `lateral` are null while the ego is beside the lanes. */
  along: number | null;
  /** It is this far to the left of the middle of the ego's lane. */
  lateral: number | null;
  /** Walls or other road users block every line of sight to it. Leave these out to see only what a camera could. */
  hidden: boolean;
  /** It is expected at these points after 0.5 s, 1 s and so on, up to 4 s. */
  path: SensedPoint[];
};

/** This is the nearest road user or obstacle on a lane. */
export type LaneUser = {
  id: number;
  kind: RoadUserKind;
  /** This many metres of lane lie between the bumpers. It is negative while the two are side by side. */
  gap: number;
  /** This is its speed along the lane in the ego's direction, so it is negative for oncoming traffic. */
  speed: number;
};

/** This is the ego's lane, or one that borders on it. */
export type SensedLane = {
  /** Its traffic runs against the ego. */
  oncoming: boolean;
  /** The marks allow crossing to it here. This is false for the ego's own lane. */
  mayChange: boolean;
  /** They go on allowing that for this many metres, of which at most 250 are seen. */
  changeLength: number;
  /** Its middle lies this far to the left of the ego. */
  offset: number;
  width: number;
  /** Its middle has a point every 2.5 m, for 50 m. */
  centre: SensedPoint[];
  /** This is the nearest within 250 m ahead. */
  ahead: LaneUser | null;
  /** This is the nearest within 100 m behind. */
  behind: LaneUser | null;
};

/** Left and right are as the ego faces. One is null where no lane for traffic lies there, and all are beside the lanes. */
export type Neighbours = Record<'own' | 'left' | 'right', SensedLane | null>;

/** On this stretch of the horizon, another way through a junction crosses or joins it. x and y are where they meet. */
export type ConflictPoint = SensedPoint & {
  distance: number;
  length: number;
  kind: 'cross' | 'merge';
  /** The ego must give way. Under lights that holds only for a turn across oncoming traffic. */
  givesWay: boolean;
  /**
   * Of those within 100 m on the other way, this one will get there first. Its `gap` runs to the start of the stretch,
   * and is 0 on it. Its `speed` is along its own way.
   */
  approaching: LaneUser | null;
};

/**
 * This is the road ahead of the ego. Each `distance` runs along it from abreast of the ego's centre, and each list is in
 * that order. A stretch that has begun already is at 0.
 */
export type EgoHorizon = {
  /** It ends sooner than was asked for at the goal, and where the lanes end. Beside the lanes it is 0. */
  length: number;
  /** This is false without a route, and once the ego has left it. */
  followsRoute: boolean;
  /** Its line has a point every 2.5 m. The curvature is in 1/m, and positive to the left. */
  points: (SensedPoint & { heading: number; curvature: number })[];
  /** One stands at 0, and one wherever the limit changes. A limit is in m/s, Infinity for none, and null if unknown. */
  speedLimits: { distance: number; limit: number | null }[];
  /** These are the lines that the score goes by. `id` is the signal's, and `state` is null unless it is a light that is on. */
  stopLines: {
    distance: number;
    kind: 'trafficLight' | 'stop' | 'giveWay';
    id: string;
    state: 'red' | 'yellow' | 'green' | null;
  }[];
  crosswalks: { distance: number; length: number }[];
  /** `rule` is what the junction's lights and signs say to the ego. */
  junctions: { distance: number; length: number; turn: Turn; rule: 'none' | 'lights' | 'giveWay' | 'priority' }[];
  conflicts: ConflictPoint[];
  /** The route needs a change by this many lanes. It may begin after `distance`, and must be made `within` that many metres. */
  laneChange: { side: 'left' | 'right'; lanes: number; distance: number; within: number } | null;
};
