// Reads and writes FastLZ, in which a TSET holds its layers. Recast's bindings do not expose its decoder.
//
// A stream is a series of control bytes. One below 32 is followed by that many literal bytes, plus one. Any other
// copies earlier output: its top three bits start the length, and its low five bits start the distance.

const MAX_LITERALS = 32;
const LOW_BITS = 5;
const LOW_MASK = (1 << LOW_BITS) - 1;
/** A copy is this much longer than its control byte says. */
const LENGTH_BIAS = 2;
/** If a control byte gives this length, more bytes of length follow. */
const LONG_COPY = 7 + LENGTH_BIAS;
/** In the second level, two more bytes of distance follow this one. */
const NEAR_LIMIT = 8191;

/** Reads both levels. Gives undefined unless the stream is sound and holds exactly `size` bytes. */
export function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const out = new Uint8Array(size);
  // The top bits of the first byte give the level, counted from 0.
  const level = packed[0] >> LOW_BITS;
  let at = 0;
  let written = 0;
  if (level > 1) return undefined;
  while (at < packed.length) {
    const control = at++ ? packed[at - 1] : packed[0] & LOW_MASK;
    if (control < MAX_LITERALS) {
      if (at + control >= packed.length || written + control >= size) return undefined;
      for (let i = 0; i <= control; i++) out[written++] = packed[at++];
      continue;
    }
    let length = (control >> LOW_BITS) + LENGTH_BIAS;
    for (let isLonger = length === LONG_COPY; isLonger; isLonger = level === 1 && packed[at - 1] === 0xff)
      length += packed[at++];
    let back = ((control & LOW_MASK) << 8) + packed[at++];
    if (level === 1 && back === NEAR_LIMIT) back += (packed[at++] << 8) + packed[at++];
    if (!(back < written && written + length <= size)) return undefined;
    for (; length; length--, written++) out[written] = out[written - back - 1];
  }
  return written === size && at === packed.length ? out : undefined;
}

/** Gives `head`, followed by `bytes` as a stream of literals alone. */
export function stored(head: Uint8Array, bytes: Uint8Array): Uint8Array {
  const out = new Uint8Array(head.length + bytes.length + Math.ceil(bytes.length / MAX_LITERALS));
  out.set(head);
  for (let from = 0, at = head.length; from < bytes.length; from += MAX_LITERALS, at += MAX_LITERALS + 1) {
    const run = bytes.subarray(from, from + MAX_LITERALS);
    out[at] = run.length - 1;
    out.set(run, at + 1);
  }
  return out;
}
