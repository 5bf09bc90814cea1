// Has a batch of runs done by several processes, and passes on what each prints and records as it ends.
import { complain, progress } from '../terminal.ts';
import { runJobs } from './pool.ts';
import type { PoseFiles } from './pose-files.ts';
import { outputLines } from './reports.ts';
import { type JobOutcome, type Key, lostOutcome } from './results.ts';
import type { StoredDemo } from './stored-demo.ts';
import { nameOf } from './table.ts';

/** `key` names the run in messages, and `suffix` tells its files of poses from those of the others. */
export type Labelled = { key: Key; suffix: string; checkTime?: number };
type Batch<Job, Result> = {
  script: URL;
  plan: unknown;
  jobs: Job[];
  processes: number;
  poseFiles: PoseFiles;
  onResult?: (result: Result) => void;
};

/** All that `Result` adds to an outcome must be optional, since a process that dies gives none of it. */
export async function runBatch<Job extends Labelled, Result extends JobOutcome>({
  poseFiles,
  onResult,
  ...work
}: Batch<Job, Result>): Promise<Result[]> {
  const show = progress('laneway');
  const total = work.jobs.length;
  let loaded = 0;
  show({ stage: 'running', loaded, total });
  const outcomes = await runJobs<unknown, Job, Result>({
    ...work,
    whenLost: (cause) => lostOutcome(cause) as Result,
    async onResult(result, job): Promise<void> {
      for (const line of outputLines(result.output)) complain(`${nameOf(job)} printed: ${line}`);
      onResult?.(result);
      if (result.poses) result.poseFiles = await poseFiles.write(result.poses, job.suffix);
      result.poses = undefined;
      show({ stage: 'running', loaded: ++loaded, total });
    },
  });
  const ignored = new Set(outcomes.flatMap((outcome) => outcome.ignored));
  if (ignored.size) complain(`The controller returned what could not be used: ${[...ignored].join(', ')}.`);
  return outcomes;
}

/** Says whether the job with a `checkTime` came to the link's state, and gives that for the JSON. */
export function compareReplay(
  { moment, hasSameVersions }: StoredDemo,
  jobs: Labelled[],
  outcomes: JobOutcome[],
): object {
  if (!hasSameVersions) complain('The link was made with another version of the simulation, so its replay may differ.');
  const outcome = outcomes.find((_, i) => jobs[i].checkTime);
  if (!moment || !outcome) return { hasSameVersions, matches: null };
  const { time, hash } = moment;
  const found = outcome.checkedHash ?? null;
  if (found === hash) complain(`The replay has the link's state at ${time} s.`);
  else if (found) complain(`The replay differs from the link: at ${time} s its state is ${found}, and not ${hash}.`);
  else complain(`The replay differs from the link: it ended before ${time} s.`);
  return { hasSameVersions, matches: found === hash, time, storedHash: hash, hash: found };
}
