// The public types of traces, which the readers of each format share.
import type { Fix } from '../core/index.ts';
import type { GeoFix } from './georeference.ts';

/**
 * A trace has its points in map coordinates or in degrees. `time` is in seconds, and counts from 1970 if the file has
 * dates. If rows had no fix, `skipped` counts them. If the file's clock starts again at midnight, `time` counts on, and
 * `midnights` says how often. Times that are missing, equal or out of order are left so.
 */
export type Trace =
  | { coordinates: 'map'; points: (Fix & { time?: number })[]; skipped?: number; midnights?: number }
  | { coordinates: 'geo'; points: (GeoFix & { time?: number })[]; skipped?: number; midnights?: number };

/** These are the options of `readTrace`. */
export type TraceOptions = {
  /** This chooses the columns of a CSV file that has both x and y, and longitude and latitude. */
  coordinates?: 'map' | 'geo';
  /** This chooses one of several vehicles, by a name that `listTraceVehicles` gives. */
  vehicle?: string | number;
};

/** This is one of the traces in a file, as `listTraces` gives it. */
export type TraceEntry = {
  coordinates: 'map' | 'geo';
  /** It is empty if the file names no vehicle. */
  vehicle: string;
  /** This is true if `readTrace` takes these coordinates when it is not told which. */
  isDefault: boolean;
  /** Gives what `readTrace` would for these coordinates and this vehicle, and throws as it does. */
  read(): Trace;
};

/** A file's vehicles by their names, each with a function that reads its trace. */
export type Vehicles = Map<string, () => Trace>;

/** A file's vehicles by one kind of coordinates. */
export type Reading = Pick<TraceEntry, 'coordinates' | 'isDefault'> & { vehicles: Vehicles };
