// Turns the seconds of each step into whole ticks, and carries the remainder.
import { finite } from '../core/arguments.ts';
import { within } from './options.ts';

const MAX_STEP_SECONDS = 1e6;
/** A step that falls short of a whole tick by this share of one still runs it, so that 0.1 s is five ticks of 0.02 s. */
const TICK_SLACK = 1e-6;
/** A remainder below this share of a tick is only rounding, and is dropped. */
const TICK_ROUNDING = 1e-9;

/** C counts the ticks of one call in 32 bits. */
export const MAX_CALL_TICKS = 2 ** 31;

/** The remainders are shares of a tick. `name` is that of the argument that gave the seconds. */
export function ticksIn(
  name: string,
  seconds: number,
  tick: number,
  carried: number,
): { ticks: number; remainder: number } {
  const checked = within(name, finite(name, seconds), { usual: 0, least: 0, most: MAX_STEP_SECONDS });
  const due = carried + checked / tick;
  const ticks = Math.floor(due + TICK_SLACK);
  return { ticks, remainder: Math.abs(due - ticks) < TICK_ROUNDING ? 0 : due - ticks };
}
