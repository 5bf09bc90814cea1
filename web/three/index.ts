export type { LayerBrand, LayerLook } from './brand-types.ts';
export { createMapLayer } from './map-layer.ts';
export { type LaneColors, laneLegend, type Theme } from './palette.ts';
export type * from './types.ts';
