// Reads and writes a link's `demo`. docs/playground.md gives the format.
import type { DriveOptions } from '../../scenario/index.ts';
import { DEMO_VERSIONS, type DemoSetup } from '../../sim/index.ts';
import type { Driver } from './driving.ts';
import { invalidLink, type Members, membersOf } from './link-format.ts';
import { isTape, type Tape } from './tape.ts';

const VERSION = 3;
const DRIVERS = ['code', 'hand', 'follower'] as const;
const SETUP_FIELDS = [
  'seed',
  'vehicles',
  'pedestrians',
  'start',
  'goal',
  'routeOptions',
  'egoSpeed',
  'mix',
  'actors',
  'lights',
  'timeLimit',
] as const;
export const MAX_SECONDS = 1e6;

/** The set-up is as it was stored, and has not been checked. */
export type StoredDemo = Pick<DriveOptions, 'entity' | 'controls'> & {
  setup: Partial<DemoSetup>;
  driver: (typeof DRIVERS)[number];
  code: string;
  inputs: Tape;
  passMark?: number;
  task?: unknown;
  /** The sender's run had this hash at this time. */
  moment?: { time: number; hash: string };
  /** Whether it was made with this version of the simulation. */
  hasSameVersions: boolean;
};

/** A scenario's demo has an entity and its controls in place of a start. */
export function readDemo(stored: unknown, isScenario: boolean): StoredDemo {
  if (!stored) throw invalidLink('The link holds no demo. Share it while the playground is open.');
  const members = membersOf(stored);
  const { version, driver, code, inputs = [], passMark, task, time = 0, hash } = members;
  if (typeof version === 'number' && version > VERSION)
    throw invalidLink(`The demo was made by a newer Laneway, as version ${version}.`);
  if (typeof time !== 'number' || time < 0 || time > MAX_SECONDS)
    throw invalidLink(`The demo's time must be from 0 to ${MAX_SECONDS} s.`);
  if (!isTape(inputs)) throw invalidLink("The demo's record of driving by hand is damaged.");
  if (!isScenario && !members.start) throw invalidLink('The demo has no start.');
  const { model, observation } = membersOf(members.versions);
  return {
    setup: Object.fromEntries(SETUP_FIELDS.map((name) => [name, members[name] ?? undefined])),
    driver: DRIVERS.find((kind) => kind === driver) ?? 'code',
    code: typeof code === 'string' ? code : '',
    inputs,
    entity: (members.entity ?? undefined) as StoredDemo['entity'],
    controls: (members.controls ?? undefined) as StoredDemo['controls'],
    passMark: passMark as number | undefined,
    task,
    moment: time && typeof hash === 'string' ? { time, hash } : undefined,
    hasSameVersions: model === DEMO_VERSIONS.model && observation === DEMO_VERSIONS.observation,
  };
}

/** Gives the fields of a link's state that replay a run up to its end. `others` are the seed, the pass mark and the task. */
export function demoFields(
  { setup, driver }: { setup: object; driver: Driver },
  others: Members,
  end?: { time: number; hash?: string | null },
): Members {
  const demo = {
    version: VERSION,
    ...setup,
    ...others,
    driver: driver.kind,
    code: driver.kind === 'code' ? driver.code : '',
    inputs: driver.kind === 'hand' ? driver.inputs : undefined,
    ...(end?.time ? { time: end.time, hash: end.hash } : {}),
    versions: DEMO_VERSIONS,
  };
  return { demo, panels: ['playground'] };
}
