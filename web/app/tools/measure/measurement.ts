// The points of a measurement, as the tool holds and stores them.
import type { Point, RoadMap } from 'laneway';
import { t } from './chinese.ts';

export type Station = Point & { isOnLane: boolean };

export const MAX_POINTS = 1000;
const VERSION = 1;
/** No stored coordinate is larger than this many metres. */
const MAX_METRES = 1e9;

/** Each point stays where it is in plan. One that was put on a lane takes the height that the road has there now. */
export function onSurface(map: RoadMap, points: Station[]): Station[] {
  return points.map((point) => {
    const position = point.isOnLane && map.locate(point);
    return position ? { ...point, z: map.lanePoint(position).z } : point;
  });
}

export const storePoints = (points: Station[]): unknown => (points.length ? { version: VERSION, points } : undefined);

function isStation(value: unknown): value is Station {
  const { x, y, z, isOnLane } = Object(value) as Partial<Station>;
  return (
    typeof isOnLane === 'boolean' && [x, y, z].every((each) => typeof each === 'number' && Math.abs(each) <= MAX_METRES)
  );
}

/** Throws a message for the user if the value is damaged or too new. */
export function restorePoints(saved: unknown): Station[] {
  const { version, points } = Object(saved) as Record<string, unknown>;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('This measurement was saved by a newer Laneway, as version {}.', version));
  if (version !== VERSION || !Array.isArray(points) || !points.every(isStation))
    throw new Error(t('The saved measurement is damaged.'));
  if (points.length > MAX_POINTS) throw new Error(t('A measurement has at most {} points.', MAX_POINTS));
  return points.map(({ x, y, z, isOnLane }) => ({ x, y, z, isOnLane }));
}
