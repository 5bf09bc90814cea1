// What a navigation mesh offers to the simulation. This file imports nothing, so that a run without pedestrians
// downloads none of the mesh's code.

/** The symbol is a registered one, so that a mesh also works with a second copy of this package. */
export const CROWD: unique symbol = Symbol.for('laneway.crowd');

/**
 * A crowd works on one array of doubles, and these are the offsets within each walker. It holds its place and velocity, the far
 * kerb, its heading and its state.
 */
export const WALKER = { x: 0, velocity: 3, kerb: 6, heading: 8, state: 9, size: 10 } as const;
/** The traffic turns `waiting` into `crossing`. The crowd makes all other changes. */
export const WALKER_STATES = ['walking', 'waiting', 'crossing'] as const;

/** Only a crowd knows what else this holds. It takes about this many bytes. */
export type CrowdState = { readonly byteLength: number };

export interface Crowd {
  readonly count: number;
  /**
   * Reads which walkers may now cross, moves all, and writes where each starts from and its velocity over these
   * seconds.
   */
  step(seconds: number, walkers: Float64Array): void;
  save(): CrowdState;
  /** Takes a state of this crowd, or of one that was placed alike on an equal mesh. */
  restore(state: CrowdState): void;
  dispose(): void;
}

export interface CrowdSource {
  /** Places up to `count` pedestrians on the mesh's pavements. The caller disposes of the crowd. */
  [CROWD](count: number, random: () => number): Crowd;
}
