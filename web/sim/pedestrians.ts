// A run's pedestrians: the crowd moves them, and the traffic in sim.wasm sees them.
import { invalidArgument } from '../core/arguments.ts';
import type { Pointer } from '../core/exports.ts';
import type { Instance } from '../core/instance.ts';
import { CROWD, type Crowd, type CrowdSource, WALKER, WALKER_STATES } from '../nav/walkers.ts';
import type { SimExports } from './exports.ts';
import { whole } from './options.ts';
import type { Pedestrians, SimulationOptions } from './types.ts';

/** As in xodr/src/sim/walkers.h. */
const FIRST_WALKER_ID = 1e9;
const MAX_PEDESTRIANS = 20_000;
/** The crowd steps about this often, and walkers keep their velocity between its steps. */
const PERIOD = 0.1;

export function readPedestrians(walkers: Float64Array): Pedestrians {
  const count = walkers.length / WALKER.size;
  const column = (read: (at: number) => number): Float64Array =>
    new Float64Array(count).map((_, i) => read(WALKER.size * i));
  const [x, y, z] = [0, 1, 2].map((axis) => column((at) => walkers[at + WALKER.x + axis]));
  return {
    count,
    id: column((at) => FIRST_WALKER_ID + at / WALKER.size),
    x,
    y,
    z,
    heading: column((at) => walkers[at + WALKER.heading]),
    speed: column((at) => Math.sqrt(walkers[at + WALKER.velocity] ** 2 + walkers[at + WALKER.velocity + 1] ** 2)),
    state: Array.from(x, (_, i) => WALKER_STATES[walkers[WALKER.size * i + WALKER.state]]),
  };
}

export class Walkers {
  readonly #instance: Instance;
  readonly #crowd: Crowd;
  readonly #address: Pointer;
  readonly #period: { ticks: number; seconds: number };
  #ticksLeft: number = 0;

  constructor(
    instance: Instance,
    { count, navMesh }: NonNullable<SimulationOptions['pedestrians']>,
    seed: number,
    tick: number,
  ) {
    const source = navMesh as Partial<CrowdSource> | undefined;
    if (!source?.[CROWD]) throw invalidArgument('pedestrians.navMesh', 'a mesh from laneway/nav', navMesh);
    const ticks = Math.max(Math.round(PERIOD / tick), 1);
    this.#instance = instance;
    this.#exports.seedRandom(seed);
    this.#period = { ticks, seconds: ticks * tick };
    this.#crowd = source[CROWD](Math.min(whole('pedestrians.count', count, 0), MAX_PEDESTRIANS), () =>
      this.#exports.math_random(),
    );
    this.#address = this.#exports.simAddWalkers(this.#crowd.count);
    if (!this.#address && this.#crowd.count) throw instance.failure();
    this.#stepCrowd();
  }

  get #exports(): SimExports {
    return this.#instance.exports as unknown as SimExports;
  }

  /** A view, valid until the next call into wasm. */
  get numbers(): Float64Array {
    return this.#instance.doubles.subarray(this.#address / 8, this.#address / 8 + WALKER.size * this.#crowd.count);
  }

  #stepCrowd(): void {
    this.#crowd.step(this.#period.seconds, this.numbers);
    this.#exports.simMeetWalkers();
    this.#ticksLeft = this.#period.ticks;
  }

  /** Runs the whole simulation, with the crowd's steps between. False on failure. */
  run(ticks: number): boolean {
    for (let left = ticks; left > 0;) {
      const now = Math.min(left, this.#ticksLeft);
      if (!this.#exports.simRun(now)) return false;
      left -= now;
      if (!(this.#ticksLeft -= now)) this.#stepCrowd();
    }
    return true;
  }

  dispose(): void {
    this.#crowd.dispose();
  }
}
