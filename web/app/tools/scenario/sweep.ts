// Runs the variations of a distribution out of sight, and keeps a result for each.
import { LanewayError } from 'laneway';
import type { Scenario } from 'laneway/scenario';
import { messageOf } from '../../shell/errors.ts';
import type { Outcome } from '../playground/outcome.ts';
import { breathe } from '../playground/steps.ts';
import type { Staged } from './staged.ts';

/** This many run at a time, so that the page simulates one while another's controller thinks. */
const AT_ONCE = 2;

/** A variation that could not be started has only a message. It `isLeftOut` if it breaks a parameter's constraints. */
export type Result = Outcome | { refusal: string; isLeftOut: boolean };
/** `key` says what was run. `results` has an entry for each variation of the sample, which is null until that has run. */
export type SweepData = { key: string; results: (Result | null)[] };
/** Runs one variation to its end. What it throws stops the sweep, unless that is the engine's refusal. */
export type Trial = (scenario: Scenario, signal: AbortSignal) => Promise<Outcome>;

async function resultOf(loading: Promise<Scenario>, trial: Trial, signal: AbortSignal): Promise<Result> {
  let scenario: Scenario | undefined;
  try {
    scenario = await loading;
    return await trial(scenario, signal);
  } catch (error) {
    if (!(error instanceof LanewayError)) throw error;
    return { refusal: messageOf(error), isLeftOut: error.code === 'parameter-constraint' };
  } finally {
    scenario?.dispose();
  }
}

export class Sweep {
  readonly data: SweepData;
  /** This error has stopped the sweep. */
  failure?: { error: unknown };
  #running?: AbortController;

  constructor(data: SweepData) {
    this.data = data;
  }

  /** Gives the earlier sweep if it has the key and was stopped on its way, and otherwise a new one. */
  static resumed(earlier: Sweep | undefined, key: string, { sample }: Staged): Sweep {
    return earlier?.canResume(key) ? earlier : new Sweep({ key, results: sample?.variations.map(() => null) ?? [] });
  }

  get isRunning(): boolean {
    return !!this.#running;
  }

  canResume(key: string): boolean {
    const { results } = this.data;
    return key === this.data.key && results.includes(null) && results.some(Boolean);
  }

  /** Runs the variations that have no result yet. `onChange` hears of the start, of each result, and of the end. */
  async run(staged: Staged, trial: Trial, onChange: () => void): Promise<void> {
    const { results } = this.data;
    const { variations = [] } = staged.sample ?? {};
    const loadVariation = staged.variationLoader();
    const running = (this.#running = new AbortController());
    const { signal } = running;
    const waiting = results.flatMap((result, index) => (result ? [] : index));
    const work = async (): Promise<void> => {
      for (let index = waiting.shift(); index !== undefined && !signal.aborted; index = waiting.shift()) {
        const result = await resultOf(loadVariation(variations[index]), trial, signal);
        if (signal.aborted) return;
        results[index] = result;
        onChange();
        await breathe();
      }
    };
    const fail = (error: unknown): void => {
      if (!signal.aborted) this.failure = { error };
      running.abort();
    };
    this.failure = undefined;
    onChange();
    await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch(fail)));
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
