// Chooses the part of a large map for which a mesh is built.
import type { PlanPoint } from 'laneway';

/** An area is a box in plan, in the map's coordinates. */
export type Area = { min: PlanPoint; max: PlanPoint };

/** An area reaches this many metres beyond the points that it is built for. */
export const MARGIN = 400;
/** No side of an area is longer than this many metres. */
export const MAX_SIDE = 3000;
/** Recast keeps walkers off a mesh's edge, so an area reaches this many metres beyond the map. */
const RIM = 10;

const AXES = ['x', 'y'] as const;
const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export const sidesOf = ({ min, max }: Area): PlanPoint => ({ x: max.x - min.x, y: max.y - min.y });

export const covers = (outer: Area, inner: Area): boolean =>
  AXES.every((axis) => outer.min[axis] <= inner.min[axis] && outer.max[axis] >= inner.max[axis]);

/** Gives the box around the points. Those beyond the map count as lying on its edge. */
export function boxOf(map: Area, points: readonly PlanPoint[]): Area {
  const corner = (pick: (...values: number[]) => number): PlanPoint => {
    const [x, y] = AXES.map((axis) => pick(...points.map((point) => clamp(point[axis], map.min[axis], map.max[axis]))));
    return { x, y };
  };
  return { min: corner(Math.min), max: corner(Math.max) };
}

export const isTooLarge = (area: Area): boolean => AXES.some((axis) => sidesOf(area)[axis] > MAX_SIDE);

/** Widens a box by a margin, as far as the limit allows. What would lie beyond the map's edge is added on the other side. */
export function areaAround(map: Area, box: Area, margin: number): Area {
  const [x, y] = AXES.map((axis) => {
    const least = Math.floor(map.min[axis]) - RIM;
    const most = Math.ceil(map.max[axis]) + RIM;
    const side = Math.min(Math.ceil(sidesOf(box)[axis] + 2 * margin), MAX_SIDE, most - least);
    const start = clamp(Math.round((box.min[axis] + box.max[axis] - side) / 2), least, most - side);
    return { start, end: start + side };
  });
  return { min: { x: x.start, y: y.start }, max: { x: x.end, y: y.end } };
}
