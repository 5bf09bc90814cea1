// Completes a brand from its preset and the usual values.
import { oneOf, optionsOf, invalidArgument } from '../core/arguments.ts';
import type { LineOptions, Theme } from '../three/index.ts';
import { paintLayer } from './paint-layer.ts';
import { BRAND_PRESETS } from './presets.ts';
import { createStyleSheet } from './style-sheet.ts';
import type { Brand, BrandLook, PresetName, ResolvedBrand } from './types.ts';
import { usualLook } from './usual.ts';
import { type Values, valuesOf } from './values.ts';

const OTHER_KEYS = ['version', 'extends', 'light', 'dark'];

/** A brand that sets the second of a pair and not the first sets both, since they would clash or show a seam. */
const FOLLOWERS = Object.entries({
  route: 'accent',
  'materials.fill': 'materials.driving',
  'laneTypes.fill': 'laneTypes.driving',
  'scenery.bank': 'scenery.ground',
  'terrain.lowland': 'scenery.ground',
  'labels.text': 'hud.text',
  'labels.background': 'hud.card',
});

/** This is the length of `#rrggbb`. */
const OPAQUE = 7;

function presetOf(name: string, value: unknown): Brand {
  return BRAND_PRESETS[oneOf(name, value, Object.keys(BRAND_PRESETS) as PresetName[])];
}

function valuesIn(brand: Brand, theme: Theme): Values {
  const values = new Map([...valuesOf('brand', brand, OTHER_KEYS), ...valuesOf(`brand.${theme}`, brand[theme])]);
  for (const [follower, leader] of FOLLOWERS) {
    const color = values.get(leader);
    if (typeof color === 'string' && !values.has(follower)) values.set(follower, color.slice(0, OPAQUE));
  }
  return brand.extends ? new Map([...valuesIn(presetOf('brand.extends', brand.extends), theme), ...values]) : values;
}

/** Gives a frozen copy of a group, with the values in place of its own. */
function filled<Group extends object>(group: Group, values: Values, prefix: string = ''): Group {
  const entries = Object.entries(group).map(([key, usual]: [string, unknown]): [string, unknown] => {
    const path = prefix + key;
    if (usual && typeof usual === 'object') return [key, filled(usual, values, `${path}.`)];
    return [key, values.has(path) ? values.get(path) : usual];
  });
  return Object.freeze(Object.fromEntries(entries)) as Group;
}

function routeLine({ widths, opacities }: BrandLook): LineOptions {
  return { width: widths.routeMetres, minPixels: widths.routePixels, opacity: opacities.route };
}

/**
 * Checks a brand, or takes a preset by its name, and completes it for `layer.setStyle({ brand })` and `viewer.brand`.
 * A bad key or value throws `invalid-argument`, whose message names it. It keeps nothing of the object.
 */
export function resolveBrand(brand: Brand | PresetName = {}): ResolvedBrand {
  const given = typeof brand === 'string' ? presetOf('brand', brand) : optionsOf(brand, 'brand');
  if ((given.version ?? 1) !== 1) throw invalidArgument('brand.version', '1', given.version);
  const [light, dark] = (['light', 'dark'] as const).map((theme) => filled(usualLook(theme), valuesIn(given, theme)));
  const looks = Object.freeze({ light, dark });
  let sheet: CSSStyleSheet | undefined;
  return {
    looks,
    routeLines: { light: routeLine(light), dark: routeLine(dark) },
    paintLayer: (style, materials): void => paintLayer(looks[style.theme], style, materials),
    styleSheet: (): CSSStyleSheet => (sheet ??= createStyleSheet(looks)),
  };
}
