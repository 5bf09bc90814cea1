// Takes one demo to its end, whoever drives and whatever the demo was made of.
import { setImmediate } from 'node:timers/promises';
import type { Control, Demo } from '../../sim/index.ts';
import { Controller, ControllerFault, type ControllerSource } from './controller.ts';
import type { Outcome } from './results.ts';
import { playerOf, type Tape } from './tape.ts';

export type Driver = ({ kind: 'code' } & ControllerSource) | { kind: 'follower' } | { kind: 'hand'; inputs: Tape };
/** The state's hash is also taken after `checkTime` seconds, even if the run is over by then. */
export type DemoJob = { seed: number; checkTime?: number };
/** `onFrame` is called at the start, and after each step up to the run's end. */
type Course = DemoJob & { onFrame?: () => void };
export type Driven = Omit<Outcome, 'wallTime'> & { checkedHash?: string };
type Ask = () => Promise<Control | undefined> | Control | undefined;

export const STEPS_PER_SECOND = 10;
/** After this many steps the process looks for news, such as that the command has ended. */
export const STEPS_BETWEEN_PAUSES = 500;
/** This share of a step is more than any rounding error in a time. */
const ROUNDING = 1e-6;

/** Counts the steps that reach a time. A scenario may end in the middle of its last one. */
export const stepsTo = (time: number): number => Math.max(0, Math.ceil(time * STEPS_PER_SECOND - ROUNDING));

/** Drives until the demo is over, or for `lastStep` steps. */
async function drive(demo: Demo, ask: Ask, lastStep: number, { checkTime = 0, onFrame }: Course): Promise<Driven> {
  const { simulation } = demo;
  const checkStep = stepsTo(checkTime);
  let steps = 0;
  let checkedHash: string | undefined;
  /** Gives the controller's fault, or null. */
  const stepWhile = async (goesOn: () => boolean, onStep?: () => void): Promise<string | null> => {
    try {
      while (goesOn()) {
        demo.advance(await ask());
        onStep?.();
        if (++steps === checkStep) checkedHash = simulation.hash();
        if (steps % STEPS_BETWEEN_PAUSES === 0) await setImmediate();
      }
      return null;
    } catch (error) {
      if (error instanceof ControllerFault) return error.message;
      throw error;
    }
  };
  onFrame?.();
  const error = await stepWhile(() => !demo.isOver && steps < lastStep, onFrame);
  const { score, completion, finish, events, unlistedEvents, measures } = simulation.score;
  const driven: Driven = {
    score,
    completion,
    time: steps / STEPS_PER_SECOND,
    finish: error ? 'error' : (finish ?? (demo.isOver ? 'timeLimit' : 'inputs')),
    error,
    events,
    unlistedEvents,
    measures,
    hash: simulation.hash(),
    output: '',
    ignored: [],
  };
  if (!error) await stepWhile(() => steps < checkStep);
  return { ...driven, checkedHash };
}

/** Without a driver, the demo is only advanced. */
export async function runWith(driver: Driver | undefined, demo: Demo, course: Course): Promise<Driven> {
  if (!driver || driver.kind === 'follower') {
    if (driver && demo.route) demo.simulation.follow(demo.route);
    return drive(demo, (): undefined => undefined, Infinity, course);
  }
  if (driver.kind === 'hand') {
    const play = playerOf(driver.inputs);
    const steps = driver.inputs.reduce((sum, [count]) => sum + count, 0);
    return drive(demo, () => play(demo.observe().speed), steps, course);
  }
  const controller = new Controller(driver, course.seed);
  try {
    const driven = await drive(demo, () => controller.ask(demo.observe()), Infinity, course);
    return { ...driven, output: controller.output, ignored: [...controller.ignored] };
  } finally {
    await controller.dispose();
  }
}
