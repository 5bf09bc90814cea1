// From the doubles that wasm/sim/exports.c writes to plain data.
import type { Collision, Echo, EgoState, LaneBorders } from './types.ts';

function records<Item>(doubles: Float64Array, size: number, read: (fields: Float64Array) => Item): Item[] {
  return Array.from({ length: doubles.length / size }, (_, i) => read(doubles.subarray(size * i, size * (i + 1))));
}

export function readEgo(doubles: Float64Array, roadIds: readonly string[]): EgoState {
  const [x, y, z, heading, speed, sideSpeed, yawRate, pitch, roll, throttle, brake, steering, steeringWheel] = doubles;
  const [key, road, section, id, s, t, offset, lateral] = doubles.subarray(13);
  const lane = key ? { key, road: roadIds[road], section, lane: id, s, t, offset, lateral, distance: 0 } : null;
  return { x, y, z, heading, speed, sideSpeed, yawRate, pitch, roll, throttle, brake, steering, steeringWheel, lane };
}

export function readCollisions(doubles: Float64Array): Collision[] {
  return records(doubles, 3, ([time, id, relativeSpeed]) => ({ time, id, relativeSpeed }));
}

export function readEchoes(doubles: Float64Array): Echo[] {
  return records(doubles, 8, ([x, y, z, range, azimuth, radialSpeed, intensity, id]) => ({
    x,
    y,
    z,
    range,
    azimuth,
    radialSpeed,
    intensity,
    id,
  }));
}

export function readBorders(doubles: Float64Array): LaneBorders {
  return { left: records(doubles, 4, ([x, y]) => ({ x, y })), right: records(doubles, 4, ([, , x, y]) => ({ x, y })) };
}
