// The wasm module for XML other than maps. Each document gets an instance of its own, which goes with all its memory.
import xmlWasm from 'laneway:wasm/xml';
import { sideModule } from '../core/side-module.ts';
import type { Exports, Wasm } from './boundary.generated.ts';

// The annotation lets a bundler drop the module from a program that reads no trace.
export const createInstance: () => Wasm = /* @__PURE__ */ sideModule<Exports>(xmlWasm);
