// Words a route's duration, with the speeds that it rests on.
import type { RoadMap, Route } from 'laneway';
import { t } from './chinese.ts';

/** A step's limit is looked up about every this many metres, but at most this often. */
const SAMPLE_METRES = 10;
const MAX_SAMPLES = 64;

/** Gives the limits along a route. Null stands for one that the map does not give, and Infinity for an open road. */
function limitsAlong(map: RoadMap, { steps }: Route): Set<number | null> {
  const driven = steps.filter(({ sStart, sEnd }) => sStart !== sEnd);
  const limits = (driven.length ? driven : steps).flatMap(({ sStart, sEnd, ...lane }) => {
    const count = Math.min(Math.floor(Math.abs(sEnd - sStart) / SAMPLE_METRES) + 1, MAX_SAMPLES);
    const direction = sEnd < sStart ? -1 : 1;
    return Array.from({ length: count }, (_, i) => {
      const s = sStart + ((sEnd - sStart) * (i + 0.5)) / count;
      return map.laneProperties({ ...lane, s }, sStart === sEnd ? {} : { direction }).speedLimit;
    });
  });
  return new Set(limits);
}

/** The speeds that are named here are those that `Route.duration` assumes. */
export function describeTime(map: RoadMap, route: Route): string {
  const seconds = Math.round(route.duration);
  const time = seconds < 60 ? t('{} s', seconds) : t('{} min {} s', Math.floor(seconds / 60), seconds % 60);
  const limits = limitsAlong(map, route);
  const unknown = limits.delete(null) && t('50 km/h where the map gives no limit');
  const open = limits.delete(Infinity) && t('130 km/h where the road is unrestricted');
  const assumed = unknown && open ? t('{} and {}', unknown, open) : unknown || open;
  if (!assumed) return t('{} at the speed limits', time);
  if (limits.size) return t('{}, assuming {}', t('{} at the speed limits', time), assumed);
  if (!open) return t('{} at an assumed 50 km/h, since the map gives no limits here', time);
  return unknown
    ? t('{}, assuming {}', time, assumed)
    : t('{} at an assumed 130 km/h, since there is no limit here', time);
}
