import { createInstance } from './module.ts';
import { whole } from './options.ts';

type Routine = (...values: number[]) => number;

const PREFIX = 'math_';

/**
 * Creates a `Math` that gives the same bits in every engine, with a seeded `random`. A controller that uses it replays
 * exactly. The functions that the language already defines exactly are kept.
 */
export function createMath(seed: number): Math {
  const exports = createInstance().exports as unknown as Record<string, Routine>;
  exports.seedRandom(whole('seed', seed, -Infinity));
  const own = Object.entries(exports).flatMap(([name, routine]) =>
    name.startsWith(PREFIX) ? [[name.slice(PREFIX.length), routine]] : [],
  );
  const standard = Object.getOwnPropertyNames(Math).map((name): unknown[] => [name, Reflect.get(Math, name)]);
  const hypot: Routine = (...values) => values.reduce((sum, value) => exports.math_hypot(sum, value), 0);
  return Object.fromEntries([...standard, ...own, ['hypot', hypot]]) as Math;
}
