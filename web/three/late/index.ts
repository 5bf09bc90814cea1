// The parts of the picture that are fetched after the first frame. Nothing in the first download may import them.
import type { LateHost, LatePart } from '../late-parts.ts';
import { createSigns } from './signs/signs.ts';
import { createStructures } from './structures/structures.ts';
import { createVehicles } from './vehicles/vehicles.ts';
import { createWorld } from './world/world.ts';

export function createLateParts(host: LateHost): LatePart[] {
  return [createSigns, createStructures, createVehicles, createWorld].map((create) => create(host));
}
