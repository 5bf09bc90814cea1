// Bytes to text that is safe in an address and in HTML, and back: gzip, then base64url without padding.

/** A multiple of three, so that the pieces of base64 join up. */
const PIECE_BYTES = 3 * 8192;

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    pieces.push(btoa(String.fromCodePoint(...bytes.subarray(at, at + PIECE_BYTES))));
  return pieces.join('').replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Undefined as soon as there are more than `most` bytes. */
async function collect(stream: ReadableStream<Uint8Array<ArrayBuffer>>, most: number): Promise<Blob | undefined> {
  const [reader, chunks] = [stream.getReader(), [] as Uint8Array<ArrayBuffer>[]];
  for (let size = 0; size <= most;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** A file that is gzipped already stays as it is. Undefined if the text would be longer than `most`. */
export async function pack(data: Blob, most: number = Infinity): Promise<string | undefined> {
  const [first, second] = new Uint8Array(await data.slice(0, 2).arrayBuffer());
  const stream =
    first === 0x1f && second === 0x8b ? data.stream() : data.stream().pipeThrough(new CompressionStream('gzip'));
  const packed = await collect(stream, 0.75 * most);
  return packed && toBase64(new Uint8Array(await packed.arrayBuffer()));
}

/** Undefined if it inflates to more than `most` bytes. Throws if the text is damaged, which gzip's checksum shows. */
export function unpack(text: string, most: number): Promise<Blob | undefined> {
  return collect(new Blob([fromBase64(text)]).stream().pipeThrough(new DecompressionStream('gzip')), most);
}
