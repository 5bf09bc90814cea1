export type { UserMesh } from '../surfaces/user-mesh.ts';
export { exportMap } from './export-map.ts';
export { exportLayers } from './job.ts';
export { EXPORT_FORMATS } from './options.ts';
export type * from './types.ts';
