// Starts the wasm modules beside the engine. Each is embedded in its entry point, so it needs no fetch.
import { Instance } from './instance.ts';

/** Returns a function that makes an instance of the module. The module is compiled when that is first called. */
export function sideModule<Exports>(base64: string): () => Instance<Exports> {
  let compiled: WebAssembly.Module | undefined;
  return (): Instance<Exports> => {
    if (!compiled) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      compiled = new WebAssembly.Module(bytes);
    }
    return Instance.createNow(compiled);
  };
}
