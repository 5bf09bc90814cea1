// The public types of traces, which the readers of each format share.
import type { Fix } from '../core/index.ts';
import type { GeoFix } from './georeference.ts';

/**
 * A trace has its points in map coordinates or in degrees. `time` is in seconds, and counts from 1970 if the file has
 * dates.
 */
export type Trace =
  | { coordinates: 'map'; points: (Fix & { time?: number })[] }
  | { coordinates: 'geo'; points: (GeoFix & { time?: number })[] };

/** These are the options of `readTrace`. */
export type TraceOptions = {
  /** This chooses the columns of a CSV file that has both x and y, and longitude and latitude. */
  coordinates?: 'map' | 'geo';
};
