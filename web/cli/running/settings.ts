// Makes a demo's set-up from the flags, and from what a link has stored.
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { type LaneAddress, LanewayError, type RoadMap } from '../../core/index.ts';
import { type DemoSetup, suggestTrip } from '../../sim/index.ts';
import { textOf } from '../../text/text-file.ts';
import { type Flags, UsageError } from '../command.ts';
import { readWith } from '../input.ts';
import { placeReader } from '../queries.ts';
import type { Driver } from './driving.ts';
import { invalidLink } from './link-format.ts';
import { MAX_SECONDS, type StoredDemo } from './stored-demo.ts';

type Range = { least: number; most: number; isWhole?: boolean };
type Trip = Pick<DemoSetup, 'start' | 'goal'>;
export type Numbers = Record<'seed' | 'seeds' | 'vehicles' | 'pedestrians' | 'passMark' | 'jobs', number> & {
  timeLimit?: number;
};

/** The defaults and limits that the playground has too are the same here. */
const USUAL = { seed: 1, seeds: 1, vehicles: 30, pedestrians: 0, passMark: 90, answerLimit: 3 };
const MAX_SEEDS = 1000;
const MAX_SEED = Number.MAX_SAFE_INTEGER - MAX_SEEDS;
const RANGES = {
  seed: { least: -MAX_SEED, most: MAX_SEED, isWhole: true },
  seeds: { least: 1, most: MAX_SEEDS, isWhole: true },
  vehicles: { least: 0, most: 10_000, isWhole: true },
  pedestrians: { least: 0, most: 2000, isWhole: true },
  jobs: { least: 1, most: 1024, isWhole: true },
  variation: { least: 0, most: Number.MAX_SAFE_INTEGER, isWhole: true },
  sample: { least: 1, most: 1_000_000, isWhole: true },
  tick: { least: 0.0001, most: 0.1 },
  'pass-mark': { least: 0, most: 100 },
  'time-limit': { least: 0.1, most: MAX_SECONDS },
  'answer-limit': { least: 0.1, most: 3600 },
};

/** Gives a flag's number, or else the one that a link has stored. */
export function numberOf(flags: Flags, name: keyof typeof RANGES, stored?: number): number | undefined {
  const { least, most, isWhole }: Range = RANGES[name];
  const value = flags.number(name) ?? stored;
  if (value === undefined) return undefined;
  if ((isWhole ? Number.isInteger(value) : Number.isFinite(value)) && value >= least && value <= most) return value;
  const rule = `must be a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}, not ${JSON.stringify(value)}.`;
  throw flags.has(name) ? new UsageError(`--${name} ${rule}`) : invalidLink(`The demo's ${name} ${rule}`);
}

export function numbersOf(flags: Flags, stored: StoredDemo | undefined, isScenario: boolean): Numbers {
  const { seed, vehicles, pedestrians, timeLimit } = stored?.setup ?? {};
  return {
    seed: numberOf(flags, 'seed', seed) ?? USUAL.seed,
    seeds: numberOf(flags, 'seeds') ?? USUAL.seeds,
    vehicles: numberOf(flags, 'vehicles', vehicles) ?? (isScenario ? 0 : USUAL.vehicles),
    pedestrians: numberOf(flags, 'pedestrians', pedestrians) ?? USUAL.pedestrians,
    timeLimit: numberOf(flags, 'time-limit', timeLimit),
    passMark: numberOf(flags, 'pass-mark', stored?.passMark) ?? USUAL.passMark,
    jobs: numberOf(flags, 'jobs') ?? availableParallelism(),
  };
}

/** Gives the code with the line ends that it has in the playground's editor, and without a line for the shell. */
const codeIn = (bytes: Uint8Array): string => textOf(bytes).replaceAll(/\r\n?/g, '\n').replace(/^#!/, '//');

export function driverName(driver?: Driver): string {
  if (driver?.kind === 'code') return basename(driver.file);
  return driver ? { follower: 'The follower', hand: 'Driving by hand' }[driver.kind] : 'No driver';
}

export const repeatsDriver = (driver?: Driver, stored?: StoredDemo): boolean =>
  !!driver && driver.kind === stored?.driver && (driver.kind !== 'code' || driver.code === stored.code);

/** Gives undefined if neither the flags nor a link name a driver. */
export async function driverOf(flags: Flags, stored?: StoredDemo): Promise<Driver | undefined> {
  const answerLimit = numberOf(flags, 'answer-limit') ?? USUAL.answerLimit;
  const chosen = ['controller', 'follower', 'trust-code'].filter((name) => flags.has(name));
  if (chosen.length > 1) throw new UsageError(`--${chosen[0]} and --${chosen[1]} contradict.`);
  const file = flags.text('controller');
  if (file) return { kind: 'code', file, code: await readWith(file, codeIn), answerLimit };
  if (flags.has('follower') || stored?.driver === 'follower') return { kind: 'follower' };
  if (!stored) return undefined;
  if (stored.driver === 'hand') return { kind: 'hand', inputs: stored.inputs };
  if (flags.has('trust-code')) return { kind: 'code', file: "the link's code", code: stored.code, answerLimit };
  throw new UsageError(
    'The link holds code, which has not been run. It would run with your rights, and could read, change or send your files. ' +
      'Read it with --show-code, and pass --trust-code to run it, or drive with --controller FILE.',
  );
}

/** Where lanes overlap at an end, the pair with the shortest route is taken, as by `laneway route`. */
function shortestTrip(map: RoadMap, starts: LaneAddress[], goals: LaneAddress[], stored?: StoredDemo): Trip {
  const trips = starts
    .flatMap((start) =>
      goals.map((goal) => ({ start, goal, route: map.route(start, goal, stored?.setup.routeOptions) })),
    )
    .flatMap(({ route, ...trip }) => (route ? { trip, length: route.length } : []))
    .toSorted((a, b) => a.length - b.length);
  if (!trips.length) throw new LanewayError('no-route', 'No route leads from the start to the goal.');
  return trips[0].trip;
}

export async function tripOf(map: RoadMap, flags: Flags, stored?: StoredDemo): Promise<Trip> {
  const readPlace = await placeReader(map, flags);
  const placesOf = (name: string, fallback?: LaneAddress): LaneAddress[] | undefined => {
    const text = flags.text(name);
    if (text === undefined) return fallback && [fallback];
    return readPlace(`--${name}`, text).map(({ road, section, lane, s }) => ({ road, section, lane, s }));
  };
  const suggested = (start?: LaneAddress): Trip => {
    const trip = suggestTrip(map, start);
    if (!trip) throw new LanewayError('no-lane', 'This map has no driving lane.');
    return trip;
  };
  const starts = placesOf('from', stored?.setup.start);
  const goals = placesOf('to', stored?.setup.goal);
  if (goals) return shortestTrip(map, starts ?? [suggested().start], goals, stored);
  return stored && starts ? { start: starts[0] } : suggested(starts?.[0]);
}
