// Projections between world metres and degrees.
import proj4, { type Converter } from 'proj4';
import { chooseShift } from './datums.ts';
import { writeProjection } from './methods.ts';
import { type System, Unusable } from './system.ts';
import { EQUATOR_RADIUS, RADIANS } from './wgs84.ts';

type Pair = [number, number];
export type Projection = { toDegrees(world: Pair): Pair; toMetres(degrees: Pair): Pair };

function convert({ meridian, unit }: System, projection: string, shift: number[] = []): Projection {
  const values = Array.from({ length: 7 }, (_, index) => shift[index] ?? 0);
  // Without +towgs84 the degrees are kept, whatever the ellipsoid.
  const datum = shift.length ? ` +towgs84=${values.join(',')}` : '';
  let converter: Converter;
  try {
    // proj4 splits at every plus sign, an exponent's too.
    converter = proj4(`${projection} +from_greenwich=${meridian}${datum}`.replaceAll(/(?<=\d)e\+/g, 'e'), 'EPSG:4326');
  } catch (thrown) {
    // proj4 throws strings.
    throw new Unusable(
      `proj4 cannot use it: ${thrown instanceof Error ? thrown.message : String(thrown)}`.slice(0, 200),
    );
  }
  const guarded = (direction: 'forward' | 'inverse', pair: Pair): Pair => {
    try {
      return converter[direction](pair) ?? [NaN, NaN];
    } catch {
      return [NaN, NaN];
    }
  };
  return {
    toDegrees([x, y]): Pair {
      const [lon, lat] = guarded('forward', [x * unit, y * unit]);
      return [Math.abs(lon) > 180 ? lon - 360 * Math.sign(lon) : lon, lat];
    },
    toMetres(degrees): Pair {
      const [x, y] = guarded('inverse', degrees);
      return [x / unit, y / unit];
    },
  };
}

/** One shift, chosen at the map's `centre`, serves the whole map, so that no road jumps at the edge of a shift's area. */
export function standardProjection(system: System, centre: Pair, warnings: string[]): Projection {
  const projection = writeProjection(system);
  if (system.shift || !system.datum) return convert(system, projection, system.shift);
  const unshifted = convert(system, projection);
  const place = unshifted.toDegrees(centre);
  const shift = place.every(Number.isFinite) ? chooseShift(system.datum, place, warnings) : undefined;
  return shift ? convert(system, projection, shift) : unshifted;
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
