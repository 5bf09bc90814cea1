// An exported page carries its files, and its link, as text in script elements. The app on a server has none.
import { setAssetUrls } from 'laneway';
import { fromBase64 } from './packing.ts';

function embedded(name: string): string | undefined {
  return document.getElementById(`laneway-${name}`)?.textContent;
}

function fileUrl(name: string, type: string): string | undefined {
  const text = embedded(name);
  return text && URL.createObjectURL(new Blob([fromBase64(text)], { type }));
}

export const embeddedLink: string | undefined = embedded('link');
export const roadTextureUrl: string = fileUrl('texture', 'image/ktx2') ?? './asphalt.ktx2';

export function useEmbeddedEngine(): void {
  setAssetUrls({ wasm: fileUrl('wasm', 'application/wasm'), worker: fileUrl('worker', 'text/javascript') });
}
