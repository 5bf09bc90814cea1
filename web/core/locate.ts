// Asks which lanes lie at a position.
import { finite, having, invalidArgument, optional, optionalAtLeast, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import type { Fix, Point } from './position-types.ts';
import type { LocateOptions, RoadMap } from './types.ts';

/** Points go to C in batches of this many, which bounds the memory that a call takes there. */
const BATCH_POINTS = 1 << 16;
/** A search first has room for this many matches, and for this many times more each time that it fills the room. */
const FIRST_CAPACITY = 32;
const CAPACITY_GROWTH = 16;
const NOWHERE: Point = { x: NaN, y: NaN, z: NaN };

/** Returns a query with these options, and with no position yet. */
function queryOf(given: LocateOptions | undefined): c.Query {
  const options = optionsOf(given);
  const maxDistance = optionalAtLeast('maxDistance', options.maxDistance, 0, 0);
  const hint = optional('hint', options.hint, 0);
  const types: unknown = options.types ?? undefined;
  if (types !== undefined && !Array.isArray(types)) throw invalidArgument('types', 'an array of lane types', types);
  return { x: 0, y: 0, z: NaN, heading: NaN, maxDistance, hint, types: types?.map(String), trafficOnly: false };
}

/** Returns the best `wanted` matches, or all if there are fewer. */
export function findMatches(wasm: c.Wasm, fix: Fix, options: LocateOptions | undefined, wanted: number): c.Match[] {
  const query = queryOf(options);
  query.x = finite('x', fix?.x);
  query.y = finite('y', fix.y);
  query.z = optional('z', fix.z, NaN);
  query.heading = optional('heading', fix.heading, NaN);
  for (let most = FIRST_CAPACITY; ; most *= CAPACITY_GROWTH) {
    const capacity = Math.min(most, wanted);
    const matches = wasm.scratch(capacity * c.MATCH_BYTES);
    const count = c.locate(wasm, { query, matches, capacity });
    if (count < capacity || capacity === wanted)
      return wasm.readArray(matches, count, c.MATCH_BYTES, (at) => c.readMatch(wasm, at));
  }
}

export function locateMany(
  wasm: c.Wasm,
  xyz: Float64Array,
  options?: LocateOptions,
): ReturnType<RoadMap['locateMany']> {
  if (having('xyz', xyz, 'length', 'an array of numbers').length % 3 !== 0)
    throw invalidArgument("xyz's length", 'a multiple of 3', xyz.length);
  const numbers = xyz instanceof Float64Array ? xyz : Float64Array.from(xyz, (value) => optional('xyz', value, NaN));
  const count = numbers.length / 3;
  const filter = queryOf(options);
  const found = { keys: new Uint32Array(count), s: new Float64Array(count), t: new Float64Array(count) };
  for (let first = 0; first < count; first += BATCH_POINTS) {
    const size = Math.min(count - first, BATCH_POINTS);
    const doubles = size * Float64Array.BYTES_PER_ELEMENT;
    const s = wasm.scratch(2 * doubles + size * Uint32Array.BYTES_PER_ELEMENT);
    const t = s + doubles;
    const keys = t + doubles;
    c.locateMany(wasm, { filter, points: numbers.subarray(3 * first, 3 * (first + size)), keys, s, t });
    const { buffer } = wasm.bytes;
    found.keys.set(new Uint32Array(buffer, keys, size), first);
    found.s.set(new Float64Array(buffer, s, size), first);
    found.t.set(new Float64Array(buffer, t, size), first);
  }
  return found;
}

/**
 * Stands each fix on the road. A missing z or heading is the nearest lane's. `places` has where each stood before, if
 * anywhere, which keeps it on its level where roads lie above each other.
 */
export function standOnRoad(wasm: c.Wasm, fixes: readonly Fix[], places: readonly (Point | undefined)[]): c.Stance[] {
  const count = fixes.length;
  const stances = wasm.scratch(count * c.STANCE_BYTES);
  const slope = { x: 0, y: 0 };
  for (const [index, { x, y, z, heading }] of fixes.entries()) {
    const stance = {
      position: { x, y, z: z ?? NaN },
      heading: heading ?? NaN,
      earlier: places[index] ?? NOWHERE,
      slope,
    };
    c.writeStance(wasm, stances + index * c.STANCE_BYTES, stance);
  }
  c.standOnRoad(wasm, { stances, count });
  return wasm.readArray(stances, count, c.STANCE_BYTES, (at) => c.readStance(wasm, at));
}
