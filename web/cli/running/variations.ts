// Chooses the variations of a distribution that are run.
import { createMath } from '../../sim/index.ts';
import { type Flags, UsageError } from '../command.ts';
import { numberOf } from './settings.ts';

/** One command makes at most this many runs. */
const MAX_RUNS = 10_000;

/** A shard has every `step`th variation, from the one at `first`. So the shards get like shares of slow and quick runs. */
function shardOf(flags: Flags): { first: number; step: number } {
  const text = flags.text('shard') ?? '1/1';
  const [index, step] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text) ?? []).slice(1).map(Number);
  if (index >= 1 && index <= step) return { first: index - 1, step };
  throw new UsageError(`--shard must be I/N with I from 1 to N, such as 2/4, not "${text}".`);
}

/** Draws different numbers below `count` by Floyd's method, whose work does not grow with `count`. */
function sampleOf(count: number, size: number, seed: number): number[] {
  const math = createMath(seed);
  const drawn = new Set<number>();
  for (let last = count - size; last < count; last++) {
    const pick = Math.floor(math.random() * (last + 1));
    drawn.add(drawn.has(pick) ? last : pick);
  }
  return [...drawn].toSorted((a, b) => a - b);
}

/** Gives them in rising order. Each will be run with `seeds` seeds, and `stored` is a link's variation. */
export function chooseVariations(
  flags: Flags,
  count: number,
  { seed, seeds }: { seed: number; seeds: number },
  stored?: number,
): number[] {
  const spreading = ['sample', 'shard'].find((name) => flags.has(name));
  if (spreading && flags.has('variation')) throw new UsageError(`--variation and --${spreading} contradict.`);
  const single = spreading ? undefined : numberOf(flags, 'variation', stored);
  if (single !== undefined) {
    if (single < count) return [single];
    throw new UsageError(`There is no variation ${single}. They count from 0 to ${count - 1}.`);
  }
  const { first, step } = shardOf(flags);
  const size = Math.min(count, numberOf(flags, 'sample') ?? count);
  const length = Math.max(0, Math.ceil((size - first) / step));
  if (length * seeds > MAX_RUNS)
    throw new UsageError(
      `The distribution has ${count} variations. This would make ${length * seeds} runs, and the limit is ${MAX_RUNS}. ` +
        'Take a part with --sample COUNT, --shard I/N or --variation NUMBER.',
    );
  const sample = size < count ? sampleOf(count, size, seed) : undefined;
  return Array.from({ length }, (_, i) => first + i * step).map((place) => sample?.[place] ?? place);
}
