// A GeoTIFF's first band as a grid of square cells, in metres.
import { isAbsent, positive } from '../core/arguments.ts';
import { ECCENTRICITY_SQUARED, EQUATOR_RADIUS, RADIANS } from '../geo/wgs84.ts';
import { checkSize } from './terrain.ts';
import type { HeightFile, HeightFileOptions, HeightGrid, Place } from './types.ts';

type Keys = Partial<Record<string, unknown>>;
/** `first` is the middle of the first pixel, and `step` the way to the next in each direction. */
type Placing = { first: Place; step: Place; geoReference?: string };

/** Metres, by EPSG's code for a unit. */
const UNITS: Record<number, number | undefined> = { 9002: 0.3048, 9003: 1200 / 3937 };
// These are values of GeoTIFF's keys.
const GEOGRAPHIC = 2;
const PIXEL_IS_POINT = 2;
const USER_DEFINED = 32_767;
const WEB_MERCATOR = 3857;
// Files mark missing data, without saying so, by heights below the deepest sea or above any mountain. These are metres.
const LOWEST = -11_500;
const HIGHEST = 30_000;

/** Degrees, and Web Mercator's stretched metres, become true metres about the middle. */
function inMetres({ first, step }: Placing, keys: Keys, columns: number, rows: number): Placing {
  const middle = { x: first.x + (step.x * (columns - 1)) / 2, y: first.y + (step.y * (rows - 1)) / 2 };
  const code = keys.ProjectedCSTypeGeoKey;
  if (keys.GTModelTypeGeoKey !== GEOGRAPHIC && code !== WEB_MERCATOR) {
    const unit = UNITS[keys.ProjLinearUnitsGeoKey as number] ?? 1;
    const geoReference = typeof code === 'number' && code !== USER_DEFINED && unit === 1 ? `EPSG:${code}` : undefined;
    return {
      first: { x: first.x * unit, y: first.y * unit },
      step: { x: step.x * unit, y: step.y * unit },
      geoReference,
    };
  }
  const isMercator = code === WEB_MERCATOR;
  const radiansPerUnit = isMercator ? 1 / EQUATOR_RADIUS : RADIANS;
  const lon = middle.x * radiansPerUnit;
  const lat = isMercator ? Math.atan(Math.sinh(middle.y * radiansPerUnit)) : middle.y * radiansPerUnit;
  const squeeze = 1 - ECCENTRICITY_SQUARED * Math.sin(lat) ** 2;
  const scale = (radiansPerUnit * EQUATOR_RADIUS) / Math.sqrt(squeeze);
  const metres = {
    x: step.x * scale * Math.cos(lat),
    y: (step.y * scale * (isMercator ? Math.cos(lat) : 1) * (1 - ECCENTRICITY_SQUARED)) / squeeze,
  };
  const [lonText, latText] = [lon, lat].map((angle) => ((angle * 180) / Math.PI).toFixed(8));
  return {
    first: { x: (-metres.x * (columns - 1)) / 2, y: (-metres.y * (rows - 1)) / 2 },
    step: metres,
    geoReference: `+proj=tmerc +lat_0=${latText} +lon_0=${lonText} +ellps=WGS84`,
  };
}

/** Keeps its rows, in rising y, and interpolates along them. */
function squared(values: Float32Array, width: number, rows: number, { first, step }: Placing): HeightGrid {
  const cellSize = Math.abs(step.y);
  const stride = Math.abs(cellSize / step.x - 1) < 1e-9 ? 1 : cellSize / step.x;
  const columns = Math.floor((width - 1) / stride + 1e-6) + 1;
  checkSize(columns, rows);
  const heights = new Float32Array(columns * rows);
  for (let i = 0; i < heights.length; i++) {
    const row = Math.floor(i / columns);
    const place = Math.min((i % columns) * stride, width - 1);
    const at = (step.y < 0 ? rows - 1 - row : row) * width + Math.floor(place);
    const share = place % 1;
    heights[i] = share ? values[at] + share * (values[at + 1] - values[at]) : values[at];
  }
  return { heights, columns, rows, cellSize, origin: { x: first.x, y: first.y + Math.min(step.y * (rows - 1), 0) } };
}

export async function readGeoTiff(
  buffer: ArrayBuffer,
  { cellSize }: HeightFileOptions,
): Promise<Omit<HeightFile, 'missing'>> {
  const image = await (await (await import('geotiff')).fromArrayBuffer(buffer)).getImage();
  const columns = image.getWidth();
  const rows = image.getHeight();
  const keys = (image.getGeoKeys() ?? {}) as Keys;
  checkSize(columns, rows);
  if (image.getSamplesPerPixel() > 2 && image.getBitsPerSample() === 8)
    throw new Error('it is a colour picture, and not a grid of heights');
  const [scale, tie, matrix] = (['ModelPixelScale', 'ModelTiepoint', 'ModelTransformation'] as const).map(
    (tag) => image.getFileDirectory().getValue(tag) as ArrayLike<number> | undefined,
  );
  if (matrix && (matrix[1] || matrix[4])) throw new Error('its grid is rotated; warp it to north-up first');
  const step = matrix ? { x: matrix[0], y: matrix[5] } : { x: scale?.[0] ?? 1, y: -(scale?.[1] ?? 1) };
  if (!(step.x > 0 && step.y)) throw new Error('its pixel size is not usable');
  const corner = matrix
    ? { x: matrix[3], y: matrix[7] }
    : tie && { x: tie[3] - tie[0] * step.x, y: tie[4] - tie[1] * step.y };
  const half = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0 : 0.5;
  const own = isAbsent(cellSize) ? undefined : positive('cellSize', cellSize);
  const placing: Placing =
    corner && !own
      ? inMetres({ first: { x: corner.x + half * step.x, y: corner.y + half * step.y }, step }, keys, columns, rows)
      : { first: { x: 0, y: (rows - 1) * (own ?? 1) }, step: { x: own ?? 1, y: -(own ?? 1) } };
  const [band] = await image.readRasters({ samples: [0] });
  const noData = image.getGDALNoData();
  const notes = await image.getGDALMetadata(0);
  const factor = Number(notes?.SCALE ?? 1);
  const offset = Number(notes?.OFFSET ?? 0);
  const unit = UNITS[keys.VerticalUnitsGeoKey as number] ?? 1;
  const values = Float32Array.from(band as ArrayLike<number>, (value) => {
    const height = (value * factor + offset) * unit;
    return Math.fround(value) === Math.fround(noData ?? NaN) || height < LOWEST || height > HIGHEST ? NaN : height;
  });
  return { ...squared(values, columns, rows, placing), geoReference: placing.geoReference };
}
