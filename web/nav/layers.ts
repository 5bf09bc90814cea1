// A layer of a dynamic mesh is three grids, of heights, areas and connections. From them Detour's tile cache makes
// polygons.
import type { Triple } from '../surfaces/vectors.ts';
import { inflate } from './fastlz.ts';
import { addressOf, getTriple, type Native, type Recast, setTriple } from './recast.ts';

/** `record` holds its bytes as they are in a file: a dtTileCacheLayerHeader, and the three grids compressed. */
export type Layer = { record: Uint8Array; x: number; y: number; min: Triple; width: number; height: number };

export const LAYER_HEADER_BYTES = 56;
/** The header has its bounds, and its width and height, at these offsets. It ends in two bytes of padding. */
const BOUNDS_OFFSET = 20;
const SIZE_OFFSET = 48;
const PADDING_BYTES = 2;
/** The magic number spells DTLR. */
const MAGIC = 0x44544c52;
const VERSION = 1;

export function packLayer(
  recast: Recast,
  rc: Native<'Recast'>,
  layer: Native<'rcHeightfieldLayer'>,
  [tx, ty, tlayer]: number[],
): Uint8Array {
  const { width, height, minx, maxx, miny, maxy, hmin, hmax } = layer;
  const header = new recast.dtTileCacheLayerHeader();
  Object.assign(header, {
    magic: MAGIC,
    version: VERSION,
    tx,
    ty,
    tlayer,
    width,
    height,
    minx,
    maxx,
    miny,
    maxy,
    hmin,
    hmax,
  });
  for (const name of ['bmin', 'bmax']) setTriple(header, name, getTriple(layer, name));
  const grids = [
    rc.getHeightfieldLayerHeights(layer),
    rc.getHeightfieldLayerAreas(layer),
    rc.getHeightfieldLayerCons(layer),
  ] as const;
  const builder = new recast.DetourTileCacheBuilder();
  const compressor = new recast.RecastFastLZCompressor();
  const data = new recast.UnsignedCharArray();
  builder.buildTileCacheLayer(compressor, header, ...grids, data);
  const record = recast.HEAPU8.slice(addressOf(data), addressOf(data) + data.size);
  for (const made of [header, builder, compressor, data]) recast.destroy(made);
  // The padding is cleared, so that equal builds give equal files.
  return record.fill(0, LAYER_HEADER_BYTES - PADDING_BYTES, LAYER_HEADER_BYTES);
}

/** Gives undefined if the record's header is not sound. */
export function readLayer(record: Uint8Array): Layer | undefined {
  if (record.length <= LAYER_HEADER_BYTES) return undefined;
  const { buffer } = record.slice(0, LAYER_HEADER_BYTES);
  const [magic, version, x, y] = new Int32Array(buffer);
  const limits = new Float32Array(buffer, BOUNDS_OFFSET, 6);
  const [width, height] = record.subarray(SIZE_OFFSET);
  const isSound = magic === MAGIC && version === VERSION && width && height && limits.every(Number.isFinite);
  return isSound ? { record, x, y, min: [limits[0], limits[1], limits[2]], width, height } : undefined;
}

/** Gives the heights, then the areas and then the connections, or undefined if they are damaged. */
export function gridsOf({ record, width, height }: Layer): Uint8Array | undefined {
  return inflate(record.subarray(LAYER_HEADER_BYTES), 3 * width * height);
}
