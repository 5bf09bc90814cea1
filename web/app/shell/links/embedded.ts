// An exported page carries its files, and its link, as text in script elements. The app on a server has none.
import { setAssetUrls } from 'laneway';
import { unpack } from './packing.ts';

/** The link of an exported page follows this tag. scripts/pages.mjs writes it. */
export const LINK_TAG = '<script type="text/plain" id="laneway-link">';

function embedded(name: string): string | undefined {
  return document.getElementById(`laneway-${name}`)?.textContent;
}

/** The files are gzipped, which halves their share of the page. */
async function fileUrl(name: string, type: string): Promise<string | undefined> {
  const text = embedded(name);
  const bytes = text && (await unpack(text, Infinity));
  return bytes ? URL.createObjectURL(new Blob([bytes], { type })) : undefined;
}

/** It is defined only in an exported page. */
export const embeddedLink: string | undefined = embedded('link');
/** In an exported page, `useEmbeddedFiles` replaces it. */
export let roadTextureUrl: string = './asphalt.ktx2';

/** Finds the link in the HTML of an exported page. Gives undefined for any other page. */
export function linkInPage(html: string): string | undefined {
  return new RegExp(`${LINK_TAG}([^<]+)<`).exec(html)?.[1];
}

/** Switches to an exported page's own engine and texture. Wait for it before opening a map there. */
export async function useEmbeddedFiles(): Promise<void> {
  const wasm = await fileUrl('wasm', 'application/wasm');
  const worker = await fileUrl('worker', 'text/javascript');
  setAssetUrls({ wasm, worker });
  roadTextureUrl = (await fileUrl('texture', 'image/ktx2')) ?? roadTextureUrl;
}
