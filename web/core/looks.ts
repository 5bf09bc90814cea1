// The colour of each material, and how surfaces in one plane are stacked.
import { TILE_MATERIAL_NAMES, type TileMaterial } from './boundary.generated.ts';

/** `lift` is in metres, and moves a surface in the depth buffer only. */
export type Look = [light: string, dark: string, lift?: number, byType?: string];

const PAINT_LIFT = 0.03;

export const LOOKS = {
  driving: ['#666e79', '#39414d', 0, '#59616c'],
  transit: ['#7d6c73', '#4a3c46', -0.008, '#d55e00'],
  biking: ['#5f828c', '#30505c', -0.012, '#0072b2'],
  parking: ['#737d8d', '#3b4557', -0.016, '#56b4e9'],
  shoulder: ['#757d88', '#313945', -0.02, '#9aa1aa'],
  restricted: ['#8a8880', '#45443f', -0.023, '#f0e442'],
  rail: ['#857c78', '#453e3d', -0.026, '#cc79a7'],
  walking: ['#e4e2dd', '#525b69', -0.029, '#e69f00'],
  kerb: ['#c4c7c9', '#49515d', -0.032, '#cfd2d4'],
  median: ['#adc79f', '#263f35', -0.035, '#009e73'],
  other: ['#939aa1', '#2b323c', -0.038, '#33373d'],
  fill: ['#666e79', '#39414d', -0.045, '#59616c'],
  kerbFace: ['#c3c6c9', '#8791a0'],
  concrete: ['#dcdcd8', '#68717d'],
  metal: ['#a3abb4', '#8b95a1'],
  wall: ['#fffdf9', '#465369'],
  roof: ['#eceef0', '#2c3647'],
  trunk: ['#8f7f70', '#463e39'],
  leaves: ['#8fbc80', '#2d564a'],
  housing: ['#2c3037', '#1b1e23'],
  patch: ['#7d848d', '#444c58', 0.005],
  plain: ['#c9ccd0', '#687485'],
  arrow: ['#8a929d', '#586372', 0.02],
  grass: ['#a4c291', '#33553f', PAINT_LIFT],
  edge: ['#9ba1a9', '#5a6370', PAINT_LIFT],
  white: ['#fafbfc', '#dfe5ec', PAINT_LIFT],
  yellow: ['#f7ce55', '#e6bb45', PAINT_LIFT],
  blue: ['#4a90e8', '#4a90e8', PAINT_LIFT],
  green: ['#45b975', '#45b975', PAINT_LIFT],
  red: ['#e5534b', '#e5534b', PAINT_LIFT],
  orange: ['#f5943a', '#f5943a', PAINT_LIFT],
  violet: ['#a374e0', '#a374e0', PAINT_LIFT],
  black: ['#17191c', '#0c0d0f', PAINT_LIFT],
} satisfies Record<TileMaterial, Look>;

/** A mesh names a material by its index here. */
export const MATERIAL_NAMES: readonly TileMaterial[] = TILE_MATERIAL_NAMES;
