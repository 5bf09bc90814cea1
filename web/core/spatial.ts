// Asks for the nearest things, and for those in a box or along a line.
import { arrayOf, finite, optionalAtLeast, optionalFunction, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import { described } from './described.ts';
import { type Engine, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from './engine.ts';
import type { LaneCrossing, NearestOptions } from './graph-types.ts';
import { findMatches } from './locate.ts';
import type { Fix, LanePosition, PlanPoint, Point } from './position-types.ts';
import type { RoadMap } from './types.ts';

const MAX_COUNT = 2 ** 31 - 1;

/** C knows nothing of the filter, so this asks for more until enough have passed it. */
function nearestPassing<Found>(
  options: NearestOptions<never> | undefined,
  find: (count: number, maxDistance: number) => Found[],
  passes: (found: Found) => boolean,
): Found[] {
  optionalFunction('filter', optionsOf(options).filter);
  const count = Math.floor(optionalAtLeast('count', options?.count, 0, 1));
  const maxDistance = optionalAtLeast('maxDistance', options?.maxDistance, 0, Infinity);
  for (let asked = count; ; asked *= 8) {
    const found = count ? find(Math.min(asked, MAX_COUNT), maxDistance) : [];
    const passed = found.filter(passes);
    if (passed.length >= count || found.length < asked) return passed.slice(0, count);
  }
}

export function nearestLanes(
  engine: Engine,
  fix: Fix,
  options?: NearestOptions<LanePosition> & { types?: string[] },
): (LanePosition & Point)[] {
  return nearestPassing(
    options,
    (count, maxDistance) =>
      findMatches(engine.instance, fix, { maxDistance, types: options?.types }, count).map((match) =>
        engine.positionOf(match),
      ),
    (position) => options?.filter?.(position) ?? !options?.filter,
  );
}

/** `items` are all signals or all objects, in order of their keys, and `find` searches the same kind. */
export function nearestFurniture<Item extends { key: number }>(
  wasm: c.Wasm,
  find: (wasm: c.Wasm, args: Parameters<typeof c.nearestSignals>[1]) => c.Nearby[],
  items: readonly Item[],
  point: PlanPoint,
  options?: NearestOptions<Item>,
): { item: Item; distance: number }[] {
  return nearestPassing(
    options,
    (count, maxDistance) =>
      find(wasm, { x: finite('x', point?.x), y: finite('y', point.y), count, maxDistance }).map(
        ({ key, distance }) => ({ item: items[key - items[0].key], distance }),
      ),
    ({ item }) => options?.filter?.(item) ?? !options?.filter,
  );
}

export function withinBox(
  wasm: c.Wasm,
  map: RoadMap,
  box: { min: PlanPoint; max: PlanPoint },
): ReturnType<RoadMap['withinBox']> {
  const corner = (name: 'min' | 'max', open: number): Point => {
    const { x, y, z } = box?.[name] ?? {};
    return {
      x: x === open ? x : finite(`${name}.x`, x),
      y: y === open ? y : finite(`${name}.y`, y),
      z: optionalAtLeast(`${name}.z`, z, -Infinity, open),
    };
  };
  const keys = c.withinBox(wasm, { box: { min: corner('min', -Infinity), max: corner('max', Infinity) } });
  return {
    lanes: keys.filter((key) => key < SIGNAL_KEY_BASE),
    signals: keys
      .filter((key) => key >= SIGNAL_KEY_BASE && key < OBJECT_KEY_BASE)
      .map((key) => map.signals[key - SIGNAL_KEY_BASE]),
    objects: keys.filter((key) => key >= OBJECT_KEY_BASE).map((key) => map.objects[key - OBJECT_KEY_BASE]),
  };
}

export function lanesCrossed(wasm: c.Wasm, line: readonly PlanPoint[]): LaneCrossing[] {
  const points = Float64Array.from(
    arrayOf('The line', line).flatMap((point) => [finite('x', point?.x), finite('y', point.y), 0]),
  );
  return c
    .lanesCrossed(wasm, { points })
    .map(({ key, entry, exit, entryPoint, exitPoint }) => described({ key, entry, exit, entryPoint, exitPoint }));
}
