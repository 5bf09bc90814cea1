// Asks what lies ahead, and puts the answers in the shapes of the public API.
import { finite, invalidArgument, isAbsent, optional, optionalAtLeast, optionsOf } from './arguments.ts';
import * as c from './boundary.generated.ts';
import { type Engine, ENGINE, SIGNAL_KEY_BASE } from './engine.ts';
import type { Horizon, HorizonEvent, HorizonOptions, LaneGuidance, Turn } from './guidance-types.ts';
import { known } from './instance.ts';
import type { PlanPoint } from './position-types.ts';
import { checkedDirection, checkedVehicle, routeForC } from './routing.ts';
import { namesIn } from './sets.ts';
import type { RoadMap } from './types.ts';

type Loaded = RoadMap & { [ENGINE]: Engine };

/** This many control points shape the line at one place. */
const SPAN_POINTS = 4;

/** It keeps its line outside wasm, so that a horizon that is dropped leaves nothing behind. */
class RoadAhead implements Horizon {
  readonly length: number;
  readonly events: readonly HorizonEvent[];
  readonly #engine: Engine;
  readonly #points: Float64Array;
  readonly #spacing: number;

  constructor(map: Loaded, { length, frame, events }: c.Horizon) {
    this.length = length;
    this.events = events.map((event) => eventOf(map, event));
    this.#engine = map[ENGINE];
    this.#points = known(frame.points);
    this.#spacing = frame.spacing;
  }

  pointAt(distance: number, lateral?: number): ReturnType<Horizon['pointAt']> {
    const spacing = this.#spacing;
    // Only the points around the place are handed over, so the time does not grow with the length.
    const last = this.#points.length / 3 - SPAN_POINTS;
    const first = Math.max(Math.min(Math.floor(finite('distance', distance) / spacing), last), 0);
    const { position, heading, curvature, grade } = c.frenetAt(this.#engine.instance, {
      frame: { points: this.#points.subarray(3 * first, 3 * (first + SPAN_POINTS)), spacing },
      distance: distance - first * spacing,
      lateral: optional('lateral', lateral, 0),
    });
    return { x: position.x, y: position.y, z: position.z, heading, curvature, grade };
  }

  project(point: PlanPoint): ReturnType<Horizon['project']> {
    return c.frenetProject(this.#engine.instance, {
      frame: { points: this.#points, spacing: this.#spacing },
      point: { x: finite('x', point?.x), y: finite('y', point.y), z: optional('z', point.z, NaN) },
    });
  }
}

function eventOf(map: Loaded, event: c.Event): HorizonEvent {
  const { type, distance, length, value, key, index } = event;
  const turn = event.turn as Turn;
  switch (type) {
    case 'speedLimit':
      return { type, distance, value: Number.isNaN(value) ? null : value };
    case 'signal':
    case 'stopLine': {
      const { id, kind, arrows } = map.signals[key - SIGNAL_KEY_BASE];
      return { type, distance, key, id, kind, arrows };
    }
    case 'junction':
      return { type, distance, id: map.junctionIds[index], length, turn, rule: event.rule, yieldsTo: event.lanes };
    case 'branch':
      return { type, distance, turn, road: map.roadIds[index], name: map[ENGINE].roadName(index), key };
    case 'laneBegins':
    case 'laneEnds':
      return { type, distance, key, lanes: event.laneOffset };
    case 'bend':
      return { type, distance, turn, length, radius: value };
    default:
      return { type, distance, key, length };
  }
}

/** The arguments that both questions share. */
function argumentsOf(engine: Engine, from: c.LanePlace, given: HorizonOptions): Parameters<typeof c.lookAhead>[1] {
  const length = optionalAtLeast('length', given.length, 0, 1000);
  if (length === Infinity && isAbsent(given.route)) throw invalidArgument('length', 'finite without a route', length);
  return {
    guide: engine.guide,
    from,
    route: isAbsent(given.route) ? null : { ...routeForC(given.route), points: undefined },
    options: { length, vehicle: checkedVehicle(given.vehicle), direction: checkedDirection(given.direction) },
  };
}

export function lookAhead(map: Loaded, from: c.LanePlace, options?: HorizonOptions): Horizon {
  const engine = map[ENGINE];
  return new RoadAhead(map, known(c.lookAhead(engine.instance, argumentsOf(engine, from, optionsOf(options)))));
}

export function guideLanes(engine: Engine, from: c.LanePlace, options: HorizonOptions): LaneGuidance | null {
  const found = c.guideLanes(engine.instance, argumentsOf(engine, from, options));
  if (!found) return null;
  const turnsIn = (set: number): Turn[] => namesIn(set, c.ARROW_NAMES) as Turn[];
  return {
    distance: found.distance,
    turn: turnsIn(found.turns)[0] ?? null,
    lanes: found.lanes.map(({ key, turns, isRecommended }) => ({
      key,
      turns: turnsIn(turns),
      recommended: isRecommended,
    })),
  };
}
