// Looks up EPSG's systems and datums, and chooses the shift from a datum to WGS84.
import { sorted } from '../core/portable.ts';
import { CODES, DATUMS, PROJECTIONS } from './epsg-tables.ts';
import { areAlike, type Datum, NOT_PROJECTED, type Shift, Unusable, WGS84 } from './system.ts';

/** The tables give this accuracy where EPSG states none. */
const UNKNOWN_ACCURACY = 999;
/** A shift that may be further off than this, in metres, can put a fix in the wrong lane. */
const GOOD_ACCURACY = 1;

const datumRows = (): string[][] => DATUMS.split('\n').map((line) => line.split('|'));

function datumOf([, name, , shape, meridian, ...shifts]: string[]): Datum {
  const [a, rf] = shape.split(' ').map(Number);
  const shiftOf = (text: string): Shift => {
    const [area, accuracy, values = '0'] = text.split(' ');
    return { area: area.split(',').map(Number), accuracy: Number(accuracy), values: values.split(',').map(Number) };
  };
  return { name, ellipsoid: { a, rf }, meridian: Number(meridian), shifts: shifts.map(shiftOf) };
}

/** This removes what differs between the spellings of EPSG, GDAL and Esri. */
export function plainName(name: string): string {
  return name.toLowerCase().replaceAll(/^d_|ensemble$|[^a-z\d+]/g, '');
}

/** The code is that of a geographic system, such as 4314. */
export function datumWithCode(code: number): Datum | undefined {
  return datumRows()
    .filter((row) => Number(row[0]) === code)
    .map(datumOf)[0];
}

export function datumsNamed(name: string): Datum[] {
  const plain = plainName(name);
  return datumRows()
    .filter((row) => plain && (plainName(row[1]) === plain || row[2].split(' ').includes(plain)))
    .map(datumOf);
}

/** Gives the datum of a projected system, and its PROJ string without that datum. */
export function systemWithCode(code: number): { text: string; datum?: Datum } {
  for (const line of CODES.split('\n')) {
    const [first, count, datum, projection] = line.split(' ').map(Number);
    if (code >= first && code < first + count) {
      const words = PROJECTIONS.split('\n')[projection + code - first];
      return { text: `+proj=${words.replaceAll(' ', ' +')}`, datum: datumWithCode(datum) };
    }
  }
  if (datumWithCode(code)) throw new Unusable(`EPSG:${code} counts in degrees. ${NOT_PROJECTED}`);
  throw new Unusable(`EPSG:${code} is not one of the codes that are built in. Pass its WKT as the definition.`);
}

/** Modern datums, such as NAD83, lie within a few metres of WGS84. */
export function isLarge({ values }: Shift): boolean {
  return values.some((value) => Math.abs(value) > 5);
}

/** As in PROJ, the most accurate shift whose area holds the place wins. Gives its +towgs84 values. */
export function chooseShift(
  { name, ellipsoid, shifts }: Datum,
  [lon, lat]: number[],
  warnings: string[],
): number[] | undefined {
  if (!shifts.length) {
    if (!areAlike(ellipsoid, WGS84))
      warnings.push(
        `The datum ${name} has no shift to WGS84 that is built in, so places may be hundreds of metres off.`,
      );
    return undefined;
  }
  const [fitting, ...others] = shifts.filter(
    ({ area: [south, west, north, east] }) =>
      lat >= south && lat <= north && (west <= east ? lon >= west && lon <= east : lon >= west || lon <= east),
  );
  const distance = ({ area: [south, west, north, east] }: Shift): number =>
    Math.hypot(Math.max(south - lat, lat - north, 0), Math.max(west - lon, lon - east, 0));
  const { accuracy, values } = fitting ?? sorted(shifts, (one, other) => distance(one) - distance(other))[0];
  if (!fitting) {
    warnings.push(
      `The map lies at longitude ${lon.toFixed(1)}, latitude ${lat.toFixed(1)}, where no shift from the datum ${name} to WGS84 is known. The nearest is used. Check the header's offset, and that x points east.`,
    );
  } else if (isLarge(fitting) && (accuracy > GOOD_ACCURACY || others.length)) {
    const quality = accuracy === UNKNOWN_ACCURACY ? 'of unknown accuracy' : `good to about ${accuracy} m`;
    const choice = others.length ? ' EPSG has others for this place; to use one, pass a definition with +towgs84.' : '';
    warnings.push(`The datum ${name} is shifted to WGS84 by a formula that is ${quality}.${choice}`);
  }
  return values;
}
