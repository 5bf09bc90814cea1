// One texture with the pictures of a map's signs and stencils, in a square grid.
import { CanvasTexture, type Texture } from 'three';
import type { Face } from '../../../core/engine.ts';
import { ATLAS_PADDING } from '../../materials.ts';
import { drawFace } from './faces.ts';

const MAX_CELL_PIXELS = 256;
const MAX_ATLAS_PIXELS = 2048;

export function createAtlas(faces: Face[]): { texture: Texture; columns: number } | undefined {
  if (!faces.length || typeof OffscreenCanvas !== 'function') return undefined;
  const columns = Math.ceil(Math.sqrt(faces.length));
  const cell = Math.min(MAX_CELL_PIXELS, Math.floor(MAX_ATLAS_PIXELS / columns));
  const canvas = new OffscreenCanvas(columns * cell, columns * cell);
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (!pen) return undefined;
  for (const [index, face] of faces.entries()) {
    const unit = (cell * (1 - 2 * ATLAS_PADDING)) / 100;
    pen.setTransform(unit, 0, 0, unit, ((index % columns) + 0.5) * cell, (Math.floor(index / columns) + 0.5) * cell);
    pen.save();
    drawFace(pen, face);
    pen.restore();
  }
  const texture = new CanvasTexture(canvas);
  texture.flipY = false;
  texture.premultiplyAlpha = true;
  texture.anisotropy = 8;
  return { texture, columns };
}
