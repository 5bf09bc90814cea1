// The public types of <laneway-viewer>.
import type { LanewayError } from '../core/errors.ts';
import type { Fix, LanePosition, Manoeuvre, Point, Progress, RoadMap } from '../core/index.ts';
import type { GeoFix } from '../geo/index.ts';
import type { Feature } from '../three/index.ts';

export type CameraOptions = { target: Point; distance: number; heading?: number; tilt?: number };

/** `free` is the user's own camera. The others follow the ego, or without one the point that `free` looks at. */
export type ViewName = 'free' | 'chase' | 'driver' | 'top' | 'birdseye';

/** `time` is in seconds on any clock, `speed` in m/s, and `accuracy` the standard deviation of each axis in metres. */
export type EgoPose = (Fix | GeoFix) & { time?: number; speed?: number; accuracy?: number };

export type EgoStatus = {
  /** The latest pose in map coordinates, on the road's surface. */
  pose: Point & { heading: number };
  /** Its `lateral` is the offset from the lane's centre. Null more than 5 m from any lane for traffic. */
  lane: (LanePosition & Point) | null;
  /** In m/s: as given, or else from the last poses. */
  speed: number;
  /** In m/s. Infinity where there is no limit, and null where none is known. */
  speedLimit: number | null;
  /** The next one on the route. Here its `distance` counts from the ego. */
  manoeuvre: Manoeuvre | null;
  /** Metres to the route's end; null without a route, and off it. */
  remaining: number | null;
  isOffRoute: boolean;
};

/** Each event is a CustomEvent with this `detail`. None bubbles. */
export type ViewerEventDetails = {
  load: RoadMap;
  error: LanewayError;
  progress: Progress;
  hover: Feature | null;
  select: Feature | null;
  /** Cancelling it keeps the selection as it is. */
  mapclick: { feature: Feature | null; point: Point | null };
  /** At most once a frame. */
  camerachange: Required<CameraOptions>;
  lanechange: LanePosition | null;
  /** For each pose. */
  egochange: EgoStatus | null;
  /** Once each time that the ego leaves the route. */
  offroute: EgoStatus;
};

export type Emit = <Name extends keyof ViewerEventDetails>(name: Name, detail: ViewerEventDetails[Name]) => void;
