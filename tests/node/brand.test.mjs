// Checking and completing a brand, and that it reaches every colour.
import { readdirSync, readFileSync } from 'node:fs';
import { loadTranslator } from 'laneway';
import { BRAND_PRESETS, resolveBrand } from 'laneway/brand';
import { Color } from 'three';
import { expect, test } from 'vitest';
import { LOOKS } from '../../web/core/looks.ts';
import { TERRAIN_COLORS } from '../../web/terrain/three/colors.ts';
import { ACTOR_KINDS } from '../../web/three/actor-list.ts';
import { GLOW_LOOKS } from '../../web/three/late/signs/colors.ts';
import { STRUCTURE_COLORS } from '../../web/three/late/structures/colors.ts';
import { VEHICLE_LOOKS } from '../../web/three/late/vehicles/looks.ts';
import { WORLD_COLORS } from '../../web/three/late/world/colors.ts';
import { ACCENT, SCENERY } from '../../web/three/palette.ts';

const THEMES = ['light', 'dark'];
const USUAL = resolveBrand({}).looks;
const isColor = (value) => typeof value === 'string' && value.startsWith('#');
const read = (path) => readFileSync(path, 'utf8');

/** Lists the colours of a table that count in a theme. */
function colorsIn(table, theme) {
  if (!table || typeof table !== 'object') return isColor(table) ? [table] : [];
  return ('dark' in table ? [table[theme]] : Object.values(table)).flatMap((part) => colorsIn(part, theme));
}

test.each(THEMES)('each colour of the tables has a key of its own in the %s theme', (theme) => {
  const materials = Object.values(LOOKS).map((look) => [look[THEMES.indexOf(theme)], look[3]]);
  const tables = [materials, ACCENT, SCENERY, WORLD_COLORS, STRUCTURE_COLORS, GLOW_LOOKS, VEHICLE_LOOKS, ACTOR_KINDS];
  const { hud: _, route: __, ...drawn } = USUAL[theme];
  expect(colorsIn(drawn, theme).sort()).toEqual(colorsIn([tables, TERRAIN_COLORS], theme).sort());
});

test('every key can be set, and is in the manual', () => {
  let count = 0;
  const changed = (value) => {
    if (value && typeof value === 'object')
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, changed(part)]));
    if (typeof value === 'number') return value < 1 ? 0.123 : value - 0.25;
    return isColor(value) || value === null ? `#${100000 + count++}` : 'Inter, serif';
  };
  const brand = changed(USUAL);
  expect(resolveBrand(JSON.parse(JSON.stringify(brand))).looks).toEqual(brand);
  const manual = read('docs/brand.md');
  const keys = Object.entries(USUAL.dark).flatMap(([key, value]) => [
    key,
    ...Object.keys(value?.trim ? {} : (value ?? {})),
  ]);
  expect(keys.filter((key) => !new RegExp(`[\`.]${key}[\`.]`).test(manual) && !/^lit[A-Z]/.test(key))).toEqual([]);
});

test('the style sheets have no colour that a brand lacks, but for signs and the usual ego', () => {
  const sheets = read('web/element/viewer.css') + read('web/element/hud/hud.css');
  const rules = sheets.replaceAll(/\.hud \.(sign|lifted) \{[^}]*\}|--ego:.*/g, '');
  const long = (hex) => (hex.length > 5 ? hex : hex.replaceAll(/\w/g, '$&$&'));
  const branded = THEMES.flatMap((theme) => [
    USUAL[theme].accent,
    USUAL[theme].route,
    ...Object.values(USUAL[theme].hud),
  ]);
  expect(new Set(rules.match(/#[\da-f]{3,8}\b/g).map(long))).toEqual(new Set(branded));
});

test('no other file that draws has a colour, or reads a late table past the brand', () => {
  const files = ['web/three', 'web/element', 'web/terrain/three'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
  );
  const having = (pattern) =>
    files.filter((file) => /(?<!\/(colors|looks?|palette|actor-list))\.ts$/.test(file) && pattern.test(read(file)));
  // These are the stale grey that body-colors.ts replaces, and the defaults of the user's own overlays and ramps.
  expect(having(/'#[\da-f]{3,8}'/).sort()).toEqual([
    'web/element/live-scene.ts',
    'web/three/overlays.ts',
    'web/three/tints.ts',
  ]);
  expect(having(/WORLD_COLORS|STRUCTURE_COLORS|GLOW_LOOKS|VEHICLE_LOOKS/)).toEqual([
    'web/three/late/vehicles/body-colors.ts',
  ]);
});

test('a theme wins over the brand, that over its preset, and followers follow', () => {
  const { light, dark } = resolveBrand({
    extends: 'neon',
    accent: ' Tomato',
    ego: null,
    scenery: { ground: 'rgb(1, 2, 3)', bank: '#ABC', sky: null },
    dark: { accent: '#123456', hud: { card: '#0008' } },
  }).looks;
  expect(light).toMatchObject({ accent: '#ff6347', route: '#ff6347', ego: null, terrain: { lowland: '#010203' } });
  expect(light.scenery).toMatchObject({ bank: '#aabbcc', sky: BRAND_PRESETS.neon.light.scenery.sky });
  expect(dark).toMatchObject({ route: '#123456', hud: { card: '#00000088' }, labels: { background: '#000000' } });
  expect(dark.materials.red).toBe(USUAL.dark.materials.red);
});

test.each([
  [{ acent: 'red' }, /^A key of brand must be one of .*accent.*, not "acent"/],
  [JSON.parse('{"materials":{"__proto__":{}}}'), /^A key of brand.materials must/],
  [{ dark: { dark: {} } }, /^A key of brand.dark must/],
  [{ light: { materials: { white: 'whit' } } }, /^brand.light.materials.white must be a colour/],
  [{ accent: 'rgb(300, 0, 0)' }, /^brand.accent must be a colour/],
  [{ accent: 'constructor' }, /^brand.accent must be a colour/],
  [{ route: '#00000080' }, /^brand.route must be an opaque colour/],
  [{ dark: { widths: { markScale: 9 } } }, /^brand.dark.widths.markScale must be from 0.25 to 4, not 9/],
  [{ opacities: { shadow: NaN } }, /^brand.opacities.shadow must be from 0 to 1/],
  [{ font: 'Inter' }, /^brand.font must be an object/],
  [{ font: { family: 'a } * { display: none' } }, /^brand.font.family must/],
  [{ extends: 'nope' }, /^brand.extends must be one of porcelain/],
  [{ version: 2 }, /^brand.version must be 1/],
  ['nope', /^brand must be one of/],
  [[], /^brand must be an object/],
])('%j is refused', async (brand, message) => {
  const error = await Promise.resolve(brand)
    .then(resolveBrand)
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'invalid-argument', message: expect.stringMatching(message) });
  expect((await loadTranslator('zh-CN'))(error.message)).toContain('必须');
});

test.each(Object.keys(BRAND_PRESETS))('the HUD and the marks of %s can be read', (name) => {
  const luminance = ({ r, g, b }) => 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  const contrast = (a, b) => Math.exp(Math.abs(Math.log(luminance(new Color(a)) / luminance(new Color(b)))));
  for (const { hud, materials } of Object.values(resolveBrand(name).looks)) {
    for (const text of [hud.text, hud.warning])
      expect(contrast(text, hud.card)).toBeGreaterThan(name === 'contrast' ? 7 : 4.5);
    expect(contrast(materials.white, materials.driving)).toBeGreaterThan(name === 'contrast' ? 15 : 2);
  }
});
