// A texture with one colour for each lane key, which the vertex shader lays over the lane's own.
import { Color, type ColorRepresentation, DataTexture, SRGBColorSpace } from 'three';
import { invalidArgument } from '../core/arguments.ts';

export const TINT_COLUMNS = 2048;

/** A lane that is not listed has an alpha of zero. */
export function createTints(laneCount: number, tints: Iterable<readonly [number, ColorRepresentation]>): DataTexture {
  const rows = Math.floor(laneCount / TINT_COLUMNS) + 1;
  const texels = new Uint8Array(4 * TINT_COLUMNS * rows);
  const color = new Color();
  for (const [key, tint] of tints) {
    if (!Number.isInteger(key) || key < 1 || key > laneCount)
      throw invalidArgument('A key', `from 1 to ${laneCount}`, key);
    const hex = color.set(tint).getHex();
    texels.set([hex >> 16, (hex >> 8) & 255, hex & 255, 255], 4 * key);
  }
  const texture = new DataTexture(texels, TINT_COLUMNS, rows);
  texture.colorSpace = SRGBColorSpace;
  texture.needsUpdate = true;
  return texture;
}
