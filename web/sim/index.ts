export { whenReady } from '../core/preparing.ts';
/** @internal */
// oxlint-disable-next-line unicorn/no-thenable
export { then } from '../core/preparing.ts';
export { type Answer, checkAnswer, type CheckedAnswer, type DrawnLine } from './answer.ts';
export { createDemo, type Demo, DEMO_VERSIONS, type DemoActor, demoNavOptions, type DemoSetup } from './demo.ts';
export type { Observation } from './observation.ts';
export { createMath } from './math.ts';
export { createSimulation } from './simulation.ts';
export { suggestTrip } from './trip.ts';
export type * from './sensor-types.ts';
export type * from './types.ts';
