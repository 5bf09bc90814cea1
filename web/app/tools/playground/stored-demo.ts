// What a link holds of the playground. docs/playground.md gives the format.
import { DEMO_VERSIONS } from 'laneway/sim';
import { t } from './chinese.ts';
import { USUAL_PASS_MARK } from './outcome.ts';
import { type Part, type Staging, stagingOf } from './plan.ts';
import { membersOf, readSetup, type Setup } from './setup.ts';
import { stepAfter, stepAt, timeAt } from './steps.ts';
import { isTape, type Tape } from './tape.ts';
import type { Trip } from './trip.ts';

/** The first release wrote no version, and neither a driver nor a time. Version 2 had no staging, pass mark or task. */
const VERSION = 3;
/** A stored run may have lasted this many seconds. */
const MAX_SECONDS = 1e6;

/** A moment of a run: its time in seconds, the hash of its state, and for a run by hand, what the hands did until then. */
export type Moment = { time: number; hash?: string; inputs?: Tape };
/** `task` is an id. `otherVersions` is set if the demo was made with another version of the simulation. */
export type Demo = {
  setup: Setup;
  /** A demo has either a trip or a part in a scenario. */
  trip?: Trip;
  part?: Part;
  staging: Staging;
  task?: string;
  moment?: Moment;
  otherVersions?: object;
};

export function storeDemo({ setup, trip, part, staging, task, moment, otherVersions }: Demo): object {
  const pedestrians = setup.pedestrians === 0 ? undefined : setup.pedestrians;
  const passMark = setup.passMark === USUAL_PASS_MARK && !task ? undefined : setup.passMark;
  const versions = otherVersions ?? DEMO_VERSIONS;
  return { version: VERSION, ...trip, ...part, ...setup, pedestrians, ...staging, passMark, task, ...moment, versions };
}

function readMoment({ time = 0, hash, inputs, entity }: Record<string, unknown>): Moment | undefined {
  if (typeof time !== 'number' || time < 0 || time > MAX_SECONDS)
    throw new Error(t('The demo’s time must be from 0 to {} s.', MAX_SECONDS));
  if (inputs !== undefined && !isTape(inputs)) throw new Error(t('The demo’s record of driving by hand is damaged.'));
  // A scenario may stop within a step.
  const step = entity === undefined ? stepAt(time) : stepAfter(time);
  return step ? { time: timeAt(step), hash: typeof hash === 'string' ? hash : undefined, inputs } : undefined;
}

/** Throws a message for the user. The trip is checked by the simulation, and the panel shows what that refuses. */
export function readDemo(stored: unknown): Demo {
  const members = membersOf(stored);
  const { version, start, goal, routeOptions, task, entity, controls } = members;
  if (typeof version === 'number' && version > VERSION)
    throw new Error(t('The demo was made by a newer Laneway, as version {}.', version));
  const { model, observation } = membersOf(members.versions);
  const isExact = model === DEMO_VERSIONS.model && observation === DEMO_VERSIONS.observation;
  return {
    setup: readSetup(stored),
    ...(typeof entity === 'string'
      ? { part: { entity, controls: controls === 'pedals' ? controls : 'all' } }
      : { trip: { start, goal, routeOptions } as Trip }),
    staging: stagingOf(members),
    task: typeof task === 'string' ? task : undefined,
    moment: readMoment(members),
    otherVersions: isExact ? undefined : { observation, model },
  };
}
