// Gives the signs and the stencils their pictures.
import type { LateHost, LatePart } from '../../late-parts.ts';
import { createAtlas } from './atlas.ts';

export function createSigns({ engine, materials }: LateHost): LatePart {
  const atlas = createAtlas(engine.faces());
  materials.uniforms.atlas.value = atlas?.texture ?? null;
  materials.uniforms.atlasColumns.value = atlas?.columns ?? 1;
  return { dispose: (): void => atlas?.texture.dispose() };
}
