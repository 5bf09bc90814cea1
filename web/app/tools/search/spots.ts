// Turns typed coordinates into places to fly to, or into a hint where they lie far from the map.
import { LanewayError, type RoadMap } from 'laneway';
import type { Georeference } from 'laneway/geo';
import { distance } from '../../shell/kit/units.ts';
import { t } from './chinese.ts';
import { type Reading, readCoordinates } from './coordinates.ts';
import type { Entry, Place } from './entries.ts';

export type Answer = { entries: Entry[]; hints: string[] };
type Spot = { x: number; y: number };

/** The camera looks at a spot from this many metres, or from this many times the way to a lane, so that one is in view. */
const POINT_DISTANCE = 60;
const GAPS_IN_VIEW = 4;
/** A spot is far outside the map beyond half the map's diagonal, held within these limits in metres. */
const MARGIN = { min: 200, max: 2000 };
/** The list says how far a spot is from the lanes, from this many metres on. */
const NOTABLE_GAP = 15;
/** Two bare numbers that both have this many decimals were perhaps meant as degrees. */
const TWO_FINE_NUMBERS = /\d[.,]\d{2}.*\d[.,]\d{2}/;

const degrees = (value: number): number => Number(value.toFixed(7));

/** Gives how many metres a spot lies outside the map's bounds if that is far, and otherwise 0. */
function farOutside({ bounds: { min, max } }: RoadMap, { x, y }: Spot): number {
  const gap = Math.hypot(Math.max(min.x - x, 0, x - max.x), Math.max(min.y - y, 0, y - max.y));
  const margin = Math.min(Math.max(Math.hypot(max.x - min.x, max.y - min.y) / 2, MARGIN.min), MARGIN.max);
  return gap <= margin ? 0 : gap;
}

function entryAt(map: RoadMap, names: Pick<Entry, 'kind' | 'id' | 'title'>, { x, y }: Spot, z?: number): Entry {
  const lane = map.locate({ x, y }, { maxDistance: Infinity });
  const gap = lane?.distance ?? 0;
  const locate = (): Place => ({
    target: { x, y, z: z ?? (lane ? map.lanePoint({ ...lane, offset: 0 }).z : 0) },
    distance: Math.max(POINT_DISTANCE, GAPS_IN_VIEW * gap),
  });
  return { ...names, note: gap < NOTABLE_GAP ? '' : t('{} from a lane', distance(gap)), locate };
}

function placeEntries(map: RoadMap, globe: Georeference, { places, z }: Reading): Entry[] {
  return places.flatMap((place) => {
    const [lat, lon] = [place.lat, place.lon].map(degrees);
    try {
      const spot = globe.fromLonLat(place);
      const title = t('latitude {}, longitude {}', lat, lon);
      return farOutside(map, spot) === 0 ? entryAt(map, { kind: 'place', id: `${lat}, ${lon}`, title }, spot, z) : [];
    } catch (error) {
      if (error instanceof LanewayError) return []; // The place lies outside the projection.
      throw error;
    }
  });
}

function degreesHint({ bounds: { min, max } }: RoadMap, globe: Georeference | null, { places }: Reading): string {
  if (!places.length)
    return t(
      'These are no valid degrees. A latitude goes up to 90°, a longitude to 180°, and minutes and seconds stay below 60.',
    );
  if (!globe) return t('This map has no usable georeference, so it cannot place a latitude and longitude.');
  const centre = globe.toLonLat({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 });
  return t(
    'Latitude {}, longitude {} lies far from this map, which is at latitude {}, longitude {}.',
    ...[places[0].lat, places[0].lon].map(degrees),
    ...[centre.lat, centre.lon].map((value) => Number(value.toFixed(4))),
  );
}

function pointHint(map: RoadMap, point: Spot): string {
  const { min, max } = map.bounds;
  return t(
    'x {}, y {} lies {} outside the map, which spans x {} to {} and y {} to {}.',
    point.x,
    point.y,
    distance(farOutside(map, point)),
    ...[min.x, max.x, min.y, max.y].map(Math.round),
  );
}

/** Takes what `plainText` gave. Two bare numbers may be x and y, or degrees in either order. */
export function spotsFor(map: RoadMap, globe: Georeference | null, query: string): Answer {
  const reading = readCoordinates(query);
  if (!reading) return { entries: [], hints: [] };
  const { point, places, z } = reading;
  const entries = globe ? placeEntries(map, globe, reading) : [];
  const meansDegrees = !point || (places.length > 0 && TWO_FINE_NUMBERS.test(query));
  const hints = meansDegrees && !entries.length ? [degreesHint(map, globe, reading)] : [];
  if (point && !farOutside(map, point))
    entries.push(entryAt(map, { kind: 'point', id: `x ${point.x}, y ${point.y}` }, point, z));
  else if (point && !entries.length) hints.push(pointHint(map, point));
  return { entries, hints };
}
