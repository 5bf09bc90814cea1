// Plays a scenario, or the chosen variations of a distribution, and reports the runs.
import { basename, relative } from 'node:path';
import { LanewayError } from '../../core/errors.ts';
import { CONTROLS_NAMES } from '../../scenario/boundary.generated.ts';
import { openDistribution } from '../../scenario/distribution.ts';
import type { ScenarioDiagnostic } from '../../scenario/index.ts';
import { DEMO_VERSIONS } from '../../sim/index.ts';
import { type Flags, UsageError } from '../command.ts';
import { complain } from '../terminal.ts';
import { compareReplay, type Labelled, runBatch } from './batch.ts';
import type { Driver } from './driving.ts';
import { appOf } from './link-maker.ts';
import type { PoseFiles } from './pose-files.ts';
import { hasCollided, passes, type Report, type Run } from './results.ts';
import { openScenarioFiles } from './scenario-files.ts';
import { ScenarioLinks } from './scenario-links.ts';
import type { ReadFiles, ScenarioJob, ScenarioOutcome, ScenarioPlan } from './scenario-process.ts';
import { placeOnDisk, type ScenarioSource } from './scenario-source.ts';
import { driverName, numberOf, type Numbers, repeatsDriver } from './settings.ts';
import type { StoredDemo } from './stored-demo.ts';
import { chooseVariations } from './variations.ts';

export type Given = {
  flags: Flags;
  source: ScenarioSource;
  numbers: Numbers;
  driver?: Driver;
  stored?: StoredDemo;
  poseFiles: PoseFiles;
};
type Job = ScenarioJob & Labelled;

/** A scenario that has not stopped after this many seconds is ended, as in the library. */
const USUAL_TIME_LIMIT = 600;
/** With any of these flags, the run is no longer the one that a link has stored. */
const CHANGING_FLAGS = ['entity', 'controls', 'vehicles', 'param', 'tick'];
/** Only this many different diagnostics are printed. */
const MAX_PRINTED = 100;

function parametersOf(flags: Flags): Record<string, string> {
  const pairs = flags.all('param').map((text): [string, string] => {
    const parts = /^\$?([^=]+)=(.*)$/s.exec(text);
    if (!parts) throw new UsageError(`--param must be NAME=VALUE, not "${text}".`);
    return [parts[1].trim(), parts[2]];
  });
  return Object.fromEntries(pairs);
}

function planOf({ flags, source, numbers, driver, stored, poseFiles }: Given): ScenarioPlan {
  const controls = flags.choice('controls', CONTROLS_NAMES) ?? stored?.controls ?? (driver ? 'all' : 'none');
  if (!driver && controls !== 'none')
    throw new UsageError(`--controls ${controls} needs a driver: --controller FILE or --follower.`);
  const entity = flags.text('entity') ?? stored?.entity;
  const { vehicles, timeLimit = USUAL_TIME_LIMIT } = numbers;
  return {
    files: source.files,
    parameters: { ...source.parameters, ...parametersOf(flags) },
    options: { entity, controls, vehicles, timeLimit, tick: numberOf(flags, 'tick') },
    driver,
    needsScore: !!driver || entity !== undefined || flags.has('pass-mark'),
    poseFormats: poseFiles.formats,
  };
}

/** `count` is that of a distribution's variations. The job that repeats a link's own run is checked against its hash. */
function jobsOf({ flags, source, numbers, driver, stored }: Given, count?: number): Job[] {
  const variations = chooseVariations(flags, count ?? 1, numbers, source.variation);
  const isReplay = repeatsDriver(driver, stored) && !CHANGING_FLAGS.some((name) => flags.has(name));
  // A shard's files are numbered even if it has only one, so that those of all shards can be put together.
  const isNumbered = count !== undefined && (variations.length > 1 || flags.has('shard') || flags.has('sample'));
  const hasSeeds = numbers.seeds > 1;
  const seeds = Array.from({ length: numbers.seeds }, (_, i) => numbers.seed + i);
  return variations.flatMap((variation) =>
    seeds.map((seed) => ({
      variation,
      seed,
      key: { ...(count !== undefined && { variation }), ...((hasSeeds || count === undefined) && { seed }) },
      suffix: (isNumbered ? `-${variation}` : '') + (hasSeeds ? `-seed${seed}` : ''),
      checkTime:
        isReplay && seed === (stored?.setup.seed ?? seed) && variation === (source.variation ?? 0)
          ? stored?.moment?.time
          : undefined,
    })),
  );
}

/** Prints each diagnostic once, however many variations have it, with a path that an editor can open. */
function printDiagnostics(source: ScenarioSource, diagnostics: ScenarioDiagnostic[]): void {
  const shown = (path: string): string => {
    const place = placeOnDisk(source, path);
    return place ? relative('', place) : path;
  };
  const paths = new Map([...new Set(diagnostics.map(({ file }) => file))].map((file) => [file, shown(file)]));
  const lines = new Set(
    diagnostics.map(
      ({ file, line, severity, message, code }) => `${paths.get(file)}:${line}: ${severity}: ${message} (${code})`,
    ),
  );
  for (const line of [...lines].slice(0, MAX_PRINTED)) complain(line);
  if (lines.size > MAX_PRINTED) complain(`${lines.size - MAX_PRINTED} more diagnostics are in the JSON report.`);
}

/** Without a pass mark, only an error fails a run. With one, so does any collision. */
const hasPassed = (outcome: ScenarioOutcome, passMark: number | null): boolean =>
  passMark === null ? !outcome.error && !outcome.skipped : passes(outcome, passMark) && !hasCollided(outcome);

function namingFile(file: string, error: unknown): unknown {
  if (!(error instanceof LanewayError) || error.message.includes(basename(file))) return error;
  const hint = error.code === 'ambiguous-file' ? ' Pass it as --scenario PATH.' : '';
  return new LanewayError(error.code, `${file}: ${error.message}${hint}`, { cause: error });
}

export async function reportOnScenario(given: Given): Promise<Report> {
  const { flags, source, numbers, driver, stored, poseFiles } = given;
  const plan = planOf(given);
  appOf(flags); // A wrong address is told before the runs, and not after them.
  const { first } = await openScenarioFiles(plan.files).catch((error: unknown) =>
    Promise.reject(plan.files.files ? error : namingFile(flags.operands[0], error)),
  );
  const distribution = first.kind === 'distribution' ? await openDistribution(first) : undefined;
  const jobs = jobsOf(given, distribution?.count);
  const read: ReadFiles = {};
  const outcomes = await runBatch<Job, ScenarioOutcome>({
    // Every built script lies in dist/lib.
    script: new URL('./cli-scenarios.js', import.meta.url),
    plan,
    jobs,
    processes: numbers.jobs,
    poseFiles,
    onResult(result): void {
      Object.assign(read, result.read);
      result.read = undefined;
    },
  });
  printDiagnostics(
    source,
    outcomes.flatMap(({ diagnostics = [] }) => diagnostics),
  );

  const passMark = driver || flags.has('pass-mark') ? numbers.passMark : null;
  const runs = outcomes.map((outcome, i): Run => ({
    key: jobs[i].key,
    passed: hasPassed(outcome, passMark),
    parameters: { ...distribution?.valuesOf(jobs[i].variation), ...plan.parameters },
    ...outcome,
    ...({ checkedHash: undefined, mapPath: undefined } as object),
    link: null,
  }));
  // The failed runs get their links first, in case there is no room for all.
  const links = new ScenarioLinks(flags, { source, plan, path: first.path, read, passMark });
  for (const passed of [false, true])
    for (const [i, run] of runs.entries()) if (run.passed === passed) run.link = links.linkTo(jobs[i], outcomes[i]);

  return {
    subject: basename(first.path),
    driver: driverName(driver),
    passMark,
    isScenario: true,
    isShard: flags.has('shard'),
    details: {
      versions: DEMO_VERSIONS,
      setup: {
        scenario: first.path,
        variations: distribution?.count,
        sample: flags.number('sample'),
        shard: flags.text('shard'),
        parameters: plan.parameters,
        driver: driver?.kind ?? null,
        controller: driver?.kind === 'code' ? driver.file : undefined,
        ...plan.options,
        seed: numbers.seed,
        seeds: numbers.seeds,
      },
      replay: stored && compareReplay(stored, jobs, outcomes),
    },
    linkNotes: links.notes,
    runs,
  };
}
