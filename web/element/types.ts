// The public types of <laneway-viewer>.
import type { LanewayError } from '../core/errors.ts';
import type {
  Fix,
  Horizon,
  LaneGuidance,
  LanePosition,
  Manoeuvre,
  MapObject,
  Point,
  Progress,
  RoadMap,
  Signal,
} from '../core/index.ts';
import type { GeoFix } from '../geo/index.ts';
import type { ActorLooks, Feature } from '../three/index.ts';

/** Only the id of a signal or an object is read. Its other fields may be there, with any value. */
type Named<Item> = { [Field in keyof Item]?: unknown } & { id: string };

/** To select a signal or an object, its key and its id are enough. The rest is taken from the map. */
export type Selectable =
  | Feature
  | { type: 'signal'; key: number; signal: Named<Signal> }
  | { type: 'object'; key: number; object: Named<MapObject> };

/** These values place the free camera. */
export type CameraOptions = {
  /** The camera looks at this point of the map. */
  target: Point;
  /** The camera is this many metres from the target. */
  distance: number;
  /** The camera looks along this direction, in radians anticlockwise from +x. By default it looks along +y. */
  heading?: number;
  /** The tilt is in radians. At 0, the default, the camera looks straight down. */
  tilt?: number;
};

/**
 * A view is one camera on the scene. `free` is the user's own. The others follow the ego, or without one the point that
 * `free` looks at: `chase` from behind, `driver` from inside, `top` straight down in an orthographic projection with
 * the heading up, and `birdseye` from high and tilted.
 */
export type ViewName = 'free' | 'chase' | 'driver' | 'top' | 'birdseye';

/**
 * A pose places the ego in map coordinates or in degrees. `time` is in seconds on any clock, `speed` is in m/s, and
 * `accuracy` is the standard deviation of each axis in metres. The rest says how the ego is drawn, as for an actor.
 */
export type EgoPose = (Fix | GeoFix) & ActorLooks & { time?: number; speed?: number; accuracy?: number };

/**
 * An instruction is a manoeuvre as it stands for the ego. Its `distance` counts from the ego to where it may begin, and
 * is 0 from there until it has been made. A lane change starts from the ego's own lane, and not from the route's.
 */
export type Instruction = Manoeuvre & {
  /** It must have been made within this many metres of the ego. */
  within: number;
  /** A change must cross this many lanes in all. For any other manoeuvre it is 0. */
  lanes: number;
};

/** The status is what the viewer has worked out from the latest pose. Unlike the drawn vehicle, it never lags. */
export type EgoStatus = {
  /** This is the latest pose in map coordinates, on the road's surface. */
  pose: Point & { heading: number };
  /**
   * The ego is on this lane, and `lateral` is its offset from the lane's centre. It is `null` more than 5 m from any
   * lane for traffic.
   */
  lane: (LanePosition & Point) | null;
  /** The speed is in m/s. If the pose gave none, it is measured from the last poses. */
  speed: number;
  /** The limit is in m/s. It is Infinity where there is no limit, and `null` where none is known. */
  speedLimit: number | null;
  /** This is what to do next on the route. It stays until it has been done. */
  manoeuvre: Instruction | null;
  /** This is what to do after that. */
  nextManoeuvre: Instruction | null;
  /**
   * This is the next kilometre of the route, or without one of the most probable path. It is `null` off the lanes, and
   * while the ego faces against its lane.
   */
  horizon: Horizon | null;
  /** These are the lanes at the next junction or fork, as `map.laneGuidance` gives them. */
  laneGuidance: LaneGuidance | null;
  /** This many metres of the route are left. It is `null` without a route, and off the route. */
  remaining: number | null;
  /** This is true from when the ego leaves the route until it is back on it. */
  isOffRoute: boolean;
  /** This is true from when poses have stopped for `staleAfter` seconds until the next. All the rest is then old. */
  isStale: boolean;
};

/** Each of these is true while that kind of live data is too old to be shown as current. */
export type Staleness = { ego: boolean; actors: boolean; signals: boolean };

/** This controls the scenario or the recording that a viewer plays. Its times are seconds from the start. */
export interface Playback {
  readonly time: number;
  /** A scenario's is Infinity until it has reached its end. */
  readonly duration: number;
  readonly paused: boolean;
  /** It plays this many times as fast as the clock. */
  speed: number;
  /** At the end, it starts again. */
  play(): void;
  pause(): void;
  /** Goes to a time, or to the end if that comes first. */
  seek(time: number): void;
}

/**
 * These are the events of the viewer, by name. Each is a `CustomEvent` whose `detail` has the type below. None bubbles.
 */
export type ViewerEventDetails = {
  /** A map is shown. */
  load: RoadMap;
  /** A map, a scenario or a recording could not be loaded, or something that was set earlier turned out not to fit the map. */
  error: LanewayError;
  /** Loading has advanced. The stages are `read`, `index` and `mesh`. */
  progress: Progress;
  /** The pointer has moved over the map. The detail is the feature under it, or `null`. */
  hover: Feature | null;
  /** The user, or a restored state, has selected a feature. `null` means that the selection was cleared. */
  select: Feature | null;
  /** The user has clicked. There is a `point` beside the lanes too. Cancel the event to keep the selection as it is. */
  mapclick: { feature: Feature | null; point: Point | null };
  /** The free camera has moved. This fires at most once a frame. */
  camerachange: Required<CameraOptions>;
  /**
   * The ego has been matched for the first time, or has entered another lane or road. It does not fire at a section's
   * border. `null` means that the ego has lost the lanes.
   */
  lanechange: LanePosition | null;
  /** The ego has a new pose. `null` means that it has been hidden. */
  egochange: EgoStatus | null;
  /** The ego has left the route. This fires each time that it does, and again whenever it then comes back onto a lane
   * from beside the lanes. */
  offroute: EgoStatus;
  /** Poses, actors or signal states have become too old, or are current again. */
  stalechange: Staleness;
  /** A scenario or a recording has been loaded. It starts to play, unless a listener pauses it. */
  playbackload: Playback;
  /** It has played to its end, and does not loop. */
  playbackend: Playback;
};

/** Fires one of the events above on the element. */
export type Emit = <Name extends keyof ViewerEventDetails>(name: Name, detail: ViewerEventDetails[Name]) => void;
