// Checks on what callers pass in, who may be writing plain JavaScript.
import { LanewayError } from './errors.ts';
import type { Point } from './position-types.ts';

export function invalidArgument(name: string, expected: string, value: unknown): LanewayError {
  const kind = Array.isArray(value) ? 'array' : typeof value;
  const text = Object(value) === value ? `this ${kind}` : String(value);
  const shown = kind === 'string' ? JSON.stringify(text.slice(0, 40)) : text;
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

/** Null and undefined stand for no options. */
export function optionsOf<Options extends object>(
  given: Options | undefined,
  name: string = 'options',
): Partial<Options> {
  const options = given ?? {};
  if (typeof options !== 'object' || Array.isArray(options)) throw invalidArgument(name, 'an object', options);
  return options;
}

export function arrayOf<Item>(name: string, value: readonly Item[]): readonly Item[] {
  if (!Array.isArray(value)) throw invalidArgument(name, 'an array', value);
  return value as Item[];
}

/** Knows an object by one of its members, since instanceof fails across frames and between copies of a library. */
export function having<Value>(name: string, value: Value, member: PropertyKey, expected: string): Value {
  if (typeof value !== 'object' || !value || !(member in value)) throw invalidArgument(name, expected, value);
  return value;
}

export function optionalFunction<Callback>(name: string, value: Callback | undefined): Callback | undefined {
  if (!isAbsent(value) && typeof value !== 'function') throw invalidArgument(name, 'a function', value);
  return value || undefined;
}

/** Checks the options of a job that can be watched and aborted. */
export function jobOptions<Options extends { signal?: AbortSignal; onProgress?: unknown }>(
  given: Options,
): Partial<Options> {
  const options = optionsOf(given);
  having('signal', options.signal ?? { aborted: false }, 'aborted', 'an AbortSignal');
  optionalFunction('onProgress', options.onProgress);
  return options;
}

/** A copy, with only the coordinates. */
export function checkedPoint(name: string, point: Point): Point {
  return { x: finite(`${name}.x`, point?.x), y: finite(`${name}.y`, point.y), z: finite(`${name}.z`, point.z) };
}
