// Starts Recast and Detour, from the engine of the recast-navigation package. The package's higher layer shares one
// instance among all meshes, so this uses the engine itself, with an instance for each. Dropping that frees everything.
import type Engine from '@recast-navigation/wasm';
import { LanewayError, messageOf } from '../core/errors.ts';

export type Recast = typeof Engine;
/** This is the type of an instance of one of the engine's classes. */
export type Native<Name extends keyof Recast> = Recast[Name] extends abstract new (...values: never[]) => infer Made
  ? Made
  : never;

// These two bits of a status are those of DetourStatus.h.
export const isFailure = (status: number): boolean => status >>> 31 === 1;
export const OUT_OF_NODES = 1 << 5;
/** With this flag of addTile, Detour frees the tile's bytes. */
export const OWNS_DATA = 1;
/** Recast stores a floor up to this many cells too high. */
export const FLOOR_ERROR_CELLS = 2;

export async function startRecast(): Promise<Recast> {
  try {
    return await (await import('@recast-navigation/wasm')).default();
  } catch (cause) {
    throw new LanewayError('engine-unavailable', `Recast could not be started: ${messageOf(cause)}`, { cause });
  }
}

/** Makes one of the engine's arrays a copy of `values`. */
export function filled<Target extends { resize(size: number): void; getDataPointer(): unknown }>(
  recast: Recast,
  target: Target,
  values: Uint8Array | Uint32Array | Float32Array,
): Target {
  target.resize(values.length);
  recast.HEAPU8.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), addressOf(target));
  return target;
}

export function addressOf(array: { getDataPointer(): unknown }): number {
  return array.getDataPointer() as number;
}

/** Copies the bytes for `take`, which passes them on to Detour for good. */
export function handOver<Result>(
  recast: Recast,
  bytes: Uint8Array,
  take: (data: Native<'UnsignedCharArray'>) => Result,
): Result {
  const data = filled(recast, new recast.UnsignedCharArray(), bytes);
  const result = take(data);
  data.isView = true;
  recast.destroy(data);
  return result;
}

/** Sets an array member, for which the bindings have only `set_name(index, value)`. */
export function setTriple(target: object, name: string, values: readonly number[]): void {
  for (const [index, value] of values.entries())
    (target as Record<string, (i: number, to: number) => void>)[`set_${name}`](index, value);
}

export function getTriple(source: object, name: string): [number, number, number] {
  const at = (index: number): number => (source as Record<string, (i: number) => number>)[`get_${name}`](index);
  return [at(0), at(1), at(2)];
}
