// Inflates and transcodes a source into UTF-8. The inflater is fetched on demand.
import { decoderFor, HEAD_BYTES, statedEncoding } from './encoding.ts';
import { LanewayError } from './errors.ts';
import type { Chunks, OpenSource } from './source.ts';

const GZIP_MAGIC = [0x1f, 0x8b];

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
      taken.push(value);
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
  const loaded = await import('./gunzip.ts').catch((cause: unknown): never => {
    throw new LanewayError('engine-unavailable', 'The code for gzip could not be fetched.', { cause });
  });
  yield* loaded.gunzip(chunks);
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

/** A file that is not gzipped passes unchanged. */
export function inflatedChunks(chunks: Chunks): Chunks {
  return filtered(chunks, GZIP_MAGIC.length, (head) =>
    GZIP_MAGIC.every((byte, i) => head[i] === byte) ? gunzip : undefined,
  );
}

/** A file that states no other encoding passes unchanged, and so may still hold stray bytes for C to repair. */
export function utf8Chunks({ chunks, isUtf8 }: OpenSource): Chunks {
  if (isUtf8) return chunks;
  return filtered(inflatedChunks(chunks), HEAD_BYTES, (head) => {
    const label = statedEncoding(head);
    return label === undefined ? undefined : (all): Chunks => transcode(all, label);
  });
}
