// Inflates and transcodes a source into UTF-8, with the platform's own streams and decoders.
import { decoderFor, HEAD_BYTES, statedEncoding } from './encoding.ts';
import { LanewayError } from './errors.ts';
import { type Chunks, type OpenSource, streamChunks } from './source.ts';

const GZIP_MAGIC = [0x1f, 0x8b];
// A decompressor inflates each chunk whole, up to a thousandfold, before the byte limit can stop it.
const GZIP_CHUNK_BYTES = 1 << 15;

/** Calls `choose` with the first bytes, and gives all the chunks through the filter that it picks. */
async function* filtered(
  chunks: Chunks,
  headBytes: number,
  choose: (head: Uint8Array) => ((all: Chunks) => Chunks) | undefined,
): Chunks {
  try {
    const taken: Uint8Array[] = [];
    const head = new Uint8Array(headBytes);
    let size = 0;
    while (size < headBytes) {
      const { done, value } = await chunks.next();
      if (done) break;
      head.set(value.subarray(0, headBytes - size), size);
      size += value.length;
      // A stream may reuse its buffer for the next chunk.
      taken.push(size < headBytes ? value.slice() : value);
    }
    const all = (async function* (): Chunks {
      yield* taken;
      yield* chunks;
    })();
    yield* choose(head.subarray(0, size))?.(all) ?? all;
  } finally {
    void chunks.return();
  }
}

async function* gunzip(chunks: Chunks): Chunks {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  let sourceFailure: { error: unknown } | undefined;
  const pump = async (): Promise<void> => {
    for (;;) {
      const next = await chunks.next().catch((error: unknown): never => {
        sourceFailure = { error };
        throw error;
      });
      if (next.done) return writer.close();
      for (let at = 0; at < next.value.length; at += GZIP_CHUNK_BYTES)
        await writer.write(next.value.slice(at, at + GZIP_CHUNK_BYTES));
    }
  };
  pump().catch((): Promise<void> => writer.abort().catch((): void => {}));
  try {
    yield* streamChunks(readable);
  } catch (cause) {
    if (sourceFailure) throw sourceFailure.error;
    throw new LanewayError('corrupt-gzip', 'The file is gzip data, but it is damaged or cut short.', { cause });
  }
}

async function* transcode(chunks: Chunks, label: string): Chunks {
  const decoder = decoderFor(label);
  if (!decoder) {
    throw new LanewayError(
      'unsupported-encoding',
      `The file declares the encoding "${label.slice(0, 40)}", which cannot be read here. Save it as UTF-8.`,
      { line: 1 },
    );
  }
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

/** A file that states no other encoding passes unchanged, and so may still hold stray bytes for C to repair. */
export function utf8Chunks({ chunks, isUtf8 }: OpenSource): Chunks {
  if (isUtf8) return chunks;
  const inflated = filtered(chunks, GZIP_MAGIC.length, (head) =>
    GZIP_MAGIC.every((byte, i) => head[i] === byte) ? gunzip : undefined,
  );
  return filtered(inflated, HEAD_BYTES, (head) => {
    const label = statedEncoding(head);
    return label === undefined ? undefined : (all): Chunks => transcode(all, label);
  });
}
