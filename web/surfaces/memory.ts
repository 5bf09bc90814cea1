import { LanewayError } from '../core/errors.ts';

/** Engines throw a RangeError with one of these texts when an array, a string or a wasm memory cannot be had. */
const NO_ROOM = /allocat|memory|maximum size|invalid (typed array|array buffer|array|string) length/i;

export function tooLarge(cause?: unknown): LanewayError {
  return new LanewayError(
    'out-of-memory',
    'There is not enough memory for a result this large. Ask for less of the map, or for less detail.',
    { cause },
  );
}

/** Throws the error again, as `out-of-memory` if it says that an allocation has failed. */
export function rethrowNamingMemory(error: unknown): never {
  throw error instanceof RangeError && NO_ROOM.test(error.message) ? tooLarge(error) : error;
}
