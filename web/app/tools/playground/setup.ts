// What the user chooses in the playground's fields and writes in its editor.
import { USUAL_PASS_MARK } from './outcome.ts';
import { presetOf, PRESETS } from './presets.ts';
import { TASKS } from './tasks.ts';

export const DRIVERS = ['code', 'hand', 'follower'] as const;
export type DriverKind = (typeof DRIVERS)[number];

/** A number is NaN while its field is empty. `speed` is the multiple of real time at which the run is played. */
export type Setup = {
  code: string;
  driver: DriverKind;
  seed: number;
  vehicles: number;
  pedestrians: number;
  passMark: number;
  speed: number;
};

export const SPEEDS = [1, 2, 5, 20, 0.25];
export const MAX_VEHICLES = 10_000;
export const MAX_PEDESTRIANS = 2000;
export const MAX_PASS_MARK = 100;
export const USUAL_SETUP: Setup = { ...PRESETS['Town driver'], driver: 'code', seed: 1, pedestrians: 0, passMark: USUAL_PASS_MARK, speed: 1 };

/** Whether this is an example or a task's starter code, and so nobody's own work. */
export const isSupplied = (code: string): boolean => !!presetOf(code) || TASKS.some((task) => task.code === code);

/** Gives the members of a stored value, and none if it is no object. */
export const membersOf = (stored: unknown): Record<string, unknown> =>
  typeof stored === 'object' && stored ? (stored as Record<string, unknown>) : {};

/** Takes any stored value. A number that is wrong stays wrong, so that the panel names its field. */
export function readSetup(stored: unknown): Setup {
  const { code, driver, seed, vehicles, pedestrians = 0, passMark = USUAL_PASS_MARK, speed } = membersOf(stored);
  const numberOf = (value: unknown): number => (typeof value === 'number' ? value : Number.NaN);
  return {
    code: typeof code === 'string' ? code : '',
    driver: DRIVERS.find((kind) => kind === driver) ?? 'code',
    seed: numberOf(seed),
    vehicles: numberOf(vehicles),
    pedestrians: numberOf(pedestrians),
    passMark: numberOf(passMark),
    speed: SPEEDS.find((factor) => factor === speed) ?? 1,
  };
}
