import type { LateHost, LatePart } from '../../late-parts.ts';

export function createStructures(_: LateHost): LatePart {
  return { dispose(): void {} };
}
