// Reads PROJ strings and EPSG codes as cs2cs does, and names whatever it leaves out.
import { isLarge, systemWithCode } from './datums.ts';
import { FLAGS, METHODS } from './methods.ts';
import { DATUM_WORDS, readDatum } from './proj-datum.ts';
import { entryFor, numberIn, spelled, splitWords, type Words } from './proj-words.ts';
import { type Datum, NOT_PROJECTED, type System, Unusable } from './system.ts';

/** These are in metres. */
const UNITS = { m: 1, km: 1000, dm: 0.1, cm: 0.01, mm: 0.001, ft: 0.3048, 'us-ft': 1200 / 3937, yd: 0.9144 };
/** Other axes would mirror the map. */
const AXES = { enu: 1, wsu: -1 };
const SYNONYMS = { k_0: 'k', no_off: 'no_uoff' };

/** These are read for every projection, or say nothing about places. */
const COMMON = 'proj units to_meter axis vunits vto_meter geoidgrids geoid_crs no_defs wktext type title'.split(' ');
/** PROJ acts on these, and proj4 does so otherwise or not at all. */
const REFUSED = /^(R_\w+|geoc|guam|hyperbolic|czech|no_rot|lon_[12]|lon_wrap|over|algo|init|step|inv|h_0|z_0)$/;

/** This is a code alone, after +init=, or as a URN or URL. A vertical system may follow it. */
const CODE =
  /(?<=^|\s)(?:\+?init ?= ?|urn:(?:x-)?ogc:def:crs(?::|,crs:)|https?:\/\/www\.opengis\.net\/def\/crs\/)?epsg[:/](?:[\d.]*[:/])? ?(\d+)(?:(?:\+(?:epsg:)?|,crs:epsg:[\d.]*:)(\d+))?(?=\s|$)/i;

function withSynonyms(words: Words, warnings: string[]): Words {
  for (const [synonym, name] of Object.entries(SYNONYMS)) {
    const value = words.get(synonym);
    if (value === undefined) continue;
    if (words.has(name) && Number(words.get(name)) !== Number(value))
      warnings.push(`${spelled(words, name)} contradicts ${spelled(words, synonym)}, and is ignored.`);
    words.set(name, value).delete(synonym);
  }
  return words;
}

/** A parameter beside a code outranks the code's own. */
function expandCode(text: string, warnings: string[]): { words: Words; datum?: Datum } {
  const [found, code, vertical] = CODE.exec(text) ?? [];
  const rest = found ? text.replace(CODE, '').trim() : text;
  const given = withSynonyms(rest ? splitWords(rest, warnings) : new Map<string, string>(), warnings);
  if (!found) return { words: given };
  const { text: own, datum } = systemWithCode(Number(code));
  if (vertical)
    warnings.push(`The vertical datum EPSG:${vertical} is ignored, so altitudes are the file's own heights.`);
  const extra = [...given.keys()].find((name) => !/^(no_defs|wktext|type)$/.test(name));
  const isShifted = datum?.shifts.some(isLarge);
  if (extra && isShifted && !['datum', 'towgs84', 'nadgrids'].some((name) => given.has(name)))
    warnings.push(
      `The datum ${datum?.name} of EPSG:${code} is kept beside +${extra}, although PROJ may drop its shift.`,
    );
  return { words: new Map([...splitWords(own, warnings), ...given]), datum };
}

/** RoadRunner and others write an origin beside a UTM zone. */
function checkZone(words: Words, warnings: string[]): void {
  const zone = numberIn(words, 'zone') ?? 0;
  const [lat, lon, k, x, y] = ['lat_0', 'lon_0', 'k', 'x_0', 'y_0'].map((name) => numberIn(words, name));
  const isOther = {
    lat_0: !!lat,
    lon_0: lon !== undefined && Math.abs(lon - (6 * zone - 183)) > 1e-9,
    k: k !== undefined && k !== 0.9996,
    x_0: x !== undefined && x !== 500_000,
    y_0: y !== undefined && y !== (words.has('south') ? 10_000_000 : 0),
  };
  const others = Object.entries(isOther).flatMap(([name, is]) => (is ? [spelled(words, name)] : []));
  if (others.length) {
    warnings.push(
      `The origin ${others.join(' ')} contradicts UTM zone ${zone}. The zone is used, as PROJ does; if the origin was meant, pass a +proj=tmerc definition.`,
    );
  }
  for (const name of Object.keys(isOther)) words.delete(name);
}

function readParameters(words: Words, projection: string, warnings: string[]): Map<string, number> {
  const known = METHODS.get(projection);
  if (!known) throw new Unusable(`${spelled(words, 'proj')} is not supported.`);
  if (projection === 'utm') checkZone(words, warnings);
  const parameters = new Map<string, number>();
  const ignored: string[] = [];
  for (const [name, value] of words) {
    if (REFUSED.test(name) || (FLAGS.includes(name) && !/^(t|true)?$/i.test(value)))
      throw new Unusable(`${spelled(words, name)} is not supported.`);
    const isNeutral = name === 'k' ? Number(value) === 1 : /^(lat|lon)_/.test(name) && Number(value) === 0;
    if (known.includes(name)) parameters.set(name, FLAGS.includes(name) ? 1 : (numberIn(words, name) ?? 0));
    else if (!isNeutral && !COMMON.includes(name) && !DATUM_WORDS.includes(name)) ignored.push(spelled(words, name));
  }
  if (ignored.length) warnings.push(`+proj=${projection} has no use for ${ignored.join(' ')}, which is ignored.`);
  return parameters;
}

function readUnit(words: Words, warnings: string[]): number {
  const [named, factor] = [entryFor(words, 'units', UNITS), numberIn(words, 'to_meter')];
  if (factor !== undefined && factor <= 0) throw new Unusable(`+to_meter=${factor} is not a usable number.`);
  if (named && factor && Math.abs(named - factor) > 1e-12)
    warnings.push(`+to_meter=${factor} contradicts ${spelled(words, 'units')}, and is ignored, as in PROJ.`);
  return (named ?? factor ?? 1) * (entryFor(words, 'axis', AXES) ?? 1);
}

function checkHeights(words: Words, warnings: string[]): void {
  if (words.has('geoidgrids')) {
    warnings.push(
      `The geoid grid ${words.get('geoidgrids')} is not available, so altitudes are heights above that geoid, not above the ellipsoid.`,
    );
  }
  for (const name of ['vunits', 'vto_meter']) {
    if (words.has(name) && words.get(name) !== 'm' && Number(words.get(name)) !== 1)
      warnings.push(`${spelled(words, name)} is ignored, so altitudes are the file's own heights.`);
  }
}

export function readProjString(text: string, warnings: string[]): System {
  const { words, datum } = expandCode(text.replaceAll(/\s+/g, ' '), warnings);
  if (words.has('init')) throw new Unusable(`${spelled(words, 'init')} is not supported. Only EPSG codes are.`);
  if (!words.has('proj')) {
    if (!words.has('lat_0') || !words.has('lon_0')) throw new Unusable('It names no projection (+proj).');
    warnings.push('It gives only an origin, as CARLA does. A transverse Mercator projection on WGS84 is assumed.');
  }
  const projection = words.get('proj')?.toLowerCase() ?? 'tmerc';
  if (/^(longlat|latlong|lonlat|latlon|geocent)$/.test(projection)) throw new Unusable(NOT_PROJECTED);
  const parameters = readParameters(words, projection, warnings);
  checkHeights(words, warnings);
  return { projection, parameters, unit: readUnit(words, warnings), ...readDatum(words, datum, warnings) };
}
