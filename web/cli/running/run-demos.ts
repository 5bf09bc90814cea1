// Runs one demo with several seeds, and reports the runs.
import { LanewayError, loadMap } from '../../core/index.ts';
import { createDemo, DEMO_VERSIONS } from '../../sim/index.ts';
import type { Flags } from '../command.ts';
import { inFile, readSigns } from '../input.ts';
import { complain, progress } from '../terminal.ts';
import { compareReplay, type Labelled, runBatch } from './batch.ts';
import type { DemoPlan } from './demo-process.ts';
import type { DemoJob, Driver } from './driving.ts';
import { LinkMaker, type MapSource } from './link-maker.ts';
import type { PoseFiles } from './pose-files.ts';
import { passes, type Report } from './results.ts';
import { driverName, type Numbers, repeatsDriver, tripOf } from './settings.ts';
import { demoFields, type StoredDemo } from './stored-demo.ts';

/** `isTemporary` says whether a link shows the map's temporary lanes. */
type Given = {
  flags: Flags;
  map: MapSource;
  numbers: Numbers;
  driver: Driver;
  stored?: StoredDemo;
  isTemporary: boolean;
  poseFiles: PoseFiles;
};
/** The route's length is in metres, and null without a goal. The limit is in seconds. */
type Prepared = { plan: DemoPlan; routeLength: number | null; timeLimit: number };

/** With any of these flags, the run is no longer the one that a link has stored. */
const CHANGING_FLAGS = ['from', 'to', 'vehicles', 'pedestrians'];

/** Sets the demo up once, so that a fault in the set-up is told before any run begins. */
async function prepare({
  flags,
  map: { name, file, bytes },
  numbers,
  driver,
  stored,
  isTemporary,
  poseFiles,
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
  const plan: DemoPlan = { map: { name, bytes, layer, signs }, setup, driver, poseFormats: poseFiles.formats };
  return { plan, routeLength: demo.route?.length ?? null, timeLimit: demo.timeLimit };
}

const changesSetup = (flags: Flags): boolean => CHANGING_FLAGS.some((name) => flags.has(name));

/** The job that repeats a link's own run is checked against the link's hash. */
function jobsOf({ flags, numbers, driver, stored }: Given): (DemoJob & Labelled)[] {
  const isReplay = repeatsDriver(driver, stored) && !changesSetup(flags);
  return Array.from({ length: numbers.seeds }, (_, i) => numbers.seed + i).map((seed) => ({
    seed,
    key: { seed },
    suffix: numbers.seeds > 1 ? `-seed${seed}` : '',
    checkTime: isReplay && seed === stored?.setup.seed ? stored.moment?.time : undefined,
  }));
}

export async function reportOnDemos(given: Given): Promise<Report> {
  const { flags, map, numbers, driver, stored, poseFiles } = given;
  const { passMark, seed, seeds } = numbers;
  const { plan, routeLength, timeLimit } = await prepare(given);
  const task = changesSetup(flags) || flags.has('time-limit') ? undefined : stored?.task;
  const links = new LinkMaker(map, flags, plan.map.layer, demoFields(plan, { seed, passMark, task }));
  const jobs = jobsOf(given);
  // Every built script lies in dist/lib.
  const script = new URL('./cli-demos.js', import.meta.url);
  const outcomes = await runBatch({ script, plan, jobs, processes: numbers.jobs, poseFiles });
  const controller = driver.kind === 'code' ? driver.file : undefined;
  return {
    subject: map.name,
    driver: driverName(driver),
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
      replay: stored && compareReplay(stored, jobs, outcomes),
    },
    linkNotes: links.notes,
    runs: outcomes.map((outcome, i) => ({
      key: jobs[i].key,
      passed: passes(outcome, passMark),
      ...outcome,
      checkedHash: undefined,
      link: links.linkTo(demoFields(plan, { seed: jobs[i].seed, passMark, task }, outcome)),
    })),
  };
}
