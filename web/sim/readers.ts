// Describes the ego and the traffic in the shapes of the public API.
import type { LanePosition } from '../core/index.ts';
import { known, type Pointer } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import type { RoadUserKind } from './sensor-types.ts';
import type { EgoState, LaneBorders, Vehicles } from './types.ts';

/** A run in its instance. */
export type Running = { wasm: c.Wasm; sim: Pointer<'xodr_sim'> };

const COLUMNS = ['id', 'x', 'y', 'z', 'heading', 'speed', 'length', 'width', 'height'] as const;
type Columns = Record<(typeof COLUMNS)[number], Float64Array>;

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

function columnsFrom(make: (name: keyof Columns) => Float64Array): Columns {
  return Object.fromEntries(COLUMNS.map((name) => [name, make(name)])) as Columns;
}

/** Holds a column for each number of the cars, and fills them again without making an object for each car. */
export class VehicleColumns {
  readonly #whole: Columns;
  readonly #kinds: RoadUserKind[] = [];
  /** These are the same columns, cut to each number of cars that has been on the map. That number wavers by a few. */
  readonly #cuts: Map<number, Columns> = new Map();

  /** `capacity` is the number of cars that were placed. */
  constructor(capacity: number) {
    this.#whole = columnsFrom(() => new Float64Array(capacity));
  }

  #cutTo(count: number): Columns {
    let cut = this.#cuts.get(count);
    if (!cut) this.#cuts.set(count, (cut = columnsFrom((name) => this.#whole[name].subarray(0, count))));
    return cut;
  }

  read({ wasm, sim }: Running): Vehicles {
    const capacity = this.#whole.id.length;
    const cars = wasm.scratch(capacity * c.CAR_BYTES);
    const count = c.simCars(wasm, { sim, cars, capacity });
    const { id, x, y, z, heading, speed, length, width, height } = this.#cutTo(count);
    const { view } = wasm;
    const kind = this.#kinds;
    const at = c.CAR_OFFSETS;
    for (let i = 0, car = cars; i < count; i++, car += c.CAR_BYTES) {
      id[i] = view.getUint32(car + at.id, true);
      x[i] = view.getFloat64(car + at.position + c.POINT_OFFSETS.x, true);
      y[i] = view.getFloat64(car + at.position + c.POINT_OFFSETS.y, true);
      z[i] = view.getFloat64(car + at.position + c.POINT_OFFSETS.z, true);
      heading[i] = view.getFloat64(car + at.heading, true);
      speed[i] = view.getFloat64(car + at.speed, true);
      length[i] = view.getFloat64(car + at.length, true);
      width[i] = view.getFloat64(car + at.width, true);
      height[i] = view.getFloat64(car + at.height, true);
      kind[i] = c.ACTOR_KIND_NAMES[view.getUint32(car + at.kind, true)];
    }
    kind.length = count;
    return { count, id, x, y, z, heading, speed, length, width, height, kind };
  }
}

export function readBorders({ wasm, sim }: Running, spacing: number, capacity: number): LaneBorders {
  const pairs = wasm.scratch(capacity * c.BORDER_PAIR_BYTES);
  const count = c.simLaneBorders(wasm, { sim, spacing, pairs, capacity });
  const found = wasm.readArray(pairs, count, c.BORDER_PAIR_BYTES, (at) => c.readBorderPair(wasm, at));
  return { left: found.map(({ left }) => left), right: found.map(({ right }) => right) };
}
