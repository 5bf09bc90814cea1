// Keeps the changes of traffic lights, and finds the lights on a map.
import type { Point, RoadMap } from '../core/index.ts';
import { sorted } from '../core/portable.ts';
import { LIMITS, overLimit } from './faults.ts';
import { lastPassing } from './poses.ts';
import type { RecordedSignals } from './types.ts';

export type SignalState = RecordedSignals[string];
/** A light takes each of its states at the time of the same index, in microseconds on the file's clock. */
type Light = { id: string; times: number[]; states: SignalState[]; place?: Point };

export const SIGNAL_STATES: readonly SignalState[] = ['off', 'red', 'redYellow', 'yellow', 'green'];
/** A light is matched to a signal of the map within this many metres over the ground. */
const MATCH_METRES = 3;

/** Gives the map's id for each light that it has. Each signal goes to the light that names it, or else to the nearest. */
function matchLights(lights: Light[], map: RoadMap): Map<Light, string> {
  const known = new Set(map.signals.map(({ id }) => id));
  const matched = new Map(lights.filter(({ id }) => known.has(id)).map((light) => [light, light.id]));
  const taken = new Set(matched.values());
  const candidates = map.signals.filter(({ kind }) => kind === 'trafficLight' || kind === 'pedestrianLight');
  const pairs: { light: Light; id: string; distance: number }[] = [];
  for (const light of lights) {
    if (!light.place || matched.has(light)) continue;
    const { x, y, z } = light.place;
    for (const { id, position } of candidates) {
      const across = Math.hypot(position.x - x, position.y - y);
      if (across < MATCH_METRES) pairs.push({ light, id, distance: Math.hypot(across, position.z - z) });
    }
  }
  for (const { light, id } of sorted(pairs, (a, b) => a.distance - b.distance)) {
    if (matched.has(light) || taken.has(id)) continue;
    matched.set(light, id);
    taken.add(id);
  }
  return matched;
}

export class SignalLog {
  readonly #lights = new Map<string, Light>();
  #matches = new WeakMap<RoadMap, Map<Light, string>>();
  #changes = 0;

  set(id: string, time: number, state: SignalState, place?: Point): void {
    let light = this.#lights.get(id);
    if (!light) {
      if (this.#lights.size >= LIMITS.signals) throw overLimit('signals');
      this.#lights.set(id, (light = { id, times: [], states: [], place }));
      this.#matches = new WeakMap();
    }
    const { times, states } = light;
    if (states[states.length - 1] === state && time >= times[times.length - 1]) return;
    if (++this.#changes > LIMITS.signalChanges) throw overLimit('signalChanges');
    times.push(time);
    states.push(state);
  }

  /** Puts each light's changes in order of time. Call it before `at`. */
  sort(): void {
    for (const light of this.#lights.values()) {
      const { times, states } = light;
      const order = sorted(times.keys(), (a, b) => times[a] - times[b]);
      light.times = order.map((index) => times[index]);
      light.states = order.map((index) => states[index]);
    }
  }

  /** A light is left out before its first state. */
  at(time: number, map?: RoadMap): RecordedSignals {
    const lights = [...this.#lights.values()];
    if (map && !this.#matches.has(map)) this.#matches.set(map, matchLights(lights, map));
    const entries: [string, SignalState][] = [];
    for (const light of lights) {
      const id = map ? this.#matches.get(map)?.get(light) : light.id;
      const index = lastPassing(light.times.length, (each) => light.times[each] <= time);
      if (id !== undefined && index >= 0) entries.push([id, light.states[index]]);
    }
    return Object.fromEntries(entries);
  }
}
