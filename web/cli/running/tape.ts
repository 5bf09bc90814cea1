// Replays a link's driving by hand. A test holds this to the playground's `Hands`, which records it.
import type { Control } from '../../sim/index.ts';

/** Each entry is an input in whole percent, and the number of steps for which it lasted. */
export type Tape = [steps: number, steering: number, throttle: number, brake: number, reverse: number][];

const FULL = 100;
const ENTRY_LENGTH = 5;
/** In each step the wheel turns by this share of the way to where it is wanted. */
const STEERING_RATE = 0.3;
/** At this speed, in m/s, a key gives half of full lock. */
const HALF_LOCK_SPEED = 8;
const REVERSE_THROTTLE = 0.5;

export function isTape(stored: unknown): stored is Tape {
  const isEntry = (entry: unknown): boolean =>
    Array.isArray(entry) &&
    entry.length === ENTRY_LENGTH &&
    entry.every((value: number, i) => Number.isSafeInteger(value) && (i ? Math.abs(value) <= FULL : value > 0));
  return Array.isArray(stored) && stored.every(isEntry);
}

function* inputsOf(tape: Tape): Generator<number[], undefined> {
  for (const [steps, ...input] of tape) for (let step = 0; step < steps; step++) yield input;
  return undefined;
}

/** Gives a function that takes the ego's speed, and gives the next step's controls. After the tape, the hands let go. */
export function playerOf(tape: Tape): (speed: number) => Control {
  const inputs = inputsOf(tape);
  let wheel = 0;
  return (speed): Control => {
    const [steering, throttle, brake, reverse] = (inputs.next().value ?? [0, 0, 0, 0]).map((value) => value / FULL);
    const pace = speed / HALF_LOCK_SPEED;
    wheel += STEERING_RATE * (steering / (1 + pace * pace) - wheel);
    return { steering: wheel, throttle: Math.max(throttle, REVERSE_THROTTLE * reverse), brake, reverse: reverse > 0 };
  };
}
