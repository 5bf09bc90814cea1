// One run of a demo. It asks its driver for each step, keeps to the clock, and logs the result.
import type { RoadMap } from 'laneway';
import type { NavMesh } from 'laneway/nav';
import { type Control, createDemo, type Demo, type Observation } from 'laneway/sim';
import { Hands } from './hands.ts';
import { RunLog } from './log.ts';
import { Sandbox } from './sandbox.ts';
import type { Setup } from './setup.ts';
import type { Moment } from './stored-demo.ts';
import type { Input, Tape } from './tape.ts';
import type { Trip } from './trip.ts';

/** Each step of a demo simulates this long. */
const STEP_MS = 100;
/** A fast run is shown no more often than this, so that drawing leaves time for the steps. */
const MIN_SHOW_MS = 45;

export type Pace = {
  /** Gives the multiple of real time at which to go on. It is 0 to stop, and Infinity to go as fast as possible. */
  speed: () => number;
  /** Gives what the hands do now. */
  input: () => Input | undefined;
  onShow: () => void;
};

export class Runner {
  readonly demo: Demo;
  /** The run keeps the set-up with which it began. */
  readonly setup: Setup;
  readonly log: RunLog = new RunLog();
  /** It is set for a run by hand. */
  readonly hands?: Hands;
  collisions: number = 0;
  #steps: number = 0;
  #sandbox?: Sandbox;
  #observation: Observation;
  #isDisposed: boolean = false;

  constructor(map: RoadMap, setup: Setup, trip: Trip, navMesh: NavMesh | undefined, tape: Tape | undefined) {
    this.demo = createDemo(map, { ...setup, ...trip }, navMesh);
    this.setup = setup;
    if (setup.driver === 'follower' && this.demo.route) this.demo.simulation.follow(this.demo.route);
    if (setup.driver === 'hand') this.hands = new Hands(tape);
    this.#observation = this.#observe();
  }

  /** This many seconds have been simulated. */
  get time(): number {
    return (this.#steps * STEP_MS) / 1000;
  }

  get moment(): Moment {
    return { time: this.time, hash: this.demo.simulation.hash(), inputs: this.hands?.tape.slice() };
  }

  /** The controller has returned these names, which mean nothing to the car. */
  get ignored(): string[] {
    return [...(this.#sandbox?.ignored ?? [])];
  }

  #observe(): Observation {
    const observation = this.demo.observe();
    const { ego } = this.demo.simulation;
    if (ego) this.log.add(observation, ego);
    return observation;
  }

  async #askCode(): Promise<Control> {
    const { code, seed } = this.setup;
    if (!this.#sandbox) await (this.#sandbox = new Sandbox()).start({ code, seed });
    return this.#sandbox.ask(this.#observation);
  }

  /** Makes one step, and more while the pace has a speed. Each waits for the driver's answer, even if that makes it late. */
  async play({ speed, input, onShow }: Pace): Promise<void> {
    let due = performance.now();
    let shownAt = 0;
    do {
      const control =
        this.setup.driver === 'code' ? await this.#askCode() : this.hands?.control(this.#observation.speed, input());
      if (this.#isDisposed) return;
      this.demo.advance(control);
      this.#steps++;
      this.collisions += this.demo.simulation.collisions.length;
      this.#observation = this.#observe();
      if (performance.now() - shownAt > MIN_SHOW_MS) {
        onShow();
        shownAt = performance.now();
      } else if (speed() === Infinity) continue;
      // After a slow frame the run hurries to catch up, but by no more than one step's time.
      due = Math.max(due + STEP_MS / (speed() || Infinity), performance.now() - STEP_MS);
      await new Promise((resolve): unknown => setTimeout(resolve, due - performance.now()));
    } while (!this.#isDisposed && speed());
  }

  /** Ends a controller, which may still be looping. The state and the log stay. */
  endCode(): void {
    this.#sandbox?.dispose();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.endCode();
    this.demo.simulation.dispose();
  }
}
