// Projections between world metres and degrees.
import proj4, { type Converter } from 'proj4';
import { type Definition, Unusable } from './definition.ts';
import { EQUATOR_RADIUS, RADIANS } from './wgs84.ts';

type Pair = [number, number];
export type Projection = { toDegrees(world: Pair): Pair; toMetres(degrees: Pair): Pair };

export function standardProjection({ text }: Definition): Projection {
  let converter: Converter;
  try {
    converter = proj4(text, 'EPSG:4326');
  } catch (thrown) {
    // proj4 throws strings.
    throw new Unusable(
      `proj4 cannot use it: ${thrown instanceof Error ? thrown.message : String(thrown)}`.slice(0, 200),
    );
  }
  if (/\+proj=(longlat|latlong|lonlat|latlon|geocent)\b|^GEO/.test(text))
    throw new Unusable('It is not a map projection, so it cannot apply to coordinates in metres.');
  const guarded = (direction: 'forward' | 'inverse', pair: Pair): Pair => {
    try {
      return converter[direction](pair) ?? [NaN, NaN];
    } catch {
      return [NaN, NaN];
    }
  };
  return {
    toDegrees: (world): Pair => guarded('forward', world),
    toMetres: (degrees): Pair => guarded('inverse', degrees),
  };
}

/** CARLA's GeoLocation: spherical Mercator, scaled to be true at the origin's latitude, whatever +proj says. */
export function carlaProjection(text: string): Projection {
  const [lon0, lat0] = ['lon_0', 'lat_0'].map((name) => Number(new RegExp(`\\+${name}=(\\S+)`).exec(text)?.[1]));
  if (!Number.isFinite(lon0) || !(Math.abs(lat0) < 90))
    throw new Unusable("CARLA's projection needs +lat_0 and +lon_0.");
  const radius = EQUATOR_RADIUS * Math.cos(lat0 * RADIANS);
  const northing = (lat: number): number => radius * Math.asinh(Math.tan(lat * RADIANS));
  return {
    toDegrees: ([x, y]): Pair => [
      lon0 + x / radius / RADIANS,
      Math.atan(Math.sinh((northing(lat0) + y) / radius)) / RADIANS,
    ],
    toMetres: ([lon, lat]): Pair => [(lon - lon0) * RADIANS * radius, northing(lat) - northing(lat0)],
  };
}
