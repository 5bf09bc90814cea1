// One texture with the pictures of a map's signs and stencils, in a square grid.
import { CanvasTexture, type Texture } from 'three';
import type { Face } from '../../../core/engine.ts';
import { type Art, clockwise } from '../../../signs/art.ts';
import { artOf } from '../../../signs/faces.ts';
import { rgbOf } from '../../../signs/raster.ts';
import { ATLAS_PADDING } from '../../materials.ts';

const MAX_CELL_PIXELS = 256;
const MAX_ATLAS_PIXELS = 2048;

/** Text in a script that the signs' own font lacks is written in this one. */
const SPARE_FONT = 'system-ui, Helvetica, Arial, sans-serif';
/** It is set at this size, and then scaled to its box. */
const SPARE_SIZE = 100;

function paint(pen: OffscreenCanvasRenderingContext2D, art: Art): void {
  for (const { color, polygons, text } of art) {
    pen.fillStyle = `rgb(${rgbOf(color).join(',')})`;
    if (text) {
      const [[left, top], , [right, bottom]] = polygons[0];
      pen.save();
      pen.font = `700 ${SPARE_SIZE}px ${SPARE_FONT}`;
      pen.textBaseline = 'middle';
      pen.translate(left, (top + bottom) / 2);
      pen.scale((right - left) / pen.measureText(text).width, (bottom - top) / SPARE_SIZE);
      pen.fillText(text, 0, 0);
      pen.restore();
      continue;
    }
    // Polygons that wind alike fill as one, without seams.
    pen.beginPath();
    for (const polygon of polygons.map(clockwise)) {
      pen.moveTo(...polygon[0]);
      for (const corner of polygon) pen.lineTo(...corner);
    }
    pen.fill();
  }
}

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
    paint(pen, artOf(face));
  }
  const texture = new CanvasTexture(canvas);
  texture.flipY = false;
  texture.premultiplyAlpha = true;
  texture.anisotropy = 8;
  return { texture, columns };
}
