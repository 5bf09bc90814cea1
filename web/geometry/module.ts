// geometry.wasm. All calls share one instance, which starts at the first.
import geometryWasm from 'laneway:wasm/geometry';
import type { Pointer } from '../core/exports.ts';
import type { Instance } from '../core/instance.ts';
import { sideModule } from '../core/side-module.ts';

/** wasm/geometry/exports.c explains these. */
export interface GeometryExports {
  numbers(): Pointer;
  cubicValue(x: number): number;
  cubicSlope(x: number): number;
  cubicShift(by: number): void;
  cubicScale(by: number): void;
  cubicSum(): void;
  nearestOnArc(): void;
  toEngine(frame: number): void;
  fromEngine(frame: number): void;
  treeCreate(): Pointer;
  treeFree(tree: Pointer): void;
  treeAdd(tree: Pointer, items: Pointer, count: number): number;
  treeNearest(tree: Pointer, hits: Pointer, capacity: number, reach: number): number;
  treeWithin(tree: Pointer, items: Pointer, capacity: number): number;
  treeCrossing(tree: Pointer, items: Pointer, capacity: number): number;
}

let started: Instance | undefined;

export const instance = (): Instance => (started ??= sideModule(geometryWasm)());

/** Puts the arguments in place, and gives the functions. */
export function withNumbers(...numbers: number[]): GeometryExports {
  const exports = instance().exports as unknown as GeometryExports;
  instance().doubles.set(numbers, exports.numbers() / 8);
  return exports;
}

/** The result of the last call, valid until the next. */
export function resultNumbers(): Float64Array {
  return instance().doubles.subarray(withNumbers().numbers() / 8);
}
