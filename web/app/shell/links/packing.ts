// Packs bytes as text that is safe in an address and in HTML: gzip, then base64url without padding.

/** Bytes are encoded in pieces of this size. It is a multiple of three, so that the pieces of base64 join up. */
const PIECE_BYTES = 3 * 8192;
const BYTES_PER_CHARACTER = 3 / 4;

function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    pieces.push(btoa(String.fromCodePoint(...bytes.subarray(at, at + PIECE_BYTES))));
  return pieces.join('').replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Reads a whole stream, but gives undefined as soon as there are more than `most` bytes. */
export async function collect(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  most: number,
): Promise<Blob | undefined> {
  const reader = stream.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= most;) {
    const { done, value } = await reader.read();
    if (done) return new Blob(chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/**
 * Gives undefined if the text would have more than `most` characters. A gzipped file is wrapped like any other, since it may
 * have several members, which `unpack` would refuse.
 */
export async function pack(data: Blob, most: number = Infinity): Promise<string | undefined> {
  const stream = data.stream().pipeThrough(new CompressionStream('gzip'));
  const packed = await collect(stream, BYTES_PER_CHARACTER * most);
  return packed && toBase64(new Uint8Array(await packed.arrayBuffer()));
}
