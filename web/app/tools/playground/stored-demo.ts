// What a link holds of the playground. docs/playground.md gives the format.
import { DEMO_VERSIONS } from 'laneway/sim';
import { t } from './chinese.ts';
import { membersOf, readSetup, type Setup } from './setup.ts';
import { isTape, type Tape } from './tape.ts';
import type { Trip } from './trip.ts';

/** The first release wrote no version, and neither a driver nor a time. */
const VERSION = 2;
/** A stored run may have lasted this many seconds. */
const MAX_SECONDS = 1e6;

/** A moment of a run: its time in seconds, the hash of its state, and for a run by hand, what the hands did until then. */
export type Moment = { time: number; hash?: string; inputs?: Tape };
/** `isExact` says whether the demo was made with this version of the simulation. */
export type Demo = { setup: Setup; trip: Trip; moment?: Moment; isExact: boolean };

export function storeDemo({ setup, trip, moment }: Omit<Demo, 'isExact'>): object {
  const pedestrians = setup.pedestrians === 0 ? undefined : setup.pedestrians;
  return { version: VERSION, ...trip, ...setup, pedestrians, ...moment, versions: DEMO_VERSIONS };
}

function readMoment({ time = 0, hash, inputs }: Record<string, unknown>): Moment | undefined {
  if (typeof time !== 'number' || time < 0 || time > MAX_SECONDS)
    throw new Error(t('The demo’s time must be from 0 to {} s.', MAX_SECONDS));
  if (inputs !== undefined && !isTape(inputs)) throw new Error(t('The demo’s record of driving by hand is damaged.'));
  return time ? { time, hash: typeof hash === 'string' ? hash : undefined, inputs } : undefined;
}

/** Throws a message for the user. The trip is checked by the simulation, and the panel shows what that refuses. */
export function readDemo(stored: unknown): Demo {
  const members = membersOf(stored);
  const { version, start, goal, routeOptions } = members;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('The demo was made by a newer Laneway, as version {}.', version));
  const { model, observation } = membersOf(members.versions);
  return {
    setup: readSetup(stored),
    trip: { start, goal, routeOptions } as Trip,
    moment: readMoment(members),
    isExact: model === DEMO_VERSIONS.model && observation === DEMO_VERSIONS.observation,
  };
}
