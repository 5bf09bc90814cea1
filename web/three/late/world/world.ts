import type { LateHost, LatePart } from '../../late-parts.ts';

export function createWorld(_: LateHost): LatePart {
  return { dispose(): void {} };
}
