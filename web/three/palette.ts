// The materials' colours for a theme, and their legend.
import { Color } from 'three';
import { oneOf } from '../core/arguments.ts';
import { type Look, LOOKS, MATERIAL_NAMES } from '../core/looks.ts';

/** A theme suits the colours to a light or a dark background. */
export type Theme = 'light' | 'dark';
/**
 * `natural` looks like a real road. `types` tells lane types apart in the Okabe-Ito colours, which stay distinct with
 * colour blindness.
 */
export type LaneColors = 'natural' | 'types';

export const ACCENT: Record<Theme, string> = { light: '#2f9bff', dark: '#3fa9ff' };

/** The selection's outline is this many CSS pixels wide, unless a brand says otherwise. */
export const OUTLINE_PIXELS = 2.5;

/** The first frame needs these colours of the scenery. The rest are in late/world/colors.ts. */
export const SCENERY: Record<Theme, Record<'ground' | 'haze' | 'glazing' | 'litWindow', string>> = {
  light: { ground: '#c0d0bf', haze: '#e9f0f5', glazing: '#b3c5d8', litWindow: '#b9cbdd' },
  dark: { ground: '#19242b', haze: '#27344d', glazing: '#222c3d', litWindow: '#c9ab72' },
};

function cssColor([light, dark, , byType]: Look, theme: Theme, laneColors: LaneColors): string {
  return (laneColors === 'types' ? byType : undefined) ?? (theme === 'dark' ? dark : light);
}

/** Fills `palette` with the linear colour and the lift of each material. */
export function writePalette(palette: Float32Array, theme: Theme, laneColors: LaneColors): void {
  for (const [index, name] of MATERIAL_NAMES.entries()) {
    const look: Look = LOOKS[name];
    new Color(cssColor(look, theme, laneColors)).toArray(palette, 4 * index);
    palette[4 * index + 3] = look[2] ?? 0;
  }
}

const LANE_GROUPS: [keyof typeof LOOKS, string][] = [
  ['driving', 'Driving'],
  ['transit', 'Bus, taxi, HOV'],
  ['biking', 'Cycling'],
  ['parking', 'Parking'],
  ['shoulder', 'Shoulder'],
  ['restricted', 'Restricted'],
  ['rail', 'Tram, rail'],
  ['walking', 'Walking'],
  ['kerb', 'Border, curb'],
  ['median', 'Median'],
  ['other', 'Other'],
];

/** Lists the lane colours for a legend, each as an English label and a CSS colour. */
export function laneLegend(theme: Theme, laneColors: LaneColors): { label: string; color: string }[] {
  oneOf('theme', theme ?? 'light', ['light', 'dark']);
  oneOf('laneColors', laneColors ?? 'natural', ['natural', 'types']);
  return LANE_GROUPS.map(([name, label]) => ({ label, color: cssColor(LOOKS[name], theme, laneColors) }));
}
