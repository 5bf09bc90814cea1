// The script of a process that runs a demo, for one seed after another.
import { setImmediate } from 'node:timers/promises';
import { loadMap, type RoadMap, type SignEntry } from '../../core/index.ts';
import {
  type Control,
  createDemo,
  type Demo,
  demoNavOptions,
  type DemoSetup,
  type Observation,
} from '../../sim/index.ts';
import { Controller, ControllerFault, type ControllerSource } from './controller.ts';
import { serveJobs } from './pool.ts';
import type { Outcome } from './results.ts';
import { playerOf, type Tape } from './tape.ts';

export type Driver = ({ kind: 'code' } & ControllerSource) | { kind: 'follower' } | { kind: 'hand'; inputs: Tape };
export type DemoPlan = {
  map: { bytes: Uint8Array; layer: 'permanent' | 'temporary'; signs?: SignEntry[] };
  setup: Omit<DemoSetup, 'seed'>;
  driver: Driver;
};
/** The state's hash is also taken after `checkTime` seconds, even if the run is over by then. */
export type DemoJob = { seed: number; checkTime?: number };
export type DemoOutcome = Outcome & { checkedHash?: string };

const STEPS_PER_SECOND = 10;
/** After this many steps the process looks for news, such as that the command has ended. */
const STEPS_BETWEEN_PAUSES = 500;

type Ask = (observation: Observation) => Promise<Control | undefined> | Control | undefined;
type Driven = Omit<DemoOutcome, 'output' | 'ignored' | 'wallTime'>;

/** Drives until the demo is over, or for `lastStep` steps. */
async function drive(demo: Demo, ask: Ask, lastStep: number, checkTime: number = 0): Promise<Driven> {
  const { simulation } = demo;
  const checkStep = Math.round(checkTime * STEPS_PER_SECOND);
  let steps = 0;
  let checkedHash: string | undefined;
  /** Gives the controller's fault, or null. */
  const stepWhile = async (goesOn: () => boolean): Promise<string | null> => {
    try {
      while (goesOn()) {
        demo.advance(await ask(demo.observe()));
        if (++steps === checkStep) checkedHash = simulation.hash();
        if (steps % STEPS_BETWEEN_PAUSES === 0) await setImmediate();
      }
      return null;
    } catch (error) {
      if (error instanceof ControllerFault) return error.message;
      throw error;
    }
  };
  const error = await stepWhile(() => !demo.isOver && steps < lastStep);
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
  };
  if (!error) await stepWhile(() => steps < checkStep);
  return { ...driven, checkedHash };
}

async function runWith(
  driver: Driver,
  demo: Demo,
  { seed, checkTime }: DemoJob,
): Promise<Omit<DemoOutcome, 'wallTime'>> {
  const silent = { output: '', ignored: [] };
  if (driver.kind === 'follower') {
    if (demo.route) demo.simulation.follow(demo.route);
    return { ...(await drive(demo, (): undefined => undefined, Infinity, checkTime)), ...silent };
  }
  if (driver.kind === 'hand') {
    const play = playerOf(driver.inputs);
    const steps = driver.inputs.reduce((sum, [count]) => sum + count, 0);
    return { ...(await drive(demo, ({ speed }) => play(speed), steps, checkTime)), ...silent };
  }
  const controller = new Controller(driver, seed);
  try {
    const driven = await drive(demo, (observation) => controller.ask(observation), Infinity, checkTime);
    return { ...driven, output: controller.output, ignored: [...controller.ignored] };
  } finally {
    await controller.dispose();
  }
}

async function meshFor(map: RoadMap, setup: DemoPlan['setup']): Promise<Parameters<typeof createDemo>[2]> {
  if (!setup.pedestrians) return undefined;
  return (await import('../../nav/build.ts')).buildNavMesh(map, demoNavOptions(map, setup));
}

serveJobs(async ({ map: { bytes, ...options }, setup, driver }: DemoPlan) => {
  const map = await loadMap(bytes, options);
  const mesh = await meshFor(map, setup);
  return async (job: DemoJob): Promise<DemoOutcome> => {
    const began = performance.now();
    const demo = createDemo(map, { ...setup, seed: job.seed }, mesh);
    try {
      return { ...(await runWith(driver, demo, job)), wallTime: Math.round(performance.now() - began) / 1000 };
    } finally {
      demo.simulation.dispose();
    }
  };
});
