// The script of a process that plays one variation of a scenario after another.
import { setImmediate } from 'node:timers/promises';
import { LanewayError } from '../../core/errors.ts';
import { createRecorder, type Recorder } from '../../recording/index.ts';
import { openDistribution } from '../../scenario/distribution.ts';
import type { DriveOptions, Scenario, ScenarioDemo, ScenarioDiagnostic, ScenarioRun } from '../../scenario/index.ts';
import type { Library } from '../../scenario/library.ts';
import { loadVariant } from '../../scenario/scenario.ts';
import {
  type DemoJob,
  type Driven,
  type Driver,
  runWith,
  STEPS_BETWEEN_PAUSES,
  STEPS_PER_SECOND,
  stepsTo,
} from './driving.ts';
import { serveJobs } from './pool.ts';
import { type PoseFormat, savePoses } from './pose-formats.ts';
import { type JobOutcome, type NamedEvent, NOT_RUN, secondsSince } from './results.ts';
import { openScenarioFiles, type ScenarioFiles } from './scenario-files.ts';

export type ScenarioPlan = {
  files: ScenarioFiles;
  parameters: Record<string, string>;
  options: Pick<DriveOptions, 'entity' | 'controls' | 'tick' | 'vehicles'> & { timeLimit: number };
  driver?: Driver;
  /** If this is true, a scenario without a vehicle is refused. Otherwise it is played without a score. */
  needsScore: boolean;
  poseFormats: PoseFormat[];
};
export type ScenarioJob = DemoJob & { variation: number };
/** The OpenSCENARIO files are given as text, and the maps as bytes, by their paths. */
export type ReadFiles = Record<string, string | Uint8Array>;
export type ScenarioOutcome = JobOutcome & {
  entity?: string;
  diagnostics?: ScenarioDiagnostic[];
  mapPath?: string | null;
  /** The process has read these files since its last job. The links need them. */
  read?: ReadFiles;
};
type Played = Omit<ScenarioOutcome, 'wallTime'>;

/** These faults lie in the set-up and not in one variation, so they end the command. */
const SETUP_FAULTS = /^(missing-|ambiguous-file$|not-openscenario$|invalid-argument$|unknown-parameter$|no-ego$)/;
/** Times are rounded to this many parts of a second, since they are products of ticks. */
const TIME_PARTS = 1e6;

function named(event: NamedEvent, demo: ScenarioDemo): NamedEvent {
  const name = 'other' in event ? demo.nameOf(event.other.id) : undefined;
  return name !== undefined && 'other' in event ? { ...event, other: { ...event.other, name } } : event;
}

async function playUnscored(run: ScenarioRun, timeLimit: number, onFrame: () => void): Promise<Driven> {
  onFrame();
  for (let step = 1; !run.finished && step <= stepsTo(timeLimit); step++) {
    run.step(1 / STEPS_PER_SECOND);
    onFrame();
    if (step % STEPS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return { ...NOT_RUN, finish: 'timeLimit', hash: run.hash() };
}

function diagnosticsOf(scenario: Scenario, run: ScenarioRun): ScenarioDiagnostic[] {
  // The faults of the Init are in both lists.
  const all = [...scenario.diagnostics, ...run.diagnostics];
  return [...new Map(all.map((each) => [JSON.stringify([each.file, each.line, each.message]), each])).values()];
}

async function play(scenario: Scenario, plan: ScenarioPlan, job: ScenarioJob): Promise<Played> {
  const { driver, needsScore, poseFormats } = plan;
  const options = { ...plan.options, seed: job.seed, follower: driver?.kind === 'follower' };
  const demo = needsScore || scenario.ego !== null ? scenario.createDemo(options) : undefined;
  const run = demo?.run ?? scenario.createRun(options);
  try {
    const recorder: Recorder | undefined = poseFormats.length
      ? createRecorder({ host: demo?.entity, map: scenario.map, mapName: scenario.mapPath?.split('/').pop() })
      : undefined;
    let end = { time: 0, isFinished: false };
    const onFrame = (): void => {
      end = { time: Math.round(run.time * TIME_PARTS) / TIME_PARTS, isFinished: run.finished };
      recorder?.add(run);
    };
    const driven = await (demo
      ? runWith(driver, demo, { ...job, onFrame })
      : playUnscored(run, options.timeLimit, onFrame));
    const diagnostics = diagnosticsOf(scenario, run);
    const fault = diagnostics.find(({ severity }) => severity === 'error');
    return {
      ...driven,
      time: end.time,
      finish: end.isFinished ? 'storyboard' : driven.finish,
      error: driven.error ?? (fault ? `${fault.file}:${fault.line}: ${fault.message}` : null),
      events: demo ? driven.events.map((event) => named(event, demo)) : [],
      entity: demo?.entity,
      diagnostics,
      mapPath: scenario.mapPath,
      poses: await savePoses(recorder, poseFormats),
    };
  } finally {
    run.dispose();
  }
}

/** Gives the files that are not yet among those `sent`, and adds them. A map is new only with the first scenario on it. */
async function newFiles(library: Library, mapPath: string | null, sent: Set<string>): Promise<ReadFiles> {
  const files: [string, string | Uint8Array][] = [];
  for (const [path, bytes] of library.used) {
    if (sent.has(path)) continue;
    sent.add(path);
    files.push([path, path === mapPath ? bytes : new TextDecoder().decode((await library.open(path))?.utf8)]);
  }
  return Object.fromEntries(files);
}

serveJobs(async (plan: ScenarioPlan) => {
  const { library, first } = await openScenarioFiles(plan.files);
  const distribution = first.kind === 'distribution' ? await openDistribution(first) : undefined;
  const sent = new Set<string>();
  let last: Scenario | undefined;

  const attempt = async (job: ScenarioJob): Promise<Played> => {
    let read: ReadFiles | undefined;
    try {
      const variant = { variation: job.variation, parameters: plan.parameters };
      const scenario = await loadVariant(library, first, variant, undefined, distribution);
      // The last scenario has kept the map loaded until now.
      last?.dispose();
      last = scenario;
      read = await newFiles(library, scenario.mapPath, sent);
      return { ...(await play(scenario, plan, job)), read };
    } catch (error) {
      if (!distribution || !(error instanceof LanewayError) || SETUP_FAULTS.test(error.code)) throw error;
      if (error.code === 'parameter-constraint') return { ...NOT_RUN, finish: 'skipped', skipped: error.message };
      return { ...NOT_RUN, error: error.message, read };
    }
  };
  return async (job: ScenarioJob): Promise<ScenarioOutcome> => {
    const began = performance.now();
    return { ...(await attempt(job)), wallTime: secondsSince(began) };
  };
});
