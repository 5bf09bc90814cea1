// Reads the points of a GPX file. Names are matched in any letter case, and those of elements in any namespace.
import { LanewayError } from '../core/errors.ts';
import { lastOf } from '../core/portable.ts';
import { xmlEvents } from '../xml/read.ts';
import type { GeoFix } from './georeference.ts';
import { pastMidnight } from './trace-midnight.ts';
import type { Trace, Vehicles } from './trace-types.ts';
import { checkDegrees, invalidTrace, isBlank, readClock, readNumber, withoutNullIsland } from './trace-values.ts';

/** The trace takes the first of these kinds of point that the file has. */
const POINT_NAMES = ['trkpt', 'rtept', 'wpt'];
/** These elements may lie at any depth inside a point, since loggers put some among their extensions. */
const FIELD_NAMES = ['ele', 'course', 'bearing', 'time', 'fix'] as const;
/** A Garmin names each part of its one log so, with a number or a time after it. */
const GARMIN_LOG = /^active log/i;

type FieldName = (typeof FIELD_NAMES)[number];
type PointTexts = Partial<Record<FieldName | 'lon' | 'lat', string>>;
/** This is a track or a route. The waypoints, and points that stray outside any, have one without a name. */
type Track = { name: string };
/** An open element is a point or lies inside one, and likewise a field of that point, a track, and that track's name. */
type OpenElement = {
  point?: PointTexts;
  field?: FieldName;
  isPoint?: boolean;
  track?: Track;
  isTrack?: boolean;
  named?: Track;
};
/** `points` has the points of each track, for each of POINT_NAMES. */
type Gathered = { root: string; points: Map<Track | undefined, PointTexts[]>[] };

const localName = (name: string): string => name.slice(name.lastIndexOf(':') + 1).toLowerCase();

function openElement(name: string, { point, field, track, isTrack }: OpenElement, { points }: Gathered): OpenElement {
  if (name === 'trk' || name === 'rte') return { track: { name: '' }, isTrack: true };
  if (name === 'name' && isTrack) return { named: track };
  if (POINT_NAMES.includes(name)) {
    const own = {};
    const tracks = points[POINT_NAMES.indexOf(name)];
    if (!tracks.get(track)?.push(own)) tracks.set(track, [own]);
    return { point: own, isPoint: true };
  }
  const ownField = FIELD_NAMES.find((candidate) => candidate === name);
  if (point && ownField) point[ownField] = '';
  return { point, field: ownField ?? field, track };
}

function gather(xml: string): Gathered {
  const gathered: Gathered = { root: '', points: POINT_NAMES.map(() => new Map()) };
  const open: OpenElement[] = [];
  for (const { kind, name, text } of xmlEvents(xml)) {
    const current = lastOf(open) ?? {};
    if (kind === 'open') {
      gathered.root ||= name;
      open.push(openElement(localName(name), current, gathered));
    } else if (kind === 'close') {
      open.pop();
    } else if (kind === 'text' && current.named) {
      current.named.name += text;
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

function fixOf({
  lon = '',
  lat = '',
  ele = '',
  bearing = '',
  course = bearing,
  time = '',
}: PointTexts): GeoFix & { time?: number } {
  const place = { lon: readNumber(lon), lat: readNumber(lat) };
  checkDegrees(place.lon, place.lat);
  // A course of -1 is none.
  const optional = {
    alt: readNumber(ele),
    bearing: readNumber(course) === -1 ? NaN : readNumber(course),
    time: readClock(time),
  };
  return { ...place, ...Object.fromEntries(Object.entries(optional).filter(([, value]) => !Number.isNaN(value))) };
}

function traceOf(all: PointTexts[]): Trace {
  const isLost = ({ lon, lat, fix }: PointTexts): boolean =>
    fix?.trim() === 'none' || [lon, lat].some((text) => text !== undefined && isBlank(text.trim()));
  const points = withoutNullIsland(all.filter((point) => !isLost(point)).map(fixOf), ({ lon, lat }) => [lon, lat]);
  const skipped = all.length - points.length;
  const { values, midnights } = pastMidnight(
    points.map(({ time }) => time ?? NaN),
    true,
  );
  for (const [index, point] of points.entries()) if ('time' in point) point.time = values[index];
  return { coordinates: 'geo', points, ...(skipped && { skipped }), ...(midnights && { midnights }) };
}

/** A logger that was paused starts another track, of the same name and later in time. Other tracks are other vehicles. */
function vehiclesOf(tracks: Map<Track | undefined, PointTexts[]>): Vehicles {
  const drives: { name: string; parts: PointTexts[][] }[] = [];
  for (const [track, points] of tracks) {
    const name = track?.name.trim() ?? '';
    const last = lastOf(drives);
    const isLater = readClock(points[0].time ?? '') > readClock(lastOf(lastOf(last?.parts ?? []) ?? [])?.time ?? '');
    const isSameName = last?.name === name || [name, last?.name ?? ''].every((text) => GARMIN_LOG.test(text));
    if (last && isSameName && isLater) last.parts.push(points);
    else drives.push({ name, parts: [points] });
  }
  const areNamesUnique = new Set(drives.map(({ name }) => name)).size === drives.length;
  const isNamed = drives.length === 1 || (areNamesUnique && drives.every(({ name }) => name));
  return new Map(
    drives.map(({ name, parts }, index) => [isNamed ? name : String(index + 1), (): Trace => traceOf(parts.flat())]),
  );
}

/** Reads the tracks, or else the routes, or else the waypoints. Unless each has a name of its own, they count from 1. */
export function readGpx(text: string): Vehicles {
  const { root, points } = parse(text);
  if (localName(root) !== 'gpx') throw invalidTrace(`This is XML, but not GPX: its root element is <${root}>.`);
  return vehiclesOf(points.find((tracks) => tracks.size) ?? points[0]);
}
