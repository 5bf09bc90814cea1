// Unpacks the files that an exported page carries.
import { setAssetUrls } from 'laneway';
import { embedded, roadTexture } from './embedded.ts';
import { unpack } from './unpacking.ts';

/** The files are gzipped, which halves their share of the page. */
async function fileUrl(name: string, type: string): Promise<string | undefined> {
  const text = embedded(name);
  const bytes = text && (await unpack(text, Infinity));
  return bytes ? URL.createObjectURL(new Blob([bytes], { type })) : undefined;
}

/** Switches to an exported page's own engine and texture. Wait for it before opening a map there. */
export async function useEmbeddedFiles(): Promise<void> {
  const wasm = await fileUrl('wasm', 'application/wasm');
  const worker = await fileUrl('worker', 'text/javascript');
  setAssetUrls({ wasm, worker });
  roadTexture.url = (await fileUrl('texture', 'image/ktx2')) ?? roadTexture.url;
}
