// The simulation inside a run. It has the driven entity as its ego, and the run's background traffic.
import type { RoadMap } from '../core/index.ts';
import { columnsOf } from '../sim/pedestrians.ts';
import type { Running } from '../sim/readers.ts';
import type { Collision, Pedestrians, SavedState, Simulation } from '../sim/types.ts';
import { SimulationView } from '../sim/view.ts';
import type { ScenarioActor, ScenarioRun } from './types.ts';

/** Its time is the run's, so all that concerns time goes to the run. */
export class World extends SimulationView implements Simulation {
  readonly #run: ScenarioRun;

  constructor(map: RoadMap, running: Running, run: ScenarioRun) {
    super(map, running);
    this.#run = run;
  }

  override renew(collisions?: readonly Collision[]): void {
    super.renew(collisions);
  }

  override gatherCollisions(): void {
    super.gatherCollisions();
  }

  override release(): Running | undefined {
    return super.release();
  }

  /** Gives the background traffic. */
  traffic(): ScenarioActor[] {
    const { count, id, kind, x, y, z, heading, speed, length, width, height } = this.vehicles;
    return Array.from({ length: count }, (_, i) => ({
      id: id[i],
      kind: kind[i],
      x: x[i],
      y: y[i],
      z: z[i],
      heading: heading[i],
      speed: speed[i],
      length: length[i],
      width: width[i],
      height: height[i],
    }));
  }

  get time(): number {
    return this.#run.time;
  }

  /** A scenario's pedestrians are actors. */
  get pedestrians(): Pedestrians {
    this.running();
    return columnsOf([]);
  }

  step(seconds: number): void {
    this.#run.step(seconds);
  }

  save(): SavedState {
    return this.#run.save();
  }

  restore(state: SavedState): void {
    this.#run.restore(state);
  }

  hash(): string {
    return this.#run.hash();
  }

  dispose(): void {
    this.#run.dispose();
  }
}
