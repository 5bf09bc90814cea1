// Makes the PNG that a sign wears in a GLB. Its left half is the sign's front, and its right half the back.
import { deflate } from 'pako/lib/deflate.js';
import crc32 from 'pako/lib/zlib/crc32.js';
import type { Face } from '../core/engine.ts';
import { encode, Pieces } from '../core/pieces.ts';
import { type Color, placed } from '../signs/art.ts';
import { artOf } from '../signs/faces.ts';
import { UNLIT } from '../signs/lights.ts';
import { rasterize, type Rgb, rgbOf } from '../signs/raster.ts';
import { PICTURE_SHARE } from '../surfaces/shapes.ts';

/** Each half is this many pixels wide and high. */
const SIZE = 256;
const CHANNELS = 4;
const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** The header ends in these: eight bits a channel, RGBA, and the only compression, filtering and order there are. */
const PIXEL_FORMAT = [8, 6, 0, 0, 0];
const GAMMA = 2.2;

/** An export knows no states, so every lamp is off. */
function unlit(color: Color): Rgb {
  return rgbOf(color).map((part) => (color.endsWith('Lamp') ? Math.round(part * UNLIT ** (1 / GAMMA)) : part));
}

const bigEndian = (number: number): number[] => [24, 16, 8, 0].map((bits) => (number >>> bits) & 255);

/** fast-png is not used, since a page that imports the package as it is would then need another entry in its import map. */
function pngOf(rows: Uint8Array, width: number, height: number): Uint8Array {
  const out = new Pieces();
  out.bytes(Uint8Array.from(SIGNATURE));
  const header = Uint8Array.from([...bigEndian(width), ...bigEndian(height), ...PIXEL_FORMAT]);
  for (const [type, data] of Object.entries({ IHDR: header, IDAT: deflate(rows), IEND: new Uint8Array() })) {
    const sum = crc32(crc32(0, encode(type), type.length, 0), data, data.length, 0);
    for (const bytes of [bigEndian(data.length), encode(type), data, bigEndian(sum)]) out.bytes(Uint8Array.from(bytes));
  }
  return out.join();
}

/** `back` is the colour of the plate itself, as #rrggbb. */
export function signImage(face: Face, back: string): Uint8Array {
  const front = rasterize(placed(artOf(face), 0, 0, PICTURE_SHARE), SIZE, unlit);
  const backColor = [1, 3, 5].map((at) => Number.parseInt(back.slice(at, at + 2), 16));
  const half = CHANNELS * SIZE;
  // Each row starts with a zero, which says that it is not filtered.
  const rows = new Uint8Array((1 + 2 * half) * SIZE);
  for (let row = 0, at = 1; row < SIZE; row++, at++) {
    const pixels = front.subarray(row * half, (row + 1) * half);
    rows.set(pixels, at);
    at += half;
    for (let i = 0; i < half; i++) rows[at++] = i % CHANNELS < backColor.length ? backColor[i % CHANNELS] : pixels[i];
  }
  return pngOf(rows, 2 * SIZE, SIZE);
}
