// Reads the ellipsoid, the prime meridian and the datum of a PROJ string.
import { datumWithCode } from './datums.ts';
import { decimal, entryFor, numberIn, spelled, type Words } from './proj-words.ts';
import { areAlike, type Datum, type Ellipsoid, type System, Unusable, WGS84 } from './system.ts';

/** These are the semi-major axis and the inverse flattening. */
const ELLIPSOIDS: Record<string, [number, number]> = {
  WGS84: [WGS84.a, WGS84.rf],
  GRS80: [6_378_137, 298.257_222_101],
  WGS72: [6_378_135, 298.26],
  WGS66: [6_378_145, 298.25],
  GRS67: [6_378_160, 298.247_167_427],
  IAU76: [6_378_140, 298.257],
  GSK2011: [6_378_136.5, 298.256_415_1],
  PZ90: [6_378_136, 298.257_84],
  airy: [6_377_563.396, 299.324_964_6],
  mod_airy: [6_377_340.189, 299.324_937_365],
  aust_SA: [6_378_160, 298.25],
  bessel: [6_377_397.155, 299.152_812_8],
  bess_nam: [6_377_483.865, 299.152_812_8],
  clrk66: [6_378_206.4, 294.978_698_214],
  clrk80: [6_378_249.145, 293.4663],
  clrk80ign: [6_378_249.2, 293.466_021_294],
  evrst30: [6_377_276.345, 300.8017],
  evrst48: [6_377_304.063, 300.8017],
  evrst69: [6_377_295.664, 300.8017],
  evrstSS: [6_377_298.556, 300.8017],
  helmert: [6_378_200, 298.3],
  intl: [6_378_388, 297],
  krass: [6_378_245, 298.3],
  sphere: [6_370_997, 0],
};

/** These are the EPSG codes of PROJ's datums. */
const DATUMS: Record<string, number> = {
  WGS84: 4326,
  NAD83: 4269,
  NAD27: 4267,
  potsdam: 4314,
  nzgd49: 4272,
  OSGB36: 4277,
  ire65: 4299,
  GGRS87: 4121,
  carthage: 4223,
  hermannskogel: 4312,
};

/** The formula of the datum with this code stands in for a national grid. */
const GRIDS: [RegExp, number][] = [
  [/BETA2007/i, 4314],
  [/OSTN(02|15)/i, 4277],
  [/CHENYX06/i, 4149],
];

/** These are degrees east of Greenwich. */
const MERIDIANS: Record<string, number> = {
  greenwich: 0,
  athens: 23.716_337_5,
  bern: 7.439_583_333,
  bogota: -74.080_916_667,
  brussels: 4.367_975,
  copenhagen: 12.577_875,
  ferro: -17.666_666_667,
  jakarta: 106.807_719_444,
  lisbon: -9.131_906_111,
  madrid: -3.687_938_889,
  oslo: 10.722_916_667,
  paris: 2.337_229_167,
  rome: 12.452_333_333,
  stockholm: 18.058_277_778,
};

const SHAPES = ['R', 'a', 'b', 'rf', 'f', 'e', 'es'];
export const DATUM_WORDS: string[] = [...SHAPES, 'ellps', 'datum', 'towgs84', 'nadgrids', 'pm'];

const ellipsoidOf = ([a, rf]: [number, number]): Ellipsoid => ({ a, rf });

/** Numbers outrank the ellipsoid that a name gave. */
function readShape(words: Words, named: Ellipsoid | undefined): Ellipsoid {
  const given = SHAPES.filter((name) => words.has(name));
  if (!given.length) return named ?? WGS84;
  const [radius, a = named?.a, b, rf, f, e, es = e && e * e] = SHAPES.map((name) => numberIn(words, name));
  if (radius !== undefined) return { a: radius, rf: 0 };
  const flattenings = [
    a === undefined || b === undefined ? undefined : 1 - b / a,
    rf && 1 / rf,
    f,
    es && 1 - Math.sqrt(1 - es),
  ].filter((value) => value !== undefined);
  const [flattening = named?.rf ? 1 / named.rf : 0] = flattenings;
  // PROJ does not always let these three outrank a name.
  const isUncertain = named && (f ?? es) !== undefined && !(Math.abs(flattening * named.rf - 1) < 1e-7);
  if (a === undefined || isUncertain || flattenings.some((other) => !(Math.abs(other - flattening) < 1e-9)))
    throw new Unusable(`${given.map((name) => spelled(words, name)).join(' ')} does not describe one ellipsoid.`);
  return { a, rf: flattening && 1 / flattening };
}

function readShift(words: Words): number[] | undefined {
  const values = words.get('towgs84')?.split(',').map(decimal);
  if (values && !([3, 7].includes(values.length) && values.every(Number.isFinite)))
    throw new Unusable(`${spelled(words, 'towgs84')} needs three or seven numbers.`);
  return values;
}

function datumOfGrid(words: Words, warnings: string[]): Datum | undefined {
  const [, code] = GRIDS.find(([pattern]) => pattern.test(words.get('nadgrids') ?? '')) ?? [];
  if (!code) throw new Unusable(`${spelled(words, 'nadgrids')} needs a grid that is not available.`);
  warnings.push(`The grid ${words.get('nadgrids')} is not available, so its datum's formula stands in for it.`);
  return datumWithCode(code);
}

/** `coded` is the datum of the EPSG code that the string began with. */
export function readDatum(
  words: Words,
  coded: Datum | undefined,
  warnings: string[],
): Pick<System, 'ellipsoid' | 'meridian' | 'datum' | 'shift'> {
  const code = entryFor(words, 'datum', DATUMS);
  const stated = code ? datumWithCode(code) : undefined;
  const pair = entryFor(words, 'ellps', ELLIPSOIDS);
  const named = pair && ellipsoidOf(pair);
  if (stated && named && !areAlike(stated.ellipsoid, named))
    warnings.push(`${spelled(words, 'ellps')} contradicts ${spelled(words, 'datum')}, and is ignored.`);
  const ellipsoid = readShape(words, stated?.ellipsoid ?? named ?? coded?.ellipsoid);
  if (!stated && named && !areAlike(named, ellipsoid))
    warnings.push(`The ellipsoid's own numbers contradict ${spelled(words, 'ellps')}, and are used in its place.`);
  const meridian =
    (/^[a-z]/i.test(words.get('pm') ?? '') ? entryFor(words, 'pm', MERIDIANS) : numberIn(words, 'pm')) ??
    coded?.meridian ??
    0;
  if (/^@?null$/.test(words.get('nadgrids') ?? '')) return { ellipsoid, meridian };

  let shift = readShift(words);
  let datum = stated ?? coded;
  if (words.has('nadgrids')) [datum, shift] = [datumOfGrid(words, warnings), undefined];
  if (datum && !areAlike(datum.ellipsoid, ellipsoid)) {
    warnings.push(`The ellipsoid that is given is not that of the datum ${datum.name}, so that datum is ignored.`);
    return { ellipsoid, meridian, shift };
  }
  const isWgs84 = stated ? code === DATUMS.WGS84 : !datum && !named && !SHAPES.some((name) => words.has(name));
  if (isWgs84 && shift?.some((value) => value !== 0)) {
    const cause = stated ? 'contradicts +datum=WGS84' : 'comes with no ellipsoid';
    warnings.push(`${spelled(words, 'towgs84')} ${cause}, and is ignored.`);
    shift = undefined;
  }
  if (!datum && !shift && ellipsoid.rf && !areAlike(ellipsoid, WGS84)) {
    warnings.push(
      `${spelled(words, named ? 'ellps' : 'a')} comes with no +datum or +towgs84. As in PROJ, nothing is shifted to WGS84, so places may be hundreds of metres off.`,
    );
  }
  return { ellipsoid, meridian, datum, shift };
}
