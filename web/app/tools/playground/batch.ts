// Runs one set-up with a row of seeds, out of sight, and keeps a result for each.
import type { NavMesh } from 'laneway/nav';
import { type Demo, demoNavOptions } from 'laneway/sim';
import { messageOf } from '../../shell/errors.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { buildPavements, keyOf, type Plan, startDemo } from './plan.ts';
import { Sandbox, SandboxFailure } from './sandbox.ts';
import { breathe, SLICE_MS } from './steps.ts';

export const SEED_COUNT = 20;
/** This many seeds run at a time, so that the page simulates one while another's controller thinks. */
const AT_ONCE = 2;

/** `key` says what was run. `results` has an entry for each seed from the first on, which is null until that has run. */
type BatchData = { key: string; firstSeed: number; results: (Outcome | null)[] };
/** The browser keeps this. It has the size of the map's file, since an address may come to hold another. */
export type KeptBatch = BatchData & { mapBytes?: number; watchedSeed?: number };

/** Drives until the run is over. A fresh sandbox gives it a fresh controller. */
async function drive(demo: Demo, { setup: { driver, code, seed } }: Plan, signal: AbortSignal): Promise<void> {
  const sandbox = driver === 'code' ? new Sandbox() : undefined;
  const end = (): void => sandbox?.dispose();
  signal.addEventListener('abort', end);
  try {
    await sandbox?.start({ code, seed });
    let until = 0;
    while (!signal.aborted && !demo.isOver) {
      const reply = sandbox && (await sandbox.ask(demo.observe()));
      if (signal.aborted) return;
      demo.advance(reply?.control);
      if (sandbox || performance.now() < until) continue;
      await breathe();
      until = performance.now() + SLICE_MS;
    }
  } finally {
    signal.removeEventListener('abort', end);
    end();
  }
}

/** A controller's error is a result. It throws what keeps the run from starting. */
export async function runToEnd(plan: Plan, navMesh: NavMesh | undefined, signal: AbortSignal): Promise<Outcome> {
  const demo = startDemo(plan, navMesh);
  try {
    await drive(demo, plan, signal);
    return outcomeOf(demo);
  } catch (error) {
    if (error instanceof SandboxFailure) throw error;
    return outcomeOf(demo, messageOf(error));
  } finally {
    demo.simulation.dispose();
  }
}

export class Batch {
  readonly data: BatchData;
  /** This error has stopped the batch. */
  failure?: { error: unknown };
  /** Whether the map has been loaded again since the batch began. */
  isOutdated: boolean = false;
  /** The user has last asked to watch this seed. */
  watchedSeed?: number;
  #running?: AbortController;

  constructor(data: BatchData) {
    this.data = data;
  }

  static for(plan: Plan): Batch {
    const results = Array.from({ length: SEED_COUNT }, () => null);
    return new Batch({ key: keyOf(plan), firstSeed: plan.setup.seed, results });
  }

  static restored({ mapBytes, watchedSeed, ...data }: KeptBatch, mapFile: Blob | null): Batch {
    const batch = new Batch({ ...data, results: [...data.results] });
    return Object.assign(batch, { watchedSeed, isOutdated: mapBytes !== mapFile?.size });
  }

  toKeep(mapFile: Blob | null): KeptBatch {
    const { data, watchedSeed, isOutdated } = this;
    return { ...data, results: [...data.results], watchedSeed, mapBytes: isOutdated ? undefined : mapFile?.size };
  }

  get isRunning(): boolean {
    return !!this.#running;
  }

  get finished(): Outcome[] {
    return this.data.results.filter((result) => result !== null);
  }

  /** Whether this plan would give other results, or is of other seeds. */
  isStaleFor(plan: Plan | undefined): boolean {
    if (!plan || this.isOutdated || keyOf(plan) !== this.data.key) return true;
    return plan.setup.seed !== this.data.firstSeed && plan.setup.seed !== this.watchedSeed;
  }

  canResumeFor(plan: Plan | undefined): boolean {
    const done = this.finished.length;
    return done > 0 && done < SEED_COUNT && !this.isStaleFor(plan);
  }

  /** Runs the seeds that have no result yet. `onChange` hears of the start, of each result, and of the end. */
  async run(plan: Plan, onChange: () => void): Promise<void> {
    const { firstSeed, results } = this.data;
    const running = (this.#running = new AbortController());
    const { signal } = running;
    const waiting = results.flatMap((result, index) => (result ? [] : index));
    let mesh: NavMesh | undefined;
    const fail = (error: unknown): void => {
      if (!signal.aborted) this.failure = { error };
      running.abort();
    };
    const work = async (): Promise<void> => {
      for (let index = waiting.shift(); index !== undefined && !signal.aborted; index = waiting.shift()) {
        const outcome = await runToEnd({ ...plan, setup: { ...plan.setup, seed: firstSeed + index } }, mesh, signal);
        if (signal.aborted) return;
        results[index] = outcome;
        onChange();
      }
    };
    this.failure = undefined;
    onChange();
    try {
      if (plan.trip && plan.setup.pedestrians)
        mesh = await buildPavements(plan.map, demoNavOptions(plan.map, plan.trip), signal);
      await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch(fail)));
    } catch (error) {
      fail(error);
    }
    mesh?.dispose();
    if (this.#running !== running) return;
    this.#running = undefined;
    onChange();
  }

  /** The results so far stay. */
  cancel(): void {
    this.#running?.abort();
    this.#running = undefined;
  }
}
