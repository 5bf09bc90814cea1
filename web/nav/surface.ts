// Holds the polygons of a mesh as plain triangles and lines, for drawing and for picking random points.
import { lastOf } from '../core/portable.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA_NAMES, nameOfArea } from './areas.ts';
import type { Detour } from './detour.ts';
import { AT_TILE_BORDER } from './tile-data.ts';
import type { NavArea, NavGeometry } from './types.ts';

export class Surface {
  /** Each triangle has three corners, in Recast's frame. */
  readonly #triangles: Map<NavArea, Triple[]> = new Map(AREA_NAMES.map((name) => [name, []]));
  /** Each triangle's sum is the area in plan of it and of all before it. */
  readonly #sums: Map<NavArea, number[]> = new Map(AREA_NAMES.map((name) => [name, []]));
  readonly #lines: Record<keyof NavGeometry['lines'], Triple[]> = { outline: [], inner: [], tiles: [] };

  constructor(detour: Detour) {
    for (const tile of detour.tiles()) {
      for (let index = 0; index < tile.polygonCount; index++) {
        const { area, corners, sides, triangles } = tile.polygon(index);
        const sums = this.#sums.get(nameOfArea(area)) ?? [];
        this.#triangles.get(nameOfArea(area))?.push(...triangles);
        for (let i = 0; i < triangles.length; i += 3) {
          const [a, b, c] = triangles.slice(i, i + 3);
          sums.push((lastOf(sums) ?? 0) + Math.abs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2);
        }
        for (const [i, side] of sides.entries()) {
          const kind = side & AT_TILE_BORDER ? 'tiles' : side ? 'inner' : 'outline';
          // Two polygons share an inner edge, and only the first adds it.
          if (kind !== 'inner' || side > index) this.#lines[kind].push(corners[i], corners[(i + 1) % corners.length]);
        }
      }
    }
  }

  geometry(): NavGeometry {
    // This turns Recast's (x, y, z) into the map's (x, -z, y).
    const flat = (points: Triple[]): Float32Array =>
      new Float32Array(3 * points.length).map(
        (_, i) => (i % 3 === 1 ? -1 : 1) * points[Math.floor(i / 3)][(3 - (i % 3)) % 3],
      );
    const { outline, inner, tiles } = this.#lines;
    return {
      triangles: Object.fromEntries(
        [...this.#triangles].map(([name, points]) => [name, flat(points)]),
      ) as NavGeometry['triangles'],
      lines: { outline: flat(outline), inner: flat(inner), tiles: flat(tiles) },
    };
  }

  /**
   * Picks a point evenly by area. Detour's own method takes every tile to be equally large, and shares one generator
   * among all meshes.
   */
  randomPoint(areas: readonly NavArea[], random: () => number): { at: Triple; area: NavArea } | undefined {
    const totals = areas.map((name) => lastOf(this.#sums.get(name) ?? []) ?? 0);
    let left = random() * totals.reduce((sum, total) => sum + total, 0);
    for (const [index, area] of areas.entries()) {
      const sums = this.#sums.get(area) ?? [];
      const triangles = this.#triangles.get(area) ?? [];
      if (left >= totals[index]) {
        left -= totals[index];
        continue;
      }
      let low = 0;
      let high = sums.length - 1;
      while (low < high) {
        const middle = (low + high) >> 1;
        if (sums[middle] > left) high = middle;
        else low = middle + 1;
      }
      const [a, b, c] = triangles.slice(3 * low, 3 * low + 3);
      const outward = Math.sqrt(random());
      const across = random();
      return { at: a.map((start, i) => start + outward * (b[i] + across * (c[i] - b[i]) - start)) as Triple, area };
    }
    return undefined;
  }
}
