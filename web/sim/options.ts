// Checks a simulation's numbers. Their defaults and ranges come from C.
import { invalidArgument, optional, optionsOf } from '../core/arguments.ts';
import * as c from './boundary.generated.ts';
import type { SimulationOptions } from './types.ts';

const MAX_VEHICLES = 10_000_000;

type Range = { usual: number; least: number; most: number };

export function within(name: string, value: unknown, { usual, least, most }: Range): number {
  const number = optional(name, value, usual);
  if (!(number >= least && number <= most)) throw invalidArgument(name, `from ${least} to ${most}`, value);
  return number;
}

export function whole(name: string, value: unknown, least: number): number {
  if (typeof value !== 'number' || !Number.isSafeInteger(value) || value < least)
    throw invalidArgument(name, least ? 'a whole number' : 'a whole number, at least 0', value);
  return value;
}

export function checkedTraffic(seed: unknown, vehicles: unknown): { seed: bigint; vehicles: number } {
  return {
    seed: BigInt(whole('seed', seed, -Infinity)),
    vehicles: Math.min(whole('vehicles', vehicles, 0), MAX_VEHICLES),
  };
}

function checkedGroup<Name extends string>(
  prefix: string,
  given: Partial<Record<Name, number>> | undefined,
  ranges: Record<keyof Range, Record<Name, number>>,
): Record<Name, number> {
  const { usual, least, most } = ranges;
  const checked = { ...usual };
  for (const name in usual)
    checked[name] = within(`${prefix}.${name}`, optionsOf(given, prefix)[name], {
      usual: usual[name],
      least: least[name],
      most: most[name],
    });
  return checked;
}

/** Returns the tick, the chassis, the radar, the ego's speed and the mix, with C's defaults for what is not given. */
export function checkedSettings(
  wasm: c.Wasm,
  options: Partial<SimulationOptions>,
): Pick<c.SimOptions, 'tick' | 'chassis' | 'radar' | 'egoSpeed' | 'mix'> {
  const usual = c.simDefaults(wasm);
  const least = c.simLeast(wasm);
  const most = c.simMost(wasm);
  const rangeOf = <Name extends keyof c.SimOptions>(name: Name): Record<keyof Range, c.SimOptions[Name]> => ({
    usual: usual[name],
    least: least[name],
    most: most[name],
  });
  return {
    chassis: checkedGroup('vehicle', options.vehicle, rangeOf('chassis')),
    tick: within('tick', options.tick, rangeOf('tick')),
    radar: checkedGroup('radar', options.radar, rangeOf('radar')),
    egoSpeed: within('egoSpeed', options.egoSpeed, rangeOf('egoSpeed')),
    mix: checkedGroup('mix', options.mix, rangeOf('mix')),
  };
}
