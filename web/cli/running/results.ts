// What a run gives and a report holds, whatever was run.
import type { Measures, Score, ScoreEvent } from '../../sim/index.ts';

/** This is how one run went. With an `error`, the other members describe it up to there. */
export type Outcome = {
  score: number;
  completion: number;
  /** This many seconds were simulated. */
  time: number;
  /** This is why it ended. `inputs` is the end of a record of driving by hand. */
  finish: NonNullable<Score['finish']> | 'timeLimit' | 'inputs' | 'error';
  error: string | null;
  events: readonly ScoreEvent[];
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
};

/** `key` tells a run from the others of its report, as `{ seed: 3 }` does. Its members lead the table. */
export type Run = Outcome & { key: Record<string, string | number>; passed: boolean; link: string };

export type Report = {
  /** This names what was run, such as the map. */
  subject: string;
  /** This names who drove. */
  driver: string;
  passMark: number;
  /** The JSON has these members too. */
  details: object;
  /** These lines say how the links are opened. */
  linkNotes: string[];
  runs: Run[];
};

export const passes = ({ error, score }: Outcome, passMark: number): boolean => error === null && score >= passMark;

export const lostOutcome = (cause: string): Outcome => ({
  score: 0,
  completion: 0,
  time: 0,
  finish: 'error',
  error: `The run's process ended with ${cause}. It may have run out of memory.`,
  events: [],
  unlistedEvents: 0,
  measures: null,
  hash: null,
  output: '',
  ignored: [],
  wallTime: 0,
});

export function summaryOf({ runs }: Report): Record<'runs' | 'passed' | 'errors' | 'meanScore' | 'leastScore', number> {
  const scores = runs.map(({ score }) => score);
  return {
    runs: runs.length,
    passed: runs.filter(({ passed }) => passed).length,
    errors: runs.filter(({ error }) => error !== null).length,
    meanScore: scores.reduce((sum, score) => sum + score) / runs.length,
    leastScore: scores.reduce((least, score) => Math.min(least, score)),
  };
}
