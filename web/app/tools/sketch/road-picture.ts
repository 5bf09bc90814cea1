// Makes the texture of a sketched road, from the user's own picture or from one drawn to suit its lanes.
import { CanvasTexture, RepeatWrapping, SRGBColorSpace, type Texture } from 'three';
import { t } from './chinese.ts';
import type { Drawing } from './drawing.ts';
import { keptFile } from '../../shell/works/kept-files.ts';

/** The drawn picture has this many pixels along a side, and the user's own is scaled down to at most this many. */
const SIZE = 512;
const MAX_SIZE = 2048;
export const ASPHALT = '#666e79';
const PAVING = '#d0d1cf';
const JOINT = '#b4b7b8';
const PAINT = '#fafbfc';
const LINE_METRES = 0.15;
/** The middle of an edge line is this many line widths inside the carriageway. */
const EDGE_INSET = 2;
/** The pavement has this many joints in one repeat of the picture. */
const JOINTS = 12;
/** A joint and a dash each take this share of the picture's length. */
const JOINT_SHARE = 0.003;
const DASH_SHARE = 1 / 3;

function drawLanes(pen: OffscreenCanvasRenderingContext2D, { lanes, laneWidth, pavementWidth }: Drawing): void {
  const width = lanes * laneWidth + 2 * pavementWidth;
  // `from` and `metres` run across the road. `top` and `share` are parts of the picture's length.
  const fill = (color: string, from: number, metres: number, top: number = 0, share: number = 1): void => {
    pen.fillStyle = color;
    pen.fillRect((SIZE * from) / width, SIZE * top, (SIZE * metres) / width, SIZE * share);
  };
  fill(PAVING, 0, width);
  for (let joint = 0; joint < JOINTS; joint++) fill(JOINT, 0, width, joint / JOINTS, JOINT_SHARE);
  fill(ASPHALT, pavementWidth, lanes * laneWidth);
  for (let line = 0; line <= lanes; line++) {
    const inset = line === 0 ? EDGE_INSET : line === lanes ? -EDGE_INSET : 0;
    const isSolid = !!inset || (lanes > 2 && line === Math.floor(lanes / 2));
    fill(
      PAINT,
      pavementWidth + line * laneWidth + (inset - 0.5) * LINE_METRES,
      LINE_METRES,
      0,
      isSolid ? 1 : DASH_SHARE,
    );
  }
}

export function decodePicture(file: Blob): Promise<ImageBitmap> {
  return createImageBitmap(file).catch((cause: unknown): never => {
    // Optional: only the console shows a cause.
    throw new Error(t('That file is no picture that this browser can read.'), { cause });
  });
}

export const isPictureMissing = async ({ texture }: Drawing): Promise<boolean> =>
  !!texture && !(await keptFile(texture));

/** The picture's width spans the road. If this browser does not have the user's picture, one is drawn. */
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
