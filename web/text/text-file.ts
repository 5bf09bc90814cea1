// Reads text files, such as traces, meshes and settings, by the same rules as a map.
import textWasm from 'laneway:wasm/text';
import { having } from '../core/arguments.ts';
import { decoderFor, statedEncoding } from '../core/encoding.ts';
import { LanewayError } from '../core/errors.ts';
import { sideModule } from '../core/side-module.ts';
import type { Chunks } from '../core/source.ts';
import { type Exports, repairUtf8 } from './boundary.generated.ts';

/** V8 cannot make a string that is much longer than this. */
const MAX_BYTES = 500_000_000;
/** In UTF-8, a byte from this one up starts a character of several bytes. */
const FIRST_LEADING_BYTE = 0xc0;

const createInstance = /* @__PURE__ */ sideModule<Exports>(textWasm, 1);

function decode(bytes: Uint8Array): string {
  if (bytes.length > MAX_BYTES)
    throw new LanewayError('limit-bytes', `The file is larger than ${MAX_BYTES} bytes, which is the limit for text.`);
  const decoder = decoderFor(statedEncoding(bytes));
  // Node 20 mistakes Windows-1252 for Latin-1 unless it decodes a stream, as it does for a map.
  if (decoder) return decoder.decode(bytes, { stream: true }) + decoder.decode();
  const wasm = createInstance();
  const repaired = repairUtf8(wasm, { bytes });
  createInstance.spares?.giveBack(wasm);
  return new TextDecoder().decode(repaired);
}

/** Unlike a map, such a file may declare an unknown encoding, since only its numbers and keywords are read. */
export function textOf(source: string | Uint8Array | ArrayBuffer): string {
  if (typeof source === 'string') return source.replace(/^\uFEFF/, '');
  return decode(new Uint8Array(having('The source', source, 'byteLength', 'text or bytes'))).replace(/^\uFEFF/, '');
}

/** Decodes a stream of UTF-8, whose stray bytes are read as those of a whole file are. */
export async function* textPieces(chunks: Chunks): AsyncGenerator<string, void> {
  await createInstance.spares?.reserve(1);
  const wasm = createInstance();
  const decoder = new TextDecoder();
  const decoded = (bytes: Uint8Array): string => decoder.decode(repairUtf8(wasm, { bytes }), { stream: true });
  let held = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = new Uint8Array(held.length + chunk.length);
    bytes.set(held);
    bytes.set(chunk, held.length);
    // The last character may go on in the next chunk, if one of the last three bytes starts a longer one.
    const cut = [1, 2, 3].find((back) => bytes[bytes.length - back] >= FIRST_LEADING_BYTE) ?? 0;
    held = bytes.slice(bytes.length - cut);
    yield decoded(bytes.subarray(0, bytes.length - cut));
  }
  yield decoded(held);
}
