// Copies meshed tiles out of wasm, in the order that wasm/meshing.c lists their blocks.
import { finite, invalidArgument, isAbsent } from './arguments.ts';
import type { Engine } from './engine.ts';
import type { Instances, InstanceShape, MarkMesh, Tile, TileMesh } from './tile-types.ts';

type Block = Uint8Array<ArrayBuffer>;

const SHAPES: readonly InstanceShape[] = ['arrow', 'box', 'cylinder', 'crown', 'plate', 'stencil'];
const INSTANCE_WORDS = 14;
const MIN_TOLERANCE = 1e-5;

const words = (block: Block): Uint32Array => new Uint32Array(block.buffer, block.byteOffset, block.length / 4);
const copyFloats = (block: Block): Float32Array => new Float32Array(block.slice().buffer);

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

function readInstances(shape: InstanceShape, block: Block): Instances {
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

/** Meshes one tile each time it is advanced. */
export function* meshTiles(engine: Engine, tolerance: number): Generator<Tile, void> {
  let triangles = 0;
  for (let index = 0; index < engine.instance.exports.tileCount(); index++) {
    const list = engine.instance.exports.meshTile(index, tolerance, triangles);
    if (!list) throw engine.instance.failure();
    const [origin, spent, ...blocks] = engine.instance.readBlocks(list);
    const [x, y, z] = new Float64Array(origin.slice().buffer);
    [triangles] = new Float64Array(spent.slice().buffer);
    const [lanes, ground, marks, objects] = [0, 6, 12, 18].map((first) => readMesh(blocks.slice(first)));
    const instances = SHAPES.flatMap((shape, i) =>
      blocks[24 + i].length ? [readInstances(shape, blocks[24 + i])] : [],
    );
    yield {
      origin: { x, y, z },
      lanes: { ...plain(lanes), coords: lanes.coords },
      ground: plain(ground),
      marks,
      objects: plain(objects),
      instances,
    };
  }
}
