// Reads a source whole, and turns it into the UTF-8 that C takes.
import { inflatedChunks } from '../core/decode.ts';
import { DEFAULT_MAX_BYTES } from '../core/limits.ts';
import { decoderFor, statedEncoding } from '../core/encoding.ts';
import { LanewayError } from '../core/errors.ts';
import type { Limits, MapSource } from '../core/index.ts';
import { throwIfAborted } from '../core/portable.ts';
import { type Chunks, openSource } from '../core/source.ts';
import { joined, type Transcoding, transcodingOf } from './transcoding.ts';

export async function readAll(chunks: Chunks, most: number): Promise<Uint8Array<ArrayBuffer>> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > most)
      throw new LanewayError('limit-bytes', `The map is larger than ${most} bytes, which is the limit "bytes".`);
    pieces.push(chunk.slice()); // A stream may reuse its buffer for the next chunk.
  }
  return joined(pieces);
}

/** Gives undefined for a file that is UTF-8 already. */
function transcodingFor(bytes: Uint8Array<ArrayBuffer>): Transcoding | undefined {
  const label = statedEncoding(bytes);
  const decoder = decoderFor(label);
  if (label && !decoder) {
    const message = `The file declares the encoding "${label.slice(0, 40)}", which cannot be read here. Save it as UTF-8.`;
    throw new LanewayError('unsupported-encoding', message, { line: 1 });
  }
  return decoder && transcodingOf(bytes, decoder);
}

/** A file that is UTF-8 already has no `encode`. */
export async function readSource(
  source: MapSource,
  limits: Pick<Limits, 'bytes'>,
  signal?: AbortSignal,
): Promise<Pick<Transcoding, 'utf8'> & Partial<Transcoding>> {
  const { chunks, isUtf8 } = await openSource(source, signal);
  const original = await readAll(inflatedChunks(chunks), limits.bytes || DEFAULT_MAX_BYTES);
  throwIfAborted(signal);
  return (!isUtf8 && transcodingFor(original)) || { utf8: original };
}
