// Describes the ego and the traffic in the shapes of the public API.
import type { LanePosition } from '../core/index.ts';
import { known, type Pointer } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import type { EgoState, LaneBorders, Vehicles } from './types.ts';

/** A run in its instance. */
export type Running = { wasm: c.Wasm; sim: Pointer<'xodr_sim'> };

/** `Vehicles` has this many arrays. */
const VEHICLE_COLUMNS = 9;

export function laneOf(wasm: c.Wasm, { key, s, t, offset }: c.Match, roadIds: readonly string[]): LanePosition {
  const { road, section, lane, direction } = known(c.getLaneAddress(wasm, { key }));
  return {
    key,
    road: roadIds[road],
    section,
    lane,
    s,
    t,
    offset,
    lateral: direction < 0 ? -offset : offset,
    distance: 0,
  };
}

export function readEgo({ wasm, sim }: Running, roadIds: readonly string[]): EgoState | null {
  const ego = c.getEgo(wasm, { sim });
  if (!ego) return null;
  const { position, heading, speed, sideSpeed, yawRate, pitch, roll, steeringWheel } = ego;
  const { throttle, brake, steering } = ego.control;
  const lane = ego.lane.key ? laneOf(wasm, ego.lane, roadIds) : null;
  return {
    ...position,
    heading,
    speed,
    sideSpeed,
    yawRate,
    pitch,
    roll,
    throttle,
    brake,
    steering,
    steeringWheel,
    lane,
  };
}

/** Holds a column for each number of the cars, and fills them again without making an object for each car. */
export class VehicleColumns {
  readonly #capacity: number;
  readonly #numbers: Float64Array;

  /** `capacity` is the number of cars that were placed. */
  constructor(capacity: number) {
    this.#capacity = capacity;
    this.#numbers = new Float64Array(VEHICLE_COLUMNS * capacity);
  }

  read({ wasm, sim }: Running): Vehicles {
    const capacity = this.#capacity;
    const cars = wasm.scratch(capacity * c.CAR_BYTES);
    const count = c.simCars(wasm, { sim, cars, capacity });
    const { view } = wasm;
    let used = 0;
    const nextColumn = (): Float64Array => this.#numbers.subarray(used, (used += capacity)).subarray(0, count);
    const doubles = (offset: number): Float64Array => {
      const column = nextColumn();
      for (let i = 0; i < count; i++) column[i] = view.getFloat64(cars + i * c.CAR_BYTES + offset, true);
      return column;
    };
    const id = nextColumn();
    for (let i = 0; i < count; i++) id[i] = view.getUint32(cars + i * c.CAR_BYTES + c.CAR_OFFSETS.id, true);
    const { position, heading, speed, length, width, height, kind } = c.CAR_OFFSETS;
    return {
      count,
      id,
      x: doubles(position + c.POINT_OFFSETS.x),
      y: doubles(position + c.POINT_OFFSETS.y),
      z: doubles(position + c.POINT_OFFSETS.z),
      heading: doubles(heading),
      speed: doubles(speed),
      length: doubles(length),
      width: doubles(width),
      height: doubles(height),
      kind: Array.from(id, (_, i) => c.ACTOR_KIND_NAMES[view.getUint32(cars + i * c.CAR_BYTES + kind, true)]),
    };
  }
}

export function readBorders({ wasm, sim }: Running, spacing: number, capacity: number): LaneBorders {
  const pairs = wasm.scratch(capacity * c.BORDER_PAIR_BYTES);
  const count = c.simLaneBorders(wasm, { sim, spacing, pairs, capacity });
  const found = wasm.readArray(pairs, count, c.BORDER_PAIR_BYTES, (at) => c.readBorderPair(wasm, at));
  return { left: found.map(({ left }) => left), right: found.map(({ right }) => right) };
}
