// Reads the files that are taken whole, such as traces, meshes and settings, by the same rules as a map.
import textWasm from 'laneway:wasm/text';
import { having } from '../core/arguments.ts';
import { decoderFor, statedEncoding } from '../core/encoding.ts';
import { LanewayError } from '../core/errors.ts';
import { sideModule } from '../core/side-module.ts';
import { type Exports, repairUtf8 } from './boundary.generated.ts';

/** V8 cannot make a string that is much longer than this. */
const MAX_BYTES = 500_000_000;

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
