// An exported page carries its files, and its link, as text in script elements. The app on a server has none.
import { setAssetUrls } from 'laneway';
import { fromBase64, unpack } from './packing.ts';

/** The link of an exported page follows this tag. scripts/pages.mjs writes it. */
export const LINK_TAG = '<script type="text/plain" id="laneway-link">';

function embedded(name: string): string | undefined {
  return document.getElementById(`laneway-${name}`)?.textContent;
}

function urlOf(bytes: BlobPart | undefined, type: string): string | undefined {
  return bytes ? URL.createObjectURL(new Blob([bytes], { type })) : undefined;
}

/** The engine's files are gzipped, which halves their share of the page. */
async function engineUrl(name: string, type: string): Promise<string | undefined> {
  const text = embedded(name);
  return urlOf(text && (await unpack(text, Infinity)), type);
}

const texture = embedded('texture');

/** It is defined only in an exported page. */
export const embeddedLink: string | undefined = embedded('link');
export const roadTextureUrl: string = urlOf(texture && fromBase64(texture), 'image/ktx2') ?? './asphalt.ktx2';

/** Finds the link in the HTML of an exported page. Gives undefined for any other page. */
export function linkInPage(html: string): string | undefined {
  return new RegExp(`${LINK_TAG}([^<]+)<`).exec(html)?.[1];
}

/** Points the library at an exported page's own engine. Wait for it before opening a map there. */
export async function useEmbeddedEngine(): Promise<void> {
  const wasm = await engineUrl('wasm', 'application/wasm');
  const worker = await engineUrl('worker', 'text/javascript');
  setAssetUrls({ wasm, worker });
}
