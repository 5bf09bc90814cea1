// What wasm/sim/exports.c exports, besides the memory and the copying of a map that every module has.
import type { Pointer } from '../core/exports.ts';

export interface SimExports {
  simStart(seed: number, tick: number, cars: number, chassis: Pointer, key: number, s: number, offset: number): number;
  simAddWalkers(count: number): Pointer;
  simMeetWalkers(): void;
  simForgetCollisions(): void;
  simRun(ticks: number): number;
  simControl(throttle: number, brake: number, steering: number, reverse: number): void;
  simFollow(points: Pointer, count: number): number;
  simEgo(): Pointer;
  simCars(columns: Pointer): number;
  simLight(signal: number): number;
  simCollisions(): Pointer;
  simRadar(radar: Pointer): Pointer;
  simBorders(spacing: number, most: number): Pointer;
  simHash(): bigint;
  /** From math.c. The traffic has a generator of its own. */
  seedRandom(seed: number): void;
  math_random(): number;
}
