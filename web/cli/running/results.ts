// What a run gives and a report holds, whatever was run.
import type { Measures, Score, ScoreEvent } from '../../sim/index.ts';
import type { Poses } from './pose-formats.ts';

/** In a scenario, the other party of an event has a name if it is an entity. */
export type NamedEvent = ScoreEvent extends infer Event
  ? Event extends { other: unknown }
    ? Event & { other: { name?: string } }
    : Event
  : never;

/** This is how one run went. With an `error`, the other members describe it up to there. */
export type Outcome = {
  /** These two are null if nobody was scored. */
  score: number | null;
  completion: number | null;
  /** This many seconds were simulated. */
  time: number;
  /** This is why it ended. `inputs` is the end of a record of driving by hand, and `storyboard` that of a scenario. */
  finish: NonNullable<Score['finish']> | 'timeLimit' | 'inputs' | 'storyboard' | 'skipped' | 'error';
  error: string | null;
  /** A variation that was not run has broken this constraint. */
  skipped?: string;
  events: readonly NamedEvent[];
  unlistedEvents: number;
  /** These two are null if the run's process died. */
  measures: Measures | null;
  hash: string | null;
  /** The controller printed this. */
  output: string;
  /** The controller returned these names, which mean nothing to the car. */
  ignored: string[];
  /** The run took this many seconds of real time. */
  wallTime: number;
  /** Its poses were written to these paths. */
  poseFiles?: string[];
};

/** This is what a process sends back. `checkedHash` is the state's hash at the job's `checkTime`. */
export type JobOutcome = Outcome & { checkedHash?: string; poses?: Poses };

/** A key tells a run from the others of its report, as `{ seed: 3 }` does. Its members lead the table. */
export type Key = Record<string, string | number>;
export type Run = Outcome & { key: Key; passed: boolean; link: string | null; parameters?: Record<string, string> };

export type Report = {
  /** This names what was run, such as the map. */
  subject: string;
  /** This names who drove. */
  driver: string;
  /** Without a mark, only errors fail. */
  passMark: number | null;
  /** In a scenario, a collision fails a run that has a mark, and there is no route to complete. */
  isScenario?: boolean;
  /** A shard passes even if it has had nothing to run. */
  isShard?: boolean;
  /** The JSON has these members too. */
  details: object;
  /** These lines say how the links are opened. */
  linkNotes: string[];
  runs: Run[];
};

type Summary = Record<'runs' | 'passed' | 'errors' | 'skipped', number> &
  Record<'meanScore' | 'leastScore', number | null>;

export const passes = ({ error, score }: Outcome, passMark: number): boolean =>
  error === null && score !== null && score >= passMark;
export const hasCollided = ({ events }: Outcome): boolean => events.some(({ kind }) => kind === 'collision');
export const hasFailed = ({ passed, skipped }: Run): boolean => !passed && !skipped;
/** `began` is a time of `performance.now`. */
export const secondsSince = (began: number): number => Math.round(performance.now() - began) / 1000;

export const NOT_RUN: Outcome = {
  score: null,
  completion: null,
  time: 0,
  finish: 'error',
  error: null,
  events: [],
  unlistedEvents: 0,
  measures: null,
  hash: null,
  output: '',
  ignored: [],
  wallTime: 0,
};

export const lostOutcome = (cause: string): Outcome => ({
  ...NOT_RUN,
  score: 0,
  completion: 0,
  error: `The run's process ended with ${cause}. It may have run out of memory.`,
});

export function summaryOf({ runs }: Report): Summary {
  const scores = runs.flatMap(({ score }) => score ?? []);
  return {
    runs: runs.length,
    passed: runs.filter(({ passed }) => passed).length,
    errors: runs.filter(({ error }) => error !== null).length,
    skipped: runs.filter(({ skipped }) => skipped).length,
    meanScore: scores.length ? scores.reduce((sum, score) => sum + score) / scores.length : null,
    leastScore: scores.length ? scores.reduce((least, score) => Math.min(least, score)) : null,
  };
}
