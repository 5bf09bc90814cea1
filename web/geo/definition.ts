// Turns what real files hold in <geoReference> into a definition that proj4 reads as PROJ does.
// proj4 falls back on defaults for much that it does not know, which would give a wrong place without a word.

export class Unusable extends Error {}

export type Definition = { text: string; parameters: Map<string, string> };

const NUMERIC = /^(lat_[0-2]|lat_ts|lon_[0-2]|lonc|alpha|gamma|[xy]_0|k|k_0|a|b|rf|R|zone|to_meter)$/;
const ELLIPSOIDS = 'WGS84 GRS80 WGS72 GRS67 bessel intl krass airy mod_airy clrk66 clrk80 aust_SA helmert sphere'.split(
  ' ',
);
const DATUMS = 'WGS84 NAD83 GGRS87 ire65 nzgd49 OSGB36 hermannskogel carthage'.split(' ');
/** Those in which proj4 has been compared with PROJ. In others, such as eqc, they differ by metres. */
const PROJECTIONS =
  'tmerc etmerc utm merc lcc aea laea stere sterea somerc aeqd ortho cass longlat latlong geocent'.split(' ');
const UNITS = ['m', 'km', 'ft', 'us-ft'];

/** First code, last code, and the definition for a code that many past the first. */
const EPSG_RANGES: [number, number, (step: number) => string][] = [
  [32_601, 32_660, (step): string => `+proj=utm +zone=${step + 1} +datum=WGS84`],
  [32_701, 32_760, (step): string => `+proj=utm +zone=${step + 1} +south +datum=WGS84`],
  [25_828, 25_838, (step): string => `+proj=utm +zone=${step + 28} +ellps=GRS80`], // ETRS89
  [26_901, 26_923, (step): string => `+proj=utm +zone=${step + 1} +ellps=GRS80`], // NAD83
  [28_348, 28_358, (step): string => `+proj=utm +zone=${step + 48} +south +ellps=GRS80`], // GDA94
  [6688, 6692, (step): string => `+proj=utm +zone=${step + 51} +ellps=GRS80`], // JGD2011
  [4534, 4554, (step): string => `+proj=tmerc +lon_0=${75 + 3 * step} +x_0=500000 +ellps=GRS80`], // CGCS2000
  [3857, 3857, (): string => '+proj=merc +a=6378137 +b=6378137 +nadgrids=@null'],
  [4326, 4326, (): string => '+proj=longlat'],
];

function expandCodes(text: string, warnings: string[]): string {
  return text.replace(
    /(?:\+init=|urn:ogc:def:crs:)?epsg:[\d.]*?:?\s*(\d+)(\+\d+)?(?=\s|$)/i,
    (_, digits: string, vertical?: string): string => {
      const code = Number(digits);
      const range = EPSG_RANGES.find(([first, last]) => code >= first && code <= last);
      if (!range)
        throw new Unusable(
          `EPSG:${code} is not one of the codes that are built in. Pass its PROJ string as the definition.`,
        );
      if (vertical)
        warnings.push(
          `The vertical datum EPSG:${vertical.slice(1)} is ignored, so altitudes are the file's own heights.`,
        );
      return range[2](code - range[0]);
    },
  );
}

/** PROJ lets the first of two equal parameters win. */
function splitParameters(text: string): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const word of text.replaceAll(/\s*([=,])\s*/g, '$1').split(/\s+/)) {
    const [, name, value = ''] = /^\+?(\w+)(?:=(.*))?$/.exec(word) ?? [];
    if (!name || (!word.startsWith('+') && !value))
      throw new Unusable(`"${text.slice(0, 80)}" is not a PROJ string, an EPSG code or WKT.`);
    if (!parameters.has(name)) parameters.set(name, value);
  }
  return parameters;
}

function checkValues(parameters: Map<string, string>): void {
  const known: Record<string, string[] | undefined> = {
    proj: PROJECTIONS,
    ellps: ELLIPSOIDS,
    datum: DATUMS,
    units: UNITS,
    axis: ['enu'],
    nadgrids: ['@null'],
  };
  for (const [name, value] of parameters) {
    const numbers = name === 'towgs84' ? value.split(',') : NUMERIC.test(name) ? [value] : [];
    if (
      numbers.some(
        (text) => !text || !Number.isFinite(Number(text)) || (name.startsWith('lat_') && Math.abs(Number(text)) > 90),
      )
    ) {
      throw new Unusable(`+${name}=${value} is not a usable number.`);
    }
    const spelling = Object.hasOwn(known, name)
      ? known[name]?.find((word) => word.toLowerCase() === value.toLowerCase())
      : value;
    if (spelling === undefined)
      throw new Unusable(`+${name}=${value} is not supported, or needs a grid that is not available.`);
    // proj4 splits at every plus sign, an exponent's too.
    parameters.set(name, numbers.length ? numbers.map(Number).join(',') : spelling);
  }
}

function checkZone(parameters: Map<string, string>, warnings: string[]): void {
  const zone = Number(parameters.get('zone'));
  if (!(Number.isInteger(zone) && zone >= 1 && zone <= 60)) throw new Unusable('+proj=utm needs a +zone from 1 to 60.');
  if (Math.abs(Number(parameters.get('lon_0')) - (6 * zone - 183)) > 3 || Number(parameters.get('lat_0'))) {
    warnings.push(
      `The origin +lat_0=${parameters.get('lat_0') ?? 0} +lon_0=${parameters.get('lon_0') ?? 0} contradicts UTM zone ${zone}. The zone is used, as PROJ does; if the origin was meant, pass a +proj=tmerc definition.`,
    );
  }
}

/** proj4's exact transverse Mercator refuses a sphere, so this flattens it by a few micrometres. */
function flattenSphere(parameters: Map<string, string>): void {
  const a = parameters.get('a');
  const b = parameters.get('b') ?? (parameters.has('rf') || parameters.has('ellps') ? undefined : parameters.get('a'));
  const radius =
    parameters.get('R') ?? (a === b ? a : undefined) ?? (parameters.get('ellps') === 'sphere' ? '6370997' : undefined);
  if (!radius || !parameters.get('proj')?.endsWith('tmerc')) return;
  for (const name of ['R', 'b', 'ellps', 'datum']) parameters.delete(name);
  parameters.set('a', radius).set('rf', '1000000000000');
}

export function readDefinition(given: string, warnings: string[]): Definition {
  const text = given.trim();
  if (/^[A-Z_]+\s*\[/.test(text)) return { text, parameters: new Map() };
  const parameters = splitParameters(expandCodes(text, warnings));
  checkValues(parameters);
  if (!parameters.has('proj')) {
    if (!parameters.has('lat_0') || !parameters.has('lon_0')) throw new Unusable('It names no projection (+proj).');
    parameters.set('proj', 'tmerc');
    warnings.push('It gives only an origin, as CARLA does. A transverse Mercator projection on WGS84 is assumed.');
  }
  if (parameters.get('proj') === 'utm') checkZone(parameters, warnings);
  if (parameters.has('geoidgrids')) {
    warnings.push(
      `The geoid grid ${parameters.get('geoidgrids')} is not available, so altitudes are heights above that geoid, not above the ellipsoid.`,
    );
  }
  if ((parameters.get('units') ?? 'm') !== 'm')
    warnings.push(`It counts in ${parameters.get('units')}, although OpenDRIVE is in metres.`);
  // PROJ's default, which differs from proj4's by a tenth of a millimetre in the polar radius.
  if (!['ellps', 'datum', 'a', 'R'].some((name) => parameters.has(name))) parameters.set('ellps', 'GRS80');
  flattenSphere(parameters);
  const written = [...parameters]
    .filter(([name]) => name !== 'geoidgrids')
    .map(([name, value]) => (value ? `+${name}=${value}` : `+${name}`));
  return { text: written.join(' '), parameters };
}
