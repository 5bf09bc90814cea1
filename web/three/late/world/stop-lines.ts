// Which lights govern each stop line, and what it shows when they have these states.
import { MathUtils } from 'three';
import type { Arrow, LanePosition, Point, RoadMap, Signal } from '../../../core/index.ts';
import type { SignalState } from '../../types.ts';

/** A turn is in quarter circles to the left. This one stands for all directions, and sorts right of straight on. */
const ANY_TURN = -0.5;
const TURNS: Partial<Record<Arrow, number>> = { back: 2, left: 1, straight: 0, right: -1 };
/** A lane of a junction that bends by less than this, in radians, leads straight on. */
const MIN_BEND = 0.5;
/** Stops that are this close, in metres, are one: a junction's lanes overlap where they start. */
const SAME_STOP = 1.5;
const BUCKET_METRES = 4;

/** From the weakest to the strictest, as shaders/late/stop-line.frag.glsl numbers them. */
export const STRICTNESS: readonly SignalState[] = ['off', 'green', 'yellow', 'redYellow', 'red'];

export type StopLine = Point & { heading: number; width: number; lights: { id: string; turn: number }[] };
/** This is one part of a stop line. `state` is an index of STRICTNESS. */
export type Aspect = { state: number; turns: number[] };

/** Lights for walkers stop no lane's traffic. */
export function stopsTraffic({ kind, meaning }: Signal): boolean {
  return kind === 'trafficLight' || meaning === 'cycleLight';
}

/**
 * Gives the parts of a stop line from left to right, one for each run of directions that share a state. Where lights
 * disagree about one direction, the strictest holds. A light that is off counts only if all are.
 */
export function aspectsOf({ lights }: StopLine, states: ReadonlyMap<string, SignalState>): Aspect[] {
  const byTurn = new Map<number, number>();
  for (const { id, turn } of lights) {
    const state = states.get(id);
    if (state) byTurn.set(turn, Math.max(STRICTNESS.indexOf(state), byTurn.get(turn) ?? 0));
  }
  const isLit = [...byTurn.values()].some(Boolean);
  const aspects: Aspect[] = [];
  for (const [turn, state] of byTurn) {
    if (isLit && !state) continue;
    const last = aspects[aspects.length - 1];
    if (last?.state === state) last.turns.push(turn);
    else aspects.push({ state, turns: [turn] });
  }
  return aspects;
}

/** Gives the direction of a part's arrowhead, in radians to the left. It points ahead unless all its turns go one way. */
export function angleOf({ turns }: Aspect): number {
  const isOneWay = turns.every((turn) => turn !== ANY_TURN && turn * turns[0] > 0);
  return isOneWay ? (turns[turns.length - 1] * Math.PI) / 2 : 0;
}

export class StopLines {
  readonly list: StopLine[] = [];
  readonly #map: RoadMap;
  readonly #buckets: Map<string, StopLine[]> = new Map();

  constructor(map: RoadMap) {
    this.#map = map;
  }

  /** Outside a junction, a lane may lead anywhere. */
  #turnOf(key: number): number {
    const { road, direction } = this.#map.lane(key);
    const { junction, length } = this.#map.road(road);
    if (junction === null || !direction) return ANY_TURN;
    const [start, end] = [0, length].map((s) => this.#map.roadPoint({ road, s, t: 0 }).heading);
    const bend = direction * (MathUtils.euclideanModulo(end - start + Math.PI, 2 * Math.PI) - Math.PI);
    return Math.abs(bend) < MIN_BEND ? 0 : Math.sign(bend);
  }

  /** A light is for the directions of its arrows, or else for those of the lanes that it governs from this stop on. */
  #turnsOf({ arrows, lanes }: Signal, stop: LanePosition): number[] {
    const shown = arrows.flatMap((arrow) => TURNS[arrow] ?? []);
    if (shown.length) return shown;
    const governed = lanes.includes(stop.key)
      ? [stop.key]
      : this.#map.lane(stop.key).successors.filter((key) => lanes.includes(key));
    return governed.length ? governed.map((key) => this.#turnOf(key)) : [ANY_TURN];
  }

  #lineAt(place: Omit<StopLine, 'lights'>): StopLine {
    const { x, y, z, heading } = place;
    const bucket = (east: number, north: number): string =>
      `${Math.floor((x + east) / BUCKET_METRES)} ${Math.floor((y + north) / BUCKET_METRES)}`;
    const found = [-SAME_STOP, SAME_STOP]
      .flatMap((east) => [-SAME_STOP, SAME_STOP].flatMap((north) => this.#buckets.get(bucket(east, north)) ?? []))
      .find((old) => Math.hypot(old.x - x, old.y - y, old.z - z) < SAME_STOP && Math.cos(old.heading - heading) > 0.7);
    if (found) return found;
    const line = { ...place, lights: [] };
    this.list.push(line);
    this.#buckets.set(bucket(0, 0), [...(this.#buckets.get(bucket(0, 0)) ?? []), line]);
    return line;
  }

  add(light: Signal): void {
    for (const stop of this.#map.signalStops(light.key)) {
      const place = this.#map.lanePoint(stop);
      // On a lane that runs both ways, a light is for the traffic that it faces.
      if (!this.#map.lane(stop.key).direction && Math.cos(place.heading - light.heading) > 0) place.heading += Math.PI;
      const { lights } = this.#lineAt(place);
      lights.push(...this.#turnsOf(light, stop).map((turn) => ({ id: light.id, turn })));
      lights.sort((a, b) => b.turn - a.turn);
    }
  }
}
