// One run of a demo. It asks its driver for each step, keeps to the clock, and shows the result in the viewer.
import type { RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { NavMesh } from 'laneway/nav';
import { type Control, createDemo, type Demo, type DemoSetup, type Observation } from 'laneway/sim';
import type { Overlay } from 'laneway/three';
import type { RunLog } from './log.ts';
import { Sandbox } from './sandbox.ts';

/** A driver is code for the sandbox, a function for a hand at the wheel, or undefined for the built-in follower. */
export type Driver = string | ((speed: number) => Control) | undefined;

/** Each step of a demo simulates this long. */
const STEP_MS = 100;
/** A fast run is shown no more often than this, so that drawing leaves time for the steps. */
const MIN_SHOW_MS = 45;
/** The simulation's poses are exact, so the viewer is told that they are good to this many metres. */
const POSE_ACCURACY = 0.1;
const ECHOES = { color: '#ff5d3a', minPixels: 9 };

export class Runner {
  readonly demo: Demo;
  collisions: number = 0;
  readonly #viewer: LanewayViewer;
  readonly #log: RunLog;
  readonly #driver: Driver;
  readonly #seed: number;
  readonly #onShow: () => void;
  /** This empty set of points keeps their shader compiled while the radar's echoes are replaced. */
  readonly #shaderKeeper?: Overlay;
  #echoes?: Overlay;
  #sandbox?: Sandbox;
  #observation: Observation;
  #isDisposed: boolean = false;

  constructor(
    viewer: LanewayViewer,
    map: RoadMap,
    setup: DemoSetup & { navMesh?: NavMesh },
    driver: Driver,
    log: RunLog,
    onShow: () => void,
  ) {
    this.demo = createDemo(map, setup, setup.navMesh);
    this.#viewer = viewer;
    this.#log = log;
    this.#driver = driver;
    this.#seed = setup.seed;
    this.#onShow = onShow;
    if (driver === undefined && this.demo.route) this.demo.simulation.follow(this.demo.route);
    this.#shaderKeeper = viewer.layer?.addPoints([]);
    log.clear();
    this.#observation = this.#observe();
    viewer.setEgo(null);
    // Code that never looks at the route would only be told that it has left it.
    viewer.setRoute(typeof driver !== 'string' || driver.includes('route') ? this.demo.route : null);
  }

  #observe(): Observation {
    const observation = this.demo.observe();
    const { ego } = this.demo.simulation;
    if (ego) this.#log.add(observation, ego);
    return observation;
  }

  show(): void {
    if (this.#isDisposed) return;
    const { simulation } = this.demo;
    const { ego, signals, time, vehicles: cars, pedestrians: people } = simulation;
    this.#viewer.setEgo(ego && { ...ego, time, accuracy: POSE_ACCURACY });
    this.#viewer.setActors([
      ...Array.from(cars.id, (id, i) => ({
        id,
        x: cars.x[i],
        y: cars.y[i],
        z: cars.z[i],
        heading: cars.heading[i],
        length: cars.length[i],
        width: cars.width[i],
      })),
      ...Array.from(people.id, (id, i) => ({
        id,
        kind: 'pedestrian',
        x: people.x[i],
        y: people.y[i],
        z: people.z[i],
        heading: people.heading[i],
      })),
    ]);
    this.#viewer.setSignalStates(signals);
    this.#echoes?.remove();
    this.#echoes = this.#viewer.layer?.addPoints(
      simulation.radar().flatMap(({ x, y, z }) => [x, y, z]),
      ECHOES,
    );
    this.#log.draw();
    this.#onShow();
  }

  async #control(): Promise<Control | undefined> {
    const driver = this.#driver;
    if (typeof driver !== 'string') return driver?.(this.#observation.speed);
    if (!this.#sandbox) await (this.#sandbox = new Sandbox()).start({ code: driver, seed: this.#seed });
    return this.#isDisposed ? undefined : this.#sandbox.ask(this.#observation);
  }

  /** Makes one step, and more while `speed` gives more than 0. Each waits for the driver's answer, even if that makes it late. */
  async play(speed: () => number): Promise<void> {
    let due = performance.now();
    let shownAt = 0;
    try {
      do {
        const control = await this.#control();
        if (this.#isDisposed) return;
        this.demo.advance(control);
        this.collisions += this.demo.simulation.collisions.length;
        this.#observation = this.#observe();
        if (performance.now() - shownAt > MIN_SHOW_MS) {
          this.show();
          shownAt = performance.now();
        }
        // After a slow frame the run hurries to catch up, but by no more than one step's time.
        due = Math.max(due + STEP_MS / (speed() || Infinity), performance.now() - STEP_MS);
        await new Promise((resolve): unknown => setTimeout(resolve, due - performance.now()));
      } while (speed() && !this.#isDisposed);
    } finally {
      this.show();
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#sandbox?.dispose();
    this.demo.simulation.dispose();
    this.#shaderKeeper?.remove();
    this.#echoes?.remove();
  }
}
