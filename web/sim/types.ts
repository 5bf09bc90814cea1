// The public types of the simulation.
import type { LaneAddress, LanePosition, Point, Route } from '../core/index.ts';
import type { NavMesh } from '../nav/types.ts';

/** `maxSteering` is of the road wheels, in radians. */
export type VehicleOptions = { mass?: number; wheelbase?: number; steeringRatio?: number; maxSteering?: number };

/** Angles are in radians. `resolution` lies between beams, and the noises are standard deviations. */
export type RadarOptions = {
  range?: number;
  fieldOfView?: number;
  resolution?: number;
  rangeNoise?: number;
  azimuthNoise?: number;
  speedNoise?: number;
};

export type SimulationOptions = {
  /** A whole number. */
  seed: number;
  /** How many cars of traffic are wanted. */
  vehicles: number;
  /** Where the ego starts, at rest. */
  ego?: LaneAddress;
  /** In seconds, at most 0.2; 0.02 by default. */
  tick?: number;
  vehicle?: VehicleOptions;
  radar?: RadarOptions;
  /** They start on the mesh's pavements, so a mesh without any gets none. */
  pedestrians?: { count: number; navMesh: NavMesh };
};

/** Pedals run from 0 to 1, and steering from -1 to 1, positive to the left. What is left out is released. */
export type Control = { throttle?: number; brake?: number; steering?: number; reverse?: boolean };

export type EgoState = Point & {
  heading: number;
  /** Along the heading, so negative in reverse; and to its left. */
  speed: number;
  sideSpeed: number;
  yawRate: number;
  /** Positive with the nose up, and with the left side up. */
  pitch: number;
  roll: number;
  /** As last applied, also by the follower. */
  throttle: number;
  brake: number;
  steering: number;
  /** In radians. */
  steeringWheel: number;
  lane: LanePosition | null;
};

/** x, y, z is the centre of the footprint. The arrays are valid until the next step. */
export type Vehicles = { count: number } & Record<
  'id' | 'x' | 'y' | 'z' | 'heading' | 'speed' | 'length' | 'width',
  ArrayLike<number>
>;

/** Their ids start at 1,000,000,000, above all vehicles'. */
export type Pedestrians = { count: number; state: ArrayLike<'walking' | 'waiting' | 'crossing'> } & Record<
  'id' | 'x' | 'y' | 'z' | 'heading' | 'speed',
  ArrayLike<number>
>;

/** From the middle of the front bumper. Azimuth is positive to the left, and radial speed away. Intensity runs from 0 to 1. */
export type Echo = Point & { range: number; azimuth: number; radialSpeed: number; intensity: number; id: number };

/** The moment at which the ego began to touch the vehicle or pedestrian with that id. */
export type Collision = { time: number; id: number; relativeSpeed: number };

/** x is ahead of the ego's centre, and y to its left. */
export type LaneBorders = Record<'left' | 'right', { x: number; y: number }[]>;

export interface Simulation {
  /** Runs whole ticks, and carries the remainder. */
  step(seconds: number): void;
  /** Takes over from the follower. */
  setControl(control: Control): void;
  /** Lets the built-in follower drive a route that starts where the ego is, and stop at its end. */
  follow(route: Pick<Route, 'points'>): void;
  readonly time: number;
  /** How many vehicles fitted on the map. */
  readonly placed: number;
  readonly ego: EgoState | null;
  readonly vehicles: Vehicles;
  readonly pedestrians: Pedestrians;
  /** By signal id, as the viewer's `setSignalStates` takes them. */
  readonly signals: Record<string, 'red' | 'yellow' | 'green'>;
  /** Those that began in the last step. */
  readonly collisions: Collision[];
  /** One echo for each beam that meets a vehicle or a pedestrian. */
  radar(): Echo[];
  /** Of the ego's lane, and the straightest that follow it. By default every 2.5 m for 50 m. */
  laneBorders(options?: { spacing?: number; length?: number }): LaneBorders;
  /** Equal for equal states, on any machine. */
  hash(): string;
  dispose(): void;
}
