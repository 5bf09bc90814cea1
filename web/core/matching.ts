// Passes traces and live fixes to the matcher in C.
import { finite, invalidArgument, optional, optionalAtLeast } from './arguments.ts';
import type { Engine } from './engine.ts';
import type { Match, MatchedTrace, Matcher, MatchOptions, TraceFix } from './graph-types.ts';

const FIX_BYTES = 48;
const MAX_ACCURACY = 1000;

/** The fields of TraceFix in xodr/src/route/match_model.h. */
function fieldsOf(fix: TraceFix, options: MatchOptions | undefined): number[] {
  const usual = optionalAtLeast('accuracy', options?.accuracy, 0, 0.5);
  const accuracy = Math.min(optionalAtLeast('accuracy', fix?.accuracy, 0, usual), MAX_ACCURACY);
  const maxDistance = optionalAtLeast('maxDistance', options?.maxDistance, 0, Math.max(5, 4 * accuracy));
  return [
    finite('x', fix?.x),
    finite('y', fix.y),
    optional('z', fix.z, NaN),
    optional('heading', fix.heading, NaN),
    accuracy,
    maxDistance,
  ];
}

export function matchTrace(engine: Engine, fixes: readonly TraceFix[], options?: MatchOptions): MatchedTrace {
  if (!Array.isArray(fixes)) throw invalidArgument('The trace', 'an array of fixes', fixes);
  const { instance } = engine;
  const room = instance.scratch(FIX_BYTES * fixes.length);
  for (const [index, fix] of fixes.entries())
    instance.doubles.set(fieldsOf(fix as TraceFix, options), (room + FIX_BYTES * index) / 8);
  if (instance.exports.matchTrace(room, fixes.length) < 0) throw instance.failure();
  const keys = new Uint32Array(instance.readBlocks(instance.exports.drivenLanes())[0].slice().buffer);
  const runs: number[][] = keys.length ? [[]] : [];
  for (const key of keys) {
    if (key) runs[runs.length - 1].push(key);
    else runs.push([]);
  }
  return { positions: fixes.map((_, index) => engine.readMatch(index)), runs };
}

/** Its memory lives here and visits wasm for each fix, so that a matcher that is dropped leaves nothing behind. */
export function createMatcher(engine: Engine, options?: MatchOptions): Matcher {
  const memory = new Uint8Array(engine.instance.exports.liveMatcherSize());
  return {
    update(fix: TraceFix): Match | null {
      const { instance } = engine;
      const fields = fieldsOf(fix, options);
      const room = instance.scratch(FIX_BYTES + memory.length);
      instance.doubles.set(fields, room / 8);
      instance.bytes.set(memory, room + FIX_BYTES);
      if (instance.exports.matchLive(room + FIX_BYTES, room) < 0) throw instance.failure();
      memory.set(instance.bytes.subarray(room + FIX_BYTES, room + FIX_BYTES + memory.length));
      return engine.readMatch(0);
    },
    reset: (): void => void memory.fill(0),
  };
}
