import terrainWasm from 'laneway:wasm/terrain';
import { type SideModule, sideModule } from '../core/side-module.ts';
import type { Exports } from './boundary.generated.ts';

export const createInstance: SideModule<Exports> = sideModule<Exports>(terrainWasm);
