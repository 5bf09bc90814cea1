import scenarioWasm from 'laneway:wasm/scenario';
import { type SideModule, sideModule } from '../core/side-module.ts';
import type { Exports } from './boundary.generated.ts';

/** An older Chrome can start this many runs in one task, not counting those that are disposed of in it. */
const STOCK = 3;

export const createInstance: SideModule<Exports> = sideModule<Exports>(scenarioWasm, STOCK);
