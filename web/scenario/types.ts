// The public types of laneway/scenario. docs/scenarios.md explains how a scenario is played.
import type { Diagnostic, LanePosition, MapSource, Point, RoadMap } from '../core/index.ts';
import type { Demo, RoadUserKind, SavedState, TrafficMix } from '../sim/index.ts';

/** A parameter's value is written as it would stand in the file, or given as a number or a boolean. */
export type ParameterValues = Readonly<Record<string, string | number | boolean>>;

/** These say which of a scenario's many forms is meant. */
export type Variant = {
  /** For a distribution, this is the variation to load, from 0. By default it is an early one that keeps its constraints. */
  variation?: number;
  /** These replace the declared values, and those of the variation. */
  parameters?: ParameterValues;
};

/** These are the options of {@link loadScenario}. */
export type ScenarioOptions = Variant & {
  /**
   * These are the files that the scenario may read, by their paths. With them, it reads nothing else. A file that is not
   * where the scenario says is sought by its name alone.
   */
  files?: Readonly<Record<string, MapSource>>;
  /** This is the source's own path among the `files`. It is `scenario.xosc` by default. */
  path?: string;
  signal?: AbortSignal;
};

/** This is a file that can be played, as {@link listScenarios} finds it. */
export type ScenarioEntry = { path: string; kind: 'scenario' | 'distribution'; description: string };

/** This is a fault of a scenario, or something in it that is not played. Its `line` is one of `file`. */
export type ScenarioDiagnostic = Diagnostic & { file: string };

/** This is one of the scenario's own parameters. */
export type ScenarioParameter = {
  name: string;
  type: 'double' | 'int' | 'boolean' | 'string' | 'dateTime';
  /** This is the value in force. */
  value: string;
  /** The file declares this value, which may be an expression. */
  declared: string;
};

/** This describes an entity. The centre of its box is given from its reference point, with x ahead and y to the left. */
export type EntityInfo = {
  name: string;
  kind: RoadUserKind;
  /** This is the file's own word, such as `van` or `obstacle`. */
  category: string;
  length: number;
  width: number;
  height: number;
  center: Point;
  /** This is the name of its first controller, if it has any. */
  controller: string | null;
};

/** This is a part of the storyboard. */
export type StoryboardElement = {
  name: string;
  type: 'story' | 'act' | 'maneuverGroup' | 'maneuver' | 'event' | 'action';
  /** This is its parent's index in the same list, and null for a story. A parent comes before its children. */
  parent: number | null;
  file: string;
  line: number;
};

/** An element is `idle` until its parent runs. The other three are the standard's states. */
export type ElementState = 'idle' | 'standby' | 'running' | 'complete';

/** An element of the storyboard has changed its state at this time. `element` is its index in `storyboard`. */
export type Transition = { time: number; element: number; kind: 'start' | 'end' | 'stop' | 'skip' };

/** This is a set of variations of one scenario. */
export interface Distribution {
  readonly count: number;
  /** This is the variation that is loaded. */
  readonly variation: number;
  /** Gives the parameters that a variation sets. A stochastic one gives the same on every machine. */
  valuesOf(variation: number): Record<string, string>;
}

/** These are the standard's names. */
export type VehicleLight =
  | 'daytimeRunningLights'
  | 'lowBeam'
  | 'highBeam'
  | 'fogLights'
  | 'fogLightsFront'
  | 'fogLightsRear'
  | 'brakeLights'
  | 'warningLights'
  | 'indicatorLeft'
  | 'indicatorRight'
  | 'reversingLights'
  | 'licensePlateIllumination'
  | 'specialPurposeLights';

/** This is an entity as it is now. x, y and z are OpenSCENARIO's reference point, which is a vehicle's rear axle. */
export type Entity = Point & {
  name: string;
  heading: number;
  /** The pitch is positive with the nose down, and the roll with the left side up, as the standard has them. */
  pitch: number;
  roll: number;
  /** The speed is negative in reverse. */
  speed: number;
  /** The speed changes by this many m/s². */
  acceleration: number;
  /** The reference point is on this lane, or beside the lanes if this is null. */
  lane: LanePosition | null;
  /** Lights that are off are left out. */
  lights: Partial<Record<VehicleLight, 'on' | 'flashing'>>;
};

/** This is a road user as the viewer's `setActors` takes it. x, y and z are the centre of its footprint. */
export type ScenarioActor = Point & {
  /** An entity has its name, and a vehicle of the background traffic its number. */
  id: string | number;
  kind: RoadUserKind;
  /** The viewer draws it as this finer kind. It is left out unless the file says so. */
  variant?: 'van' | 'motorcycle';
  heading: number;
  speed: number;
  length: number;
  width: number;
  height: number;
  lights?: Entity['lights'];
};

/** This is what the scenario has said of the weather and the road. What it has not said is null. */
export type Environment = {
  name: string | null;
  /** This is the date and time as the scenario counts them, such as `2024-06-01T12:00:00`. */
  dateTime: string | null;
  /** The angles are in radians, and the illuminance in lux. */
  sunAzimuth: number | null;
  sunElevation: number | null;
  illuminance: number | null;
  /** One sees this many metres in the fog. */
  visualRange: number | null;
  /** This share of the sky is clouded. */
  cloudCover: number | null;
  precipitation: 'dry' | 'rain' | 'snow' | null;
  /** This many millimetres fall in an hour. */
  precipitationIntensity: number | null;
  /** The road's grip is multiplied by this, which a driven vehicle feels. It is 1 by default. */
  friction: number;
};

/** These are the options of {@link Scenario.createRun}. */
export type RunOptions = {
  /** Time advances in ticks of this many seconds, 0.01 by default and 0.1 at most. */
  tick?: number;
  /** This whole number decides all that is random. It is 1 by default. */
  seed?: number;
  /** This many vehicles of background traffic are wanted. There are none by default. */
  vehicles?: number;
  mix?: TrafficMix;
};

/** A scenario is played in fixed ticks, and gives the same bits on every machine. */
export interface ScenarioRun {
  /** Runs the whole ticks that fit, and carries the remainder. It stops where the storyboard does. */
  step(seconds: number): void;
  /**
   * Goes to a time, backwards or forwards, or to the end if that comes first. A time that has been played before is
   * reached at once. A run with a driver throws `invalid-state`; use `save` and `restore` for that.
   */
  seek(time: number): void;
  readonly time: number;
  /** Whether the storyboard has stopped. */
  readonly finished: boolean;
  /** These are the entities that are in the world now. */
  readonly entities: readonly Entity[];
  /** These are the visible entities and the background traffic. */
  readonly actors: ScenarioActor[];
  /** This is each light's state by its signal's id, as the viewer's `setSignalStates` takes them. */
  readonly signals: Record<string, 'off' | 'red' | 'redYellow' | 'yellow' | 'green'>;
  readonly environment: Environment;
  /** These are the scenario's variables and monitors. */
  readonly variables: Record<string, string | number | boolean>;
  /** There is one for each element of the scenario's `storyboard`. */
  readonly states: ElementState[];
  /** These are the first 10,000 transitions of the acts and events, in order of time. */
  readonly transitions: Transition[];
  /** These are the faults that playing has shown so far, such as a lane change to a lane that is not there. */
  readonly diagnostics: ScenarioDiagnostic[];
  save(): SavedState;
  /** Returns to a state of this run, or of another with the same scenario and options. */
  restore(state: SavedState): void;
  /** Gives 16 hexadecimal digits that are equal for equal states, on any machine. */
  hash(): string;
  dispose(): void;
}

/** These are the options of {@link Scenario.createDemo}. */
export type DriveOptions = RunOptions & {
  /** This entity is driven and scored. It is the scenario's `ego` by default. */
  entity?: string;
  /**
   * The driver has `all` controls by default. With `pedals`, the scenario steers. With `none` it does everything, and the
   * run is only scored.
   */
  controls?: 'all' | 'pedals' | 'none';
  /** With this, the built-in follower drives, and `advance` takes no control. */
  follower?: boolean;
  /** The run is over after this many seconds, if the storyboard has not stopped by then. It is 600 by default. */
  timeLimit?: number;
};

/**
 * This is a scenario that a controller drives. Use it as any demo: `isOver` becomes true when the storyboard stops. Its
 * `simulation` has the driven entity as its ego, and the others as its actors. Disposing of that or of `run` frees both.
 */
export interface ScenarioDemo extends Demo {
  readonly run: ScenarioRun;
  /** This entity is driven. */
  readonly entity: string;
  /** Gives the name of the entity that has this id in the observation, the collisions and the score. */
  nameOf(id: number): string | undefined;
}

/** This is a loaded scenario, with its map. */
export interface Scenario {
  /** The scenario owns it. A scenario without a road network has a map without roads. */
  readonly map: RoadMap;
  /** These are the faults of the scenario and its catalogs, and all in them that is not played. The map has its own. */
  readonly diagnostics: readonly ScenarioDiagnostic[];
  /** This is the path of the file that was loaded, among the `files`. */
  readonly path: string;
  /** This is the path of the map among the `files`, if there is one. */
  readonly mapPath: string | null;
  /**
   * These are all files that it has read, for any variation so far. Loading `files[path]` with `{ files, path }` gives the
   * same scenario.
   */
  readonly files: Readonly<Record<string, Uint8Array>>;
  readonly description: string;
  readonly parameters: readonly ScenarioParameter[];
  readonly entities: readonly EntityInfo[];
  /** This is the first entity with a controller, or else the one named Ego, or else the first vehicle. */
  readonly ego: string | null;
  readonly storyboard: readonly StoryboardElement[];
  /** This is null unless the file is a distribution. */
  readonly distribution: Distribution | null;
  /**
   * Loads another variation, or this one with other parameters, and reads no file twice. Dispose of the result too. The
   * two share a map while it is the same file.
   */
  vary(variant: Variant): Promise<Scenario>;
  /** Until a driver is given, every entity has the standard's default controller: assigned controllers change nothing. */
  createRun(options?: RunOptions): ScenarioRun;
  /** Starts a run in which one entity has a driver, and is scored. */
  createDemo(options?: DriveOptions): ScenarioDemo;
  /** Runs that it has started go on. */
  dispose(): void;
}
