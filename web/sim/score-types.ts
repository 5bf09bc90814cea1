// The public types of a run's score. docs/scoring.md gives each rule with its thresholds.
import type { LanePosition, Point } from '../core/index.ts';
import type { RoadUserKind } from './sensor-types.ts';

/** Every event has these. x, y and z are where the ego's centre was when it began. */
export type EventBase = Point & {
  /** It began this many seconds into the run. */
  time: number;
  /** The ego was on this lane, or beside the lanes if this is null. */
  lane: LanePosition | null;
  /** It multiplies the score by this, so 1 costs nothing. */
  penalty: number;
  /** It has lasted for this many seconds. That is 0 for what happens in a moment. */
  duration: number;
  /** The ego has driven this many metres during it. */
  distance: number;
  /** This is the ego's speed in m/s, or its highest while the event lasted. */
  speed: number;
  /** While this is true, a later score may give the event a greater duration, distance, speed and cost. */
  isOngoing: boolean;
};

/** This is what was done wrong, by whoever is at fault. `struck` means that no other rule explains the collision. */
export type CollisionCause =
  | 'struck'
  | 'rearEnd'
  | 'reversing'
  | 'cutIn'
  | 'wrongSide'
  | 'redLight'
  | 'stopSign'
  | 'priority'
  | 'turn';

/** This is the other party to an event. The id is that of a vehicle, a pedestrian or an actor, or an object's key. */
export type OtherParty = { id: number; kind: RoadUserKind };

/** Something that the ego did wrong, or that happened to it. A `signal` is the id of the light or the sign. */
export type ScoreEvent = EventBase &
  (
    | { kind: 'collision'; other: OtherParty; isAtFault: boolean; cause: CollisionCause; relativeSpeed: number }
    | { kind: 'redLight'; signal: string; state: 'red' | 'yellow' }
    | { kind: 'stopSign'; signal: string }
    | { kind: 'giveWay'; other: OtherParty; cause: 'priority' | 'turn' | 'pedestrian' }
    | { kind: 'speeding'; speedLimit: number }
    | { kind: 'offRoad' | 'wrongDirection' | 'blocked' | 'offRoute' }
  );

/** These describe the drive, and do not change its score. Accelerations and jerks are smoothed, and never negative. */
export type Measures = {
  /** This many seconds have been judged. */
  time: number;
  /** The ego has driven this many metres in them. */
  distance: number;
  maxSpeed: number;
  /** It is in seconds, 0 after a collision, and null if it never was below 10 s. */
  minTimeToCollision: number | null;
  /** This is the least gap to someone ahead, in seconds at the ego's speed. It is null if nobody was ever ahead. */
  minHeadway: number | null;
  /** The accelerations are in m/s². */
  maxAcceleration: number;
  maxBraking: number;
  maxLateralAcceleration: number;
  /** The jerks are in m/s³. */
  maxJerk: number;
  maxLateralJerk: number;
  /** These are the root mean squares over the run, of both directions together. */
  rmsAcceleration: number;
  rmsJerk: number;
};

/** This is how well the ego has driven so far. It is plain data, which later steps leave as it is. */
export type Score = {
  /** It runs from 0 to 100, and is 100 times the completion times the penalty. */
  score: number;
  /** This share of the route has been driven, from 0 to 1. It is 1 without a route. */
  completion: number;
  /** This is the product of all events' penalties. */
  penalty: number;
  /** Only a run with a route finishes. Its score then stays as it is, until a new route is set. */
  isFinished: boolean;
  /** This is why it has finished. */
  finish: 'goal' | 'blocked' | 'offRoute' | null;
  /** These are the first 1,000 events, in the order in which they were found. Each keeps its index. */
  events: readonly Readonly<ScoreEvent>[];
  /** This many more events are not listed. Their penalties count too. */
  unlistedEvents: number;
  measures: Measures;
};
