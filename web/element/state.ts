// What a viewer shows, apart from its map, as plain data that may be stored. docs/sharing.md gives the format.
import { finite } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { LaneAddress, Manoeuvre, RoadMap, Route, RouteStep } from '../core/index.ts';
import { firstOf } from '../core/portable.ts';
import type { Actor, Feature, SignalState } from '../three/index.ts';
import type { ViewerAttributes } from './attributes.ts';
import { actorFeature } from './selection.ts';
import type { CameraOptions, EgoPose } from './types.ts';

/** Things are named as in the file, and not by key, so that a state outlives a change in how keys are counted. */
type StoredFeature =
  | ({ type: 'lane' } & LaneAddress)
  | { type: 'signal' | 'object'; id: string; road: string; s: number; t: number }
  | { type: 'actor'; id: string | number };

type StoredRoute = Pick<Route, 'length' | 'duration'> & {
  steps: Omit<RouteStep, 'key'>[];
  /** `step` is the index of the step that the manoeuvre leads to. */
  manoeuvres: (Omit<Manoeuvre, 'key'> & { step: number })[];
  /** Each point is x, y and z in whole centimetres, counted from the point before. */
  points: number[];
};

export const STORED_ATTRIBUTES = [
  'view',
  'theme',
  'layers',
  'laneColors',
  'laneLayer',
  'hud',
  'units',
  'geoMode',
] as const;

/**
 * A state is all that a viewer shows, but for its map and your overlays, as JSON data. It includes the properties
 * `view`, `theme`, `layers`, `laneColors`, `laneLayer`, `hud`, `units` and `geoMode`. What is left out takes its
 * default.
 */
export type ViewerState = Partial<Pick<ViewerAttributes, (typeof STORED_ATTRIBUTES)[number]>> & {
  /** This is the version of the format, which every later release reads. */
  version: 1;
  /** This places the free camera, as `setCamera` does. */
  camera?: CameraOptions;
  /** The selection is named as in the file: by a lane address, or by an id and a place. */
  selection?: StoredFeature;
  /** The route is stored with its steps by address, and its points in centimetres. */
  route?: StoredRoute;
  /** These are the ego, the actors and the signal states, as they were set. */
  scene?: { ego?: EgoPose; actors?: readonly Actor[]; signals?: Readonly<Record<string, SignalState>> };
};

export function checkVersion(state: ViewerState): void {
  const version: unknown = state?.version;
  if (version === 1) return;
  throw new LanewayError(
    'invalid-state',
    typeof version === 'number' && version > 1
      ? `This view was saved by a newer Laneway, as version ${version}.`
      : 'This is no saved view.',
  );
}

/** Runs every job, and then reports the parts that failed, so that one bad part costs no other. */
export function restoreEach(jobs: Record<string, () => void>): void {
  const faults = Object.entries(jobs).flatMap(([name, job]): string[] => {
    try {
      job();
      return [];
    } catch (error) {
      return [`The saved ${name} cannot be restored: ${messageOf(error)}`];
    }
  });
  if (faults.length) throw new LanewayError('invalid-state', faults.join(' '));
}

export function storeFeature(feature: Feature): StoredFeature {
  if (feature.type === 'actor') return { type: 'actor', id: feature.actor.id };
  if (feature.type === 'lane') {
    const { road, section, lane, s, offset } = feature.position;
    return { type: 'lane', road, section, lane, s, offset };
  }
  const { id, road, s, t } = feature.type === 'signal' ? feature.signal : feature.object;
  return { type: feature.type, id, road, s, t };
}

function findFeature(map: RoadMap, actors: readonly Actor[], stored: StoredFeature): Feature | null | undefined {
  if (stored.type === 'actor') return actorFeature(actors, stored.id);
  if (stored.type === 'lane') {
    const key = map.laneKey(stored);
    const { x, y, z, t } = map.lanePoint(stored);
    const { road, section, lane, direction } = map.lane(key);
    const { s, offset = 0 } = stored;
    const lateral = direction < 0 ? -offset : offset;
    return { type: 'lane', key, position: { key, road, section, lane, s, t, offset, lateral, distance: 0, x, y, z } };
  }
  // Ids repeat in real maps, so the nearest of that id on that road is taken.
  const nearest = <Item extends { id: string; road: string; s: number; t: number }>(
    items: readonly Item[],
  ): Item | undefined => {
    const gap = ({ s, t }: Item): number => Math.hypot(s - stored.s, t - stored.t);
    const namesakes = items.filter(({ id, road }) => id === stored.id && road === stored.road);
    return firstOf(namesakes.sort((a, b) => gap(a) - gap(b)));
  };
  if (stored.type === 'signal') {
    const signal = nearest(map.signals);
    return signal && { type: 'signal', key: signal.key, signal };
  }
  const object = nearest(map.objects);
  return object && { type: 'object', key: object.key, object };
}

export function restoreFeature(map: RoadMap, actors: readonly Actor[], stored: StoredFeature): Feature {
  const feature = findFeature(map, actors, stored);
  if (!feature) throw new Error('it is not on this map.');
  return feature;
}

export function storeRoute({ length, duration, steps, manoeuvres, points }: Route): StoredRoute {
  const centimetres = Array.from(points, (metres) => Math.round(100 * metres));
  return {
    length,
    duration,
    steps: steps.map(({ road, section, lane, sStart, sEnd }) => ({ road, section, lane, sStart, sEnd })),
    manoeuvres: manoeuvres.map(({ key, ...rest }) => ({ ...rest, step: steps.findIndex((step) => step.key === key) })),
    points: centimetres.map((value, i) => value - (centimetres[i - 3] ?? 0)),
  };
}

export function restoreRoute(map: RoadMap, stored: StoredRoute): Route {
  const steps = stored.steps.map((step): RouteStep => ({ ...step, key: map.laneKey({ ...step, s: step.sStart }) }));
  const sums = [0, 0, 0];
  return {
    length: finite('length', stored.length),
    duration: finite('duration', stored.duration),
    steps,
    manoeuvres: stored.manoeuvres.map(({ step, ...rest }): Manoeuvre => ({
      ...rest,
      distance: finite('distance', rest.distance),
      key: steps[step].key,
    })),
    points: Float64Array.from(stored.points, (change, i) => (sums[i % 3] += finite('A point', change)) / 100),
  };
}
