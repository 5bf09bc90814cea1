// Reads and writes RecastDemo's MSET and TSET files. docs/navigation.md gives the layout.
import { checkedPoint, positive } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { Point } from '../core/index.ts';
import { encode, Pieces } from '../core/pieces.ts';
import type { Triple } from '../surfaces/vectors.ts';
import { AREA_COUNT, usualCosts } from './areas.ts';
import { gridsOf, readLayer } from './layers.ts';
import { TILE_HEADER_BYTES, TileData } from './tile-data.ts';
import type { Obstacle } from './types.ts';
import { checkedObstacle } from './volumes.ts';

/** These are the fields of dtTileCacheParams. */
export type CacheSettings = Record<(typeof CACHE_FIELDS)[number], number>;

export type NavFile = {
  /** These are the fields of dtNavMeshParams. */
  mesh: { corner: Triple } & Record<(typeof MESH_FIELDS)[number], number>;
  /** Only a TSET has it. Its records are then layers, and not tiles. */
  cache?: CacheSettings;
  records: Uint8Array[];
  /** The layouts have no place for these. Where they are not the usual ones, they follow the last record. */
  extras: { origin: Point; costs: number[]; obstacles: Obstacle[] };
};

const MESH_FIELDS = ['tileWidth', 'tileHeight', 'maxTiles', 'maxPolys'] as const;
const CACHE_FIELDS = [
  'cs',
  'ch',
  'width',
  'height',
  'walkableHeight',
  'walkableRadius',
  'walkableClimb',
  'maxSimplificationError',
  'maxTiles',
  'maxObstacles',
] as const;
const INTEGERS: ReadonlySet<string> = new Set(['width', 'height', 'maxTiles', 'maxPolys', 'maxObstacles']);
/** Each of these magic numbers spells its name in ASCII. EXTRAS spells LWAY. */
const MSET = 0x4d534554;
const TSET = 0x54534554;
const EXTRAS = 0x4c574159;
const LAYOUT_VERSION = 1;
const EXTRAS_VERSION = 1;
/** Of a polygon's 32-bit reference, this many bits number its tile and its place in that tile. */
export const REFERENCE_BITS = 22;

/** Gives the bits that it takes to number this many things. */
export const bitsFor = (count: number): number => 32 - Math.clz32(Math.max(count, 1) - 1);
export const usualExtras = (): NavFile['extras'] => ({
  origin: { x: 0, y: 0, z: 0 },
  costs: usualCosts(),
  obstacles: [],
});

export function writeFile({ mesh, cache, records, extras }: NavFile): Uint8Array<ArrayBuffer> {
  const out = new Pieces();
  const put = (numbers: Uint32Array | Float32Array): void => out.bytes(new Uint8Array(numbers.buffer));
  const putStruct = <Name extends string>(struct: Record<Name, number>, names: readonly Name[]): void => {
    put(Float32Array.from(mesh.corner));
    for (const name of names) put(INTEGERS.has(name) ? Uint32Array.of(struct[name]) : Float32Array.of(struct[name]));
  };
  put(Uint32Array.of(cache ? TSET : MSET, LAYOUT_VERSION, records.length));
  putStruct(mesh, MESH_FIELDS);
  if (cache) putStruct(cache, CACHE_FIELDS);
  for (const [index, record] of records.entries()) {
    // A reference is a salt of 1, the tile's index and, in a mesh, a polygon of 0.
    const reference = (2 ** bitsFor((cache ?? mesh).maxTiles) + index) * (cache ? 1 : 2 ** bitsFor(mesh.maxPolys));
    put(Uint32Array.of(reference, record.length));
    out.bytes(record);
  }
  if (JSON.stringify(extras) === JSON.stringify(usualExtras())) return out.join();
  const json = encode(JSON.stringify(extras));
  put(Uint32Array.of(EXTRAS, EXTRAS_VERSION, json.length));
  out.bytes(json);
  return out.join();
}

export function damaged(reason: string, cause?: unknown): LanewayError {
  return new LanewayError('invalid-navmesh', `The navigation file is damaged: ${reason.replace(/\.$/, '')}.`, {
    cause,
  });
}

class Reader {
  readonly #bytes: Uint8Array;
  #at: number = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  bytes(count: number): Uint8Array<ArrayBuffer> {
    if (count > this.left) throw new RangeError(`it is cut short, at ${this.#bytes.length} bytes`);
    return new Uint8Array(this.#bytes.subarray(this.#at, (this.#at += count)));
  }

  word(): number {
    return new Uint32Array(this.bytes(4).buffer)[0];
  }

  struct<Name extends string>(names: readonly Name[]): { corner: Triple } & Record<Name, number> {
    const [x, y, z] = new Float32Array(this.bytes(12).buffer);
    const entries = names.map((name): [Name, number] => [
      name,
      INTEGERS.has(name) ? this.word() : new Float32Array(this.bytes(4).buffer)[0],
    ]);
    const mayBeZero = /^(walkable|maxSimp|maxObst)/;
    if (
      !Number.isFinite(x + y + z) ||
      !entries.every(([name, value]) => value < Infinity && (value > 0 || (value === 0 && mayBeZero.test(name))))
    )
      throw new RangeError('its header has impossible values');
    return { corner: [x, y, z], ...(Object.fromEntries(entries) as Record<Name, number>) };
  }
}

/** Throws a RangeError if a tile, or a layer of a tile cache, is damaged. */
function checkRecord(record: Uint8Array, cache: CacheSettings | undefined): void {
  if (!cache) {
    if (record.length < TILE_HEADER_BYTES) throw new RangeError('a tile is shorter than its header');
    return new TileData(record).check();
  }
  const layer = readLayer(record);
  if (!layer || layer.width !== cache.width || layer.height !== cache.height)
    throw new RangeError("a layer's header is wrong");
  const cells = layer.width * layer.height;
  if (
    !gridsOf(layer)
      ?.subarray(cells, 2 * cells)
      .every((area) => area < AREA_COUNT)
  )
    throw new RangeError('a layer cannot be decompressed');
}

function readExtras(reader: Reader): NavFile['extras'] {
  if (!reader.left) return usualExtras();
  if (reader.word() !== EXTRAS) throw new RangeError('other bytes follow its last tile');
  const version = reader.word();
  if (version > EXTRAS_VERSION)
    throw new LanewayError(
      'unsupported-navmesh',
      `The navigation file was made by a newer Laneway, as version ${version}.`,
    );
  const { origin, costs, obstacles } = JSON.parse(
    new TextDecoder().decode(reader.bytes(reader.word())),
  ) as NavFile['extras'];
  return {
    origin: checkedPoint('origin', origin),
    costs: usualCosts().map((_, area) => positive('A cost', costs[area])),
    obstacles: obstacles.map(checkedObstacle),
  };
}

/** Checks the whole file first, since Detour checks no length and no index. */
export function readFile(bytes: Uint8Array): NavFile {
  const reader = new Reader(bytes);
  const magic = bytes.length < 4 ? 0 : reader.word();
  if (magic !== MSET && magic !== TSET)
    throw new LanewayError('invalid-navmesh', 'This is no navigation file: it starts with neither MSET nor TSET.');
  try {
    const version = reader.word();
    const count = reader.word();
    if (version !== LAYOUT_VERSION)
      throw new LanewayError(
        'unsupported-navmesh',
        `The navigation file has version ${version}, and only version 1 can be read.`,
      );
    const mesh = reader.struct(MESH_FIELDS);
    const cache = magic === TSET ? reader.struct(CACHE_FIELDS) : undefined;
    if (!count || count > mesh.maxTiles) throw new RangeError(`it has ${count} tiles, and room for ${mesh.maxTiles}`);
    if (bitsFor(mesh.maxTiles) + bitsFor(mesh.maxPolys) > REFERENCE_BITS)
      throw new RangeError('it needs 64-bit references');
    const records: Uint8Array[] = [];
    while (records.length < count) {
      reader.word(); // This is the record's reference, which matters only within one run.
      records.push(reader.bytes(reader.word()));
      checkRecord(records[records.length - 1], cache);
    }
    return { mesh, cache, records, extras: readExtras(reader) };
  } catch (cause) {
    throw cause instanceof LanewayError && cause.code === 'unsupported-navmesh'
      ? cause
      : damaged(messageOf(cause), cause);
  }
}
