// What the simulation asks of a navigation mesh. It imports none of that code, so a run without pedestrians needs none.

/** A registered symbol, so that a mesh also works with a second copy of this package. */
export const CROWD: unique symbol = Symbol.for('laneway.crowd');

/** The doubles of a Walker in xodr/src/sim/walkers.h: its place and velocity, the far kerb, its heading and its state. */
export const WALKER = { x: 0, velocity: 3, kerb: 6, heading: 8, state: 9, size: 10 } as const;
/** The traffic turns `waiting` into `crossing`. */
export const WALKER_STATES = ['walking', 'waiting', 'crossing'] as const;

export interface Crowd {
  readonly count: number;
  /** Reads which walkers may now cross, moves all, and writes where each starts from and its velocity over these seconds. */
  step(seconds: number, walkers: Float64Array): void;
  dispose(): void;
}

export interface CrowdSource {
  [CROWD](count: number, random: () => number): Crowd;
}
