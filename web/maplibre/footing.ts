// Knows where a map lies on the globe, and how high its roads are about a place.
import { type Cell, readCells } from '../core/cells.ts';
import { engineOf } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Point, RoadMap } from '../core/index.ts';
import { findGeoreference, type GeoOptions, type Georeference } from '../geo/georeference.ts';
import type { StreetLayer } from './types.ts';

/** Exports name their format in the same message. */
const LIBRARY = 'MapLibre';
/** The bend's samples are at least this many metres apart, so that rounding in a projection does not show. */
const MIN_STEP = 500;
/** The bounds in degrees enclose this many points on each side of the map's box. */
const SIDE_POINTS = 9;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export class Footing {
  readonly georeference: Georeference;
  /** Two such steps from any anchor reach across the whole map. */
  readonly step: number;
  readonly #map: RoadMap;
  readonly #cells: Cell[];

  constructor(map: RoadMap, options: GeoOptions | undefined) {
    const { georeference, explanation } = findGeoreference(map, options);
    if (!georeference)
      throw new LanewayError(
        'no-georeference',
        `${LIBRARY} needs a place on the globe. ${explanation.reason} You can give a projection yourself, such as "+proj=tmerc +lat_0=49 +lon_0=8".`,
      );
    const { min, max } = map.bounds;
    this.georeference = georeference;
    this.step = Math.max((max.x - min.x) / 2, (max.y - min.y) / 2, MIN_STEP);
    this.#map = map;
    this.#cells = readCells(engineOf(map).instance);
  }

  #within(x: number, y: number): { x: number; y: number } {
    const { min, max } = this.#map.bounds;
    return { x: clamp(x, min.x, max.x), y: clamp(y, min.y, max.y) };
  }

  degrees(): StreetLayer['bounds'] {
    const { min, max } = this.#map.bounds;
    const first = this.georeference.toLonLat(min);
    const box: StreetLayer['bounds'] = [first.lon, first.lat, first.lon, first.lat];
    for (let i = 0; i < SIDE_POINTS ** 2; i++) {
      const { lon, lat } = this.georeference.toLonLat({
        x: min.x + ((max.x - min.x) * (i % SIDE_POINTS)) / (SIDE_POINTS - 1),
        y: min.y + ((max.y - min.y) * Math.floor(i / SIDE_POINTS)) / (SIDE_POINTS - 1),
      });
      const near = lon - 360 * Math.round((lon - first.lon) / 360);
      box.splice(0, 4, Math.min(box[0], near), Math.min(box[1], lat), Math.max(box[2], near), Math.max(box[3], lat));
    }
    const turn = box[0] < -180 ? 360 : 0;
    return [box[0] + turn, box[1], box[2] + turn, box[3]];
  }

  /** Gives the point of the map's box that is nearest to a view's centre, at the height of the nearest lane. */
  anchorFor({ lng, lat }: { lng: number; lat: number }): Point {
    let place = this.#within(0, 0);
    try {
      const { x, y } = this.georeference.fromLonLat({ lon: lng - 360 * Math.round(lng / 360), lat });
      place = this.#within(x, y);
    } catch {
      // The view is so far away that the map's projection does not reach it, and any anchor will do.
    }
    const [lane] = this.#map.nearestLanes(place);
    return { ...place, z: lane?.z ?? this.#map.bounds.min.z };
  }

  /** Gives heights between which lies all that is within `reach` metres of the anchor, in plan. */
  heightsAbout({ x, y, z }: Point, reach: number): { low: number; high: number } {
    const range = { low: z, high: z };
    const visit = ({ min, max, children }: Cell): void => {
      const isKnown = min.z >= range.low && max.z <= range.high;
      if (isKnown || Math.hypot(x - clamp(x, min.x, max.x), y - clamp(y, min.y, max.y)) > reach) return;
      for (const child of children) visit(this.#cells[child]);
      if (children.length) return;
      range.low = Math.min(range.low, min.z);
      range.high = Math.max(range.high, max.z);
    };
    if (this.#cells.length) visit(this.#cells[0]);
    return range;
  }
}
