// Tiles from a GeoTIFF. Each is decoded when it is needed, so a large picture is never in memory as a whole.
import { fromArrayBuffer, fromBlob, type GeoTIFFImage } from 'geotiff';
import type { RoadMap } from 'laneway';
import type { Georeference } from 'laneway/geo';
import { messageOf } from '../../shell/errors.ts';
import { t } from './chinese.ts';
import { placingOf } from './geotiff-place.ts';
import type { Source, Tile } from './source.ts';

const TILE_PIXELS = 512;
/** One tile may need this many million pixels to be decoded. Without overviews, the coarsest needs the whole picture. */
const MAX_MEGAPIXELS = 128;
/** About this many pixels are decoded at once, between two chances for the page to draw. */
const BAND_PIXELS = 2 ** 19;
/** A file of up to this many bytes is read at once, which is far quicker than asking the browser for each strip. */
const MAX_READ_AT_ONCE = 128 * 2 ** 20;
const MAX_OVERVIEWS = 32;
// These are values of TIFF's tags.
const RGB = 2;
const PALETTE = 3;
const SUBFILE_IS_OVERVIEW = 1;
const ALPHA_SAMPLES = [1, 2];
const OPAQUE = 255;

/** The window counts pixels of the full picture. */
type Window = { left: number; top: number; right: number; bottom: number };

function tagOf(image: GeoTIFFImage, name: 'PhotometricInterpretation' | 'NewSubfileType' | 'ExtraSamples'): number {
  const value = image.getFileDirectory().getValue(name) as number | ArrayLike<number> | undefined;
  return (typeof value === 'object' ? value[0] : value) ?? 0;
}

/** Gives the picture, and then its overviews, from fine to coarse. */
async function imagesOf(file: Blob): Promise<GeoTIFFImage[]> {
  try {
    const tiff = await (file.size > MAX_READ_AT_ONCE ? fromBlob(file) : fromArrayBuffer(await file.arrayBuffer()));
    const count = Math.min(await tiff.getImageCount(), MAX_OVERVIEWS);
    const [full, ...others] = await Promise.all(Array.from({ length: count }, (_, index) => tiff.getImage(index)));
    const overviews = others.filter((image) => tagOf(image, 'NewSubfileType') === SUBFILE_IS_OVERVIEW);
    return [full, ...overviews.sort((a, b) => b.getWidth() - a.getWidth())];
  } catch (cause) {
    // Optional: an older browser ignores the cause.
    throw new Error(t('This file cannot be read as a TIFF: {}', messageOf(cause)), { cause });
  }
}

function checkPicture([full, ...overviews]: GeoTIFFImage[]): void {
  const bits = full.getBitsPerSample();
  if (bits !== 8 && tagOf(full, 'PhotometricInterpretation') !== PALETTE)
    throw new Error(t('This GeoTIFF has {} bits a value, as heights do. A picture needs 8.', bits));
  const coarsest = overviews.pop() ?? full;
  if (coarsest.getWidth() * coarsest.getHeight() > MAX_MEGAPIXELS * 1e6)
    throw new Error(t('A GeoTIFF of over {} million pixels needs overviews.', MAX_MEGAPIXELS));
}

/** Gives red, green, blue and alpha for each pixel of the window. */
async function readColours(image: GeoTIFFImage, window: number[], signal: AbortSignal): Promise<Uint8Array> {
  const kind = tagOf(image, 'PhotometricInterpretation');
  const rgb = (await image.readRGB({ window, interleave: true, signal })) as unknown as Uint8Array;
  // A fourth band may also be infrared.
  const alphaBand = kind === RGB ? 3 : 1;
  const hasAlpha = ALPHA_SAMPLES.includes(tagOf(image, 'ExtraSamples')) && image.getSamplesPerPixel() > alphaBand;
  const noData = image.getGDALNoData();
  const samples = hasAlpha ? [alphaBand] : kind === PALETTE && noData !== null ? [0] : undefined;
  const extra = samples && ((await image.readRasters({ window, samples, signal }))[0] as ArrayLike<number>);
  const rgba = new Uint8Array((4 * rgb.length) / 3);
  for (let i = 0, from = 0, to = 0; from < rgb.length; i++) {
    const red = (rgba[to++] = rgb[from++]);
    const green = (rgba[to++] = rgb[from++]);
    const blue = (rgba[to++] = rgb[from++]);
    const isEmpty = extra ? extra[i] === noData : red === noData && green === noData && blue === noData;
    rgba[to++] = extra && hasAlpha ? extra[i] : isEmpty ? 0 : OPAQUE;
  }
  return rgba;
}

/** Reads a window of the image band by band, and averages it down to the given size. */
async function readScaled(
  image: GeoTIFFImage,
  { left, top, right, bottom }: Window,
  [width, height]: number[],
  signal: AbortSignal,
): Promise<ImageData> {
  const sums = new Float32Array(4 * width * height);
  const counts = new Uint32Array(width * height);
  const columns = Uint32Array.from({ length: right - left }, (_, i) => ((i + 0.5) * width) / (right - left));
  // A band is made of whole strips or rows of tiles, so that none is decoded twice.
  const blockRows = image.getTileHeight();
  const rows = blockRows * Math.ceil(BAND_PIXELS / (blockRows * Math.max(right - left, image.getTileWidth())));
  for (let from = top, to = top; from < bottom && !signal.aborted; from = to) {
    to = Math.min(rows * (Math.floor(from / rows) + 1), bottom);
    await new Promise((resolve) => void setTimeout(resolve));
    const rgba = await readColours(image, [left, from, right, to], signal);
    for (let row = from, at = 0; row < to; row++) {
      const first = width * Math.floor(((row - top + 0.5) * height) / (bottom - top));
      for (let i = 0; i < columns.length; i++, at += 4) {
        const pixel = first + columns[i];
        for (let part = 0; part < 3; part++) sums[4 * pixel + part] += rgba[at + part] * rgba[at + 3];
        sums[4 * pixel + 3] += rgba[at + 3];
        counts[pixel]++;
      }
    }
  }
  // Colours are weighted by their alpha, so that empty pixels do not darken the picture's edge.
  const data = new Uint8ClampedArray(sums.map((sum, i) => sum / (i % 4 === 3 ? counts[i >> 2] : sums[i | 3])));
  return new ImageData(data, width, height);
}

/** Throws unless some of the picture lies within the map's box. */
function checkOverlap(source: Source, { min, max }: RoadMap['bounds'], middle: { lon: number; lat: number }): void {
  try {
    const corners = [0, 1].flatMap((u) => [0, 1].map((v) => source.place(source.roots[0], u, v)));
    const meets = (axis: 'x' | 'y'): boolean =>
      corners.some((corner) => corner[axis] >= min[axis]) && corners.some((corner) => corner[axis] <= max[axis]);
    if (meets('x') && meets('y')) return;
  } catch {
    // It lies beyond the map's projection.
  }
  const [lat, lon] = [middle.lat.toFixed(4), middle.lon.toFixed(4)];
  throw new Error(t('This GeoTIFF lies at latitude {}, longitude {}, and does not touch the map.', lat, lon));
}

/** Rejects with a message for the user. */
export async function geoTiffSource(file: Blob, map: RoadMap, georeference: Georeference): Promise<Source> {
  const images = await imagesOf(file);
  checkPicture(images);
  const placing = placingOf(images[0]);
  const [columns, rows] = [images[0].getWidth(), images[0].getHeight()];
  const maxLevel = Math.max(Math.ceil(Math.log2(Math.max(columns, rows) / TILE_PIXELS)), 0);

  /** Gives the coarsest image that is sharp enough for the tile, and the tile's window in that image's pixels. */
  const cutOf = ({ level, x, y }: Tile): { image: GeoTIFFImage; window: Window; size: number[] } => {
    const step = 2 ** (maxLevel - level);
    const image = images.filter((each) => each.getWidth() >= Math.floor(columns / step)).pop() ?? images[0];
    const edge = (index: number, whole: number, own: number): number =>
      Math.round((Math.min(index * step * TILE_PIXELS, whole) * own) / whole);
    const [left, right] = [x, x + 1].map((index) => edge(index, columns, image.getWidth()));
    const [top, bottom] = [y, y + 1].map((index) => edge(index, rows, image.getHeight()));
    const shrink = (step * image.getWidth()) / columns;
    const size = [right - left, bottom - top].map((side) => Math.min(Math.ceil(side / shrink), side, TILE_PIXELS));
    return { image, window: { left, top, right, bottom }, size };
  };
  /** Tiles are read one after another, since decoding keeps the page busy. */
  let queue: Promise<unknown> = Promise.resolve();

  const source: Source = {
    roots: [{ level: 0, x: 0, y: 0 }],
    maxLevel,
    tilePixels: TILE_PIXELS / Math.SQRT2,
    has: (tile) => cutOf(tile).size.every((side) => side > 0),
    place(tile, u, v): ReturnType<Source['place']> {
      const { image, window } = cutOf(tile);
      const column = ((window.left + u * (window.right - window.left)) * columns) / image.getWidth();
      const row = ((window.top + v * (window.bottom - window.top)) * rows) / image.getHeight();
      return georeference.fromLonLat(placing(column, row));
    },
    load(tile, signal): Promise<ImageBitmap> {
      const { image, window, size } = cutOf(tile);
      const reading = queue.then(() => readScaled(image, window, size, signal));
      queue = reading.catch((): void => {});
      return reading.then(
        (pixels) => createImageBitmap(pixels, { premultiplyAlpha: 'none' }),
        (cause: unknown): never => {
          // Optional: an older browser ignores the cause.
          throw new Error(t('This file cannot be read as a TIFF: {}', messageOf(cause)), { cause });
        },
      );
    },
  };
  checkOverlap(source, map.bounds, placing(columns / 2, rows / 2));
  return source;
}
