// The public types of a map, and of loading one. Units are metres, radians and seconds, and z is up.
import type { Controller, MapObject, ObjectPart, Signal } from './furniture-types.ts';
import type { GraphQueries, SpatialQueries } from './graph-types.ts';
import type { GuidanceQueries } from './guidance-types.ts';
import type {
  BorderPiece,
  Junction,
  JunctionGroup,
  Lane,
  LaneProperties,
  RailSwitch,
  Road,
  Roundabout,
  Station,
} from './network-types.ts';
import type { Fix, LaneAddress, LanePosition, Point } from './position-types.ts';
import type { Regulation, SignEntry, Vehicle } from './sign-types.ts';
import type { Tile } from './tile-types.ts';

/** These options narrow the search of {@link RoadMap.locate} and its relatives. */
export type LocateOptions = {
  /** Pass the key of the last result. Among overlapping lanes, that lane and its successors are then preferred. */
  hint?: number;
  /** Only lanes of these types, such as "driving", are considered. By default all are. */
  types?: string[];
  /** The point may lie this many metres beside a lane, in plan. By default it must be on the lane. */
  maxDistance?: number;
};

/** A diagnostic reports a fault in the file, a repair, or something that was skipped. Equal ones are grouped. */
export type Diagnostic = {
  severity: 'error' | 'warning' | 'info';
  /** The code is stable, so a program may test for it. The manual's page on diagnostics lists the values. */
  code: string;
  /** The message is for people, and its wording may change. */
  message: string;
  /** The first occurrence is on this line of the XML, counted from 1. {@link readLines} fetches its text. */
  line: number;
  /** This many occurrences are grouped here. */
  count: number;
  /** This is the id of the road concerned, if there is one. */
  road?: string;
  /** This is where to look in the map, if the fault has a place. */
  position?: Point;
};

/** The header holds what the file's `<header>` says. */
export type Header = {
  /** This is the version of OpenDRIVE, such as "1.7". It is empty if the file does not say. */
  version: string;
  name: string;
  vendor: string;
  date: string;
  /** This is the header's `version`, which is that of the map itself. */
  mapVersion: string;
  /** This is the text of `<geoReference>`, usually a PROJ string. `laneway/geo` interprets it. */
  geoReference: string | null;
  /** The offset belongs to georeferencing alone. It is not applied to the map's coordinates. */
  offset: (Point & { heading: number }) | null;
};

/**
 * A loaded map, from {@link loadMap}. It never changes, and all its queries are synchronous.
 *
 * Results are plain data, which stay valid. A search that finds nothing gives null or an empty list. An unknown id or
 * key, an s more than 1 mm out of range, or any use after `dispose` throws a {@link LanewayError}.
 */
export interface RoadMap extends GraphQueries, GuidanceQueries, SpatialQueries {
  readonly header: Header;
  /** This box holds all lanes. */
  readonly bounds: { min: Point; max: Point };
  readonly roadIds: readonly string[];
  readonly junctionIds: readonly string[];
  /** The lanes' keys run from 1 to this number. */
  readonly laneCount: number;
  /** This is what is wrong with the file. The gravest come first, and then they go by line. */
  readonly diagnostics: readonly Diagnostic[];
  /** These are all signs, lights and painted signals. */
  readonly signals: readonly Signal[];
  /** These are all objects, bridges and tunnels included. */
  readonly objects: readonly MapObject[];
  /** These are the groups of lights that switch together. */
  readonly controllers: readonly Controller[];
  /** These are the header's default regulations. */
  readonly regulations: readonly Regulation[];
  readonly junctionGroups: readonly JunctionGroup[];
  readonly roundabouts: readonly Roundabout[];
  /** These are the railways' switches. */
  readonly switches: readonly RailSwitch[];
  readonly stations: readonly Station[];
  /** Describes the road with this id. */
  road(id: string): Road;
  /** Describes the junction with this id. */
  junction(id: string): Junction;
  /** Gives the key of the lane at an address. */
  laneKey(at: LaneAddress): number;
  /** Describes the lane with this key. */
  lane(key: number): Lane;
  /**
   * Gives the speeds, rules and marks that hold at an address. The speeds are for a passenger car by default. On a lane
   * that runs both ways, they are for traffic that moves with s, unless `direction` is -1.
   */
  laneProperties(at: LaneAddress, options?: { vehicle?: Vehicle; direction?: 1 | -1 }): LaneProperties;
  /**
   * Gives the two borders of the lane with this key, as seen along increasing s. Their points are within `tolerance` of
   * the exact line, which is 0.01 m by default.
   */
  laneBorders(key: number, options?: { tolerance?: number }): { left: BorderPiece[]; right: BorderPiece[] };
  /** Gives the outlines, skeleton, markings and borders of the object with this key, where it stands itself. */
  objectParts(key: number): ObjectPart[];
  /**
   * Gives the point `t` metres to the left of a road's reference line, on whichever lane lies there. The heading is
   * that of the reference line.
   */
  roadPoint(at: { road: string; s: number; t: number }): Point & { heading: number };
  /**
   * Gives the point at an address, with the heading of travel and the lane's width there. An offset beyond the lane
   * extends that lane's own surface.
   */
  lanePoint(at: LaneAddress): Point & { heading: number; t: number; width: number };
  /**
   * Finds the lane at a position, or gives null. `lanePoint` leads from the result back to the position, within 1 mm.
   *
   * @example
   * ```js
   * const here = map.locate({ x: 60, y: -2 }, { types: ['driving'], maxDistance: 5 });
   * if (here) console.log(here.road, here.lane, map.laneProperties(here).speedLimit);
   * ```
   */
  locate(fix: Fix, options?: LocateOptions): (LanePosition & Point) | null;
  /** Finds every lane at a position, with the best first. */
  locateAll(fix: Fix, options?: LocateOptions): (LanePosition & Point)[];
  /**
   * Locates many points in one call, which is much faster. `xyz` holds the x, y and z of each, and a z of NaN is
   * unknown. A point that is on no lane gets the key 0, and NaN for s and t.
   */
  locateMany(xyz: Float64Array, options?: LocateOptions): { keys: Uint32Array; s: Float64Array; t: Float64Array };
  /** Meshes the whole map. The triangles are within `tolerance` of the exact surface, which is 0.01 m by default. */
  buildMesh(options?: { tolerance?: number }): { tiles: Tile[] };
  /** Frees the map's memory at once. A browser can hold only about a hundred maps at a time. */
  dispose(): void;
}

/** Input past one of these limits is refused with a {@link LanewayError}, whose code names the limit. */
export type Limits = {
  /** The XML may have this many bytes after decompression, 512 MiB by default. */
  bytes: number;
  /** Elements may be nested this deep, 256 by default. */
  nesting: number;
  /** One road may be this many metres long, 1,000 km by default. */
  roadLength: number;
  /** All roads together may be this many metres long, 100,000 km by default. */
  networkLength: number;
  /** All `<repeat>` elements together may make this many instances, 2 million by default. */
  repeats: number;
  /** One mesh may have this many triangles, 40 million by default. An instance counts as 12. */
  triangles: number;
};

/**
 * A map can be loaded from any of these, plain or gzipped. A string is the XML itself, so pass an address as a `URL`.
 * In Node, that may be a `file:` URL.
 */
export type MapSource = Uint8Array | ArrayBuffer | Blob | Response | ReadableStream | URL | string;

/** This tells how far a long job has come. */
export type Progress = {
  /** A load has the stage `read`, which counts bytes of the source, and then `index`, which has no measure. */
  stage: string;
  /** This much of the stage is done. */
  loaded: number;
  /** The stage has this much to do, if that is known. */
  total?: number;
};

/**
 * This is a store for compiled maps. A `Map` is one. Entries may be dropped at any time, and one that is damaged is
 * rebuilt. They are no format: only the build that wrote one will ask for it.
 */
export type MapCache = {
  /** Gives the entry that was last set for this key, if it is still there. */
  get(key: string): Blob | null | undefined | Promise<Blob | null | undefined>;
  /** This is called shortly after a map has been parsed. A key has only letters, digits and a dash. */
  set(key: string, entry: Blob): unknown;
};

/** These are the options of {@link loadMap}. */
export type LoadOptions = {
  /** The signal cancels the load, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** This is called as the load goes on. */
  onProgress?: (progress: Progress) => void;
  /** These replace the default limits. */
  limits?: Partial<Limits>;
  /** With `temporary`, the temporary lanes of OpenDRIVE 1.9 override the permanent ones. The keys then differ. */
  layer?: 'permanent' | 'temporary';
  /** This is your own catalogue of signs. It outranks the built-in tables, and the first entry that matches is used. */
  signs?: readonly SignEntry[];
  /**
   * A file of 2 MB or more is parsed on up to this many threads, and in Node `buildMesh` then uses them too. The default
   * is the number of cores, less one on a page, and no more than 4 are used. The result is always the same.
   */
  threads?: number;
  /**
   * With a cache, a file that has been loaded before is not parsed again. `true` keeps the four latest maps in the
   * browser's IndexedDB. The file is still read, since its content is the key.
   */
  cache?: boolean | MapCache;
  /**
   * This gets the reference lines of the roads as they are parsed, to show while a large map loads. The array has x, y
   * and a z of 0 for each point, and a point that is NaN ends each line. A map from the cache gives none.
   */
  onRoads?: (lines: Float64Array) => void;
};
