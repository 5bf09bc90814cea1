// Meshes tiles and cells, and copies them out of wasm.
import { finite, invalidArgument, isAbsent } from './arguments.ts';
import * as c from './boundary.generated.ts';
import { allocated, type Instance, known, type Pointer } from './instance.ts';
import type { Instances, Tile, TileMesh } from './tile-types.ts';

/** The viewer's tiles are exact to this many metres, and so are others by default. */
const FULL_DETAIL = 0.01;
const MIN_TOLERANCE = 1e-5;
/** This index restarts a strip in WebGL, so a mesh with 16-bit indices must stay below it. */
const RESTART_INDEX = 0xffff;
/** An instance's matrix has three rows of four. */
export const MATRIX_SIZE = 12;

/** Each instance keeps one mesher, and with it the buffers that have grown to the size of a tile. */
const meshers = new WeakMap<c.Wasm, Pointer<'xodr_mesher'>>();

function restartedMesher(wasm: c.Wasm, tolerance: number, triangles: number): Pointer<'xodr_mesher'> {
  const mesher = meshers.get(wasm) ?? allocated(c.mesherCreate(wasm, { tolerance }));
  meshers.set(wasm, mesher);
  c.mesherRestart(wasm, { mesher, tolerance, triangles });
  return mesher;
}

function copyMesh(wasm: c.Wasm, { vertexCount, indexCount, positions, normals, keys, indices }: c.TileMesh): TileMesh {
  const corners = new Uint32Array(wasm.bytes.buffer, indices, indexCount);
  return {
    positions: wasm.copy(Float32Array, positions, 3 * vertexCount),
    normals: wasm.copy(Int8Array, normals, 4 * vertexCount),
    keys: wasm.copy(Uint32Array, keys, vertexCount),
    indices: vertexCount < RESTART_INDEX ? new Uint16Array(corners) : corners.slice(),
  };
}

export function copyInstances({ view }: Instance<unknown>, { shape, first, count }: c.InstanceGroup): Instances {
  const { rows, key, material, face } = c.INSTANCE_OFFSETS;
  const transforms = new Float32Array(MATRIX_SIZE * count);
  const keys = new Uint32Array(count);
  const looks = new Uint16Array(2 * count);
  for (let i = 0, at: number = first; i < count; i++, at += c.INSTANCE_BYTES) {
    for (let j = 0; j < MATRIX_SIZE; j++)
      transforms[MATRIX_SIZE * i + j] = view.getFloat32(at + rows + j * Float32Array.BYTES_PER_ELEMENT, true);
    keys[i] = view.getUint32(at + key, true);
    looks[2 * i] = view.getUint16(at + material, true);
    looks[2 * i + 1] = view.getUint16(at + face, true);
  }
  return { shape, transforms, keys, looks };
}

function copyTile(wasm: c.Wasm, { origin, lanes, ground, marks, objects, groups }: c.Tile): Tile {
  const pairs = (mesh: c.TileMesh, at: Pointer<'float'>): Float32Array =>
    wasm.copy(Float32Array, at, 2 * mesh.vertexCount);
  return {
    origin,
    lanes: { ...copyMesh(wasm, lanes), coords: pairs(lanes, lanes.coords) },
    ground: copyMesh(wasm, ground),
    marks: { ...copyMesh(wasm, marks), coords: pairs(marks, marks.coords), dashes: pairs(marks, marks.dashes) },
    objects: copyMesh(wasm, objects),
    instances: groups.map((group) => copyInstances(wasm, group)),
  };
}

export function toleranceOf(given: number | undefined): number {
  if (isAbsent(given)) return FULL_DETAIL;
  if (finite('tolerance', given) < MIN_TOLERANCE)
    throw invalidArgument('tolerance', `at least ${MIN_TOLERANCE}`, given);
  return finite('tolerance', given);
}

export type Meshed = { tile: Tile; triangles: number };

/** The limit on triangles applies to those that are `spent` already together with the cell's. The result has their sum. */
export function meshCell(wasm: c.Wasm, cell: number, spent: number = 0): Meshed {
  const mesher = restartedMesher(wasm, FULL_DETAIL, spent);
  const tile = copyTile(wasm, known(c.meshCell(wasm, { mesher, cell })));
  return { tile, triangles: c.mesherTriangles(wasm, { mesher }) };
}

/** This is the same for a tile. */
export function meshTile(wasm: c.Wasm, index: number, tolerance: number, spent: number): Meshed {
  const mesher = restartedMesher(wasm, tolerance, spent);
  const tile = copyTile(wasm, known(c.meshTile(wasm, { mesher, tile: index })));
  return { tile, triangles: c.mesherTriangles(wasm, { mesher }) };
}

export function meshTiles(wasm: c.Wasm, tolerance: number): Tile[] {
  let spent = 0;
  return Array.from({ length: c.tileCount(wasm) }, (_, index): Tile => {
    const { tile, triangles } = meshTile(wasm, index, tolerance, spent);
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
