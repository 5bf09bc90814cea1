import simWasm from 'laneway:wasm/sim';
import { sideModule } from '../core/side-module.ts';
import type { Exports, Wasm } from './boundary.generated.ts';

export const createInstance: () => Wasm = sideModule<Exports>(simWasm);
