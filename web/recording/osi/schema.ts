// The field numbers and values of ASAM OSI 3 that Laneway reads and writes.
import type { RoadUserKind } from '../../sim/index.ts';
import type { RecordedLight } from '../types.ts';

export const SENSOR_VIEW = { timestamp: 2, groundTruth: 7, host: 8 } as const;
export const GROUND_TRUTH = {
  version: 1,
  timestamp: 2,
  host: 3,
  stationaryObject: 4,
  movingObject: 5,
  trafficLight: 7,
  projString: 14,
  mapReference: 15,
  projFrameOffset: 20,
} as const;
export const TIMESTAMP = { seconds: 1, nanos: 2 } as const;
export const FRAME_OFFSET = { position: 1, yaw: 2 } as const;
export const MOVING_OBJECT = { id: 1, base: 2, type: 3, classification: 6, source: 10 } as const;
/** A stationary base has the first three too. */
export const BASE = { dimension: 1, position: 2, orientation: 3, velocity: 4 } as const;
export const VEHICLE = { type: 1, lights: 2 } as const;
export const TRAFFIC_LIGHT = { id: 1, base: 2, classification: 3, source: 5 } as const;
export const LAMP = { color: 1, icon: 2, mode: 3 } as const;
export const SOURCE = { type: 2, identifier: 3 } as const;
/** omega-prime adds this message, which holds an OpenDRIVE file. */
export const OPENDRIVE_MAP = { reference: 1, text: 2 } as const;

export const OBJECT_TYPE = { other: 1, vehicle: 2, pedestrian: 3, animal: 4 } as const;
export const LAMP_COLOR = { red: 2, yellow: 3, green: 4 } as const;
export const LAMP_MODE = { off: 2, constant: 3, flashing: 4, counting: 5 } as const;
export const NO_ICON = 2;

/** These are the types of source that name an object. The last holds an id of Laneway's that is no whole number. */
export const SOURCE_TYPE = {
  map: 'net.asam.opendrive',
  scenario: 'net.asam.openscenario',
  own: 'laneway.id.v1',
} as const;

/** These are the types of vehicle, by their values. */
const VEHICLE_TYPES: readonly (readonly [category: string, kind?: RoadUserKind])[] = [
  [''],
  ['other'],
  ['smallCar', 'car'],
  ['compactCar', 'car'],
  ['car', 'car'],
  ['luxuryCar', 'car'],
  ['van', 'car'],
  ['heavyTruck', 'truck'],
  ['semitrailer', 'truck'],
  ['trailer', 'truck'],
  ['motorcycle', 'cyclist'],
  ['bicycle', 'cyclist'],
  ['bus', 'bus'],
  ['tram', 'other'],
  ['train', 'other'],
  ['wheelchair', 'pedestrian'],
  ['semitractor', 'truck'],
  ['standupScooter', 'cyclist'],
  ['micromobilityDevice', 'cyclist'],
  ['workMachine', 'other'],
  ['watercraft', 'other'],
  ['aircraft', 'other'],
];
export const VEHICLE_TYPE_OF_KIND: Partial<Record<RoadUserKind | 'van' | 'motorcycle', number>> = {
  car: 4,
  van: 6,
  truck: 7,
  motorcycle: 10,
  cyclist: 11,
  bus: 12,
};

/** Gives no kind for a vehicle of an unknown type, so that its size tells. */
export function classOf(type: number, vehicleType: number): readonly [category: string, kind?: RoadUserKind] {
  if (type === OBJECT_TYPE.pedestrian) return ['pedestrian', 'pedestrian'];
  if (type === OBJECT_TYPE.animal) return ['animal', 'other'];
  if (type === OBJECT_TYPE.other) return ['other', 'other'];
  return (vehicleType > 1 && VEHICLE_TYPES[vehicleType]) || [''];
}

/** Each row has a field of a vehicle's light state, one of its values, and what that means. */
export const LIGHT_STATES: readonly (readonly [number, number, RecordedLight, 'on' | 'flashing'])[] = [
  [1, 5, 'warningLights', 'flashing'],
  [1, 3, 'indicatorLeft', 'flashing'],
  [1, 4, 'indicatorRight', 'flashing'],
  [2, 3, 'fogLightsFront', 'on'],
  [3, 3, 'fogLightsRear', 'on'],
  [4, 3, 'lowBeam', 'on'],
  [5, 3, 'highBeam', 'on'],
  [6, 3, 'reversingLights', 'on'],
  [7, 3, 'brakeLights', 'on'],
  [7, 4, 'brakeLights', 'on'],
  [8, 3, 'licensePlateIllumination', 'on'],
  [9, 3, 'specialPurposeLights', 'on'],
  [9, 4, 'specialPurposeLights', 'flashing'],
  [9, 5, 'specialPurposeLights', 'flashing'],
  [9, 6, 'specialPurposeLights', 'flashing'],
  [10, 3, 'specialPurposeLights', 'on'],
  [10, 6, 'specialPurposeLights', 'flashing'],
];
