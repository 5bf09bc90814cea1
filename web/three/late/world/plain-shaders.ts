// In low quality, leaves what is not needed out of the shaders. A weak or emulated GPU pays even for a branch not taken.
import type { LateHost } from '../../late-parts.ts';

export function matchShadersToQuality({ materials, style }: LateHost): void {
  const { hasRoadTexture, egoLanes } = materials.uniforms;
  const isLow = style.quality === 'low';
  const surface = { NO_PATTERNS: isLow, NO_TEXTURE: isLow && !hasRoadTexture.value };
  for (const [program, wanted] of [
    ['lanes', { ...surface, NO_GLOW: isLow && !egoLanes.value[0] }],
    ['ground', surface],
    ['objects', surface],
    ['solids', { NO_PATTERNS: isLow }],
  ] as const) {
    const material = materials.get(program);
    for (const [name, isSet] of Object.entries(wanted)) {
      if (isSet === name in material.defines) continue;
      if (isSet) material.defines[name] = '';
      else delete material.defines[name];
      // A material keeps each program that it has had, so only the first change costs a compilation.
      material.needsUpdate = true;
    }
  }
}
