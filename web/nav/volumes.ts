// Checks obstacles and marked areas.
import { arrayOf, checkedPoint, finite, invalidArgument, oneOf, optional, positive } from '../core/arguments.ts';
import type { Point } from '../core/index.ts';
import type { MarkedArea, Obstacle } from './types.ts';

/** A prism stands upright. Each corner has an x and a y, in the map's coordinates. */
export type Prism = { corners: number[][]; bottom: number; top: number };

/** A cylinder becomes a prism with this many corners. */
const CIRCLE_CORNERS = 32;

/** Throws if anything is wrong with the obstacle, and otherwise gives a copy. */
export function checkedObstacle(given: Obstacle): Obstacle {
  oneOf('shape', given?.shape, ['box', 'cylinder']);
  const center = checkedPoint('center', given.center);
  if (given.shape === 'cylinder')
    return {
      shape: 'cylinder',
      center,
      radius: positive('radius', given.radius),
      height: positive('height', given.height),
    };
  const size: Point = {
    x: positive('size.x', given.size?.x),
    y: positive('size.y', given.size.y),
    z: positive('size.z', given.size.z),
  };
  return { shape: 'box', center, size, heading: optional('heading', given.heading, 0) };
}

export function prismOf(obstacle: Obstacle): Prism {
  const { x, y, z } = obstacle.center;
  const half = (obstacle.shape === 'box' ? obstacle.size.z : obstacle.height) / 2;
  let corners: number[][];
  if (obstacle.shape === 'cylinder') {
    const angles = Array.from({ length: CIRCLE_CORNERS }, (_, i) => (2 * Math.PI * i) / CIRCLE_CORNERS);
    corners = angles.map((angle) => [x + obstacle.radius * Math.cos(angle), y + obstacle.radius * Math.sin(angle)]);
  } else {
    const { size, heading = 0 } = obstacle;
    const cos = Math.cos(heading);
    const sin = Math.sin(heading);
    corners = [0, 1, 2, 3].map((i) => {
      const along = (i === 1 || i === 2 ? 0.5 : -0.5) * size.x;
      const across = (i < 2 ? -0.5 : 0.5) * size.y;
      return [x + cos * along - sin * across, y + sin * along + cos * across];
    });
  }
  return { corners, bottom: z - half, top: z + half };
}

export function markedPrism(area: MarkedArea): Prism {
  oneOf('shape', area?.shape, ['box', 'cylinder', 'convex']);
  if (area.shape !== 'convex') return prismOf(checkedObstacle(area));
  if (arrayOf('points', area.points).length < 3)
    throw invalidArgument("A convex area's points", 'at least three', area.points.length);
  if (finite('top', area.top) < finite('bottom', area.bottom)) throw invalidArgument('top', 'above bottom', area.top);
  return {
    corners: area.points.map((point) => [finite('x', point?.x), finite('y', point.y)]),
    bottom: area.bottom,
    top: area.top,
  };
}
