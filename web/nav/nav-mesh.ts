// This is the public NavMesh. It checks arguments, and converts between the map's frame and Recast's.
import {
  arrayOf,
  checkedPoint,
  finite,
  oneOf,
  optionalAtLeast,
  optionalFunction,
  optionsOf,
} from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Point } from '../core/index.ts';
import { lastOf } from '../core/portable.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA_NAMES, nameOfArea } from './areas.ts';
import { WalkingCrowd } from './crowd.ts';
import { type Corner, Detour, distanceOf, planDistanceOf } from './detour.ts';
import { type NavFile, writeFile } from './file.ts';
import { fromRecast, toRecast } from './ground.ts';
import type { Recast } from './recast.ts';
import { Surface } from './surface.ts';
import type { TileCache } from './tile-cache.ts';
import type { NavArea, NavGeometry, NavMesh, NavMode, NavPath, NavReport, Obstacle } from './types.ts';
import { checkedObstacle } from './volumes.ts';
import { CROWD, type Crowd, type CrowdSource } from './walkers.ts';

/** A path starts on the mesh within this many metres of the point given. */
const START_REACH = 3;
/** The nearest point is looked for within this many metres, by default. */
const USUAL_REACH = 100;
/** No search reaches further, because Detour visits every tile of the box that it searches, full or empty. */
const MAX_REACH = 5000;
/** A corner is left out if the path passes within STRAIGHT metres of it anyway in plan, and LEVEL metres in height. */
const STRAIGHT = 0.001;
const LEVEL = 0.03;

function withoutIdleCorners(corners: Corner[]): Triple[] {
  const kept: Triple[] = [];
  for (const [index, { at }] of corners.entries()) {
    const before = lastOf(kept);
    const after = corners[index + 1]?.at;
    if (before && after) {
      const share = planDistanceOf(before, at) / (planDistanceOf(before, after) || 1);
      const straight = before.map((start, i) => start + share * (after[i] - start)) as Triple;
      if (share <= 1 && planDistanceOf(straight, at) < STRAIGHT && Math.abs(straight[1] - at[1]) < LEVEL) continue;
    }
    kept.push(at);
  }
  return kept;
}

export class LoadedNavMesh implements NavMesh, CrowdSource {
  readonly mode: NavMode;
  readonly origin: Point;
  readonly report: NavReport;
  #held: { detour: Detour; file: NavFile; surface?: Surface } | undefined;

  constructor(recast: Recast, file: NavFile, mode: NavMode, report: Omit<NavReport, 'tiles' | 'polygons'>) {
    const start = performance.now();
    const detour = new Detour(recast, file);
    const tiles = detour.tiles();
    this.mode = mode;
    this.origin = Object.freeze({ ...file.extras.origin });
    this.#held = { detour, file };
    const polygons = tiles.reduce((sum, { polygonCount }) => sum + polygonCount, 0);
    this.report = {
      ...report,
      times: { ...report.times, link: performance.now() - start },
      tiles: tiles.length,
      polygons,
    };
  }

  get #alive(): { detour: Detour; file: NavFile; surface?: Surface } {
    if (!this.#held) throw new LanewayError('disposed', 'The navigation mesh has been disposed.');
    return this.#held;
  }

  get #surface(): Surface {
    return (this.#alive.surface ??= new Surface(this.#alive.detour));
  }

  /** Gives the tile cache in order to change it, and so forgets the surface that was read from it. */
  get #cache(): TileCache {
    const { cache } = this.#alive.detour;
    if (!cache)
      throw new LanewayError(
        'not-dynamic',
        `A ${this.mode} mesh takes no obstacles. Build it with the mode "dynamic".`,
      );
    this.#alive.surface = undefined;
    return cache;
  }

  #local(name: string, point: Point): Triple {
    return toRecast(checkedPoint(name, point), this.origin);
  }

  findPath(from: Point, to: Point): NavPath {
    const { detour } = this.#alive;
    const goal = this.#local('to', to);
    const start = detour.nearest(this.#local('from', from), START_REACH);
    const end = start && (detour.nearest(goal, USUAL_REACH) ?? { ...start, distance: Infinity });
    if (!start || !end) return { points: new Float64Array(), length: 0, complete: false };
    const { corners, arrives } = detour.path(start, end);
    const kept = withoutIdleCorners(corners);
    return {
      points: Float64Array.from(kept.map((at) => fromRecast(at, this.origin)).flatMap(({ x, y, z }) => [x, y, z])),
      length: kept.reduce((sum, at, i) => sum + (i ? distanceOf(kept[i - 1], at) : 0), 0),
      complete: arrives && detour.isAt(end.at, goal),
    };
  }

  nearestPoint(point: Point, options?: { maxDistance?: number }): (Point & { area: NavArea }) | null {
    const { detour } = this.#alive;
    const reach = optionalAtLeast('maxDistance', optionsOf(options).maxDistance, 0, USUAL_REACH);
    const spot = detour.nearest(this.#local('point', point), Math.min(reach, MAX_REACH));
    return spot ? { ...fromRecast(spot.at, this.origin), area: nameOfArea(detour.areaOf(spot.polygon)) } : null;
  }

  randomPoint(options?: { areas?: readonly NavArea[]; random?: () => number }): (Point & { area: NavArea }) | null {
    const { areas, random } = optionsOf(options);
    const found = this.#surface.randomPoint(
      arrayOf('areas', areas ?? AREA_NAMES).map((name) => oneOf('An area', name, AREA_NAMES)),
      optionalFunction('random', random) ?? Math.random,
    );
    return found ? { ...fromRecast(found.at, this.origin), area: found.area } : null;
  }

  raycast(from: Point, to: Point): (Point & { distance: number; normal: Point }) | null {
    const { detour } = this.#alive;
    const first = this.#local('from', from);
    const last = this.#local('to', to);
    const start = detour.nearest(first, START_REACH);
    const zero = { x: 0, y: 0, z: 0 };
    if (!start || !detour.isAt(start.at, first)) return { ...checkedPoint('from', from), distance: 0, normal: zero };
    const hit = detour.raycast(start, last);
    if (!hit) return null;
    const at = start.at.map((value, i) => value + hit.share * (last[i] - value)) as Triple;
    at[1] = detour.nearest(at, START_REACH)?.at[1] ?? at[1];
    return {
      ...fromRecast(at, this.origin),
      distance: planDistanceOf(start.at, at),
      normal: fromRecast(hit.normal, zero),
    };
  }

  addObstacle(obstacle: Obstacle): number {
    return this.#cache.add(checkedObstacle(obstacle));
  }

  removeObstacle(id: number): void {
    this.#cache.remove(finite('id', id));
  }

  get obstacles(): ReadonlyMap<number, Obstacle> {
    const copyOf = (given: Obstacle): Obstacle => ({
      ...given,
      center: { ...given.center },
      ...(given.shape === 'box' && { size: { ...given.size } }),
    });
    return new Map(Array.from(this.#alive.detour.cache?.obstacles ?? [], ([id, obstacle]) => [id, copyOf(obstacle)]));
  }

  geometry(): NavGeometry {
    return this.#surface.geometry();
  }

  save(): Uint8Array<ArrayBuffer> {
    const { file } = this.#alive;
    return writeFile({ ...file, extras: { ...file.extras, obstacles: [...this.obstacles.values()] } });
  }

  [CROWD](count: number, random: () => number): Crowd {
    return new WalkingCrowd(this.#alive.detour, this.#surface, this.origin, count, random);
  }

  dispose(): void {
    this.#held = undefined;
  }
}
