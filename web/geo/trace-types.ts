// The public types of traces, which the readers of each format share.
import type { Fix } from '../core/index.ts';
import type { GeoFix } from './georeference.ts';

/** `time` is in seconds: since 1970 where the file has dates. */
export type Trace =
  | { coordinates: 'map'; points: (Fix & { time?: number })[] }
  | { coordinates: 'geo'; points: (GeoFix & { time?: number })[] };

export type TraceOptions = {
  /** Which to take from a CSV file that has both x and y, and longitude and latitude. */
  coordinates?: 'map' | 'geo';
};
