// One run of a demo: asks its driver for each step, keeps to the clock, and shows it in the viewer.
import type { RoadMap } from 'laneway';
import type { LanewayViewer } from 'laneway/element';
import type { NavMesh } from 'laneway/nav';
import { type Control, createDemo, type Demo, type DemoSetup, type Observation } from 'laneway/sim';
import type { Overlay } from 'laneway/three';
import type { RunLog } from './log.ts';
import { Sandbox } from './sandbox.ts';

/** Code for the sandbox, a function for a hand at the wheel, or else the built-in follower. */
export type Driver = string | ((speed: number) => Control) | undefined;

const STEP_MS = 100;
const MIN_SHOW_MS = 45;
const RADAR_COLOR = '#ff5d3a';

export class Runner {
  readonly demo: Demo;
  collisions: number = 0;
  readonly #viewer: LanewayViewer;
  readonly #log: RunLog;
  readonly #driver: Driver;
  readonly #seed: number;
  readonly #onShow: () => void;
  /** The first is empty, and keeps the shader alive while the second is replaced. */
  readonly #echoes: (Overlay | undefined)[];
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
    this.#echoes = [viewer.layer?.addPoints([])];
    log.clear();
    this.#observation = this.#observe();
    viewer.setEgo(null);
    // Code that never looks at the route would only be told that it has left it.
    viewer.setRoute(typeof driver !== 'string' || driver.includes('route') ? this.demo.route : null);
  }

  #observe(): Observation {
    const [observation, { ego }] = [this.demo.observe(), this.demo.simulation];
    if (ego) this.#log.add(observation, ego);
    return observation;
  }

  show(): void {
    if (this.#isDisposed) return;
    const { simulation } = this.demo;
    const { ego, signals, time, vehicles: cars, pedestrians: people } = simulation;
    this.#viewer.setEgo(ego && { ...ego, time, accuracy: 0.1 });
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
    this.#echoes[1]?.remove();
    this.#echoes[1] = this.#viewer.layer?.addPoints(
      simulation.radar().flatMap(({ x, y, z }) => [x, y, z]),
      { color: RADAR_COLOR, minPixels: 9 },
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

  /** Makes one step, and more while `speed` gives more than 0. Each waits for the driver, however long the clock has to. */
  async play(speed: () => number): Promise<void> {
    let [due, shownAt] = [performance.now(), 0];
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
        // It catches up a little after a slow frame, and never for long.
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
    for (const overlay of this.#echoes) overlay?.remove();
  }
}
