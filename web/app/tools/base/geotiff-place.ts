// Works out where each pixel of a GeoTIFF lies on the globe.
import type { GeoTIFFImage } from 'geotiff';
import type { PlanPoint } from 'laneway';
import type { GeoFix } from 'laneway/geo';
import { createGeoreference, explainGeoreference } from '../../shell/georeference.ts';
import { messageOf } from '../../shell/errors.ts';
import { t } from './chinese.ts';

// These are values of GeoTIFF's keys.
const GEOGRAPHIC = 2;
const PIXEL_IS_POINT = 2;
const USER_DEFINED = 32_767;
/** The degrees of WGS84, ETRS89, NAD83, GDA94, GDA2020, CGCS2000 and JGD2011 are all taken as they are. */
const DEGREES_OF_WGS84 = [4326, 4979, 4258, 4269, 4283, 7844, 4490, 6668];

type Keys = Partial<Record<string, unknown>>;
type Placing<Place> = (column: number, row: number) => Place;

function inOwnSystem(image: GeoTIFFImage, keys: Keys): Placing<PlanPoint> {
  const [scale, tie, given] = (['ModelPixelScale', 'ModelTiepoint', 'ModelTransformation'] as const).map(
    (tag) => image.getFileDirectory().getValue(tag) as ArrayLike<number> | undefined,
  );
  const matrix =
    given ??
    (scale && tie && [scale[0], 0, 0, tie[3] - tie[0] * scale[0], 0, -scale[1], 0, tie[4] + tie[1] * scale[1]]);
  if (!matrix || !(matrix[0] * matrix[5] - matrix[1] * matrix[4]))
    throw new Error(t('This TIFF does not say where it lies. Save it as a GeoTIFF.'));
  const half = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
  return (column, row) => ({
    x: matrix[0] * (column - half) + matrix[1] * (row - half) + matrix[3],
    y: matrix[4] * (column - half) + matrix[5] * (row - half) + matrix[7],
  });
}

/** Columns and rows count from the picture's top left corner. Throws a message for the user. */
export function placingOf(image: GeoTIFFImage): Placing<GeoFix> {
  const keys = (image.getGeoKeys() ?? {}) as Keys;
  const own = inOwnSystem(image, keys);
  const isGeographic = keys.GTModelTypeGeoKey === GEOGRAPHIC;
  const code = isGeographic ? keys.GeographicTypeGeoKey : keys.ProjectedCSTypeGeoKey;
  const advice = t('Convert it to UTM or to WGS84 first.');
  if (typeof code !== 'number' || code === USER_DEFINED)
    throw new Error(`${t('This GeoTIFF has no EPSG code for its coordinates.')} ${advice}`);
  const unusable = t("This GeoTIFF's coordinates, EPSG:{}, cannot be used.", code);
  if (isGeographic) {
    if (!DEGREES_OF_WGS84.includes(code)) throw new Error(`${unusable} ${advice}`);
    return (column, row) => ({ lon: own(column, row).x, lat: own(column, row).y });
  }
  const middle = { ...own(image.getWidth() / 2, image.getHeight() / 2), z: 0 };
  const placed = { header: { geoReference: `EPSG:${code}`, offset: null }, bounds: { min: middle, max: middle } };
  const georeference = createGeoreference(placed);
  if (!georeference) throw new Error(`${unusable} ${messageOf(explainGeoreference(placed).reason)}`);
  return (column, row) => georeference.toLonLat(own(column, row));
}
