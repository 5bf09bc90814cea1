// The public types of the simulation. Units are metres, radians and seconds.
import type { LaneAddress, LanePosition, Point, Route } from '../core/index.ts';
import type { NavMesh } from '../nav/types.ts';
import type { Score } from './score-types.ts';
import type { EgoHorizon, Neighbours, RoadUserKind, TrackedObject } from './sensor-types.ts';

export type * from './score-types.ts';

/** These options describe the ego, which is the vehicle that you drive. */
export type VehicleOptions = {
  /** The mass is 1,500 kg by default. */
  mass?: number;
  /** The axles are this far apart, 2.7 m by default. */
  wheelbase?: number;
  /** The steering wheel turns this many times as far as the road wheels, 16 by default. */
  steeringRatio?: number;
  /** At full steering the road wheels turn by this many radians, π/6 by default. */
  maxSteering?: number;
};

/**
 * These options describe the ego's radar. Angles are in radians. Each noise is a standard deviation, seeded by the run.
 */
export type RadarOptions = {
  /** The beams reach this far, 50 m by default. */
  range?: number;
  /** The beams cover this angle, 90° by default. */
  fieldOfView?: number;
  /** This angle lies between two beams, 1° by default. */
  resolution?: number;
  /** The noise of an echo's range is 0.1 m by default. */
  rangeNoise?: number;
  /** The noise of an echo's azimuth is 0.2° by default. */
  azimuthNoise?: number;
  /** The noise of an echo's speed is 0.1 m/s by default. */
  speedNoise?: number;
};

/**
 * Each is a share of the traffic, and together they are at most 1. The rest are cars. A kind that no lane of the map
 * admits is left out.
 */
export type TrafficMix = {
  /** The share of lorries is 0.06 by default. */
  trucks?: number;
  /** The share of buses is 0.03 by default. */
  buses?: number;
  /** The share of cyclists is 0.03 by default. */
  cyclists?: number;
};

/** This says what an actor of your own is like. */
export type ActorBody = {
  /** It is a car by default. */
  kind?: RoadUserKind;
  /** Each tick moves it at this speed, which is 0 by default. A negative one moves it backwards. */
  speed?: number;
  /** Each size is the usual one of its kind by default, and at most 100 m. */
  length?: number;
  width?: number;
  height?: number;
};

/** An actor with this pose moves along its heading. x and y are the centre of its footprint. */
export type ActorPose = {
  x: number;
  y: number;
  /** Without a z it keeps to the surface of the lanes, and null puts it back there. */
  z?: number | null;
  /** The heading is 0 by default. */
  heading?: number;
};

/** This places an actor of your own. One with a `lane` drives along the lanes, by the straightest branch, until they end. */
export type ActorOptions = ActorBody & (ActorPose | { lane: LaneAddress });

/** Any part of a pose takes an actor off its lane, and a `lane` puts it on one. */
export type ActorChanges = ActorBody & Partial<ActorPose> & { lane?: LaneAddress };

/** This is an actor of your own, as it is now. Their ids start at 2,000,000,000. */
export type StagedActor = Required<ActorBody> & Point & { id: number; heading: number };

/**
 * This is a handle on a moment of a run, without its map. It lives in this program's memory: it cannot be stored, copied
 * or posted to a worker, and dropping it frees it.
 */
export type SavedState = {
  /** This many seconds had been simulated. */
  readonly time: number;
  /** It takes about this many bytes. */
  readonly byteLength: number;
};

/** These are the options of {@link createSimulation}. */
export type SimulationOptions = {
  /** This whole number decides all that is random. The same seed gives the same run. */
  seed: number;
  /** This many vehicles of traffic are wanted. {@link Simulation.placed} says how many fitted. */
  vehicles: number;
  mix?: TrafficMix;
  /** The ego starts here. Without this, the run has only traffic. */
  ego?: LaneAddress;
  /** The ego starts at this speed, in m/s. It is at rest by default. */
  egoSpeed?: number;
  /** These actors are there from the start, so the traffic is placed clear of them. */
  actors?: readonly ActorOptions[];
  /** Time advances in ticks of this many seconds, 0.02 by default and 0.2 at most. */
  tick?: number;
  vehicle?: VehicleOptions;
  radar?: RadarOptions;
  /** This many pedestrians start on the pavements of a mesh from `laneway/nav`. A mesh without pavements gets none. */
  pedestrians?: { count: number; navMesh: NavMesh };
};

/** These are the ego's controls. What is left out is released, and a value out of range is clamped. */
export type Control = {
  /** The throttle runs from 0 to 1. */
  throttle?: number;
  /** The brake runs from 0 to 1. */
  brake?: number;
  /** The steering runs from -1 to 1, and is positive to the left. */
  steering?: number;
  /** If true, the throttle drives backwards. */
  reverse?: boolean;
};

/** This is the ego's pose and motion. The viewer's `setEgo` takes it as it is. */
export type EgoState = Point & {
  /** The heading is in radians, anticlockwise from +x. */
  heading: number;
  /** This is the speed along the heading, in m/s. It is negative in reverse. */
  speed: number;
  /** This is the speed to the left, in m/s. */
  sideSpeed: number;
  /** The heading changes by this many radians a second. */
  yawRate: number;
  /** The pitch is positive with the nose up. */
  pitch: number;
  /** The roll is positive with the left side up. */
  roll: number;
  /** This is the throttle that was applied last, by you or by the follower. */
  throttle: number;
  /** This is the brake that was applied last. */
  brake: number;
  /** This is the steering that was applied last. */
  steering: number;
  /** The steering wheel is turned this many radians to the left. */
  steeringWheel: number;
  /** This is where the ego is on the map. It is null beside the lanes. */
  lane: LanePosition | null;
};

/**
 * These are the vehicles of the traffic. Each array has `count` entries, one for each vehicle, and is valid until the
 * next step. x, y and z are the centre of its footprint.
 */
export type Vehicles = { count: number; kind: ArrayLike<RoadUserKind> } & Record<
  'id' | 'x' | 'y' | 'z' | 'heading' | 'speed' | 'length' | 'width' | 'height',
  ArrayLike<number>
>;

/** Each array has `count` entries, one for each pedestrian. Their ids start at 1,000,000,000, above all vehicles'. */
export type Pedestrians = { count: number; state: ArrayLike<'walking' | 'waiting' | 'crossing'> } & Record<
  'id' | 'x' | 'y' | 'z' | 'heading' | 'speed',
  ArrayLike<number>
>;

/** An echo is the point in the map at which a radar beam met a road user or a solid object of the map. */
export type Echo = Point & {
  /** The point is this many metres from the middle of the ego's front bumper. */
  range: number;
  /** It lies this many radians to the left of straight ahead. */
  azimuth: number;
  /** It moves away at this speed, in m/s. */
  radialSpeed: number;
  /** The intensity runs from 0 to 1. */
  intensity: number;
  /** This is the id of the road user, or the key of the map's object. */
  id: number;
};

/**
 * At `time`, the ego began to touch the one with this `id`. For a solid object of the map that is its key, and
 * the kind is `other`. `relativeSpeed` is in m/s.
 */
export type Collision = { time: number; id: number; kind: RoadUserKind; relativeSpeed: number };

/** These points lie on the borders of the ego's lane. Each is x metres ahead of the ego's centre, and y to its left. */
export type LaneBorders = Record<'left' | 'right', { x: number; y: number }[]>;

/**
 * A run of traffic, from {@link createSimulation}. The same map, options and controls give the same run on any machine.
 * It has its own copy of the map, and so may outlive it. The methods for the ego throw `no-ego` in a run without one.
 */
export interface Simulation {
  /** Advances by whole ticks, and carries the remainder over to the next call. */
  step(seconds: number): void;
  /** Sets the ego's controls until the next call, and takes over from the follower. */
  setControl(control: Control): void;
  /**
   * Lets the built-in follower drive a route that starts where the ego is, and stop at its end. On a whole route it
   * chooses its own lane changes. It drives bare `{ points }` as they are drawn.
   */
  follow(route: Pick<Route, 'points'>): void;
  /**
   * Says which way the ego means to go, as `follow` does too, and null forgets that. It steers nothing: the sensors take
   * the route's branches, and the score counts its completion afresh, keeping the events so far.
   */
  setRoute(route: Pick<Route, 'points'> | null): void;
  /** Puts an actor of your own into the run, and gives its id. Traffic, the sensors and the score all see it. */
  addActor(actor: ActorOptions): number;
  /** Changes what you name of an actor, and keeps the rest. It throws `unknown-actor` for an id that is none. */
  moveActor(id: number, changes: ActorChanges): void;
  removeActor(id: number): void;
  /**
   * Holds the light with this signal id in a state, and null gives it back to its cycle. It may be one for cyclists or
   * pedestrians. Vehicles that can no longer stop drive on.
   */
  setLight(id: string, state: 'red' | 'yellow' | 'green' | null): void;
  /** This many seconds have been simulated. */
  readonly time: number;
  /** This many of the vehicles that were asked for fitted on the map. */
  readonly placed: number;
  /** This is the ego's state, or null in a run without one. */
  readonly ego: EgoState | null;
  /** This is how well the ego has driven so far. */
  readonly score: Score;
  readonly vehicles: Vehicles;
  readonly pedestrians: Pedestrians;
  /** These are your own actors, in the order in which they were added. */
  readonly actors: StagedActor[];
  /** This is each light's state by its signal's id, as the viewer's `setSignalStates` takes them. */
  readonly signals: Record<string, 'red' | 'yellow' | 'green'>;
  /** These collisions of the ego began in the last step. They are only reported, and push nothing. */
  readonly collisions: Collision[];
  /** Gives one echo for each beam that meets a road user or a solid object. Reading a sensor changes nothing. */
  radar(): Echo[];
  /**
   * Gives the borders of the ego's lane, and of those that follow it by the route's branch or else the straightest. By
   * default there is a point every 2.5 m, for 50 m.
   */
  laneBorders(options?: { spacing?: number; length?: number }): LaneBorders;
  /** This many metres of the route lie beyond its point nearest to the ego. It is null without one. */
  readonly distanceToGoal: number | null;
  /** Tracks all within `range` metres, nearest first. That is 100 by default, and at most 1,000. */
  objects(options?: { range?: number }): TrackedObject[];
  /** Describes the road ahead for `length` metres, which is 150 by default and at most 1,000. */
  horizon(options?: { length?: number }): EgoHorizon;
  /** Describes the ego's lane and those beside it, with who is nearest on each. */
  neighbours(): Neighbours;
  /** Gives the whole state of the run as it is now. Saving changes nothing. */
  save(): SavedState;
  /**
   * Returns to a state of this run, or of another with the same map and options, and then goes on bit for bit as that
   * did. For any other it throws `invalid-state`, and changes nothing.
   */
  restore(state: SavedState): void;
  /** Gives 16 hexadecimal digits that are equal for equal states, on any machine. */
  hash(): string;
  /** Frees the run's memory at once. */
  dispose(): void;
}
