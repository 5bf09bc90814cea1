// Checks on what callers pass in, who may be writing plain JavaScript.
import { LanewayError } from './errors.ts';
import type { Point } from './position-types.ts';

export function invalidArgument(name: string, expected: string, value: unknown): LanewayError {
  const shown = typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
  return new LanewayError('invalid-argument', `${name} must be ${expected}, not ${shown}.`);
}

export function finite(name: string, value: unknown): number {
  if (typeof value !== 'number' || !Number.isFinite(value)) throw invalidArgument(name, 'a finite number', value);
  return value;
}

export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || Number.isNaN(value);
}

export function optional(name: string, value: unknown, fallback: number): number {
  return isAbsent(value) ? fallback : finite(name, value);
}

/** Infinity is allowed. */
export function optionalAtLeast(name: string, value: unknown, minimum: number, fallback: number): number {
  if (isAbsent(value)) return fallback;
  if (typeof value !== 'number' || value < minimum)
    throw invalidArgument(name, `a number of at least ${minimum}`, value);
  return value;
}

export function positive(name: string, value: unknown): number {
  if (finite(name, value) <= 0) throw invalidArgument(name, 'positive', value);
  return value as number;
}

export function oneOf<Name extends string>(name: string, value: unknown, names: readonly Name[]): Name {
  if (!names.includes(value as Name)) throw invalidArgument(name, `one of ${names.join(', ')}`, value);
  return value as Name;
}

/** A copy, with only the coordinates. */
export function checkedPoint(name: string, point: Point): Point {
  return { x: finite(`${name}.x`, point?.x), y: finite(`${name}.y`, point.y), z: finite(`${name}.z`, point.z) };
}
