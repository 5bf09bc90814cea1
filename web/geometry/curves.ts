// Cubics and arcs.
import { finite, invalidArgument, optional } from '../core/arguments.ts';
import type { PlanPoint, Point } from '../core/index.ts';
import { resultNumbers, withNumbers } from './module.ts';

/** a + b x + c x² + d x³ */
export type Cubic = { a: number; b: number; c: number; d: number };
/** A positive curvature turns left, and none is a straight line. */
export type Arc = { start: PlanPoint; heading: number; curvature: number; length: number };

const termsOf = (cubic: Cubic): number[] => (['a', 'b', 'c', 'd'] as const).map((name) => finite(name, cubic?.[name]));

export function planNumbers(name: string, point: PlanPoint): number[] {
  return [finite(`${name}.x`, point?.x), finite(`${name}.y`, point.y), optional(`${name}.z`, point.z, 0)];
}

function resultCubic(): Cubic {
  const [a, b, c, d] = resultNumbers();
  return { a, b, c, d };
}

export function cubicValue(cubic: Cubic, x: number): number {
  return withNumbers(...termsOf(cubic)).cubicValue(finite('x', x));
}

export function cubicSlope(cubic: Cubic, x: number): number {
  return withNumbers(...termsOf(cubic)).cubicSlope(finite('x', x));
}

/** Moves the graph: the result has at x + by the value that `cubic` has at x. */
export function shiftCubic(cubic: Cubic, by: number): Cubic {
  withNumbers(...termsOf(cubic)).cubicShift(finite('by', by));
  return resultCubic();
}

export function scaleCubic(cubic: Cubic, factor: number): Cubic {
  withNumbers(...termsOf(cubic)).cubicScale(finite('factor', factor));
  return resultCubic();
}

export function sumCubics(first: Cubic, second: Cubic): Cubic {
  withNumbers(...termsOf(first), ...termsOf(second)).cubicSum();
  return resultCubic();
}

/** In plan. `along` is from the arc's start. */
export function nearestOnArc(point: PlanPoint, arc: Arc): { point: Point; along: number; distance: number } {
  const shape = (['heading', 'curvature', 'length'] as const).map((name) => finite(name, arc?.[name]));
  if (arc.length < 0) throw invalidArgument('length', 'at least 0', arc.length);
  withNumbers(...planNumbers('point', point), ...planNumbers('start', arc.start), ...shape).nearestOnArc();
  const [x, y, z, along, distance] = resultNumbers();
  return { point: { x, y, z }, along, distance };
}
