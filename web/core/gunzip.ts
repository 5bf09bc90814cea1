// Inflates gzip. A browser's DecompressionStream refuses a file of several members, as `cat`, bgzip and rotated logs make.
import { Inflate } from 'pako/lib/inflate.js';
import { LanewayError } from './errors.ts';
import type { Chunks } from './source.ts';

/** A piece inflates whole, up to a thousandfold, before the byte limit can stop it. */
const PIECE_BYTES = 1 << 15;
const OUTPUT_BYTES = 1 << 18;
/** This is zlib's code for gzip with the largest window. */
const GZIP_WINDOW_BITS = 31;

function corrupt(reason: string): LanewayError {
  return new LanewayError('corrupt-gzip', 'The file is gzip data, but it is damaged or cut short.', {
    cause: new Error(reason),
  });
}

/** With `onCut`, a file that is cut short is no error: it is called, and all that could be inflated is given. */
export async function* gunzip(chunks: Chunks, onCut?: () => void): Chunks {
  const output: Uint8Array[] = [];
  /** It is undefined between members. */
  let member: Inflate | undefined;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      // Zeros after a member are padding.
      if (!member) while (chunk[at] === 0) at++;
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      if (!piece.length) break;
      member ??= new Inflate({ windowBits: GZIP_WINDOW_BITS, chunkSize: OUTPUT_BYTES });
      member.onData = (bytes): void => void output.push(bytes);
      if (!member.push(piece)) throw corrupt(member.msg);
      at += piece.length - member.strm.avail_in;
      if (member.ended) member = undefined;
      yield* output.splice(0);
    }
  }
  if (!member) return;
  if (!onCut) throw corrupt('unexpected end of file');
  onCut();
  // A buffer that is full has been given already.
  const { output: rest, next_out: size, avail_out: room } = member.strm;
  if (room) yield rest.subarray(0, size);
}
