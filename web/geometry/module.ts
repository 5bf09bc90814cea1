// The geometry's wasm module. All calls share one instance, which starts at the first.
import geometryWasm from 'laneway:wasm/geometry';
import { sideModule } from '../core/side-module.ts';
import type { Exports, Wasm } from './boundary.generated.ts';

const createInstance = sideModule<Exports>(geometryWasm, 1);
let started: Wasm | undefined;

export const instance = (): Wasm => (started ??= createInstance());
