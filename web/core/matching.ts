// Passes traces and live fixes to the matcher in C.
import { arrayOf, finite, optional, optionalAtLeast, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import type { Engine } from './engine.ts';
import type { Match, MatchedTrace, Matcher, MatchOptions, TraceFix } from './match-types.ts';
import { allocated, known } from './instance.ts';

/** What neither the fix nor the options give is NaN, for which C has its defaults. */
export function checkedFix(fix: TraceFix, options?: MatchOptions): c.Fix {
  const usualAccuracy = optionalAtLeast('accuracy', options?.accuracy, 0, NaN);
  return {
    accuracy: optionalAtLeast('accuracy', fix?.accuracy, 0, usualAccuracy),
    maxDistance: optionalAtLeast('maxDistance', options?.maxDistance, 0, NaN),
    x: finite('x', fix?.x),
    y: finite('y', fix.y),
    z: optional('z', fix.z, NaN),
    heading: optional('heading', fix.heading, NaN),
    // A caller's fixes may carry a time of another kind, such as a Date. That is no error, and the matcher does without.
    time: Number.isFinite(fix.time) ? Number(fix.time) : NaN,
  };
}

/** Wrong options are refused at once, and not only with the first fix. */
function checkOptions(options: MatchOptions | undefined): void {
  checkedFix({ x: 0, y: 0 }, optionsOf(options));
}

export function matchTrace(engine: Engine, trace: readonly TraceFix[], options?: MatchOptions): MatchedTrace {
  checkOptions(options);
  const wasm = engine.instance;
  const fixes = Array.from(arrayOf('The trace', trace), (fix) => checkedFix(fix, options));
  const results = wasm.scratch(fixes.length * c.MATCHED_FIX_BYTES);
  const keys = c.matchTrace(wasm, { fixes, results });
  const runs: number[][] = keys.length ? [[]] : [];
  for (const key of keys) {
    if (key) runs[runs.length - 1].push(key);
    else runs.push([]);
  }
  const positions = wasm.readArray(results, fixes.length, c.MATCHED_FIX_BYTES, (at) =>
    engine.matchOf(c.readMatchedFix(wasm, at)),
  );
  return { positions, runs };
}

/** Returns the bytes of a matcher that knows nothing yet. */
function freshMatcher(wasm: c.Wasm): Uint8Array {
  const matcher = allocated(c.matcherCreate(wasm));
  const bytes = wasm.copy(Uint8Array, matcher, c.matcherSize(wasm));
  c.matcherFree(wasm, { matcher });
  return bytes;
}

/** Lends `memory` to wasm for one call. What lives here between the calls leaves nothing behind when it is dropped. */
export function withMemory<Result>(wasm: c.Wasm, memory: Uint8Array, call: (address: number) => Result): Result {
  const address = wasm.scratch(memory.length);
  wasm.bytes.set(memory, address);
  const result = call(address);
  memory.set(wasm.bytes.subarray(address, address + memory.length));
  return result;
}

export function createMatcher(engine: Engine, options?: MatchOptions): Matcher {
  checkOptions(options);
  const fresh = freshMatcher(engine.instance);
  const memory = fresh.slice();
  return {
    update(given: TraceFix): Match | null {
      const wasm = engine.instance;
      const fix = checkedFix(given, options);
      return engine.matchOf(withMemory(wasm, memory, (matcher) => known(c.matcherUpdate(wasm, { matcher, fix }))));
    },
    reset: (): void => memory.set(fresh),
  };
}
