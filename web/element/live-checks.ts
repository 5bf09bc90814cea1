// Checks on the poses and routes that the element is given.
import { finite, invalidArgument, isAbsent, optional } from '../core/arguments.ts';
import type { Fix, RoadMap, Route, RouteStep } from '../core/index.ts';
import type { GeoFix } from '../geo/index.ts';
import { checkedFix, checkedLooks } from '../three/actor-list.ts';
import type { EgoPose } from './types.ts';

/** A route's line ends within this many metres of the centres of its first and last lanes. */
const MAX_END_GAP = 10;

function checkedGeoFix({ lon, lat, alt, bearing }: GeoFix): GeoFix {
  if (Math.abs(finite('lat', lat)) > 90) throw invalidArgument('lat', 'from -90 to 90', lat);
  if (Math.abs(finite('lon', lon)) > 360) throw invalidArgument('lon', 'in degrees', lon);
  const fix: GeoFix = { lon, lat };
  if (!isAbsent(alt)) fix.alt = finite('alt', alt);
  if (!isAbsent(bearing)) fix.bearing = finite('bearing', bearing);
  return fix;
}

export function checkedPose(pose: EgoPose): EgoPose {
  if (typeof pose !== 'object') throw invalidArgument('A pose', 'an object, or null', pose);
  const fields = pose as Fix & GeoFix;
  const isGeographic = isAbsent(fields.x) && ('lon' in fields || 'lat' in fields);
  const copy: EgoPose = isGeographic ? checkedGeoFix(fields) : checkedFix('', fields);
  for (const name of ['time', 'accuracy'] as const) {
    if (!isAbsent(pose[name])) copy[name] = finite(name, pose[name]);
  }
  if (optional('accuracy', copy.accuracy, 0) < 0) throw invalidArgument('accuracy', 'at least 0', copy.accuracy);
  return Object.assign(copy, checkedLooks('', pose));
}

export function checkedRoute(route: Route): Route {
  const manoeuvres = route.manoeuvres ?? [];
  if (!route.points || ![route.steps, manoeuvres].every((list) => Array.isArray(list) && list.every(Boolean)))
    throw invalidArgument('The route', 'one that map.route gave', route);
  return { ...route, manoeuvres };
}

/** Tells whether the map has the route's lanes, under the same keys and where the route's line is. */
export function fitsMap({ steps, points }: Route, map: RoadMap): boolean {
  const isLane = ({ key, road, section, lane, sStart, sEnd }: RouteStep): boolean => {
    const found = Number.isInteger(key) && key >= 1 && key <= map.laneCount && map.lane(key);
    if (!found || found.road !== road || found.section !== section || found.lane !== lane) return false;
    return [sStart, sEnd].every((s) => s > found.sStart - 1e-3 && s < found.sEnd + 1e-3);
  };
  const isNear = (step: RouteStep, s: number, at: number): boolean => {
    const { sStart, sEnd } = map.lane(step.key);
    const { x, y } = map.lanePoint({ ...step, s: Math.min(Math.max(s, sStart), sEnd) });
    return Math.hypot(x - points[at], y - points[at + 1]) < MAX_END_GAP;
  };
  const [first] = steps;
  const last = steps[steps.length - 1];
  return (
    !first || (steps.every(isLane) && isNear(first, first.sStart, 0) && isNear(last, last.sEnd, points.length - 3))
  );
}
