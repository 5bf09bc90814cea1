export { whenReady } from '../core/preparing.ts';
/** @internal */
// oxlint-disable-next-line unicorn/no-thenable
export { then } from '../core/preparing.ts';
export { buildNavMesh, importNavMesh } from './build.ts';
export { type ObjOptions, readObj } from './obj.ts';
export { NAV_DEFAULTS } from './settings.ts';
export type * from './types.ts';
