// A layer's style, and how it reaches the shaders.
import type { ColorRepresentation } from 'three';
import { invalidArgument, optionsOf } from '../core/arguments.ts';
import { checkedColor } from './checks.ts';
import type { Materials } from './materials.ts';
import { ACCENT, type LaneColors, type Theme, writePalette } from './palette.ts';

/** A style says how a layer draws its map. By default all parts are drawn, in light and natural colours. */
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
  /** Highlights take this colour. `null` selects the theme's own. */
  accent: ColorRepresentation | null;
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
  const { theme, laneColors } = next;
  if (theme !== 'light' && theme !== 'dark') throw invalidArgument('theme', '"light" or "dark"', theme);
  if (laneColors !== 'natural' && laneColors !== 'types')
    throw invalidArgument('laneColors', '"natural" or "types"', laneColors);
  checkedColor('accent', next.accent ?? 0);
  return next;
}

export function applyStyle({ theme, laneColors, accent }: MapStyle, { uniforms }: Materials): void {
  writePalette(uniforms.palette.value, theme, laneColors);
  uniforms.accent.value.set(accent ?? ACCENT[theme]);
}
