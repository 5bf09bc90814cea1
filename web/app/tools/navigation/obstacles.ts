// Makes the obstacles that clicks place, and finds the one that a click removes.
import type { Point } from 'laneway';
import type { Obstacle } from 'laneway/nav';
import { firstOf } from '../../shell/lists.ts';

/** These sizes are in metres. */
const HEIGHT = 1.5;
const CYLINDER_RADIUS = 1;
const WALL_THICKNESS = 0.5;
/** A click counts for an obstacle within this many metres. */
const CLICK_REACH = 3;

export function cylinderAt(point: Point): Obstacle {
  return { shape: 'cylinder', center: { ...point, z: point.z + HEIGHT / 2 }, radius: CYLINDER_RADIUS, height: HEIGHT };
}

/** On a slope, the wall has its full height above the upper end. */
export function wallBetween(from: Point, to: Point): Obstacle {
  const size = {
    x: Math.max(Math.hypot(to.x - from.x, to.y - from.y), WALL_THICKNESS),
    y: WALL_THICKNESS,
    z: HEIGHT + Math.abs(to.z - from.z),
  };
  return {
    shape: 'box',
    center: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, z: Math.min(from.z, to.z) + size.z / 2 },
    size,
    heading: Math.atan2(to.y - from.y, to.x - from.x),
  };
}

/** Gives the distance in plan, which is negative inside the obstacle. Off the corner of a box it is a little too short. */
function distanceTo(obstacle: Obstacle, { x, y }: Point): number {
  const dx = x - obstacle.center.x;
  const dy = y - obstacle.center.y;
  if (obstacle.shape === 'cylinder') return Math.hypot(dx, dy) - obstacle.radius;
  const cos = Math.cos(obstacle.heading ?? 0);
  const sin = Math.sin(obstacle.heading ?? 0);
  return Math.max(
    Math.abs(dx * cos + dy * sin) - obstacle.size.x / 2,
    Math.abs(dy * cos - dx * sin) - obstacle.size.y / 2,
  );
}

export function obstacleNear(obstacles: Obstacle[], point: Point): Obstacle | undefined {
  const nearest = firstOf([...obstacles].sort((a, b) => distanceTo(a, point) - distanceTo(b, point)));
  return nearest && distanceTo(nearest, point) < CLICK_REACH ? nearest : undefined;
}
