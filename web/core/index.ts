export { type AssetUrls, setAssetUrls } from './assets.ts';
export { LanewayError } from './errors.ts';
export { loadMap } from './load-map.ts';
export { readLines } from './read-lines.ts';
export type * from './furniture-types.ts';
export type * from './position-types.ts';
export type * from './tile-types.ts';
export type * from './types.ts';
export type * from './graph-types.ts';
