// The public types of the lane graph, routes and spatial queries.
import type { MapObject, Signal } from './furniture-types.ts';
import type { MatchedTrace, Matcher, MatchOptions, TraceFix } from './match-types.ts';
import type { Fix, LaneAddress, LanePosition, PlanPoint, Point } from './position-types.ts';
import type { Vehicle } from './sign-types.ts';

/** A neighbour is the lane beside another. */
export type Neighbour = {
  key: number;
  /** This is true if traffic runs the same way on both lanes. */
  sameDirection: boolean;
  /** One may change to it in these ranges of s, where the marks allow that and both lanes are wide enough. */
  changes: { sStart: number; sEnd: number }[];
};

/** A conflict is a pair of lanes that overlap in a junction. */
export type Conflict = {
  /** Lanes that `merge` lead to the same lane, and those that `split` come from the same one. All others `cross`. */
  kind: 'cross' | 'merge' | 'split';
  /** The centre lines are nearest here. */
  position: Point;
  /** These are the two lanes, each with the range of s in which it overlaps the other. */
  lanes: { key: number; sStart: number; sEnd: number }[];
  /** The lane with this key must give way. It is null where lights decide, or where neither must. */
  yields: number | null;
};

/** These are the options of {@link GraphQueries.route}. */
export type RouteOptions = {
  /** If false, the route never changes lanes. The default is true. */
  laneChanges?: boolean;
  /** The route is the shortest by default. With `time` it is the quickest at the speed limits. */
  cost?: 'distance' | 'time';
  /** The route uses only lanes that admit this vehicle, a `passengerCar` by default. */
  vehicle?: Vehicle;
};

/** A step is the part of a route on one lane. It runs from entry to exit, so `sStart` may exceed `sEnd`. */
export type RouteStep = { key: number; road: string; section: number; lane: number; sStart: number; sEnd: number };

/** A manoeuvre is something that a driver must be told to do. */
export type Manoeuvre = {
  /**
   * A `turn` bends by over 30 degrees through a junction, and a `change` moves to the next lane. An `exit` enters an
   * exit lane, or the lesser branch of a fork.
   */
  type: 'turn' | 'change' | 'exit';
  /** `back` is a U-turn. */
  direction: 'left' | 'right' | 'back';
  /** It begins this many metres along the route's points. */
  distance: number;
  /** It begins at this point. */
  position: Point;
  /** It leads to the lane with this key. */
  key: number;
  /**
   * A whole roundabout is one `exit`, which begins at its entry. This is then the exit's number, counted from 1. On a
   * route that starts on the ring, the count starts there.
   */
  roundaboutExit?: number;
  /** From the road into a roundabout to the road out, the heading turns by this many radians to the left. */
  roundaboutTurn?: number;
};

/** A route leads from one place to another, lane by lane. */
export type Route = {
  /** The line through `points` is this many metres long. */
  length: number;
  /** The drive takes this many seconds at the speed limits. Where the file gives none, 50 km/h is assumed. */
  duration: number;
  /** These are the lanes that it uses, in order. */
  steps: RouteStep[];
  /** These are its turns, lane changes and exits, in order. */
  manoeuvres: Manoeuvre[];
  /**
   * These are the x, y and z of each point of a line from the exact start to the exact goal, along the lanes' centres.
   */
  points: Float64Array;
};

/** These methods of a {@link RoadMap} follow the links between lanes. */
export interface GraphQueries {
  /** Gives the lanes to the driver's left and right. On a lane that runs both ways, the driver looks along s. */
  neighbours(key: number): { left: Neighbour | null; right: Neighbour | null };
  /**
   * Gives every position that lies this far ahead along the centre lines, or behind if `metres` is negative. A branch
   * that ends sooner gives none.
   */
  advance(from: LaneAddress, metres: number, options?: { vehicle?: Vehicle }): (LanePosition & Point)[];
  /**
   * Finds the best route between two places, or gives null if there is none.
   *
   * @example
   * ```js
   * const route = map.route(map.locate(start), map.locate(goal), { cost: 'time', vehicle: 'bus' });
   * ```
   */
  route(from: LaneAddress, to: LaneAddress, options?: RouteOptions): Route | null;
  /**
   * Gives the box around a junction's roads, or around the ends that a direct junction joins. Without either, it is
   * null.
   */
  junctionBounds(id: string): { min: Point; max: Point } | null;
  /**
   * Gives each pair of a junction's lanes that overlap by 0.5 m or more. With `by: 'movement'` there is one conflict for
   * each pair of ways through the junction, however many lane sections they have. Each key is then that of the first
   * lane that overlaps, and its range of s may run on through later sections.
   */
  junctionConflicts(id: string, options?: { by?: 'lane' | 'movement' }): Conflict[];
  /** Takes a signal's key, and gives the place at which each lane that it governs must stop. */
  signalStops(key: number): (LanePosition & Point)[];
  /** Gives the keys of the lanes for traffic that lead nowhere, and of those that cannot be reached. */
  connectivity(): { deadEnds: number[]; unreachable: number[] };
  /** Matches a whole recorded trace to the lanes that were most likely driven. */
  matchTrace(fixes: readonly TraceFix[], options?: MatchOptions): MatchedTrace;
  /** Creates a matcher for fixes that arrive one by one. */
  createMatcher(options?: MatchOptions): Matcher;
}

/** These are the options of a search for the nearest items. */
export type NearestOptions<Item> = {
  /** At most this many items are given, 1 by default. */
  count?: number;
  /** An item may be this many metres away, in plan. By default there is no limit. */
  maxDistance?: number;
  /** Only items for which this gives true are counted. */
  filter?: (item: Item) => boolean;
};

/** A line enters and leaves the lane with this key at these distances along the line, in plan, and at these points. */
export type LaneCrossing = { key: number; entry: number; exit: number; entryPoint: Point; exitPoint: Point };

/**
 * These methods of a {@link RoadMap} search by place. Their distances are in plan, and the nearest item comes first.
 */
export interface SpatialQueries {
  /** Finds the nearest lanes. With `types`, only lanes of those types count. */
  nearestLanes(fix: Fix, options?: NearestOptions<LanePosition> & { types?: string[] }): (LanePosition & Point)[];
  /** Finds the nearest signals. */
  nearestSignals(point: PlanPoint, options?: NearestOptions<Signal>): { signal: Signal; distance: number }[];
  /** Finds the nearest objects. The distance is to the nearest edge of any copy of an object, and 0 inside one. */
  nearestObjects(point: PlanPoint, options?: NearestOptions<MapObject>): { object: MapObject; distance: number }[];
  /** Finds all that reaches into a box, with the lanes as keys. Without z, the box has no top or bottom. */
  withinBox(box: { min: PlanPoint; max: PlanPoint }): { lanes: number[]; signals: Signal[]; objects: MapObject[] };
  /** Finds each passage of a segment or polyline through a lane, in order along the line. */
  lanesCrossed(line: readonly PlanPoint[]): LaneCrossing[];
}
