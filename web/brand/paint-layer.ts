// Gives a layer the values of a brand that its first frame needs. Its late parts read the others themselves.
import { Color } from 'three';
import { MATERIAL_NAMES } from '../core/looks.ts';
import type { ColorChoice, StyledMaterials } from '../three/brand-types.ts';
import type { BrandLook } from './types.ts';

export function paintLayer(look: BrandLook, { laneColors, accent }: ColorChoice, materials: StyledMaterials): void {
  const { uniforms } = materials;
  const colors = { ...look.materials, ...(laneColors === 'types' && look.laneTypes) };
  for (const [index, name] of MATERIAL_NAMES.entries())
    new Color(colors[name]).toArray(uniforms.palette.value, 4 * index);
  uniforms.accent.value.set(accent ?? look.accent);
  uniforms.glazing.value.set(look.scenery.glazing);
  uniforms.litWindow.value.set(look.scenery.litWindow);
  materials.outlinePixels = look.widths.outlinePixels;
}
