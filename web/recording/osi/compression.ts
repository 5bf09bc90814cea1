// Inflates the chunks of an MCAP file, whether whole or cut short.
import { invalidRecording, loaded } from '../faults.ts';
import { viewOf } from './byte-reader.ts';

/** Gives `size` bytes of a whole chunk, or as many of a cut one as can be trusted. It throws at damage. */
export type Inflater = (packed: Uint8Array, size: number, isCut?: boolean) => Uint8Array;

const LZ4 = { magic: 0x18_4d_22_04, blockChecksums: 0x10, contentSize: 0x08, stored: 2 ** 31, offsetBytes: 2 };
const ZSTD = { singleSegment: 0x20, largestWindowCode: (27 - 10) << 3 };

/** The stream decoder moves its whole window for each block, so a damaged header must not make that huge. */
function hasSoundWindow(packed: Uint8Array, size: number): boolean {
  if (!(packed[4] & ZSTD.singleSegment)) return packed[5] <= ZSTD.largestWindowCode;
  const hasShortSize = packed[4] >> 6 < 2;
  return !(packed[4] & 3) && (hasShortSize || viewOf(packed).getUint32(5, true) <= size);
}

async function zstdInflater(): Promise<Inflater> {
  const { decompress, Decompress } = await loaded(import('fzstd'));
  return (packed, size, isCut) => {
    const bytes = new Uint8Array(size);
    if (!isCut) return decompress(packed, bytes);
    let filled = 0;
    const stream = new Decompress((block): void => {
      bytes.set(block, filled);
      filled += block.length;
    });
    if (hasSoundWindow(packed, size)) stream.push(packed);
    return bytes.subarray(0, filled);
  };
}

/** Gives the length of a cut LZ4 block without its last sequence, which would inflate to wrong bytes. */
function wholeSequencesIn(block: Uint8Array): number {
  let at = 0;
  // A count of 15 goes on in further bytes, until one is below 255.
  const readCount = (start: number): number => {
    let count = start;
    for (let isOpen = start === 15; isOpen; isOpen = block[at++] === 255) count += block[at] ?? 0;
    return count;
  };
  for (;;) {
    const start = at;
    const token = block[at++];
    const literals = readCount(token >> 4);
    at += literals + LZ4.offsetBytes;
    readCount(token & 15);
    if (at > block.length) return start;
  }
}

/** The library's own reader of frames misplaces the checksums of blocks, and trusts their lengths. */
async function lz4Inflater(): Promise<Inflater> {
  const { decompressBlock } = (await loaded(import('lz4js'))).default;
  return (packed, size, isCut) => {
    const view = viewOf(packed);
    if (view.getUint32(0, true) !== LZ4.magic) throw new RangeError('magic');
    const bytes = new Uint8Array(size);
    let filled = 0;
    let at = packed[4] & LZ4.contentSize ? 15 : 7;
    while (at + 4 <= packed.length && filled < size) {
      const header = view.getUint32(at, true);
      const block = packed.subarray(at + 4, at + 4 + (header % LZ4.stored));
      if (!header) break;
      if (header >= LZ4.stored) {
        bytes.set(block, filled);
        filled += block.length;
      } else {
        filled = decompressBlock(block, bytes, 0, block.length < header ? wholeSequencesIn(block) : header, filled);
      }
      at += 4 + block.length + (packed[4] & LZ4.blockChecksums ? 4 : 0);
    }
    if (filled !== size && !isCut) throw new RangeError('size');
    return bytes.subarray(0, filled);
  };
}

export function loadInflater(compression: string): Promise<Inflater> {
  if (compression === 'zstd') return zstdInflater();
  if (compression === 'lz4') return lz4Inflater();
  throw invalidRecording(`The file is compressed with "${compression.slice(0, 40)}". Only zstd and lz4 are read.`);
}
