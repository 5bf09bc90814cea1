// Reads the points of a GPX file. Names are matched in any letter case, and those of elements in any namespace.
import { LanewayError } from '../core/errors.ts';
import { xmlEvents } from '../xml/read.ts';
import type { GeoFix } from './georeference.ts';
import type { Trace } from './trace-types.ts';
import { checkDegrees, invalidTrace, readClock, readNumber } from './trace-values.ts';

/** The trace takes the first of these kinds of point that the file has. */
const POINT_NAMES = ['trkpt', 'rtept', 'wpt'];
/** These elements may lie at any depth inside a point, since loggers put some among their extensions. */
const FIELD_NAMES = ['ele', 'course', 'time'] as const;

type FieldName = (typeof FIELD_NAMES)[number];
type PointTexts = Partial<Record<FieldName | 'lon' | 'lat', string>>;
/** An open element is a point or lies inside one, and likewise a field of that point. */
type OpenElement = { point?: PointTexts; field?: FieldName; isPoint?: boolean };
/** `points` has a list for each of POINT_NAMES. */
type Gathered = { root: string; points: PointTexts[][] };

const localName = (name: string): string => name.slice(name.lastIndexOf(':') + 1).toLowerCase();

function openElement(name: string, { point, field }: OpenElement, { points }: Gathered): OpenElement {
  if (POINT_NAMES.includes(name)) {
    const own = {};
    points[POINT_NAMES.indexOf(name)].push(own);
    return { point: own, isPoint: true };
  }
  const ownField = FIELD_NAMES.find((candidate) => candidate === name);
  if (point && ownField) point[ownField] = '';
  return { point, field: ownField ?? field };
}

function gather(xml: string): Gathered {
  const gathered: Gathered = { root: '', points: POINT_NAMES.map(() => []) };
  const open: OpenElement[] = [];
  for (const { kind, name, text } of xmlEvents(xml)) {
    const current = open.at(-1) ?? {};
    if (kind === 'open') {
      gathered.root ||= name;
      open.push(openElement(localName(name), current, gathered));
    } else if (kind === 'close') {
      open.pop();
    } else if (kind === 'text' && current.point && current.field) {
      current.point[current.field] += text;
    } else if (kind === 'attribute' && current.point && current.isPoint) {
      const attribute = name.toLowerCase();
      if (attribute === 'lon' || attribute === 'lat') current.point[attribute] = text;
    }
  }
  return gathered;
}

/** XML allows no blank lines before its declaration, so they are dropped, but still counted in a fault's line. */
function parse(text: string): Gathered {
  try {
    return gather(text.trim());
  } catch (error) {
    if (!(error instanceof LanewayError)) throw error;
    if (error.code === 'limit-nesting') throw invalidTrace('The GPX is nested too deeply.');
    if (error.code !== 'malformed-xml') throw error;
    const skippedLines = text.slice(0, text.indexOf('<')).split('\n').length - 1;
    throw invalidTrace(`The GPX is malformed: ${error.message}.`, (error.line ?? 1) + skippedLines);
  }
}

function fixOf({ lon = '', lat = '', ele = '', course = '', time = '' }: PointTexts): GeoFix & { time?: number } {
  const place = { lon: readNumber(lon), lat: readNumber(lat) };
  checkDegrees(place.lon, place.lat);
  const optional = { alt: readNumber(ele), bearing: readNumber(course), time: readClock(time) };
  return { ...place, ...Object.fromEntries(Object.entries(optional).filter(([, value]) => !Number.isNaN(value))) };
}

/** Returns the track points, or else the route points, or else the waypoints. */
export function readGpx(text: string): Trace {
  const { root, points } = parse(text);
  if (localName(root) !== 'gpx') throw invalidTrace(`This is XML, but not GPX: its root element is <${root}>.`);
  return { coordinates: 'geo', points: points.find((found) => found.length)?.map(fixOf) ?? [] };
}
