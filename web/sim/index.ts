export { createSimulation } from './simulation.ts';
export type * from './types.ts';
