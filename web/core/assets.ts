// Where the engine's two files are, for hosts that cannot serve them beside the library.
export type AssetUrls = { wasm?: URL | string; worker?: URL | string };

export const assetUrls: AssetUrls = {};

/** Names the addresses of `laneway.wasm` and `worker.js`. Call it before the first map is loaded. */
export function setAssetUrls({ wasm, worker }: AssetUrls): void {
  Object.assign(assetUrls, { wasm, worker });
}
