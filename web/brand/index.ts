export { BRAND_PRESETS } from './presets.ts';
export { resolveBrand } from './resolve.ts';
export type { Brand, BrandLook, BrandValues, PresetName, ResolvedBrand } from './types.ts';
