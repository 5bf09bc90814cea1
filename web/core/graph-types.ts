// The public types of the lane graph, routes, spatial queries and trace matching.
import type { MapObject, Signal } from './furniture-types.ts';
import type { Fix, LaneAddress, LanePosition, PlanPoint, Point } from './position-types.ts';

/** Decides which lane types and access rules admit it. */
export type Vehicle =
  | 'passengerCar'
  | 'truck'
  | 'bus'
  | 'taxi'
  | 'motorcycle'
  | 'delivery'
  | 'emergency'
  | 'HOV'
  | 'bicycle';

export type Neighbour = {
  key: number;
  sameDirection: boolean;
  /** Where the marks allow a change to it, and both lanes are wide enough. */
  changes: { sStart: number; sEnd: number }[];
};

export type Conflict = {
  /** Lanes that `merge` lead to the same lane; those that `split` come from the same one. */
  kind: 'cross' | 'merge' | 'split';
  /** Where the centre lines are nearest. */
  position: Point;
  /** The two lanes, and where each overlaps the other. */
  lanes: { key: number; sStart: number; sEnd: number }[];
};

export type RouteOptions = {
  /** True by default. */
  laneChanges?: boolean;
  /** `distance` by default. */
  cost?: 'distance' | 'time';
  /** `passengerCar` by default. */
  vehicle?: Vehicle;
};

/** It runs from entry to exit, so `sStart` may exceed `sEnd`. */
export type RouteStep = { key: number; road: string; section: number; lane: number; sStart: number; sEnd: number };

export type Manoeuvre = {
  type: 'turn' | 'change' | 'exit';
  /** `back` is a U-turn. */
  direction: 'left' | 'right' | 'back';
  /** Where it begins: along the route's points, and in the world. */
  distance: number;
  position: Point;
  /** The lane that it leads to. */
  key: number;
};

export type Route = {
  /** Of `points`. */
  length: number;
  /** In seconds, at the speed limits. */
  duration: number;
  steps: RouteStep[];
  manoeuvres: Manoeuvre[];
  /** x, y, z. */
  points: Float64Array;
};

/** `accuracy` is the standard deviation of x and of y, in metres. */
export type TraceFix = Fix & { accuracy?: number };

export type MatchOptions = {
  /** For fixes that have none; 0.5 m by default. */
  accuracy?: number;
  /** How far from a lane a fix may be; by default 5 m, or four times the accuracy if that is more. */
  maxDistance?: number;
};

/** `confidence` runs from 0 to 1. */
export type Match = LanePosition & Point & { confidence: number };

export type MatchedTrace = {
  /** One for each fix; null where no lane for traffic is near. */
  positions: (Match | null)[];
  /** The keys of the lanes driven, each linked to or beside the one before. A new run starts where the trace jumps. */
  runs: number[][];
};

/** Matches a live vehicle, fix by fix. It needs no disposal. */
export interface Matcher {
  update(fix: TraceFix): Match | null;
  /** Forgets the past. */
  reset(): void;
}

export interface GraphQueries {
  /** Left and right as the driver sees them; along s on a lane that runs both ways. */
  neighbours(key: number): { left: Neighbour | null; right: Neighbour | null };
  /** Every position that far along the centre lines, or back if negative. A branch that ends sooner gives none. */
  advance(from: LaneAddress, metres: number, options?: { vehicle?: Vehicle }): LanePosition[];
  route(from: LaneAddress, to: LaneAddress, options?: RouteOptions): Route | null;
  /** Null for a junction without roads. */
  junctionBounds(id: string): { min: Point; max: Point } | null;
  junctionConflicts(id: string): Conflict[];
  /** Where each lane that a signal governs must stop. It takes the signal's key. */
  signalStops(key: number): LanePosition[];
  /** The keys of lanes for traffic that lead nowhere, and of those that cannot be reached. */
  connectivity(): { deadEnds: number[]; unreachable: number[] };
  matchTrace(fixes: readonly TraceFix[], options?: MatchOptions): MatchedTrace;
  createMatcher(options?: MatchOptions): Matcher;
}

export type NearestOptions<Item> = {
  /** 1 by default. */
  count?: number;
  /** In plan; unlimited by default. */
  maxDistance?: number;
  filter?: (item: Item) => boolean;
};

/** `entry` and `exit` are distances along the line, in plan. */
export type LaneCrossing = { key: number; entry: number; exit: number };

export interface SpatialQueries {
  nearestLanes(fix: Fix, options?: NearestOptions<LanePosition> & { types?: string[] }): LanePosition[];
  nearestSignals(point: PlanPoint, options?: NearestOptions<Signal>): { signal: Signal; distance: number }[];
  /** The distance is to an object's origin, or to the nearest of its corners or repeats. */
  nearestObjects(point: PlanPoint, options?: NearestOptions<MapObject>): { object: MapObject; distance: number }[];
  /** All that reaches into the box. Without z, the box has no top or bottom. */
  withinBox(box: { min: PlanPoint; max: PlanPoint }): { lanes: number[]; signals: Signal[]; objects: MapObject[] };
  /** Each passage of a segment or polyline through a lane, in plan, in order. */
  lanesCrossed(line: readonly PlanPoint[]): LaneCrossing[];
}
