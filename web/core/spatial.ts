// The nearest things, and those in a box or along a line.
import { finite, invalidArgument, optionalAtLeast } from './arguments.ts';
import { type Engine, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from './engine.ts';
import type { LaneCrossing, NearestOptions } from './graph-types.ts';
import type { Instance } from './instance.ts';
import { findPositions } from './locate.ts';
import type { Fix, LanePosition, PlanPoint } from './position-types.ts';
import type { RoadMap } from './types.ts';

const MAX_COUNT = 2 ** 31 - 1;

/** C knows nothing of the filter, so this asks for more until enough have passed it. */
function nearestPassing<Found>(
  options: NearestOptions<never> | undefined,
  find: (count: number, maxDistance: number) => Found[],
  passes: (found: Found) => boolean,
): Found[] {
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
): LanePosition[] {
  return nearestPassing(
    options,
    (count, maxDistance) =>
      engine.readPositions(findPositions(engine.instance, fix, { maxDistance, types: options?.types }, count)),
    (position) => options?.filter?.(position) ?? !options?.filter,
  );
}

export function nearestFurniture<Item>(
  instance: Instance,
  keyBase: number,
  items: readonly Item[],
  point: PlanPoint,
  options?: NearestOptions<Item>,
): [item: Item, distance: number][] {
  return nearestPassing(
    options,
    (count, maxDistance) =>
      instance.json<[number, number][]>(
        instance.exports.describeNearest(keyBase, finite('x', point?.x), finite('y', point.y), count, maxDistance),
      ),
    ([index]) => options?.filter?.(items[index]) ?? !options?.filter,
  ).map(([index, distance]) => [items[index], distance]);
}

export function withinBox(
  instance: Instance,
  map: RoadMap,
  box: { min: PlanPoint; max: PlanPoint },
): ReturnType<RoadMap['withinBox']> {
  const corner = (name: 'min' | 'max', open: number): number[] => {
    const { x, y, z } = box?.[name] ?? {};
    return [
      x === open ? x : finite(`${name}.x`, x),
      y === open ? y : finite(`${name}.y`, y),
      optionalAtLeast(`${name}.z`, z, -Infinity, open),
    ];
  };
  const room = instance.writeDoubles([...corner('min', -Infinity), ...corner('max', Infinity)]);
  const keys = [...new Set(instance.json<number[]>(instance.exports.describeWithin(room)))].toSorted((a, b) => a - b);
  return {
    lanes: keys.filter((key) => key < SIGNAL_KEY_BASE),
    signals: keys
      .filter((key) => key >= SIGNAL_KEY_BASE && key < OBJECT_KEY_BASE)
      .map((key) => map.signals[key - SIGNAL_KEY_BASE]),
    objects: keys.filter((key) => key >= OBJECT_KEY_BASE).map((key) => map.objects[key - OBJECT_KEY_BASE]),
  };
}

export function lanesCrossed(instance: Instance, line: readonly PlanPoint[]): LaneCrossing[] {
  if (!(line?.length >= 0)) throw invalidArgument('The line', 'an array of points', line);
  const room = instance.writeDoubles(line.flatMap((point) => [finite('x', point?.x), finite('y', point.y), 0]));
  return instance.json(instance.exports.describeCrossings(room, line.length));
}
