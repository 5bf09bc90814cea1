// Chooses the variations of a distribution that the grid shows.
import type { Distribution } from 'laneway/scenario';

/** A distribution with more variations is sampled. */
const MAX_VARIATIONS = 300;
/** These make Park and Miller's generator, which always starts from the same seed. */
const MULTIPLIER = 48_271;
const MODULUS = 2 ** 31 - 1;
const SEED = 1;

/** `values` has the parameters of each of the `variations`, and `varying` names those that are not the same in all. */
export type Sample = { count: number; variations: number[]; values: Record<string, string>[]; varying: string[] };

/** It takes one variation at random from each of equal stretches. */
export function sampleOf(distribution: Distribution): Sample {
  const { count } = distribution;
  const length = Math.min(count, MAX_VARIATIONS);
  const startOf = (index: number): number => Math.floor((index * count) / length);
  let random = SEED;
  const variations = Array.from({ length }, (_, index) => {
    random = (random * MULTIPLIER) % MODULUS;
    return startOf(index) + Math.floor((random / MODULUS) * (startOf(index + 1) - startOf(index)));
  });
  const values = variations.map((variation) => distribution.valuesOf(variation));
  const names = new Set(values.flatMap((set) => Object.keys(set)));
  const varying = [...names].filter((name) => values.some((set) => set[name] !== values[0][name]));
  return { count, variations, values, varying };
}
