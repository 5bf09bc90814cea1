// Holds a Detour mesh, and answers queries on it in Recast's frame.
import { LanewayError } from '../core/errors.ts';
import { firstOf, lastOf } from '../core/portable.ts';
import type { Triple } from '../surfaces/vectors.ts';
import type { NavFile } from './file.ts';
import {
  addressOf,
  getTriple,
  handOver,
  isFailure,
  type Native,
  OUT_OF_NODES,
  OWNS_DATA,
  type Recast,
  setTriple,
} from './recast.ts';
import { TileCache } from './tile-cache.ts';
import { TileData } from './tile-data.ts';

export type Filter = Native<'dtQueryFilter'>;
/** A spot is a point on the mesh. It lies at `distance` from the point that was asked for. */
export type Spot = { polygon: number; at: Triple; distance: number };
/** `area` is that of the way from this corner to the next. */
export type Corner = { at: Triple; area: number };

/** A search may visit this many nodes, which is the most that Detour can number. */
const MAX_NODES = 0xffff;
/** A search that runs out of nodes goes on from where it got to, this often. */
const MAX_SEARCHES = 32;
/** This option is DT_STRAIGHTPATH_ALL_CROSSINGS. */
const AT_EVERY_EDGE = 2;
/** A path is complete if it ends this many cells from where the agent's radius allows. Outlines stray by less. */
const SLACK_CELLS = 2.5;
/** The search for the nearest point starts within this many metres, and widens by this factor until it finds one. */
const FIRST_REACH = 1;
const REACH_GROWTH = 4;

export const distanceOf = (a: Triple, b: Triple): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
export const planDistanceOf = (a: Triple, b: Triple): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[2] - b[2]) ** 2);

export class Detour {
  readonly recast: Recast;
  readonly mesh: Native<'NavMesh'>;
  readonly cache: TileCache | undefined;
  readonly filter: Filter;
  readonly agent: TileData['agent'];
  readonly #costs: number[];
  readonly #query: Native<'NavMeshQuery'>;
  /** Detour writes its results into these, which every query uses again. */
  readonly #out: {
    point: Native<'Vec3'>;
    flag: Native<'BoolRef'>;
    polygon: Native<'UnsignedIntRef'>;
    area: Native<'UnsignedCharRef'>;
    count: Native<'IntRef'>;
    hit: Native<'dtRaycastHit'>;
  };

  constructor(recast: Recast, file: NavFile) {
    const { corner, ...sizes } = file.mesh;
    const params = Object.assign(new recast.dtNavMeshParams(), sizes);
    setTriple(params, 'orig', corner);
    this.recast = recast;
    this.mesh = new recast.NavMesh();
    this.#query = new recast.NavMeshQuery();
    this.#costs = file.extras.costs;
    this.filter = this.withCosts(new recast.dtQueryFilter());
    this.#out = {
      point: new recast.Vec3(),
      flag: new recast.BoolRef(),
      polygon: new recast.UnsignedIntRef(),
      area: new recast.UnsignedCharRef(),
      count: new recast.IntRef(),
      hit: new recast.dtRaycastHit(),
    };
    const add = (record: Uint8Array): boolean =>
      !isFailure(handOver(recast, record, (data) => this.mesh.addTile(data, OWNS_DATA, 0, this.#out.polygon)));
    const fits = (record: Uint8Array): boolean => new TileData(record).polygonCount <= sizes.maxPolys;
    if (
      !this.mesh.initTiled(params) ||
      (!file.cache && !file.records.every((record) => fits(record) && add(record))) ||
      isFailure(this.#query.init(this.mesh, MAX_NODES))
    )
      throw new LanewayError(
        'limit-navigation',
        'The mesh has more polygons than Detour can number. Build a part of it with bounds, or raise cellSize.',
      );
    this.cache = file.cache && new TileCache(recast, this.mesh, file, file.cache);
    this.agent = firstOf(this.tiles())?.agent ?? { height: 0, radius: 0, cellSize: 0 };
  }

  /** Gives a filter the mesh's costs. A cost below 1 would mislead A*, so all are scaled. */
  withCosts(filter: Filter): Filter {
    const least = Math.min(...this.#costs);
    for (const [area, cost] of this.#costs.entries()) filter.setAreaCost(area, cost / least);
    return filter;
  }

  /** Gives views of the tiles, which are valid until the next call into the engine. */
  tiles(): TileData[] {
    const { recast, mesh } = this;
    const addresses = Array.from({ length: mesh.getMaxTiles() }, (_, i) => recast.getPointer(mesh.getTile(i).header));
    return addresses.flatMap((address) => (address ? [new TileData(recast.HEAPU8.subarray(address))] : []));
  }

  areaOf(polygon: number): number {
    this.mesh.getPolyArea(polygon, this.#out.area);
    return this.#out.area.value;
  }

  nearest(to: Triple, maxDistance: number, filter: Filter = this.filter): Spot | undefined {
    const { polygon, point, flag } = this.#out;
    // Detour searches a box, and a nearer polygon may lie outside it.
    for (let reach = Math.min(FIRST_REACH, maxDistance); ; reach = Math.min(REACH_GROWTH * reach, maxDistance)) {
      const status = this.#query.findNearestPoly(to, [reach, reach, reach], filter, polygon, point, flag);
      const at: Triple = [point.x, point.y, point.z];
      if (!isFailure(status) && polygon.value && distanceOf(at, to) <= reach)
        return { polygon: polygon.value, at, distance: distanceOf(at, to) };
      if (reach === maxDistance) return undefined;
    }
  }

  /** Gives the point of a polygon that is nearest to another. */
  nearestOn(polygon: number, to: Triple): Triple {
    const { point, flag } = this.#out;
    this.#query.closestPointOnPoly(polygon, to, point, flag);
    return [point.x, point.y, point.z];
  }

  /** Says whether an agent at the spot is as good as at the point. */
  isAt(spot: Triple, point: Triple): boolean {
    const { radius, cellSize, height } = this.agent;
    return planDistanceOf(spot, point) <= radius + SLACK_CELLS * cellSize && Math.abs(spot[1] - point[1]) <= height;
  }

  /** Gives the polygons that lead from one spot to the other, or as near to it as they can. */
  corridor(from: Omit<Spot, 'distance'>, to: Omit<Spot, 'distance'>, filter: Filter = this.filter): number[] {
    const { recast } = this;
    const found = new recast.UnsignedIntArray();
    const polygons = [from.polygon];
    for (let search = 0, start = from.at; search < MAX_SEARCHES; search++) {
      const status = this.#query.findPath(
        polygons[polygons.length - 1],
        to.polygon,
        start,
        to.at,
        filter,
        found,
        MAX_NODES,
      );
      if (isFailure(status) || found.size < 2) break;
      for (const polygon of recast.HEAPU32.subarray(addressOf(found) / 4 + 1, addressOf(found) / 4 + found.size)) {
        if (polygon === polygons[polygons.length - 2]) polygons.pop();
        else polygons.push(polygon);
      }
      if (!(status & OUT_OF_NODES) || lastOf(polygons) === to.polygon) break;
      start = this.nearestOn(polygons[polygons.length - 1], to.at);
    }
    recast.destroy(found);
    return polygons;
  }

  /**
   * Gives a path with a corner at every edge that it crosses. Detour reports success for one that falls short, so see
   * `arrives`.
   */
  path(from: Spot, to: Spot): { corners: Corner[]; arrives: boolean } {
    const { recast } = this;
    const polygons = this.corridor(from, to);
    const { point, flag, count } = this.#out;
    const most = 2 * polygons.length + 2;
    const last = polygons[polygons.length - 1];
    this.#query.closestPointOnPoly(last, to.at, point, flag);
    const corridor = new recast.UnsignedIntArray();
    const points = new recast.FloatArray();
    const flags = new recast.UnsignedCharArray();
    const entered = new recast.UnsignedIntArray();
    corridor.resize(polygons.length);
    for (const array of [points, flags, entered]) array.resize(3 * most);
    recast.HEAPU32.set(polygons, addressOf(corridor) / 4);
    this.#query.findStraightPath(
      from.at,
      [point.x, point.y, point.z],
      corridor,
      points,
      flags,
      entered,
      count,
      most,
      AT_EVERY_EDGE,
    );
    const corners = Array.from({ length: count.value }, (_, i): Corner => ({
      at: [points.get(3 * i), points.get(3 * i + 1), points.get(3 * i + 2)],
      area: this.areaOf(entered.get(i) || last),
    }));
    for (const array of [corridor, points, flags, entered]) recast.destroy(array);
    return { corners, arrives: last === to.polygon };
  }

  /** Gives the share of the way at which a wall stops it, and that wall's normal. */
  raycast(from: Spot, to: Triple): { share: number; normal: Triple } | undefined {
    const { hit } = this.#out;
    this.#query.raycast(from.polygon, from.at, to, this.filter, 0, hit, 0);
    return hit.t < 1 ? { share: hit.t, normal: getTriple(hit, 'hitNormal') } : undefined;
  }
}
