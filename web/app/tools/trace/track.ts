// A track is one vehicle's trace, mended and packed as the tool stores it. What is shown is always unpacked from that, so
// that a link's receiver sees what its sender saw.
import type { Fix } from 'laneway';
import type { GeoFix, Trace } from 'laneway/geo';
import { type Mends, timingOf } from './timing.ts';

/** These count what was left out or mended, for the card's warnings. */
export type Notes = Mends & { skipped?: number; midnights?: number };
export type Track = {
  coordinates: Trace['coordinates'];
  vehicle: string;
  notes: Notes;
  /** Each column is whole numbers with commas between, each counted from the one before. An absent value is empty. */
  columns: Record<string, string>;
};
export type TimedFix = Fix & { time: number };
export type TimedGeoFix = GeoFix & { time: number };

/**
 * Each column has this many steps to its unit, which is a second, a metre, a radian or a degree. A receiver's altitude is
 * left out: it is seldom on the map's datum, and would mislead the choice between levels.
 */
const STEPS = {
  map: { time: 1000, x: 100, y: 100, z: 100, heading: 100 },
  geo: { time: 1000, lon: 1e7, lat: 1e7, bearing: 2 },
};
const OPTIONAL = new Set(['z', 'heading', 'bearing']);
/** Up to this many steps, differences are exact, so that one absurd value cannot spoil those after it. */
const MAX_STEPS = 1e15;

function packColumn(values: (number | undefined)[], steps: number): string {
  let before = 0;
  const changes = values.map((value) => {
    if (value === undefined) return '';
    const change = Math.min(Math.max(Math.round(value * steps), -MAX_STEPS), MAX_STEPS) - before;
    before += change;
    return change;
  });
  return changes.join();
}

function unpackColumn(text: string, steps: number): (number | undefined)[] {
  let sum = 0;
  return text.split(',').map((change) => (change ? (sum += Number(change)) / steps : undefined));
}

export function trackOf({ coordinates, points, skipped, midnights }: Trace, vehicle: string): Track {
  const { order, times, mends } = timingOf(
    points.map((point) => ('x' in point ? point : { x: point.lon, y: point.lat, time: point.time })),
  );
  const columns = Object.entries(STEPS[coordinates]).flatMap(([name, steps]) => {
    const values = name === 'time' ? times : order.map((at) => Reflect.get(points[at], name) as number | undefined);
    return values.some((value) => value !== undefined) ? [[name, packColumn(values, steps)] as const] : [];
  });
  return { coordinates, vehicle, notes: { skipped, midnights, ...mends }, columns: Object.fromEntries(columns) };
}

export const pointCountOf = ({ columns }: Track): number => columns.time.split(',').length;

/** The points are in degrees if the track is. */
export function pointsOf(track: Track): (TimedFix | TimedGeoFix)[] {
  const points = Array.from({ length: pointCountOf(track) }, () => ({}));
  for (const [name, steps] of Object.entries(STEPS[track.coordinates])) {
    if (!(name in track.columns)) continue;
    for (const [at, value] of unpackColumn(track.columns[name], steps).entries())
      if (value !== undefined) Reflect.set(points[at], name, value);
  }
  return points as (TimedFix | TimedGeoFix)[];
}

/** Tells whether a value from a link is a track: its columns are whole and of one length, and its times never fall. */
export function isTrack(value: unknown): value is Track {
  const { coordinates, vehicle, notes, columns } = Object(value) as Partial<Track>;
  if ((coordinates !== 'map' && coordinates !== 'geo') || typeof vehicle !== 'string' || !notes) return false;
  if (typeof columns?.time !== 'string' || columns.time.includes('-')) return false;
  const count = pointCountOf(value as Track);
  const isSound = (name: string): boolean => {
    const text: unknown = columns[name];
    if (typeof text !== 'string') return text === undefined && OPTIONAL.has(name);
    const changes = text.split(',');
    const isChange = (change: string): boolean => (change ? /^-?\d{1,16}$/.test(change) : OPTIONAL.has(name));
    return changes.length === count && changes.every(isChange);
  };
  return Object.keys(STEPS[coordinates]).every(isSound);
}
