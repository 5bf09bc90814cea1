// Starts the wasm modules beside the engine. Each is embedded in its entry point, so it needs no fetch.
import { Instance } from './instance.ts';
import { needsSpares, Spares } from './spare-instances.ts';

/** Calling it makes an instance of the module. */
export type SideModule<Exports> = (() => Instance<Exports>) & {
  /** Only an older Chrome has these. An asynchronous function reserves there the instances that it will make. */
  spares?: Spares<Exports>;
};

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * The module is compiled when its first instance is made. In an older Chrome, callers that cannot wait can hold `stock`
 * new instances at a time.
 */
export function sideModule<Exports>(base64: string, stock: number = 0): SideModule<Exports> {
  if (needsSpares()) {
    const spares = new Spares<Exports>(() => bytesOf(base64), stock);
    return Object.assign(() => spares.take(), { spares });
  }
  let compiled: WebAssembly.Module | undefined;
  return () => Instance.createNow((compiled ??= new WebAssembly.Module(bytesOf(base64))));
}
