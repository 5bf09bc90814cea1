// The public types of the network and its queries. Units are metres, radians and seconds; z is up.
import type { Controller, MapObject, Signal } from './furniture-types.ts';
import type { GraphQueries, SpatialQueries } from './graph-types.ts';
import type { Fix, LaneAddress, LanePosition, Point } from './position-types.ts';
import type { Tile } from './tile-types.ts';

export type LocateOptions = {
  /** The last key. */
  hint?: number;
  /** Lane types to consider; all by default. */
  types?: string[];
  /** How far off a lane the point may be, in plan; 0 by default. */
  maxDistance?: number;
};

export type Diagnostic = {
  severity: 'error' | 'warning' | 'info';
  code: string;
  message: string;
  /** Of the first occurrence. */
  line: number;
  /** How many occurrences are grouped here. */
  count: number;
  road?: string;
  position?: Point;
};

export type Header = {
  /** Such as "1.7"; empty if the file does not say. */
  version: string;
  name: string;
  vendor: string;
  geoReference: string | null;
  offset: (Point & { heading: number }) | null;
};

export type Road = {
  id: string;
  name: string;
  length: number;
  junction: string | null;
  /** Each section's keys run from its rightmost lane to its leftmost. */
  sections: { sStart: number; sEnd: number; keys: number[] }[];
};

export type Junction = { id: string; name: string; type: string; roads: string[]; controllers: string[] };

export type Lane = {
  key: number;
  road: string;
  section: number;
  lane: number;
  type: string;
  sStart: number;
  sEnd: number;
  /** Of its centre line. */
  length: number;
  /** Traffic moves with s, against it, or both ways. */
  direction: 1 | -1 | 0;
  /** In driving direction. */
  successors: number[];
  predecessors: number[];
};

export type RoadMark = {
  type: string;
  color: string;
  weight: 'standard' | 'bold';
  width: number | null;
  laneChange: 'both' | 'increase' | 'decrease' | 'none';
};

export type LaneProperties = {
  /** In m/s. Infinity where there is no limit, and null where the file gives none. */
  speedLimit: number | null;
  speedLimitSource: 'signal' | 'lane' | 'road' | null;
  roadType: string | null;
  country: string | null;
  /** A list of `allow` rules bans everyone else. */
  access: { rule: 'allow' | 'deny'; restriction: string }[];
  /** Left and right as seen along increasing s. */
  leftMark: RoadMark | null;
  rightMark: RoadMark | null;
};

export interface RoadMap extends GraphQueries, SpatialQueries {
  readonly header: Header;
  /** Of the lanes. */
  readonly bounds: { min: Point; max: Point };
  readonly roadIds: readonly string[];
  readonly junctionIds: readonly string[];
  /** Keys run from 1 to this. */
  readonly laneCount: number;
  /** The gravest first, then by line. */
  readonly diagnostics: readonly Diagnostic[];
  readonly signals: readonly Signal[];
  /** Bridges and tunnels included. */
  readonly objects: readonly MapObject[];
  readonly controllers: readonly Controller[];
  road(id: string): Road;
  junction(id: string): Junction;
  laneKey(at: LaneAddress): number;
  lane(key: number): Lane;
  laneProperties(at: LaneAddress): LaneProperties;
  /** The heading is that of the reference line. */
  roadPoint(at: { road: string; s: number; t: number }): Point & { heading: number };
  /** The heading is that of travel. An offset beyond the lane extends that lane's own surface. */
  lanePoint(at: LaneAddress): Point & { heading: number; t: number; width: number };
  locate(fix: Fix, options?: LocateOptions): LanePosition | null;
  /** Best first. */
  locateAll(fix: Fix, options?: LocateOptions): LanePosition[];
  /** A z of NaN is unknown. A miss gives 0, NaN, NaN. */
  locateMany(xyz: Float64Array, options?: LocateOptions): { keys: Uint32Array; s: Float64Array; t: Float64Array };
  /** `tolerance` is the most that the mesh may differ from the exact surface; 0.01 by default. */
  buildMesh(options?: { tolerance?: number }): { tiles: Tile[] };
  dispose(): void;
}

export type Limits = {
  /** Of XML, after decompression. */
  bytes: number;
  /** Of elements. */
  nesting: number;
  /** Of one road. */
  roadLength: number;
  /** Of all roads together. */
  networkLength: number;
  /** Instances made by all `<repeat>` elements together. */
  repeats: number;
  /** Of one mesh. */
  triangles: number;
};

/** A string is XML text. */
export type MapSource = Uint8Array | ArrayBuffer | Blob | Response | ReadableStream | URL | string;

/** While `read`, the numbers are bytes of the source. `index` follows, and has no measure. */
export type Progress = { stage: string; loaded: number; total?: number };

export type LoadOptions = {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  limits?: Partial<Limits>;
  /** With `temporary`, version 1.9's temporary lanes override the permanent ones. */
  layer?: 'permanent' | 'temporary';
};
