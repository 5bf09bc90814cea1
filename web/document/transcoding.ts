// Turns a file of another encoding into UTF-8 for C, and C's text back into that encoding. Browsers can only decode.
import { LanewayError } from '../core/errors.ts';

type Bytes = Uint8Array<ArrayBuffer>;
export type Transcoding = { utf8: Bytes; encode: (utf8: Bytes) => Bytes };

const FIRST_HIGH_BYTE = 0x80;
const LAST_BYTE = 0xff;
/** No second byte of a character is below this, so none is ever taken for markup. */
const FIRST_TRAIL_BYTE = 0x40;
const OPENING_BRACKET = 0x3c;

export function joined(pieces: Uint8Array[]): Bytes {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let size = 0;
  for (const piece of pieces) {
    bytes.set(piece, size);
    size += piece.length;
  }
  return bytes;
}

const textIn = (bytes: Uint8Array, encoding: string = 'utf-8'): string =>
  new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);

/** Splits bytes into runs of ASCII and, at the odd places, the stretches from one "<" to the next that hold more than that. */
function stretchesOf(bytes: Uint8Array): Uint8Array[] {
  const stretches: Uint8Array[] = [];
  let done = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < FIRST_HIGH_BYTE) continue;
    const start = Math.max(bytes.lastIndexOf(OPENING_BRACKET, at), done);
    const next = bytes.indexOf(OPENING_BRACKET, at);
    at = next < 0 ? bytes.length : next;
    stretches.push(bytes.subarray(done, start), bytes.subarray(start, at));
    done = at;
  }
  return [...stretches, bytes.subarray(done)];
}

/** Finds the bytes of each character that takes one or two, by decoding them all. */
function inverseOf(encoding: string): Map<string, number[]> {
  const decoder = new TextDecoder(encoding);
  const inverse = new Map<string, number[]>();
  const add = (...bytes: number[]): boolean => {
    const character = decoder.decode(Uint8Array.from(bytes));
    const isWhole = character.length === 1 && character !== '\uFFFD';
    if (isWhole && !inverse.has(character)) inverse.set(character, bytes);
    return isWhole;
  };
  for (let first = FIRST_HIGH_BYTE; first <= LAST_BYTE; first++)
    if (!add(first)) for (let second = FIRST_TRAIL_BYTE; second <= LAST_BYTE; second++) add(first, second);
  return inverse;
}

/**
 * A stretch that is as it was gets its own bytes back, since an encoding may have several spellings of a character. In an edited
 * one, a character that the encoding lacks becomes a reference.
 */
function bytewiseEncoder(original: Uint8Array, encoding: string): Transcoding['encode'] {
  const spellings = new Map<string, Uint8Array[]>();
  for (const stretch of stretchesOf(original).filter((_, i) => i % 2)) {
    const text = textIn(stretch, encoding);
    const known = spellings.get(text) ?? [];
    known.push(stretch.slice());
    spellings.set(text, known);
  }
  let inverse: Map<string, number[]> | undefined;
  const bytesOf = (character: string): number[] => {
    const code = character.codePointAt(0) ?? 0;
    if (code < FIRST_HIGH_BYTE) return [code];
    return (inverse ??= inverseOf(encoding)).get(character) ?? [...new TextEncoder().encode(`&#${code};`)];
  };
  return (utf8) => {
    const uses = new Map<string, number>();
    const encode = (text: string): Uint8Array => {
      const known = spellings.get(text);
      const use = uses.get(text) ?? 0;
      uses.set(text, use + 1);
      return known ? known[Math.min(use, known.length - 1)] : Uint8Array.from(Array.from(text, bytesOf).flat());
    };
    return joined(stretchesOf(utf8).map((stretch, i) => (i % 2 ? encode(textIn(stretch)) : stretch)));
  };
}

function utf16Encoder(isLittleEndian: boolean): Transcoding['encode'] {
  return (utf8) => {
    const text = textIn(utf8);
    const view = new DataView(new ArrayBuffer(2 * text.length));
    for (let i = 0; i < text.length; i++) view.setUint16(2 * i, text.charCodeAt(i), isLittleEndian);
    return new Uint8Array(view.buffer);
  };
}

/** Throws for a file whose bytes could not be written back as they are. */
export function transcodingOf(original: Bytes, { encoding }: TextDecoder): Transcoding {
  const utf8 = new TextEncoder().encode(textIn(original, encoding));
  const encode = encoding.startsWith('utf-16')
    ? utf16Encoder(encoding === 'utf-16le')
    : bytewiseEncoder(original, encoding);
  const again = encode(utf8);
  if (again.length !== original.length || again.some((byte, i) => byte !== original[i]))
    throw new LanewayError(
      'unsupported-encoding',
      `The file's bytes could not be written back as ${encoding}. Save it as UTF-8.`,
    );
  return { utf8, encode };
}
