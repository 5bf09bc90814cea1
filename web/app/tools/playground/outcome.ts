// How a run has ended, and whether that passes.
import type { Score, ScoreEvent, Simulation } from 'laneway/sim';
import { stepAt, timeAt } from './steps.ts';

export const USUAL_PASS_MARK = 90;

/** This is plain data. `faults` are the kinds of event that cost points, and `error` is what stopped the controller. */
export type Outcome = Pick<Score, 'score' | 'completion' | 'finish'> & {
  time: number;
  hash: string;
  faults: ScoreEvent['kind'][];
  error?: string;
};

export function outcomeOf(simulation: Simulation, error?: string): Outcome {
  const { score, completion, finish, events } = simulation.score;
  const faults = [...new Set(events.filter(({ penalty }) => penalty < 1).map(({ kind }) => kind))];
  return { score, completion, finish, faults, error, time: timeAt(stepAt(simulation.time)), hash: simulation.hash() };
}

export const passes = ({ score, error }: Pick<Outcome, 'score' | 'error'>, passMark: number): boolean =>
  error === undefined && score >= passMark;

/** Writes a score with one decimal. One that falls short of the mark is never rounded up to it. */
export function scoreText(score: number, passMark: number): string {
  const rounded = score.toFixed(1);
  return score < passMark && Number(rounded) >= passMark ? (Math.floor(10 * score) / 10).toFixed(1) : rounded;
}

/** Writes a share in whole percent. Only what is complete is 100%. */
export const percentText = (share: number): string => `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;
