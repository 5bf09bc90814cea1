// Follows the ego along a route: how far it has come, what is next, and whether it has left.
import { Line3, Vector3 } from 'three';
import type { LanePosition, Point, RoadMap, Route } from '../core/index.ts';
import type { EgoStatus } from './types.ts';

// So many metres behind and ahead are searched first, so that a route that crosses itself is followed in order.
const BEHIND = 30;
const AHEAD = 150;
// The ego may be this many metres from the line: on a lane that runs with the route, in a junction or beside the
// lanes, and on any other lane.
const WITH_ROUTE = 20;
const UNSURE = 6;
const ELSEWHERE = 1.5;

const segment = new Line3();
const nearest = new Vector3();
const place = new Vector3();

export class Guidance {
  /** Along the route, in metres. */
  progress: number = 0;
  isOffRoute: boolean = false;
  readonly #map: RoadMap;
  readonly #route: Route;
  readonly #alongs: Float64Array;
  /** Each road of the route with its direction there, as `wayOf` names them. */
  readonly #ways: Set<string>;

  constructor(map: RoadMap, route: Route) {
    this.#map = map;
    this.#route = route;
    this.#alongs = new Float64Array(route.points.length / 3);
    for (let i = 1; i < this.#alongs.length; i++)
      this.#alongs[i] = this.#alongs[i - 1] + this.#segment(i - 1).distance();
    this.#ways = new Set(route.steps.map(({ key }) => this.#wayOf(key)));
  }

  #wayOf(key: number): string {
    const { road, direction } = this.#map.lane(key);
    return `${direction} ${road}`;
  }

  #segment(index: number): Line3 {
    segment.start.fromArray(this.#route.points, 3 * index);
    segment.end.fromArray(this.#route.points, 3 * index + 3);
    return segment;
  }

  /** The nearest point of a stretch. One that runs against `heading` counts as further away. */
  #nearest(pose: Point & { heading: number }, from: number, to: number): { along: number; gap: number } {
    const best = { along: this.progress, gap: Infinity };
    const alongs = this.#alongs;
    place.copy(pose);
    for (let i = 0; i + 1 < alongs.length && alongs[i] <= to; i++) {
      if (alongs[i + 1] < from || alongs[i + 1] === alongs[i]) continue;
      const share = this.#segment(i).closestPointToPointParameter(place, true);
      const { x, y } = segment.delta(nearest);
      const isAgainst = x * Math.cos(pose.heading) + y * Math.sin(pose.heading) < 0;
      const gap = segment.at(share, nearest).distanceTo(place) + (isAgainst ? UNSURE : 0);
      if (gap >= best.gap) continue;
      best.gap = gap;
      best.along = alongs[i] + share * (alongs[i + 1] - alongs[i]);
    }
    return best;
  }

  /** Along the route, for a place that is known to be near the ego. */
  alongAt(pose: Point & { heading: number }): number {
    return this.#nearest(pose, this.progress - AHEAD, this.progress + BEHIND).along;
  }

  update(
    pose: Point & { heading: number },
    lane: LanePosition | null,
  ): Pick<EgoStatus, 'manoeuvre' | 'remaining' | 'isOffRoute'> {
    const isUnsure = !lane || this.#map.road(lane.road).junction !== null;
    const allowed = lane && this.#ways.has(this.#wayOf(lane.key)) ? WITH_ROUTE : isUnsure ? UNSURE : ELSEWHERE;
    let found = this.#nearest(pose, this.progress - BEHIND, this.progress + AHEAD);
    if (found.gap > UNSURE) {
      const anywhere = this.#nearest(pose, 0, Infinity);
      if (anywhere.gap < found.gap - ELSEWHERE) found = anywhere;
    }
    // Once off, only a lane of the route leads back, or a junction would flicker between the two.
    this.isOffRoute = found.gap > allowed || (this.isOffRoute && allowed !== WITH_ROUTE);
    if (this.isOffRoute) return { manoeuvre: null, remaining: null, isOffRoute: true };
    this.progress = found.along;
    const next = this.#route.manoeuvres.find(({ distance }) => distance >= found.along);
    return {
      manoeuvre: next ? { ...next, distance: next.distance - found.along } : null,
      remaining: Math.max(this.#route.length - found.along, 0),
      isOffRoute: false,
    };
  }
}
