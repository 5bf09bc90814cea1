// FastLZ, in which a TSET holds its layers. Recast's bindings do not expose its decoder.

const MAX_LITERALS = 32;
const NEAR_LIMIT = 8191;

/** Reads both levels. Undefined unless the stream is sound and gives exactly `size` bytes. */
export function inflate(packed: Uint8Array, size: number): Uint8Array | undefined {
  const [out, level] = [new Uint8Array(size), packed[0] >> 5];
  let [at, written] = [0, 0];
  if (level > 1) return undefined;
  while (at < packed.length) {
    const control = at++ ? packed[at - 1] : packed[0] & 31;
    if (control < MAX_LITERALS) {
      if (at + control >= packed.length || written + control >= size) return undefined;
      for (let i = 0; i <= control; i++) out[written++] = packed[at++];
      continue;
    }
    let length = (control >> 5) + 2;
    for (let isLonger = length === 9; isLonger; isLonger = level === 1 && packed[at - 1] === 255)
      length += packed[at++];
    let back = ((control & 31) << 8) + packed[at++];
    if (level === 1 && back === NEAR_LIMIT) back += (packed[at++] << 8) + packed[at++];
    if (!(back < written && written + length <= size)) return undefined;
    for (; length; length--, written++) out[written] = out[written - back - 1];
  }
  return written === size && at === packed.length ? out : undefined;
}

/** A stream of literals only, after `head`. */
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
