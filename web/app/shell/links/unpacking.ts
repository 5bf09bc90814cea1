// Gives back the bytes of a packed text.
import { collect } from './packing.ts';

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Gives undefined if the text inflates to more than `most` bytes. Throws if the text is damaged, which gzip's checksum shows. */
export function unpack(text: string, most: number): Promise<Blob | undefined> {
  return collect(new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream('gzip')), most);
}
