export type { UserMesh } from '../surfaces/user-mesh.ts';
export { EXPORT_FORMATS, exportMap } from './export-map.ts';
export { exportLayers } from './job.ts';
export type * from './types.ts';
