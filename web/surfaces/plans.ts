// Plans say what lanes and objects cover on the ground.

/** `points` holds the x, y and z of each corner, in the map's frame, and so does each of an area's `holes`. */
export type Plan = { key: number; kind: 'point' | 'line' | 'area'; points: Float64Array; holes?: Float64Array[] };
/** The mesher lists each hole on its own, at some place after its area. */
export type ListedPlan = { key: number; kind: Plan['kind'] | 'hole'; points: Float64Array };

/** A ring has at least three corners, of three numbers each. */
const MIN_RING_LENGTH = 9;

/** Moves each hole into the latest area of its key, and drops the plans that cover nothing. */
export function withHoles(listed: ListedPlan[]): Plan[] {
  const plans: Plan[] = [];
  const areas = new Map<number, Plan>();
  for (const { key, kind, points } of listed) {
    if (kind === 'hole') {
      const area = areas.get(key);
      if (area && points.length >= MIN_RING_LENGTH) (area.holes ??= []).push(points);
    } else if (points.length) {
      const plan = { key, kind, points };
      plans.push(plan);
      if (kind === 'area') areas.set(key, plan);
    }
  }
  return plans;
}

/**
 * Gives the x and y of an area's corners as one ring, which goes out to each hole and back along the same line. A test
 * that counts crossings then finds the holes outside.
 */
export function singleRing({ points, holes = [] }: Plan): number[][] {
  const cornersOf = (ring: Float64Array): number[][] =>
    Array.from({ length: ring.length / 3 }, (_, i) => [ring[3 * i], ring[3 * i + 1]]);
  const outer = cornersOf(points);
  const detours = holes.map(cornersOf).flatMap((hole) => [...hole, hole[0], outer[0]]);
  return [outer[0], ...detours, ...outer.slice(1)];
}
