// Cubics and arcs.
import { finite, invalidArgument, optional } from '../core/arguments.ts';
import type { PlanPoint, Point } from '../core/index.ts';
import * as c from './boundary.generated.ts';
import { instance } from './module.ts';

/** This is the polynomial a + b x + c x² + d x³. */
export type Cubic = { a: number; b: number; c: number; d: number };
/** An arc lies in plan. A positive curvature turns left, and a curvature of 0 makes a straight line. */
export type Arc = { start: PlanPoint; heading: number; curvature: number; length: number };

function checkedCubic(cubic: Cubic): Cubic {
  return { a: finite('a', cubic?.a), b: finite('b', cubic.b), c: finite('c', cubic.c), d: finite('d', cubic.d) };
}

/** A missing z is 0. */
export function checkedPlanPoint(name: string, point: PlanPoint): Point {
  return { x: finite(`${name}.x`, point?.x), y: finite(`${name}.y`, point.y), z: optional(`${name}.z`, point.z, 0) };
}

/** Gives the value of a cubic at x. */
export function cubicValue(cubic: Cubic, x: number): number {
  return c.cubicValue(instance(), { cubic: checkedCubic(cubic), x: finite('x', x) });
}

/** Gives the derivative of a cubic at x. */
export function cubicSlope(cubic: Cubic, x: number): number {
  return c.cubicSlope(instance(), { cubic: checkedCubic(cubic), x: finite('x', x) });
}

/** Moves the graph: the result has at x + by the value that `cubic` has at x. */
export function shiftCubic(cubic: Cubic, by: number): Cubic {
  return c.cubicShift(instance(), { cubic: checkedCubic(cubic), by: finite('by', by) });
}

/** Multiplies a cubic by a factor. */
export function scaleCubic(cubic: Cubic, factor: number): Cubic {
  return c.cubicScale(instance(), { cubic: checkedCubic(cubic), factor: finite('factor', factor) });
}

/** Adds two cubics. */
export function sumCubics(first: Cubic, second: Cubic): Cubic {
  return c.cubicSum(instance(), { first: checkedCubic(first), second: checkedCubic(second) });
}

/** Finds the nearest point of an arc, in plan. `along` counts from the arc's start. */
export function nearestOnArc(point: PlanPoint, arc: Arc): { point: Point; along: number; distance: number } {
  const shape = {
    heading: finite('heading', arc?.heading),
    curvature: finite('curvature', arc.curvature),
    length: finite('length', arc.length),
  };
  if (arc.length < 0) throw invalidArgument('length', 'at least 0', arc.length);
  return c.nearestOnArc(instance(), {
    point: checkedPlanPoint('point', point),
    arc: { start: checkedPlanPoint('start', arc.start), ...shape },
  });
}
