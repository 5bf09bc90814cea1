export { whenReady } from '../core/preparing.ts';
/** @internal */
// oxlint-disable-next-line unicorn/no-thenable
export { then } from '../core/preparing.ts';
export { listScenarios, loadScenario, unzipScenarios } from './load.ts';
export type * from './types.ts';
