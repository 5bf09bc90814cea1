// Passes position queries across the boundary.
import { finite, invalidArgument, optional, optionalAtLeast } from './arguments.ts';
import type { Pointer } from './exports.ts';
import type { Instance } from './instance.ts';
import type { Fix } from './position-types.ts';
import type { LocateOptions, RoadMap } from './types.ts';

type Filter = [maxDistance: number, hint: number, types: Pointer, typeCount: number];

/** As in xodr/src/query/batch.h. */
const BATCH_POINTS = 1 << 16;
const BYTES_PER_POINT = 32;
const encoder = new TextEncoder();

/** Writes the lane types as C strings, after `reserved` bytes of scratch room. Gives that room too. */
function writeFilter(instance: Instance, options: LocateOptions | undefined, reserved: number): [Pointer, Filter] {
  const maxDistance = optionalAtLeast('maxDistance', options?.maxDistance, 0, 0);
  const hint = optional('hint', options?.hint, 0);
  const types: unknown = options?.types;
  if (types === undefined || types === null) return [reserved && instance.scratch(reserved), [maxDistance, hint, 0, 0]];
  if (!Array.isArray(types)) throw invalidArgument('types', 'an array of lane types', types);
  const names = types.map((type) => encoder.encode(`${String(type)}\0`));
  const room = instance.scratch(names.reduce((size, name) => size + 4 + name.length, reserved));
  const pointers = new Uint32Array(instance.bytes.buffer, room + reserved, names.length);
  let next = room + reserved + pointers.byteLength;
  for (const [index, name] of names.entries()) {
    pointers[index] = next;
    instance.bytes.set(name, next);
    next += name.length;
  }
  return [room, [maxDistance, hint, room + reserved, names.length]];
}

/** Gives the number of positions found, which Engine.readPosition then reads. */
export function findPositions(
  instance: Instance,
  fix: Fix,
  options: LocateOptions | undefined,
  wanted: number,
): number {
  const [, [maxDistance, hint, types, typeCount]] = writeFilter(instance, options, 0);
  const count = instance.exports.locate(
    finite('x', fix?.x),
    finite('y', fix.y),
    optional('z', fix.z, NaN),
    optional('heading', fix.heading, NaN),
    maxDistance,
    hint,
    types,
    typeCount,
    Math.min(wanted, 2 ** 31 - 1),
  );
  if (count < 0) throw instance.failure();
  return count;
}

export function locateMany(
  instance: Instance,
  xyz: Float64Array,
  options?: LocateOptions,
): ReturnType<RoadMap['locateMany']> {
  if (xyz?.length % 3 !== 0) throw invalidArgument("xyz's length", 'a multiple of 3', xyz?.length);
  const count = xyz.length / 3;
  const found = { keys: new Uint32Array(count), s: new Float64Array(count), t: new Float64Array(count) };
  const [room, filter] = writeFilter(instance, options, BYTES_PER_POINT * Math.min(count, BATCH_POINTS));
  const batch = instance.doubles.subarray(room / 8);
  for (let first = 0; first < count; first += BATCH_POINTS) {
    const size = Math.min(count - first, BATCH_POINTS);
    for (let i = 0; i < 3 * size; i++) batch[i] = xyz[3 * first + i];
    instance.exports.locateMany(room, size, ...filter);
    for (let i = 0; i < size; i++) {
      found.keys[first + i] = batch[3 * i];
      found.s[first + i] = batch[3 * i + 1];
      found.t[first + i] = batch[3 * i + 2];
    }
  }
  return found;
}

export const STANCE_DOUBLES = 6;

/**
 * For each fix: x, y, z, heading, and the road's slope along x and y. A missing z or heading is the nearest lane's.
 * The result is a view of wasm's memory, valid until the next call into it.
 */
export function stances(instance: Instance, fixes: readonly Fix[]): Float64Array {
  const room = instance.scratch(8 * STANCE_DOUBLES * fixes.length);
  const all = instance.doubles.subarray(room / 8, room / 8 + STANCE_DOUBLES * fixes.length);
  for (const [index, { x, y, z, heading }] of fixes.entries()) {
    const at = STANCE_DOUBLES * index;
    all[at] = x;
    all[at + 1] = y;
    all[at + 2] = z ?? NaN;
    all[at + 3] = heading ?? NaN;
  }
  instance.exports.standMany(room, fixes.length);
  return all;
}
