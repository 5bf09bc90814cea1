// Says which scenario is on the map. The scenario tool puts it here, and the playground may take its wheel.
import type { ScenarioRun } from 'laneway/scenario';
import type { Staged } from './staged.ts';

/** `scenario` is also a change of variation or of a parameter, and `run` is a new moment of the playground's run. */
type Change = 'scenario' | 'driver' | 'run';

class Stage {
  current?: Staged;
  /** Whether the playground is open, and so shows the scenario in place of its own tool. */
  isDriven: boolean = false;
  /** This is the playground's run. */
  drivenRun?: ScenarioRun;
  readonly #listeners: Set<(change: Change) => void> = new Set();

  listen(listener: (change: Change) => void): void {
    this.#listeners.add(listener);
  }

  announce(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }

  setDriven(isDriven: boolean): void {
    this.isDriven = isDriven;
    this.drivenRun = undefined;
    this.announce('driver');
  }

  /** Resolves once there is a scenario, which may be never. */
  whenStaged(): Promise<void> {
    return new Promise((resolve): void => {
      const check = (): void => {
        if (!this.current) return;
        this.#listeners.delete(check);
        resolve();
      };
      this.listen(check);
      check();
    });
  }
}

export const stage: Stage = new Stage();
