// The parts of the picture that are fetched after the first frame. Nothing in the first download may import them.
import type { LateHost, LatePart } from '../late-parts.ts';
import { createBatches } from './batches.ts';
import { Finder } from './probes/finder.ts';
import { Passes } from './probes/passes.ts';
import { createSigns } from './signs/signs.ts';
import { createStructures } from './structures/structures.ts';
import { createVehicles } from './vehicles/vehicles.ts';
import { createWorld } from './world/world.ts';

export function createLateParts(host: LateHost): LatePart[] {
  return [createSigns, createStructures, createVehicles, createWorld, createBatches].map((create) => create(host));
}

/** These draw with keys for colours: for picks, captures and the selection's outline. */
type Probes = { finder: Finder; passes: Passes };

export function createProbes(host: LateHost): Probes {
  return { finder: new Finder(host), passes: new Passes(host.object, host.materials) };
}
