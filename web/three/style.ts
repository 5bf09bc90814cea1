// A layer's style, and how it reaches the shaders.
import type { ColorRepresentation } from 'three';
import { having, invalidArgument, oneOf, optionsOf } from '../core/arguments.ts';
import type { LayerBrand, StyledMaterials } from './brand-types.ts';
import { checkedColor } from './checks.ts';
import { ACCENT, type LaneColors, OUTLINE_PIXELS, SCENERY, type Theme, writePalette } from './palette.ts';

/** A style says how a layer draws its map. By default all its parts are drawn, in light and natural colours. */
export type MapStyle = {
  theme: Theme;
  laneColors: LaneColors;
  /** If false, road marks and other paint are hidden. */
  marks: boolean;
  /** If false, the arrows that show the driving direction are hidden. */
  arrows: boolean;
  /** If false, objects and signals are hidden. */
  objects: boolean;
  /** If false, the states of lights are not shown on the road at their stop lines. */
  stopLines?: boolean;
  /** If true, a sky is drawn behind the scene. The element has one, and a layer in your own scene has none by default. */
  sky?: boolean;
  /** If true, a ground is drawn behind the scene. It hides nothing. The default is as for `sky`. */
  ground?: boolean;
  /** `low` does without shadows, lamplight and fine patterns. The default is `high`. */
  quality?: 'high' | 'low';
  /** Highlights take this colour. `null` selects that of the brand, or else the theme's own. */
  accent: ColorRepresentation | null;
  /** This sets the colours, the line widths and the font. `resolveBrand` of `laneway/brand` makes it, and `null` removes it. */
  brand?: LayerBrand | null;
};

export const USUAL_STYLE: Readonly<MapStyle> = {
  theme: 'light',
  laneColors: 'natural',
  marks: true,
  arrows: true,
  objects: true,
  accent: null,
};

export function checkedStyle(style: MapStyle, changes: Partial<MapStyle>): MapStyle {
  const next: MapStyle = {
    ...style,
    ...Object.fromEntries(Object.entries(optionsOf(changes, 'style')).filter(([, value]) => value !== undefined)),
  };
  const { theme, laneColors, quality = 'high' } = next;
  if (theme !== 'light' && theme !== 'dark') throw invalidArgument('theme', '"light" or "dark"', theme);
  if (laneColors !== 'natural' && laneColors !== 'types')
    throw invalidArgument('laneColors', '"natural" or "types"', laneColors);
  oneOf('quality', quality, ['high', 'low']);
  checkedColor('accent', next.accent ?? 0);
  if (next.brand) having('brand', next.brand, 'paintLayer', 'one from laneway/brand');
  return next;
}

export function applyStyle(style: MapStyle, materials: StyledMaterials): void {
  const { theme, laneColors, accent } = style;
  const { uniforms } = materials;
  writePalette(uniforms.palette.value, theme, laneColors);
  uniforms.accent.value.set(accent ?? ACCENT[theme]);
  uniforms.glazing.value.set(SCENERY[theme].glazing);
  uniforms.litWindow.value.set(SCENERY[theme].litWindow);
  materials.outlinePixels = OUTLINE_PIXELS;
  style.brand?.paintLayer(style, materials);
}
