// Lays out reference lines for the generated maps. It is independent of the engine, which the tests check against it.

/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {Spot & { heading: number }} Pose */
/** @typedef {Pose & { s: number, length: number, from: number, to: number, cubic?: number[] }} Segment curvature runs `from` to `to` */
/** @typedef {{ segments: Segment[], length: number, start: Pose, end: Pose }} Path */

/**
 * Simpson's rule from 0 to `length`.
 * @param {(at: number) => number} f
 * @param {number} length
 * @returns {number}
 */
function integrate(f, length) {
  const steps = 128;
  let sum = f(0) + f(length);
  for (let i = 1; i < steps; i++) sum += f((i * length) / steps) * (i % 2 ? 4 : 2);
  return (sum * length) / steps / 3;
}

/**
 * @param {Pose} pose
 * @param {number} ahead
 * @param {number} left
 * @returns {Pose}
 */
export function shifted({ x, y, heading }, ahead, left) {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  return { x: x + ahead * cos - left * sin, y: y + ahead * sin + left * cos, heading };
}

/** @type {(pose: Pose) => Pose} */
export const reversed = (pose) => ({ ...pose, heading: pose.heading + Math.PI });

/** @type {(angle: number) => number} */
export const wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

/**
 * For lines, arcs and spirals.
 * @param {Segment} segment
 * @param {number} distance
 * @returns {Pose}
 */
function along({ x, y, heading, from, to, length }, distance) {
  /** @type {(at: number) => number} */
  const headingAt = (at) => heading + from * at + ((to - from) * at * at) / (2 * length);
  return {
    x: x + integrate((at) => Math.cos(headingAt(at)), distance),
    y: y + integrate((at) => Math.sin(headingAt(at)), distance),
    heading: headingAt(distance),
  };
}

/**
 * @param {Path} path
 * @param {number} s
 * @returns {Pose}
 */
export function poseAt(path, s) {
  const segment = path.segments.findLast((candidate) => candidate.s <= s) ?? path.segments[0];
  return along(segment, s - segment.s);
}

/**
 * @param {Pose} start
 * @param {number[][]} steps each a length, and the curvatures at its two ends
 * @returns {Path}
 */
export function trace(start, steps) {
  /** @type {Path} */
  const path = { segments: [], length: 0, start, end: start };
  for (const [length, from = 0, to = from] of steps) {
    const segment = { ...path.end, s: path.length, length, from, to };
    path.segments.push(segment);
    path.length += length;
    path.end = along(segment, length);
  }
  return path;
}

/**
 * Straights between points, with each corner rounded by a spiral, an arc and a spiral.
 * @param {(Spot & { radius?: number })[]} points
 * @returns {Path}
 */
export function through(points) {
  const legs = points.slice(1).map((to, i) => ({
    length: Math.hypot(to.x - points[i].x, to.y - points[i].y),
    heading: Math.atan2(to.y - points[i].y, to.x - points[i].x),
  }));
  const steps = [];
  let used = 0;
  for (const [i, leg] of legs.slice(0, -1).entries()) {
    const turn = wrapped(legs[i + 1].heading - leg.heading);
    const curvature = Math.sign(turn) / (points[i + 1].radius ?? 50);
    const third = turn / curvature / 3;
    const bend = [
      [third, 0, curvature],
      [2 * third, curvature],
      [third, curvature, 0],
    ];
    const tangent = trace({ x: 0, y: 0, heading: 0 }, bend).end.y / Math.sin(turn);
    steps.push([leg.length - used - tangent], ...bend);
    used = tangent;
  }
  return trace({ x: points[0].x, y: points[0].y, heading: legs[0].heading }, [
    ...steps,
    [legs[legs.length - 1].length - used],
  ]);
}

/**
 * A line or an arc where one fits, and otherwise a paramPoly3.
 * @param {Pose} start
 * @param {Pose} end
 * @returns {Path}
 */
export function connecting(start, end) {
  const { x: u, y: v } = shifted({ x: 0, y: 0, heading: -start.heading }, end.x - start.x, end.y - start.y);
  const turn = wrapped(end.heading - start.heading);
  const chord = Math.hypot(u, v);
  if (Math.abs(2 * Math.atan2(v, u) - turn) < 1e-7) {
    const curvature = Math.abs(turn) < 1e-7 ? 0 : (2 * Math.sin(turn / 2)) / chord;
    return trace(start, [[curvature ? turn / curvature : chord, curvature]]);
  }
  const speed = chord / Math.cos(turn / 4) ** 2;
  const du = speed * Math.cos(turn);
  const dv = speed * Math.sin(turn);
  const cubic = [speed, 3 * u - 2 * speed - du, speed + du - 2 * u, 3 * v - dv, dv - 2 * v];
  const [bU, cU, dU, cV, dV] = cubic;
  const length = integrate((p) => Math.hypot(bU + 2 * cU * p + 3 * dU * p * p, 2 * cV * p + 3 * dV * p * p), 1);
  return { segments: [{ ...start, s: 0, length, from: 0, to: 0, cubic }], length, start, end };
}
