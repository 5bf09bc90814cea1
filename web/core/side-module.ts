// The wasm modules beside the engine. Each is embedded in its entry point, so it starts without a fetch.
import { engineOf } from './engine.ts';
import { Instance } from './instance.ts';
import type { RoadMap } from './types.ts';

/** Gives a function that makes an instance: with its own copy of a map, if it is given one. */
export function sideModule(base64: string): (map?: RoadMap) => Instance {
  let compiled: WebAssembly.Module | undefined;
  return (map): Instance => {
    const source = map && engineOf(map).instance;
    if (!compiled) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      compiled = new WebAssembly.Module(bytes);
    }
    const instance = Instance.createNow(compiled);
    if (!source) return instance;
    const [struct, ...arrays] = source.readBlocks(source.exports.mapBlocks());
    for (const [index, target] of instance.makeRoomForMap(struct).entries()) target.set(arrays[index]);
    return instance;
  };
}
