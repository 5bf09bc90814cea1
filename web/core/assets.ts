// The addresses of the engine's two files, for hosts that cannot serve them beside the library.
import { having, optionsOf } from './arguments.ts';

/** These are the addresses of `laneway.wasm` and `worker.js`. One that is left out is looked for beside the library. */
export type AssetUrls = { wasm?: URL | string; worker?: URL | string };

export const assetUrls: AssetUrls = {};

/** Names the addresses of `laneway.wasm` and `worker.js`. Call it before the first map is loaded. */
export function setAssetUrls(urls: AssetUrls): void {
  const { wasm, worker } = optionsOf(urls, 'urls');
  for (const [name, url] of Object.entries({ wasm, worker }))
    if (url && typeof url !== 'string') having(name, url, 'href', 'a URL or a string');
  Object.assign(assetUrls, { wasm, worker });
}
