// The public types of matching fixes to lanes.
import type { Fix, LanePosition, Point } from './position-types.ts';

/**
 * This is one fix of a trace. Its `accuracy` is the standard deviation of x and of y in metres, whether the error is
 * noise or a bias that drifts. Its `time` is in seconds.
 */
export type TraceFix = Fix & { accuracy?: number; time?: number };

/** These are the options for matching fixes to lanes. */
export type MatchOptions = {
  /** Fixes that state no accuracy have this one, 0.5 m by default. */
  accuracy?: number;
  /** A fix may be this far from its lane. The default is 5 m, or four times the accuracy if that is more. */
  maxDistance?: number;
};

/** A match is the place on a lane that explains a fix best. `confidence`, from 0 to 1, is how likely that lane is. */
export type Match = LanePosition & Point & { confidence: number };

/** This is the result of {@link GraphQueries.matchTrace}. */
export type MatchedTrace = {
  /** Each fix has a match, or null if no lane for traffic is near. */
  positions: (Match | null)[];
  /**
   * A run holds the keys of the lanes driven, each linked to or beside the one before. A new run starts where the trace
   * jumps.
   */
  runs: number[][];
};

/** A matcher follows a live vehicle, fix by fix. It needs no disposal. */
export interface Matcher {
  /** Matches the next fix, in the light of those before it. Gives null if no lane for traffic is near. */
  update(fix: TraceFix): Match | null;
  /** Forgets the earlier fixes. */
  reset(): void;
}
