// A run's pedestrians: the crowd steers them, and the traffic in C sees them.
import { invalidArgument } from '../core/arguments.ts';
import { CROWD, type Crowd, type CrowdSource, type CrowdState, WALKER, WALKER_STATES } from '../nav/walkers.ts';
import * as c from './boundary.generated.ts';
import { whole } from './options.ts';
import type { Running } from './readers.ts';
import type { Pedestrians, SimulationOptions } from './types.ts';

const MAX_PEDESTRIANS = 20_000;
/** The crowd steps about once in this many seconds, and walkers keep their velocity between its steps. */
const PERIOD = 0.1;

export function columnsOf(all: readonly c.Pedestrian[]): Pedestrians {
  const column = (read: (one: c.Pedestrian, index: number) => number): Float64Array => new Float64Array(all.map(read));
  return {
    count: all.length,
    id: column((_, index) => c.FIRST_PEDESTRIAN_ID + index),
    x: column(({ position }) => position.x),
    y: column(({ position }) => position.y),
    z: column(({ position }) => position.z),
    heading: column(({ heading }) => heading),
    speed: column(({ velocity }) => Math.sqrt(velocity.x ** 2 + velocity.y ** 2)),
    state: all.map(({ state }) => state),
  };
}

/** Reads a pedestrian from the numbers that a crowd works on. */
function fromCrowd(walkers: Float64Array, at: number): c.Pedestrian {
  const point = (first: number): c.Point => ({ x: walkers[first], y: walkers[first + 1], z: walkers[first + 2] });
  return {
    position: point(at + WALKER.x),
    velocity: point(at + WALKER.velocity),
    farKerb: { x: walkers[at + WALKER.kerb], y: walkers[at + WALKER.kerb + 1] },
    heading: walkers[at + WALKER.heading],
    state: WALKER_STATES[walkers[at + WALKER.state]],
  };
}

/** Writes what the run changes about a pedestrian into those numbers. */
function toCrowd(walkers: Float64Array, at: number, { position, heading, state }: c.Pedestrian): void {
  walkers[at + WALKER.x] = position.x;
  walkers[at + WALKER.x + 1] = position.y;
  walkers[at + WALKER.x + 2] = position.z;
  walkers[at + WALKER.heading] = heading;
  walkers[at + WALKER.state] = WALKER_STATES.indexOf(state);
}

/** The run in C holds the pedestrians' poses. This is the rest. */
export type WalkersState = { crowd: CrowdState; seed: bigint; ticksLeft: number };

export class Walkers {
  readonly #running: Running;
  readonly #crowd: Crowd;
  readonly #numbers: Float64Array;
  readonly #period: { ticks: number; seconds: number };
  #ticksLeft: number = 0;

  constructor(
    running: Running,
    { count, navMesh }: NonNullable<SimulationOptions['pedestrians']>,
    seed: bigint,
    tick: number,
  ) {
    const source = navMesh as Partial<CrowdSource> | undefined;
    if (!source?.[CROWD]) throw invalidArgument('pedestrians.navMesh', 'a mesh from laneway/nav', navMesh);
    const ticks = Math.max(Math.round(PERIOD / tick), 1);
    this.#running = running;
    this.#period = { ticks, seconds: ticks * tick };
    c.seedRandom(running.wasm, { seed });
    this.#crowd = source[CROWD](Math.min(whole('pedestrians.count', count, 0), MAX_PEDESTRIANS), () =>
      c.random(running.wasm),
    );
    this.#numbers = new Float64Array(WALKER.size * this.#crowd.count);
    this.#stepCrowd();
  }

  /** Returns the pedestrians as the run has them now. */
  read(): c.Pedestrian[] {
    const { wasm, sim } = this.#running;
    const capacity = this.#crowd.count;
    const pedestrians = wasm.scratch(capacity * c.PEDESTRIAN_BYTES);
    const count = c.simPedestrians(wasm, { sim, pedestrians, capacity });
    return wasm.readArray(pedestrians, count, c.PEDESTRIAN_BYTES, (at) => c.readPedestrian(wasm, at));
  }

  #stepCrowd(): void {
    const { wasm, sim } = this.#running;
    for (const [index, one] of this.read().entries()) toCrowd(this.#numbers, WALKER.size * index, one);
    this.#crowd.step(this.#period.seconds, this.#numbers);
    const pedestrians = Array.from({ length: this.#crowd.count }, (_, index) =>
      fromCrowd(this.#numbers, WALKER.size * index),
    );
    c.simSetPedestrians(wasm, { sim, pedestrians });
    this.#ticksLeft = this.#period.ticks;
  }

  /** Has `step` run these ticks in parts, and steps the crowd between the parts. */
  run(ticks: number, step: (ticks: number) => void): void {
    for (let left = ticks; left > 0;) {
      const now = Math.min(left, this.#ticksLeft);
      step(now);
      left -= now;
      this.#ticksLeft -= now;
      if (!this.#ticksLeft) this.#stepCrowd();
    }
  }

  save(): WalkersState {
    return { crowd: this.#crowd.save(), seed: c.randomSeed(this.#running.wasm), ticksLeft: this.#ticksLeft };
  }

  restore({ crowd, seed, ticksLeft }: WalkersState): void {
    this.#crowd.restore(crowd);
    c.seedRandom(this.#running.wasm, { seed });
    this.#ticksLeft = ticksLeft;
  }

  dispose(): void {
    this.#crowd.dispose();
  }
}
