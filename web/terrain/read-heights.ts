// Reads heights from a PNG or a GeoTIFF. Their libraries are fetched on demand.
import { finite, invalidArgument, optional, optionsOf, positive } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import { readGeoTiff } from './geotiff.ts';
import { checkSize } from './terrain.ts';
import type { HeightFile, HeightFileOptions } from './types.ts';

const MAX_FILE_BYTES = 512 << 20;
const PNG_SIZE_OFFSET = 16;

async function readPng(
  bytes: Uint8Array,
  { cellSize, range = [0, 100] }: HeightFileOptions,
): Promise<Omit<HeightFile, 'missing'>> {
  const black = finite('range[0]', range?.[0]);
  const white = finite('range[1]', range[1]);
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < PNG_SIZE_OFFSET + 8) throw new Error('it is cut short');
  checkSize(header.getUint32(PNG_SIZE_OFFSET), header.getUint32(PNG_SIZE_OFFSET + 4));
  const { convertIndexedToRgb, decode } = await import('fast-png');
  const png = decode(bytes, { checkCrc: true });
  const { width: columns, height: rows, palette, depth, transparency } = png;
  if (!palette && depth < 8) throw new Error(`it has ${depth} bits a pixel, and needs 8 or 16`);
  // fast-png calls the palette's `at`, which older browsers lack.
  if (palette) Reflect.set(palette, 'at', (index: number): number[] => palette[index]);
  const [data, full] = palette ? [convertIndexedToRgb(png), 255] : [png.data, 2 ** depth - 1];
  const channels = data.length / (columns * rows);
  const heights = new Float32Array(columns * rows);
  for (let i = 0; i < heights.length; i++) {
    // A picture's first row is its northmost.
    const at = channels * ((rows - 1 - Math.floor(i / columns)) * columns + (i % columns));
    const isMissing = channels % 2 ? !palette && data[at] === transparency?.[0] : !data[at + channels - 1];
    if (
      !isMissing &&
      channels > 2 &&
      Math.max(Math.abs(data[at] - data[at + 1]), Math.abs(data[at] - data[at + 2])) > full / 100
    )
      throw new Error('it is in colour, and a height map must be grey');
    heights[i] = isMissing ? NaN : black + ((white - black) * data[at]) / full;
  }
  return {
    heights,
    columns,
    rows,
    cellSize: positive('cellSize', optional('cellSize', cellSize, 1)),
    origin: { x: 0, y: 0 },
  };
}

/**
 * Reads a grey PNG or a GeoTIFF, and gives a grid for `createTerrain`. Rejects with `invalid-terrain` or
 * `limit-terrain`.
 */
export async function readHeights(
  source: Blob | Uint8Array | ArrayBuffer,
  given: HeightFileOptions = {},
): Promise<HeightFile> {
  const options = optionsOf(given);
  const size = source instanceof Blob ? source.size : source?.byteLength;
  if (typeof size !== 'number') throw invalidArgument('The height file', 'bytes or a Blob', source);
  if (size > MAX_FILE_BYTES)
    throw new LanewayError('limit-terrain', `The height file is too large: ${MAX_FILE_BYTES >> 20} MiB are allowed.`);
  try {
    const bytes = new Uint8Array(source instanceof Blob ? await source.arrayBuffer() : source);
    const start = String.fromCodePoint(...bytes.subarray(0, 4));
    if (start !== '\x89PNG' && !/^(II[*+].|MM.[*+])/.test(start))
      throw new Error(size ? 'it is neither a PNG nor a TIFF' : 'it is empty');
    const grid = await (start === '\x89PNG' ? readPng(bytes, options) : readGeoTiff(bytes.buffer, options));
    return { ...grid, missing: grid.heights.reduce((count, height) => count + Number(Number.isNaN(height)), 0) };
  } catch (cause) {
    if (cause instanceof LanewayError) throw cause;
    const reason = cause instanceof RangeError ? 'it is cut short or damaged' : messageOf(cause).replace(/\.$/, '');
    throw new LanewayError('invalid-terrain', `The height file cannot be read: ${reason}.`, { cause });
  }
}
