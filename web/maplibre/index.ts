export { addToMapLibre } from './street-layer.ts';
export type * from './types.ts';
