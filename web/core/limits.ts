// Checks the limits that a caller sets on a map.
import { optionalAtLeast, optionsOf } from './arguments.ts';
import type { Limits } from './types.ts';

/** This is C's default for the limit on bytes, for code that holds a file before C sees it. */
export const DEFAULT_MAX_BYTES: number = 512 << 20;

/** C takes 0 for its default, so a limit of none is passed as the least number there is. */
export function checkedLimits(limits: Partial<Limits> | undefined): Limits {
  const limit = (name: keyof Limits): number => {
    const given = optionalAtLeast(`limits.${name}`, optionsOf(limits, 'limits')[name], 0, -1);
    return given < 0 ? 0 : Math.max(given, Number.MIN_VALUE);
  };
  return {
    bytes: limit('bytes'),
    nesting: limit('nesting'),
    roadLength: limit('roadLength'),
    networkLength: limit('networkLength'),
    repeats: limit('repeats'),
    triangles: limit('triangles'),
  };
}
