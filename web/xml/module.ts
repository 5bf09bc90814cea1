// The wasm module for XML other than maps. Each document gets an instance of its own, which goes with all its memory.
import xmlWasm from 'laneway:wasm/xml';
import { type SideModule, sideModule } from '../core/side-module.ts';
import type { Exports } from './boundary.generated.ts';

// The annotation lets a bundler drop the module from a program that reads no trace.
export const createInstance: SideModule<Exports> = /* @__PURE__ */ sideModule<Exports>(xmlWasm, 1);
