// The brands that come with Laneway.
import { CONTRAST } from './presets/contrast.ts';
import { DUNE } from './presets/dune.ts';
import { NEON } from './presets/neon.ts';
import { PORCELAIN } from './presets/porcelain.ts';
import type { Brand, PresetName } from './types.ts';

/** These are the presets as plain data, by name. Each has a light and a dark theme. */
export const BRAND_PRESETS: Readonly<Record<PresetName, Brand>> = {
  porcelain: PORCELAIN,
  dune: DUNE,
  neon: NEON,
  contrast: CONTRAST,
};
