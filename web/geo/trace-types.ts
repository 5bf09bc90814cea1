// The public types of traces, which the readers of each format share.
import type { Fix } from '../core/index.ts';
import type { GeoFix } from './georeference.ts';

/**
 * A trace has its points in map coordinates or in degrees. `time` is in seconds, and counts from 1970 if the file has
 * dates. If rows had no fix, `skipped` counts them.
 */
export type Trace =
  | { coordinates: 'map'; points: (Fix & { time?: number })[]; skipped?: number }
  | { coordinates: 'geo'; points: (GeoFix & { time?: number })[]; skipped?: number };

/** These are the options of `readTrace`. */
export type TraceOptions = {
  /** This chooses the columns of a CSV file that has both x and y, and longitude and latitude. */
  coordinates?: 'map' | 'geo';
  /** This chooses one of several vehicles, by a name that `listTraceVehicles` gives. */
  vehicle?: string | number;
};

/** A file's vehicles by their names, each with a function that reads its trace. */
export type Vehicles = Map<string, () => Trace>;
