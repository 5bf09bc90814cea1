// Asks the engine how the ego stands on its route, and what lies ahead of it.
import * as c from '../core/boundary.generated.ts';
import { type Engine, engineOf } from '../core/engine.ts';
import type { Horizon, LanePosition, Point, RoadMap, Route } from '../core/index.ts';
import { known } from '../core/instance.ts';
import { manoeuvreOf, routeForC } from '../core/routing.ts';
import type { Line } from '../three/index.ts';
import { EGO_LANES } from '../three/materials.ts';
import type { EgoStatus, Instruction } from './types.ts';

type Pose = Point & { heading: number };

/** The ribbon fades out over this many metres, unless it ends at the goal. */
const FADE_METRES = 30;
/** The branches of a fork are told apart this many metres into them. */
const FORK_METRES = 40;

export const UNGUIDED: Pick<EgoStatus, 'manoeuvre' | 'nextManoeuvre' | 'remaining' | 'isOffRoute'> = {
  manoeuvre: null,
  nextManoeuvre: null,
  remaining: null,
  isOffRoute: false,
};

/** Follows the ego along one route. */
export class Guidance {
  readonly route: Route;
  readonly #engine: Engine;
  readonly #steps: c.Route;
  #progress: c.Progress = { along: 0, shownTo: 0, isOffRoute: false, steadyCount: 0, instructions: [], count: 0 };
  #pose?: Pose;

  /** It throws if the route is not one of this map. */
  constructor(map: RoadMap, route: Route) {
    this.route = route;
    this.#engine = engineOf(map);
    this.#steps = { ...routeForC(route), points: Float64Array.from(route.points) };
    this.#follow({ x: 0, y: 0, z: 0, heading: 0 }, null);
  }

  #follow(pose: Pose, lane: LanePosition | null): c.Progress {
    const { instance, guide } = this.#engine;
    const vehicle = { position: pose, heading: pose.heading, key: lane?.key ?? 0, s: lane?.s ?? 0 };
    return known(c.followRoute(instance, { guide, route: this.#steps, vehicle, before: this.#progress }));
  }

  /** The next pose owes nothing to those before it. */
  restart(): void {
    this.#progress.steadyCount = 0;
  }

  update(pose: Pose, lane: LanePosition | null): typeof UNGUIDED {
    const { along, isOffRoute, instructions, count } = (this.#progress = this.#follow(pose, lane));
    this.#pose = pose;
    const [manoeuvre = null, nextManoeuvre = null] = instructions
      .slice(0, count)
      .map(({ within, lanes, ...own }): Instruction => ({ ...manoeuvreOf(own.manoeuvre), within, lanes }));
    const remaining = isOffRoute ? null : Math.max(this.route.length - along, 0);
    return { manoeuvre, nextManoeuvre, remaining, isOffRoute };
  }

  /** Shows the stretch ahead of the vehicle as it is drawn, which trails the latest pose. */
  trim(ribbon: Line, drawn: Point): void {
    const { along, shownTo, isOffRoute } = this.#progress;
    const { x, y } = this.#pose ?? drawn;
    const from = along - (isOffRoute ? 0 : Math.hypot(drawn.x - x, drawn.y - y));
    ribbon.setStretch(from, shownTo, { fade: shownTo < this.route.length - 1 ? FADE_METRES : 0 });
  }
}

/** There is no road ahead off the lanes, or for a vehicle that faces against its lane. */
export function roadAhead(
  map: RoadMap,
  { pose, lane }: Pick<EgoStatus, 'pose' | 'lane'>,
  given: Route | undefined,
): Pick<EgoStatus, 'horizon' | 'laneGuidance'> {
  const isAgainst = !lane || Math.cos(map.lanePoint(lane).heading - pose.heading) < 0;
  const route = given?.steps.length ? given : undefined;
  if (!lane || (isAgainst && !route && map.lane(lane.key).direction)) return { horizon: null, laneGuidance: null };
  const direction = isAgainst ? -1 : 1;
  return {
    horizon: map.horizon(lane, { route, direction }),
    laneGuidance: map.laneGuidance(lane, route, { direction }),
  };
}

/**
 * Lists the ego's lane, those that its horizon leads along, through junctions too, and the one behind it. Where lanes
 * merge, that is the one that was listed `before`.
 */
export function drivenLanes(map: RoadMap, lane: LanePosition, horizon: Horizon, before: readonly number[]): number[] {
  const strayOf = (key: number): number => {
    const { road, section, lane: id, sStart, sEnd, direction } = map.lane(key);
    const s = direction < 0 ? Math.max(sStart, sEnd - FORK_METRES) : Math.min(sEnd, sStart + FORK_METRES);
    return Math.abs(horizon.project(map.lanePoint({ road, section, lane: id, s })).lateral);
  };
  const keys = [lane.key];
  // The last place is kept for the lane behind.
  for (let i = 0; i < keys.length && i < EGO_LANES - 2; i++) {
    const { successors } = map.lane(keys[i]);
    keys.push(...successors.sort((a, b) => strayOf(a) - strayOf(b)).slice(0, 1));
  }
  const { predecessors } = map.lane(lane.key);
  const behind = predecessors.filter((key) => predecessors.length < 2 || before.includes(key));
  return [...new Set([...keys, ...behind])];
}
