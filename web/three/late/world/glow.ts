// Tells the lanes' shader where the ego is along its lanes, so that their glow fades out, and where it has to stop next.
import type { Vector3 } from 'three';
import type { Lane, LanePosition, RoadMap } from '../../../core/index.ts';
import type { LateHost } from '../../late-parts.ts';

/** A point of this lane lies `start + sign * s` metres along the chain of lanes. */
type Link = { lane: Lane; start: number; sign: number };

/** All of these are in metres. */
const BEHIND = 9;
const AHEAD = 75;
const MIN_REACH = 1;
const STOP_SIGHT = 120;
const NO_STOP = 1e6;
/** The ego is drawn a little behind its latest pose, and so may still be this far from its lane. */
const MAX_DISTANCE = 8;

const lengthOf = ({ sStart, sEnd }: Lane): number => sEnd - sStart;

/** Puts the lanes in driving order, from the one before the first. Those that do not continue it are left out. */
function chainOf(map: RoadMap, keys: readonly number[]): Link[] {
  const lanes = [map.lane(keys[0])];
  const among = (linked: number[]): number | undefined =>
    keys.find((key) => linked.includes(key) && !lanes.some((lane) => lane.key === key));
  for (let next; (next = among(lanes[lanes.length - 1].successors));) lanes.push(map.lane(next));
  for (let next; (next = among(lanes[0].predecessors));) lanes.unshift(map.lane(next));
  let metres = 0;
  return lanes.map((lane): Link => {
    const sign = lane.direction || 1;
    const start = metres - sign * (sign < 0 ? lane.sEnd : lane.sStart);
    metres += lengthOf(lane);
    return { lane, start, sign };
  });
}

export class Glow {
  readonly #host: LateHost;
  #keys: string = '';
  #chain: Link[] = [];
  /** The stop lines lie this far along the chain. They were looked for from `#lookedFrom`. */
  #stops: number[] = [];
  #lookedFrom: number = Infinity;

  constructor(host: LateHost) {
    this.#host = host;
  }

  /** Gives the point's place on the nearest lane of the chain, and how far along the chain that is. */
  #find(point: { x: number; y: number; z: number }, maxDistance: number): [LanePosition, number] | undefined {
    for (const found of this.#host.map.locateAll(point, { maxDistance })) {
      const link = this.#chain.find(({ lane }) => lane.key === found.key);
      if (link) return [found, link.start + link.sign * found.s];
    }
    return undefined;
  }

  #nextStop(from: LanePosition, along: number): number {
    if (!(along >= this.#lookedFrom && along < this.#lookedFrom + STOP_SIGHT)) {
      const horizon = this.#host.map.horizon(from, { length: 2 * STOP_SIGHT });
      const stops = horizon.events.filter(({ type }) => type === 'stopLine');
      this.#stops = stops.flatMap(({ distance }) => this.#find(horizon.pointAt(distance), 1)?.[1] ?? []);
      this.#lookedFrom = along;
    }
    return this.#stops.find((stop) => stop > along && stop < along + STOP_SIGHT) ?? NO_STOP;
  }

  /** `ego` is in map coordinates. Without one on them, the lanes glow evenly. */
  update(ego: Vector3 | undefined): void {
    const { map, materials } = this.#host;
    const { egoLanes, egoLaneSpans, glow } = materials.uniforms;
    const keys = ego ? [...egoLanes.value].filter((key) => key && key <= map.laneCount) : [];
    if (keys.join() !== this.#keys) {
      this.#keys = keys.join();
      this.#chain = keys.length ? chainOf(map, keys) : [];
      this.#lookedFrom = Infinity;
    }
    const place = ego && keys.length ? this.#find(ego, MAX_DISTANCE) : undefined;
    egoLaneSpans.value.fill(0);
    glow.value.set(MIN_REACH, MIN_REACH, NO_STOP);
    if (!place) return;
    const [position, along] = place;
    const rest = this.#chain.reduce((sum, { lane }) => sum + lengthOf(lane), -along);
    // On a lane that runs both ways, either way may be ahead.
    const isOneWay = map.lane(position.key).direction !== 0;
    glow.value.set(
      Math.max(Math.min(isOneWay ? BEHIND : AHEAD, along), MIN_REACH),
      Math.max(Math.min(AHEAD, rest), MIN_REACH),
      (isOneWay && this.#host.style.stopLines !== false ? this.#nextStop(position, along) : NO_STOP) - along,
    );
    for (const [index, key] of egoLanes.value.entries()) {
      const link = this.#chain.find(({ lane }) => lane.key === key);
      if (link) egoLaneSpans.value.set([link.start - along, link.sign], 2 * index);
    }
  }
}
