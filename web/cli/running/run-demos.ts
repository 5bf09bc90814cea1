// Runs one demo with several seeds, and reports the runs.
import { basename } from 'node:path';
import { LanewayError, loadMap } from '../../core/index.ts';
import { createDemo, DEMO_VERSIONS } from '../../sim/index.ts';
import type { Flags } from '../command.ts';
import { inFile, readSigns } from '../input.ts';
import { complain, print, printVerbatim, progress } from '../terminal.ts';
import type { DemoJob, DemoOutcome, DemoPlan, Driver } from './demo-process.ts';
import { invalidLink } from './link-format.ts';
import { LinkMaker, type MapSource } from './link-maker.ts';
import { runJobs } from './pool.ts';
import { deliver, outputLines, reportsWanted } from './reports.ts';
import { lostOutcome, passes, type Report } from './results.ts';
import { driverOf, type Numbers, numbersOf, tripOf } from './settings.ts';
import { mapOf, readSource } from './source.ts';
import { demoFields, readDemo, type StoredDemo } from './stored-demo.ts';

/** `isTemporary` says whether a link shows the map's temporary lanes. */
type Given = {
  flags: Flags;
  map: MapSource;
  numbers: Numbers;
  driver: Driver;
  stored?: StoredDemo;
  isTemporary: boolean;
};
/** The route's length is in metres, and null without a goal. The limit is in seconds. */
type Prepared = { plan: DemoPlan; routeLength: number | null; timeLimit: number };

/** With any of these flags, the run is no longer the one that a link has stored. */
const CHANGING_FLAGS = ['from', 'to', 'vehicles', 'pedestrians'];
const DRIVER_NAMES = { follower: 'The follower', hand: 'Driving by hand' };

/** Sets the demo up once, so that a fault in the set-up is told before any run begins. */
async function prepare({
  flags,
  map: { name, file, bytes },
  numbers,
  driver,
  stored,
  isTemporary,
}: Given): Promise<Prepared> {
  const layer = isTemporary || flags.has('temporary') ? 'temporary' : 'permanent';
  const signs = await readSigns(flags);
  const map = await loadMap(bytes, { layer, signs, onProgress: progress(name) }).catch((error: unknown) =>
    Promise.reject(inFile(file ?? name, error)),
  );
  const { seed, vehicles, pedestrians, timeLimit } = numbers;
  const setup = { ...stored?.setup, ...(await tripOf(map, flags, stored)), seed, vehicles, pedestrians, timeLimit };
  const demo = createDemo(map, { ...setup, vehicles: 0, pedestrians: 0 });
  demo.simulation.dispose();
  map.dispose();
  if (!demo.route && driver.kind === 'follower')
    throw new LanewayError('no-route', 'The follower needs a route, and the run has no goal. Pass --from and --to.');
  if (!demo.route) complain('The run has no goal, so only its events count for the score.');
  const plan: DemoPlan = { map: { bytes, layer, signs }, setup, driver };
  return { plan, routeLength: demo.route?.length ?? null, timeLimit: demo.timeLimit };
}

const changesSetup = (flags: Flags): boolean => CHANGING_FLAGS.some((name) => flags.has(name));

/** The job that repeats a link's own run is checked against the link's hash. */
function jobsOf({ flags, numbers, driver, stored }: Given): DemoJob[] {
  const hasSameDriver = driver.kind === stored?.driver && (driver.kind !== 'code' || driver.code === stored.code);
  const isReplay = hasSameDriver && !changesSetup(flags);
  return Array.from({ length: numbers.seeds }, (_, i) => numbers.seed + i).map((seed) => ({
    seed,
    checkTime: isReplay && seed === stored.setup.seed ? stored.moment?.time : undefined,
  }));
}

async function runAll(plan: DemoPlan, jobs: DemoJob[], processes: number): Promise<DemoOutcome[]> {
  const show = progress('laneway');
  let loaded = 0;
  show({ stage: 'running', loaded, total: jobs.length });
  const outcomes = await runJobs<DemoPlan, DemoJob, DemoOutcome>({
    // Every built script lies in dist/lib.
    script: new URL('./cli-demos.js', import.meta.url),
    plan,
    jobs,
    processes,
    whenLost: lostOutcome,
    onResult({ output }, { seed }): void {
      for (const line of outputLines(output)) complain(`seed ${seed} printed: ${line}`);
      show({ stage: 'running', loaded: ++loaded, total: jobs.length });
    },
  });
  const ignored = new Set(outcomes.flatMap((outcome) => outcome.ignored));
  if (ignored.size) complain(`The controller returned what could not be used: ${[...ignored].join(', ')}.`);
  return outcomes;
}

/** Says whether a replay came to the link's state, and gives that for the JSON. */
function compareReplay({ moment, hasSameVersions }: StoredDemo, outcome?: DemoOutcome): object {
  if (!moment || !outcome) return { hasSameVersions, matches: null };
  const { time, hash } = moment;
  const found = outcome.checkedHash ?? null;
  if (found === hash) complain(`The replay has the link's state at ${time} s.`);
  else if (found) complain(`The replay differs from the link: at ${time} s its state is ${found}, and not ${hash}.`);
  else complain(`The replay differs from the link: it ended before ${time} s.`);
  return { hasSameVersions, matches: found === hash, time, storedHash: hash, hash: found };
}

async function reportOn(given: Given): Promise<Report> {
  const { flags, map, numbers, driver, stored } = given;
  const { passMark, seed, seeds } = numbers;
  const { plan, routeLength, timeLimit } = await prepare(given);
  const task = changesSetup(flags) || flags.has('time-limit') ? undefined : stored?.task;
  const links = new LinkMaker(map, flags, plan.map.layer, demoFields(plan, { seed, passMark, task }));
  if (stored && !stored.hasSameVersions)
    complain('The link was made with another version of the simulation, so its replay may differ.');
  const jobs = jobsOf(given);
  const outcomes = await runAll(plan, jobs, numbers.jobs);
  const controller = driver.kind === 'code' ? driver.file : undefined;
  return {
    subject: map.name,
    driver: driver.kind === 'code' ? basename(driver.file) : DRIVER_NAMES[driver.kind],
    passMark,
    details: {
      versions: DEMO_VERSIONS,
      setup: {
        map: map.file ?? map.name,
        driver: driver.kind,
        controller,
        ...plan.setup,
        seeds,
        timeLimit,
        routeLength,
        task,
      },
      replay: stored && compareReplay(stored, outcomes[jobs.findIndex(({ checkTime }) => checkTime)]),
    },
    linkNotes: links.notes,
    runs: outcomes.map((outcome, i) => ({
      key: { seed: jobs[i].seed },
      passed: passes(outcome, passMark),
      ...outcome,
      checkedHash: undefined,
      link: links.linkTo(demoFields(plan, { seed: jobs[i].seed, passMark, task }, outcome)),
    })),
  };
}

export async function runDemos(flags: Flags): Promise<number> {
  const destinations = reportsWanted(flags);
  const source = await readSource(flags);
  const stored = source.link && readDemo(source.link.state.demo);
  if (stored && flags.has('show-code'))
    return flags.has('json') ? print({ code: stored.code }) : printVerbatim(stored.code);
  const numbers = numbersOf(flags, stored);
  const driver = await driverOf(flags, stored);
  if (driver.kind === 'hand' && !driver.inputs.length)
    throw invalidLink('The demo is for driving by hand, and holds no drive. Pass --controller FILE or --follower.');
  const map = await mapOf(source, flags);
  const isTemporary = source.link?.state.laneLayer === 'temporary';
  const inputs = [source.file, map.file, flags.text('controller'), flags.text('signs')];
  return deliver(destinations, inputs, () => reportOn({ flags, map, numbers, driver, stored, isTemporary }));
}
