// Copies meshed tiles out of wasm, in the order that wasm/meshing.c lists their blocks.
import { finite, invalidArgument, isAbsent } from './arguments.ts';
import type { Pointer } from './exports.ts';
import type { Instance } from './instance.ts';
import type { Instances, InstanceShape, MarkMesh, Tile, TileMesh } from './tile-types.ts';

type Block = Uint8Array<ArrayBuffer>;

export const SHAPES: readonly InstanceShape[] = ['arrow', 'box', 'cylinder', 'crown', 'plate', 'stencil'];
const INSTANCE_WORDS = 14;
const MIN_TOLERANCE = 1e-5;

const words = (block: Block): Uint32Array => new Uint32Array(block.buffer, block.byteOffset, block.length / 4);
export const copyFloats = (block: Block): Float32Array => new Float32Array(block.slice().buffer);

function readMesh([positions, normals, keys, coords, dashes, indices]: Block[]): MarkMesh {
  // 65,535 itself restarts a strip in WebGL.
  const isSmall = keys.length / 4 < 0xffff;
  return {
    positions: copyFloats(positions),
    normals: new Int8Array(normals.slice().buffer),
    keys: words(keys).slice(),
    coords: copyFloats(coords),
    dashes: copyFloats(dashes),
    indices: isSmall ? new Uint16Array(words(indices)) : words(indices).slice(),
  };
}

function plain({ positions, normals, keys, indices }: TileMesh): TileMesh {
  return { positions, normals, keys, indices };
}

export function readInstances(shape: InstanceShape, block: Block): Instances {
  const source = words(block);
  const count = source.length / INSTANCE_WORDS;
  const transforms = new Uint32Array(12 * count);
  const keys = new Uint32Array(count);
  const looks = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    for (let word = 0; word < 12; word++) transforms[12 * i + word] = source[INSTANCE_WORDS * i + word];
    keys[i] = source[INSTANCE_WORDS * i + 12];
    looks[i] = source[INSTANCE_WORDS * i + 13];
  }
  return { shape, transforms: new Float32Array(transforms.buffer), keys, looks: new Uint16Array(looks.buffer) };
}

export function toleranceOf(given: number | undefined): number {
  if (isAbsent(given)) return 0.01;
  if (finite('tolerance', given) < MIN_TOLERANCE)
    throw invalidArgument('tolerance', `at least ${MIN_TOLERANCE}`, given);
  return finite('tolerance', given);
}

/** Takes what meshTile or meshCell gave. `triangles` is the count so far, which the limit applies to. */
export function readTile(instance: Instance, list: Pointer): { tile: Tile; triangles: number } {
  if (!list) throw instance.failure();
  const [origin, spent, ...blocks] = instance.readBlocks(list);
  const [x, y, z] = new Float64Array(origin.slice().buffer);
  const [triangles] = new Float64Array(spent.slice().buffer);
  const [lanes, ground, marks, objects] = [0, 6, 12, 18].map((first) => readMesh(blocks.slice(first)));
  const instances = SHAPES.flatMap((shape, i) => (blocks[24 + i].length ? [readInstances(shape, blocks[24 + i])] : []));
  const tile = {
    origin: { x, y, z },
    lanes: { ...plain(lanes), coords: lanes.coords },
    ground: plain(ground),
    marks,
    objects: plain(objects),
    instances,
  };
  return { tile, triangles };
}

export function meshTiles(instance: Instance, tolerance: number): Tile[] {
  let spent = 0;
  return Array.from({ length: instance.exports.tileCount() }, (_, index): Tile => {
    const { tile, triangles } = readTile(instance, instance.exports.meshTile(index, tolerance, spent));
    spent = triangles;
    return tile;
  });
}

/** Each array of a tile has a buffer of its own. */
export function buffersOf({ lanes, ground, marks, objects, instances }: Tile): ArrayBuffer[] {
  return [lanes, ground, marks, objects, ...instances]
    .flatMap((part): unknown[] => Object.values(part))
    .flatMap((array) => (ArrayBuffer.isView(array) ? [array.buffer as ArrayBuffer] : []));
}
