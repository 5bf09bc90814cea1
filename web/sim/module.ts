// sim.wasm. It is embedded, since `createSimulation` cannot wait for a fetch.
import simWasm from 'laneway:sim-wasm';
import { Instance } from '../core/instance.ts';

let compiled: WebAssembly.Module | undefined;

export function createInstance(): Instance {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(simWasm), (char) => char.charCodeAt(0)));
  return Instance.createNow(compiled);
}
