// Checks a simulation's numbers, and lays them out as C's structs have them.
import { invalidArgument, optional } from '../core/arguments.ts';
import type { RadarOptions, VehicleOptions } from './types.ts';

type Field = [usual: number, least: number, most: number];

const DEGREE = Math.PI / 180;

/** Chassis in xodr/src/sim/bicycle.h. */
const VEHICLE_FIELDS: Record<keyof VehicleOptions, Field> = {
  mass: [1500, 100, 50_000],
  wheelbase: [2.7, 1, 10],
  steeringRatio: [16, 1, 100],
  maxSteering: [30 * DEGREE, 0.01, 1.2],
};

/** Radar in xodr/src/sim/simulation.h. */
const RADAR_FIELDS: Record<keyof RadarOptions, Field> = {
  range: [50, 0, 1000],
  fieldOfView: [90 * DEGREE, 0, 2 * Math.PI],
  resolution: [DEGREE, 0.001, 1],
  rangeNoise: [0.1, 0, 100],
  azimuthNoise: [0.2 * DEGREE, 0, 1],
  speedNoise: [0.1, 0, 100],
};

export function within(name: string, value: unknown, [usual, least, most]: Field): number {
  const number = optional(name, value, usual);
  if (!(number >= least && number <= most)) throw invalidArgument(name, `from ${least} to ${most}`, value);
  return number;
}

export function whole(name: string, value: unknown, least: number): number {
  if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < least)
    throw invalidArgument(name, least ? 'a whole number' : 'a whole number, at least 0', value);
  return value;
}

function numbersOf(
  prefix: string,
  fields: Record<string, Field>,
  given: Record<string, number | undefined> | undefined,
): number[] {
  return Object.entries(fields).map(([name, field]) => within(`${prefix}.${name}`, given?.[name], field));
}

export const chassisOf = (options?: VehicleOptions): number[] => numbersOf('vehicle', VEHICLE_FIELDS, options);
export const radarOf = (options?: RadarOptions): number[] => numbersOf('radar', RADAR_FIELDS, options);
