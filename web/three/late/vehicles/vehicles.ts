import type { LateHost, LatePart } from '../../late-parts.ts';

export function createVehicles(_: LateHost): LatePart {
  return { dispose(): void {} };
}
