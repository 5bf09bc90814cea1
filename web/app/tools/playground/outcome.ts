// How a run has ended, and whether that passes.
import type { ScenarioDemo } from 'laneway/scenario';
import type { Demo, Score, ScoreEvent } from 'laneway/sim';
import { stepAfter, timeAt } from './steps.ts';

export const USUAL_PASS_MARK = 90;

/** This is plain data. `faults` are the kinds of event that cost points, and `error` is what stopped the controller. */
export type Outcome = Pick<Score, 'score' | 'completion' | 'finish'> & {
  time: number;
  hash: string;
  faults: ScoreEvent['kind'][];
  error?: string;
  /** This is the first collision in a scenario, with the other entity's name. It fails the run, whoever was at fault. */
  collision?: { name?: string; time: number };
  /** This is true for a scenario that had not stopped when the time was up, and so may not have happened. */
  isCutOff?: boolean;
};

/** Gives undefined for a run that is no scenario's. */
export function collisionIn(demo: Demo | ScenarioDemo, { events }: Score): Outcome['collision'] {
  const event = events.find(({ kind }) => kind === 'collision');
  if (!('nameOf' in demo) || event?.kind !== 'collision') return undefined;
  return { name: demo.nameOf(event.other.id), time: timeAt(stepAfter(event.time)) };
}

/** A scenario may stop within a step, which then counts as a whole one. */
export function outcomeOf(demo: Demo | ScenarioDemo, error?: string): Outcome {
  const { simulation } = demo;
  const { score, completion, finish, events } = simulation.score;
  const faults = [...new Set(events.filter(({ penalty }) => penalty < 1).map(({ kind }) => kind))];
  const collision = collisionIn(demo, simulation.score);
  return {
    score,
    completion,
    finish,
    faults,
    error,
    collision,
    isCutOff: 'run' in demo && demo.isOver && !demo.run.finished,
    time: timeAt(stepAfter(simulation.time)),
    hash: simulation.hash(),
  };
}

export const passes = (
  { score, error, collision }: Pick<Outcome, 'score' | 'error' | 'collision'>,
  passMark: number,
): boolean => error === undefined && !collision && score >= passMark;

/** Writes a score with one decimal. One that falls short of the mark is never rounded up to it. */
export function scoreText(score: number, passMark: number): string {
  const rounded = score.toFixed(1);
  return score < passMark && Number(rounded) >= passMark ? (Math.floor(10 * score) / 10).toFixed(1) : rounded;
}

/** Writes a share in whole percent. Only what is complete is 100%. */
export const percentText = (share: number): string => `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;
