// Records what the hands do at each step of a run, so that the run can be replayed.
import { lastOf } from '../../shell/lists.ts';

/** The steering runs from -100 to 100, positive to the left, and the others from 0 to 100. All are whole numbers. */
export type Input = [steering: number, throttle: number, brake: number, reverse: number];
/** Each entry is an input and the number of steps for which it lasted. */
export type Tape = [steps: number, ...Input][];

export const FULL = 100;

export function isTape(stored: unknown): stored is Tape {
  const isEntry = (entry: unknown): boolean =>
    Array.isArray(entry) &&
    entry.length === 5 &&
    entry.every((value: number, i) => Number.isSafeInteger(value) && (i ? Math.abs(value) <= FULL : value > 0));
  return Array.isArray(stored) && stored.every(isEntry);
}

/** Adds one step. */
export function record(tape: Tape, input: Input): void {
  const [steps, ...last] = lastOf(tape) ?? [0];
  if (steps && input.every((value, i) => value === last[i])) tape[tape.length - 1] = [steps + 1, ...input];
  else tape.push([1, ...input]);
}

/** Gives a new tape that ends after this many steps. */
export function firstSteps(tape: Tape, count: number): Tape {
  const first: Tape = [];
  for (let index = 0, left = count; left > 0 && index < tape.length; left -= tape[index++][0]) {
    const [steps, ...input] = tape[index];
    first.push([Math.min(steps, left), ...input]);
  }
  return first;
}

export function* playBack(tape: Tape): Generator<Input, undefined> {
  for (const [steps, ...input] of tape) for (let step = 0; step < steps; step++) yield input;
  return undefined;
}
