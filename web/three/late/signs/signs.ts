// Gives the signs and the stencils their pictures, and the lit lamps their glow.
import fragment from '../../../../shaders/late/sign.frag.glsl';
import vertex from '../../../../shaders/late/sign.vert.glsl';
import type { LateHost, LatePart } from '../../late-parts.ts';
import { createAtlas } from './atlas.ts';
import { Glow } from './glow.ts';

export function createSigns(host: LateHost): LatePart {
  const { uniforms } = host.materials;
  const atlas = createAtlas(host.engine.faces());
  uniforms.atlas.value = atlas?.texture ?? null;
  uniforms.atlasColumns.value = atlas?.columns ?? 1;
  for (const program of ['plates', 'stencils'] as const) host.materials.replace(program, { vertex, fragment });
  let glow: Glow | undefined;
  return {
    update(): void {
      // No lamp is lit until the lights are given states.
      if (uniforms.lamps.value) (glow ??= new Glow(host)).update();
    },
    onStyle: (): void => glow?.onStyle(),
    dispose(): void {
      atlas?.texture.dispose();
      glow?.dispose();
    },
  };
}
