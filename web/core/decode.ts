// Inflates and transcodes a source into UTF-8, with the platform's own streams and decoders.
import { LanewayError } from './errors.ts';
import { type Chunks, type OpenSource, streamChunks } from './source.ts';

const HEAD_BYTES = 1024;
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

/** The label of an encoding other than UTF-8, if the first bytes show or declare one. */
function foreignEncoding(head: Uint8Array): string | undefined {
  const [first, second] = head;
  const isText = (byte: number): boolean => '< \t\r\n'.includes(String.fromCharCode(byte));
  if ((first === 0xff && second === 0xfe) || (second === 0 && isText(first))) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && isText(second))) return 'utf-16be';
  const declared = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([^"']+)["']/.exec(String.fromCharCode(...head))?.[1];
  // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
  return declared && !/^(utf|ucs|unicode|(us-)?ascii)/i.test(declared) ? declared : undefined;
}

function decoderFor(label: string): TextDecoder {
  const aliases: Record<string, string> = { 'latin-1': 'latin1', cp932: 'shift_jis', cp936: 'gbk', ansi: 'latin1' };
  try {
    return new TextDecoder(aliases[label.toLowerCase()] ?? label);
  } catch (cause) {
    throw new LanewayError(
      'unsupported-encoding',
      `The file declares the encoding "${label.slice(0, 40)}", which cannot be read here. Save it as UTF-8.`,
      { line: 1, cause },
    );
  }
}

async function* transcode(chunks: Chunks, decoder: TextDecoder): Chunks {
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

export function utf8Chunks({ chunks, isUtf8 }: OpenSource): Chunks {
  if (isUtf8) return chunks;
  const inflated = filtered(chunks, 2, (head) => (head[0] === 0x1f && head[1] === 0x8b ? gunzip : undefined));
  return filtered(inflated, HEAD_BYTES, (head) => {
    const label = foreignEncoding(head);
    return label === undefined ? undefined : (all): Chunks => transcode(all, decoderFor(label));
  });
}
