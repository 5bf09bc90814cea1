import simWasm from 'laneway:wasm/sim';
import { sideModule } from '../core/side-module.ts';

export const createInstance: ReturnType<typeof sideModule> = sideModule(simWasm);
