import { createMath } from 'laneway/sim';

/** Gives a function like Math.random. */
export function seeded(seed) {
  const math = createMath(seed);
  return () => math.random();
}
