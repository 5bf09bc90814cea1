// Passes a vehicle's fixes to the tracker in C, which tells its speed and heading.
import * as c from './boundary.generated.ts';
import type { Engine } from './engine.ts';
import { known } from './instance.ts';
import type { TraceFix } from './match-types.ts';
import { checkedFix, withMemory } from './matching.ts';

/** It takes the next fix, and the direction of traffic on that fix's lane if it has one. */
export type Tracker = (fix: TraceFix, laneHeading?: number) => c.Motion;

export function createTracker(engine: Engine): Tracker {
  const memory = new Uint8Array(c.trackerSize(engine.instance));
  return (given, laneHeading = NaN) => {
    const wasm = engine.instance;
    const fix = checkedFix(given);
    return withMemory(wasm, memory, (tracker) => known(c.trackerUpdate(wasm, { tracker, fix, laneHeading })));
  };
}
