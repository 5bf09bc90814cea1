// Shares jobs among child processes. They are no threads, since a thread that exhausts its memory can end the whole process.
import { type ChildProcess, fork } from 'node:child_process';
import { LanewayError, messageOf } from '../../core/errors.ts';

type Request<Plan, Job> = { plan?: Plan; job: Job };
type Reply<Result> = { result: Result } | { failure: { code: string; message: string } };

export type Work<Plan, Job, Result> = {
  /** This script calls `serveJobs`. */
  script: URL;
  /** Each process gets this once. It holds what all jobs have in common. */
  plan: Plan;
  jobs: Job[];
  /** At most this many processes run at once. */
  processes: number;
  /** Gives the result of a job whose process has died. `cause` is a signal's name or an exit status. */
  whenLost: (cause: string) => Result;
  /** Is called as each job ends, in no particular order. */
  onResult: (result: Result, job: Job) => Promise<void>;
};

/** Gives the process's reply, or else what has ended it. */
function exchange<Result>(child: ChildProcess, request: object): Promise<Reply<Result> | string> {
  return new Promise((resolve, reject): void => {
    child.removeAllListeners('message').removeAllListeners('close').removeAllListeners('error');
    child.on('message', (reply: Reply<Result>): void => resolve(reply));
    child.on('close', (status, signal): void => resolve(signal ?? `exit status ${status}`));
    child.on('error', reject);
    // A message cannot be sent to a process that has died, which `close` reports.
    child.send(request, (): void => {});
  });
}

/** Gives the results in the order of the jobs. If a job throws, all work ends with its error. */
export async function runJobs<Plan, Job, Result>(work: Work<Plan, Job, Result>): Promise<Result[]> {
  const { script, plan, jobs, processes, whenLost, onResult } = work;
  const results: Result[] = [];
  const children: ChildProcess[] = [];
  let next = 0;
  let hasEnded = false;
  const takeJobs = async (): Promise<void> => {
    let child: ChildProcess | undefined;
    while (next < jobs.length) {
      const index = next++;
      const request: Request<Plan, Job> = { job: jobs[index] };
      if (!child?.connected) {
        child = fork(script, { serialization: 'advanced', stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
        children.push(child);
        request.plan = plan;
      }
      const reply = await exchange<Result>(child, request);
      if (hasEnded) return;
      if (typeof reply === 'string') results[index] = whenLost(reply);
      else if ('failure' in reply) throw new LanewayError(reply.failure.code, reply.failure.message);
      else results[index] = reply.result;
      await onResult(results[index], jobs[index]);
    }
  };
  try {
    await Promise.all(Array.from({ length: Math.min(processes, jobs.length) }, takeJobs));
    return results;
  } finally {
    hasEnded = true;
    for (const child of children) child.kill('SIGKILL');
  }
}

/** This is the child's end. `prepare` takes the plan, and gives the function that does one job. Their types are the script's. */
export function serveJobs(prepare: (plan: never) => Promise<(job: never) => Promise<unknown>>): void {
  let preparing: Promise<(job: never) => Promise<unknown>> | undefined;
  const replyTo = async ({ plan, job }: Request<never, never>): Promise<Reply<unknown>> => {
    try {
      const doJob = await (preparing ??= prepare(plan as never));
      return { result: await doJob(job) };
    } catch (error) {
      return { failure: { code: error instanceof LanewayError ? error.code : 'failed', message: messageOf(error) } };
    }
  };
  process.on('message', (request: Request<never, never>): void => {
    void replyTo(request).then((reply) => process.send?.(reply));
  });
  // No process outlives the command, however that ends.
  process.on('disconnect', (): never => process.exit());
}
