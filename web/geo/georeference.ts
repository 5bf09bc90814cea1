// Between a map's own coordinates, and longitude and latitude on WGS84.
import { finite, invalidArgument, isAbsent } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Fix, RoadMap } from '../core/index.ts';
import { readDefinition } from './definition.ts';
import { carlaProjection, type Projection, standardProjection } from './projection.ts';
import { type System, Unusable } from './system.ts';
import { ECCENTRICITY_SQUARED, RADIANS } from './wgs84.ts';

/** This is a position on WGS84, in degrees. `alt` is in metres, and `bearing` is clockwise from true north. */
export type GeoFix = { lon: number; lat: number; alt?: number; bearing?: number };

/** These options say how a map's reference is interpreted. */
export type GeoOptions = {
  /** `carla` lines up with the GNSS sensor of CARLA 0.9, which also ignores the header's offset. */
  mode?: 'proj' | 'carla';
  /** This PROJ string, EPSG code or WKT replaces the file's own. */
  definition?: string;
  /** Set this for files, such as SUMO's, that store the header's offset with the opposite sign. */
  negateOffset?: boolean;
};

/** A georeference converts positions both ways. Heights and directions are converted only where they are given. */
export type Georeference = { toLonLat(fix: Fix): GeoFix; fromLonLat(fix: GeoFix): Fix };
/**
 * This says whether a map's reference is usable, gives the reason if it is not, and lists what was assumed or ignored.
 */
export type GeoExplanation = { usable: boolean; reason?: string; warnings: string[] };

type Placed = Pick<RoadMap, 'bounds'> & {
  header: Partial<RoadMap['header']> & Pick<RoadMap['header'], 'geoReference' | 'offset'>;
};
type Offset = NonNullable<RoadMap['header']['offset']>;

/** Directions are measured over this much to either side. */
const PROBE_METRES = 1;
const METRES_PER_DEGREE = 111_000;

/** Degrees of longitude for each degree of latitude that spans the same distance on the ground. */
function aspectAt(lat: number): number {
  return (
    (1 - ECCENTRICITY_SQUARED) / (1 - ECCENTRICITY_SQUARED * Math.sin(lat * RADIANS) ** 2) / Math.cos(lat * RADIANS)
  );
}

function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

function checked(pair: [number, number]): [number, number] {
  if (!pair.every(Number.isFinite))
    throw new LanewayError('out-of-range', "The position lies outside the map's projection.");
  return pair;
}

function centreOf({ bounds: { min, max } }: Placed): { x: number; y: number } {
  return { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 };
}

/** The offset first turns and then shifts. */
function toWorld(offset: Offset, x: number, y: number): [number, number] {
  const [cos, sin] = [Math.cos(offset.heading), Math.sin(offset.heading)];
  return [cos * x - sin * y + offset.x, sin * x + cos * y + offset.y];
}

function withOffset(projection: Projection, offset: Offset): Georeference {
  const cos = Math.cos(offset.heading);
  const sin = Math.sin(offset.heading);
  const toDegrees = (x: number, y: number): [number, number] => checked(projection.toDegrees(toWorld(offset, x, y)));
  const toMap = (lon: number, lat: number): [number, number] => {
    const [east, north] = checked(projection.toMetres([lon, lat]));
    return [cos * (east - offset.x) + sin * (north - offset.y), cos * (north - offset.y) - sin * (east - offset.x)];
  };
  return {
    toLonLat(fix: Fix): GeoFix {
      const [lon, lat] = toDegrees(finite('x', fix?.x), finite('y', fix.y));
      const result: GeoFix = { lon, lat };
      if (!isAbsent(fix.z)) result.alt = finite('z', fix.z) + offset.z;
      if (isAbsent(fix.heading)) return result;
      const heading = finite('heading', fix.heading);
      const [back, ahead] = [-PROBE_METRES, PROBE_METRES].map((step) =>
        toDegrees(fix.x + step * Math.cos(heading), fix.y + step * Math.sin(heading)),
      );
      result.bearing =
        (Math.atan2(wrapDegrees(ahead[0] - back[0]) / aspectAt(lat), ahead[1] - back[1]) / RADIANS + 360) % 360;
      return result;
    },
    fromLonLat(fix: GeoFix): Fix {
      if (Math.abs(finite('lat', fix?.lat)) > 90) throw invalidArgument('lat', 'from -90 to 90', fix.lat);
      const [x, y] = toMap(finite('lon', fix.lon), fix.lat);
      const result: Fix = { x, y };
      if (!isAbsent(fix.alt)) result.z = finite('alt', fix.alt) - offset.z;
      if (isAbsent(fix.bearing)) return result;
      const bearing = finite('bearing', fix.bearing) * RADIANS;
      const step = PROBE_METRES / METRES_PER_DEGREE;
      const [back, ahead] = [-step, step].map((by) =>
        toMap(fix.lon + by * Math.sin(bearing) * aspectAt(fix.lat), fix.lat + by * Math.cos(bearing)),
      );
      const heading = Math.atan2(ahead[1] - back[1], ahead[0] - back[0]);
      result.heading = heading === -Math.PI ? Math.PI : heading;
      return result;
    },
  };
}

/** A map that its projection cannot hold would land at some arbitrary place. */
function checkPlace(map: Placed, georeference: Georeference, { parameters, unit }: System): void {
  const centre = centreOf(map);
  const [zone, isSouth] = [parameters.get('zone'), parameters.has('south')];
  let isSound = false;
  try {
    const { lon, lat } = georeference.toLonLat(centre);
    const back = georeference.fromLonLat({ lon, lat });
    const isInZone =
      zone === undefined ||
      (Math.abs(wrapDegrees(lon - (6 * zone - 183))) * Math.cos(lat * RADIANS) < 8 &&
        (isSouth ? -lat : lat) > -10 &&
        Math.abs(lat) < 85);
    isSound = isInZone && Math.hypot(back.x - centre.x, back.y - centre.y) * Math.abs(unit) < 0.05;
  } catch {
    // The reason below says it.
  }
  const hint = map.header.offset ? " If the file stores its offset negated, as SUMO's do, pass negateOffset." : '';
  if (!isSound) throw new Unusable(`The map's coordinates lie outside the area that this projection covers.${hint}`);
}

function checkArguments(map: Placed, options: GeoOptions): void {
  const { header, bounds } = map ?? {};
  const numbers = [bounds?.min?.x, bounds?.min?.y, bounds?.max?.x, bounds?.max?.y];
  if (header?.offset) numbers.push(header.offset.x, header.offset.y, header.offset.z, header.offset.heading);
  if (!header || typeof (header.geoReference ?? '') !== 'string' || numbers.some((value) => typeof value !== 'number'))
    throw invalidArgument('map', 'a loaded map', map);
  if (typeof options !== 'object' || !options || Array.isArray(options))
    throw invalidArgument('options', 'an object', options);
  const { mode = 'proj', definition, negateOffset } = options;
  if (mode !== 'proj' && mode !== 'carla') throw invalidArgument('mode', '"proj" or "carla"', mode);
  if (typeof (definition ?? '') !== 'string') throw invalidArgument('definition', 'a string', definition);
  if (typeof (negateOffset ?? false) !== 'boolean')
    throw invalidArgument('negateOffset', 'true or false', negateOffset);
}

function build(map: Placed, { mode, definition, negateOffset }: GeoOptions, warnings: string[]): Georeference {
  const text = definition ?? map.header.geoReference;
  if (!text?.trim()) throw new Unusable('The map has no geoReference.');
  const none = { x: 0, y: 0, z: 0, heading: 0 };
  if (mode === 'carla') return withOffset(carlaProjection(text), none);
  const { x, y, z, heading } = map.header.offset ?? none;
  const offset = negateOffset ? { x: -x, y: -y, z: -z, heading } : { x, y, z, heading };
  const system = readDefinition(text, warnings);
  const centre = centreOf(map);
  const georeference = withOffset(standardProjection(system, toWorld(offset, centre.x, centre.y), warnings), offset);
  checkPlace(map, georeference, system);
  return georeference;
}

/** The two below in one, for callers that need both. */
export function findGeoreference(
  map: Placed,
  options: GeoOptions = {},
): { georeference: Georeference | null; explanation: GeoExplanation } {
  checkArguments(map, options);
  const warnings: string[] = [];
  try {
    return { georeference: build(map, options, warnings), explanation: { usable: true, warnings } };
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return { georeference: null, explanation: { usable: false, reason: error.message, warnings } };
  }
}

/**
 * Makes a converter between a map's coordinates and degrees. Gives null if the map's reference is missing or unusable;
 * {@link explainGeoreference} then says why.
 */
export function createGeoreference(map: Placed, options: GeoOptions = {}): Georeference | null {
  return findGeoreference(map, options).georeference;
}

/** Explains what {@link createGeoreference} makes of the same map and options. */
export function explainGeoreference(map: Placed, options: GeoOptions = {}): GeoExplanation {
  return findGeoreference(map, options).explanation;
}
