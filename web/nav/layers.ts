// The layers of a dynamic mesh: grids of heights, areas and connections, from which Detour's tile cache makes polygons.
import type { Triple } from '../surfaces/vectors.ts';
import { inflate } from './fastlz.ts';
import { addressOf, getTriple, type Native, type Recast, setTriple } from './recast.ts';

/** `record` is its bytes in a file: a dtTileCacheLayerHeader, and the three grids compressed. */
export type Layer = { record: Uint8Array; x: number; y: number; min: Triple; width: number; height: number };

export const LAYER_HEADER_BYTES = 56;
const [MAGIC, VERSION] = [0x44544c52, 1]; // DTLR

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
  const [builder, compressor, data] = [
    new recast.DetourTileCacheBuilder(),
    new recast.RecastFastLZCompressor(),
    new recast.UnsignedCharArray(),
  ];
  builder.buildTileCacheLayer(compressor, header, ...grids, data);
  const record = recast.HEAPU8.slice(addressOf(data), addressOf(data) + data.size);
  for (const made of [header, builder, compressor, data]) recast.destroy(made);
  return record.fill(0, LAYER_HEADER_BYTES - 2, LAYER_HEADER_BYTES); // padding, so that equal builds give equal files
}

/** Undefined if its header is not sound. */
export function readLayer(record: Uint8Array): Layer | undefined {
  if (record.length <= LAYER_HEADER_BYTES) return undefined;
  const { buffer } = record.slice(0, LAYER_HEADER_BYTES);
  const [[magic, version, x, y], limits] = [new Int32Array(buffer), new Float32Array(buffer, 20, 6)];
  const [width, height] = record.subarray(48);
  const isSound = magic === MAGIC && version === VERSION && width && height && limits.every(Number.isFinite);
  return isSound ? { record, x, y, min: [limits[0], limits[1], limits[2]], width, height } : undefined;
}

/** The heights, then the areas, then the connections. Undefined if they are damaged. */
export function gridsOf({ record, width, height }: Layer): Uint8Array | undefined {
  return inflate(record.subarray(LAYER_HEADER_BYTES), 3 * width * height);
}
