// The texture of a sketched road: the user's own, or one drawn to suit its lanes.
import { CanvasTexture, RepeatWrapping, SRGBColorSpace, type Texture } from 'three';
import { t } from './chinese.ts';
import type { Drawing } from './document.ts';
import { keptFile } from './kept-files.ts';

const [SIZE, MAX_SIZE] = [512, 2048];
const [ASPHALT, PAVING, JOINT, PAINT] = ['#666e79', '#d0d1cf', '#b4b7b8', '#fafbfc'];
const LINE_METRES = 0.15;

function drawLanes(pen: OffscreenCanvasRenderingContext2D, { lanes, laneWidth, pavementWidth }: Drawing): void {
  const width = lanes * laneWidth + 2 * pavementWidth;
  const fill = (color: string, from: number, metres: number, top: number = 0, share: number = 1): void => {
    pen.fillStyle = color;
    pen.fillRect((SIZE * from) / width, SIZE * top, (SIZE * metres) / width, SIZE * share);
  };
  fill(PAVING, 0, width);
  for (let joint = 0; joint < 12; joint++) fill(JOINT, 0, width, joint / 12, 0.003);
  fill(ASPHALT, pavementWidth, lanes * laneWidth);
  for (let line = 0; line <= lanes; line++) {
    const inset = line === 0 ? 2 : line === lanes ? -2 : 0;
    const isSolid = !!inset || (lanes > 2 && line === Math.floor(lanes / 2));
    fill(PAINT, pavementWidth + line * laneWidth + (inset - 0.5) * LINE_METRES, LINE_METRES, 0, isSolid ? 1 : 1 / 3);
  }
}

export function decodePicture(file: Blob): Promise<ImageBitmap> {
  return createImageBitmap(file).catch((cause: unknown): never => {
    throw new Error(t('That file is no picture that this browser can read.'), { cause });
  });
}

/** The picture's width spans the road. One that this browser does not have gives way to the drawn one. */
export async function roadTexture(drawing: Drawing): Promise<Texture> {
  const file = drawing.texture ? await keptFile(drawing.texture) : undefined;
  const picture = file && (await decodePicture(file));
  const canvas = new OffscreenCanvas(
    Math.min(picture?.width ?? SIZE, MAX_SIZE),
    Math.min(picture?.height ?? SIZE, MAX_SIZE),
  );
  const pen = canvas.getContext('2d', { willReadFrequently: true });
  if (picture) pen?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  else if (pen) drawLanes(pen, drawing);
  picture?.close();
  return Object.assign(new CanvasTexture(canvas), { wrapT: RepeatWrapping, colorSpace: SRGBColorSpace, anisotropy: 8 });
}
