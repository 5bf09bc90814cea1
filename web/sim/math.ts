import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';
import { whole } from './options.ts';

/**
 * Creates a `Math` that gives the same bits in every engine, with a seeded `random`. A controller that uses it replays
 * exactly. The functions that the language already defines exactly are kept.
 */
export function createMath(seed: number): Math {
  const wasm = createInstance();
  const { exports } = wasm;
  c.seedRandom(wasm, { seed: BigInt(whole('seed', seed, -Infinity)) });
  // The module exports C's function under the same name for each that the language leaves inexact.
  const members = Object.getOwnPropertyNames(Math).map((name): unknown[] => [
    name,
    Reflect.get(name in exports ? exports : Math, name),
  ]);
  return {
    ...(Object.fromEntries(members) as Math),
    hypot: (...values): number => values.reduce((sum, value) => exports.hypot(sum, value), 0),
    random: (): number => c.random(wasm),
  };
}
