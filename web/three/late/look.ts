// Gathers the tables of colours into one look for each theme. The late parts read only that, so a brand reaches all.
import { type Look, LOOKS } from '../../core/looks.ts';
import { ACTOR_KINDS } from '../actor-list.ts';
import type { LayerLook } from '../brand-types.ts';
import { ACCENT, OUTLINE_PIXELS, SCENERY, type Theme } from '../palette.ts';
import type { MapStyle } from '../style.ts';
import { GLOW_LOOKS } from './signs/colors.ts';
import { STRUCTURE_COLORS } from './structures/colors.ts';
import { VEHICLE_LOOKS } from './vehicles/looks.ts';
import { WORLD_COLORS } from './world/colors.ts';

/** Gives one colour for each row of a table, and leaves out the rows that have none. */
function column<Name extends string, Row>(
  table: Record<Name, Row>,
  colorOf: (row: Row) => string | undefined,
): Record<Name, string> {
  const entries = Object.entries<Row>(table).map(([name, row]) => [name, colorOf(row)]);
  return Object.fromEntries(entries.filter(([, color]) => color)) as Record<Name, string>;
}

function usualLook(theme: Theme): LayerLook {
  const { zenith, shadow, verge, pool, halo, plates } = WORLD_COLORS[theme];
  const { bank, lens } = STRUCTURE_COLORS[theme];
  const { tones, light, label } = VEHICLE_LOOKS;
  const { text, background, border, onHighlight, font } = label;
  const [vehicleShadow, vehicleCastShadow] = VEHICLE_LOOKS.shadow[theme];
  const glow = GLOW_LOOKS[theme];
  const themed = (row: Record<Theme, string>): string => row[theme];
  return {
    accent: ACCENT[theme],
    ego: null,
    materials: column(LOOKS, (look: Look) => look[theme === 'dark' ? 1 : 0]),
    laneTypes: column(LOOKS, (look: Look) => look[3]),
    scenery: {
      ...SCENERY[theme],
      sky: zenith,
      bank,
      shadow: shadow[0],
      verge: verge[0],
      lampPool: pool[0],
      lampHalo: halo[0],
      lampLens: lens,
    },
    stopPlates: plates,
    signalGlow: glow.colors,
    actors: column(ACTOR_KINDS, (kind) => kind[3]),
    vehicles: column(tones, themed),
    objectLight: column(light, themed),
    labels: { ...column({ text, background, border }, themed), lightText: onHighlight[0], darkText: onHighlight[1] },
    opacities: {
      shadow: shadow[1],
      verge: verge[1],
      lampPool: pool[1],
      lampHalo: halo[1],
      signalGlow: glow.opacity,
      vehicleShadow,
      vehicleCastShadow,
      route: 0.92,
    },
    widths: {
      markScale: 1,
      markPixels: 0,
      routeMetres: 1.8,
      routePixels: 7,
      outlinePixels: OUTLINE_PIXELS,
      signalGlowScale: glow.reach,
    },
    font: { family: font.family, labelWeight: font.weight, labelPixels: font.pixels },
  };
}

export const USUAL_LOOKS: Record<Theme, LayerLook> = { light: usualLook('light'), dark: usualLook('dark') };

/** It gives the same object until the brand or the theme changes. */
export function lookOf({ brand, theme }: Readonly<MapStyle>): LayerLook {
  return (brand?.looks ?? USUAL_LOOKS)[theme];
}
