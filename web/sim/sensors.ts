// Tells the sensors the ego's route, and puts what they know in the shapes of the public API.
import { finite, invalidArgument, oneOf } from '../core/arguments.ts';
import type { Route, Turn } from '../core/index.ts';
import { known } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import type { Running } from './readers.ts';
import type { ConflictPoint, EgoHorizon, LaneUser, Neighbours, SensedLane, TrackedObject } from './sensor-types.ts';

type StopLine = EgoHorizon['stopLines'][number];

/** A line has at least two points, of three numbers each. */
const MIN_LINE_NUMBERS = 6;

export const orNull = (value: number): number | null => (Number.isNaN(value) ? null : value);

/** C checks that the steps fit the map. */
function checkedRoute(route: Pick<Route, 'points'> & Partial<Route>): c.Route {
  const { points, steps = [], manoeuvres = [] } = route ?? {};
  if (!(points?.length >= MIN_LINE_NUMBERS) || points.length % 3 || !points.every?.(Number.isFinite))
    throw invalidArgument('The route', 'one of at least two points', route);
  if (![steps, manoeuvres].every((list) => Array.isArray(list) && list.every(Boolean)))
    throw invalidArgument('The route', 'one that map.route gave', route);
  return {
    length: 0,
    duration: 0,
    cost: 0,
    points: Float64Array.from(points),
    steps,
    manoeuvres: manoeuvres.map(({ type, direction, distance, position, key, roundaboutExit = 0 }) => ({
      type: oneOf("A manoeuvre's type", type, c.MANOEUVRE_TYPE_NAMES),
      direction: oneOf("A manoeuvre's direction", direction, c.TURN_NAMES),
      distance: finite("A manoeuvre's distance", distance),
      position: position ?? { x: NaN, y: NaN, z: NaN },
      key,
      roundaboutExit,
      roundaboutTurn: 0,
    })),
  };
}

export function setRoute({ wasm, sim }: Running, route: Pick<Route, 'points'> | null): void {
  c.simSetRoute(wasm, { sim, route: route === null ? null : checkedRoute(route) });
}

export function readObjects({ wasm, sim }: Running, range: number): TrackedObject[] {
  return c.simObjects(wasm, { sim, range }).map((object) => ({
    id: object.id,
    kind: object.kind,
    x: object.position.x,
    y: object.position.y,
    heading: object.heading,
    velocity: object.velocity,
    length: object.length,
    width: object.width,
    height: object.height,
    lane: object.lane === 'other' ? null : object.lane,
    along: orNull(object.along),
    lateral: orNull(object.lateral),
    hidden: object.isHidden,
    path: object.path,
  }));
}

const userOf = (user: c.LaneUser): LaneUser | null => (user.id ? user : null);

function laneOf(lane: c.SensedLane): SensedLane | null {
  if (!lane.key) return null;
  return {
    oncoming: lane.isOncoming,
    mayChange: lane.changeLength > 0,
    changeLength: lane.changeLength,
    offset: lane.offset,
    width: lane.width,
    centre: lane.centre.slice(0, lane.pointTotal),
    ahead: userOf(lane.ahead),
    behind: userOf(lane.behind),
  };
}

export function readNeighbours({ wasm, sim }: Running): Neighbours {
  const { own, left, right } = known(c.simNeighbours(wasm, { sim }));
  return { own: laneOf(own), left: laneOf(left), right: laneOf(right) };
}

function conflictOf({ distance, length, position, kind, givesWay, approaching }: c.SensedConflict): ConflictPoint {
  const { x, y } = position;
  return { distance, length, x, y, kind: kind as ConflictPoint['kind'], givesWay, approaching: userOf(approaching) };
}

/** `signalIds` are in the order of the signals' keys. */
export function readHorizon({ wasm, sim }: Running, reach: number, signalIds: readonly string[]): EgoHorizon {
  const horizon = known(c.simHorizon(wasm, { sim, length: reach }));
  const { lanes, ...change } = horizon.change;
  const eventsOf = (type: c.Event['type']): c.Event[] => horizon.events.filter((event) => event.type === type);
  return {
    length: horizon.length,
    followsRoute: horizon.followsRoute,
    points: horizon.points,
    speedLimits: eventsOf('speedLimit').map(({ distance, value }) => ({ distance, limit: orNull(value) })),
    stopLines: horizon.stopLines.map(({ distance, kind, key, light }) => ({
      distance,
      kind: kind as StopLine['kind'],
      id: signalIds[key - c.FIRST_SIGNAL_KEY],
      state: light === 'none' ? null : light,
    })),
    crosswalks: eventsOf('crosswalk').map(({ distance, length }) => ({ distance, length })),
    junctions: eventsOf('junction').map(({ distance, length, turn, rule }) => ({
      distance,
      length,
      turn: turn as Turn,
      rule,
    })),
    conflicts: horizon.conflicts.map(conflictOf),
    laneChange: lanes ? { side: lanes > 0 ? 'left' : 'right', lanes: Math.abs(lanes), ...change } : null,
  };
}
