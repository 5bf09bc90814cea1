// Meshes what carries the raised roads of a region, in a module of its own that needs no copy of the map.
import supportsWasm from 'laneway:wasm/supports';
import * as core from '../core/boundary.generated.ts';
import type { Point, TileMesh } from '../core/index.ts';
import { known } from '../core/instance.ts';
import { sideModule } from '../core/side-module.ts';
import { pacer } from '../core/tasks.ts';
import * as c from './boundary.generated.ts';

/**
 * The positions count from the region's least corner. The indices hold the footings that piers need on a terrain, then
 * decks and piers, and then the earthworks that a terrain replaces.
 */
export type SupportMesh = Omit<TileMesh, 'keys'> & { firstBridgeIndex: number; firstEarthworkIndex: number };

const createInstance = sideModule<c.Exports>(supportsWasm);

/** Copies the strips that bear on a region out of the map. */
function stripsAround(map: core.Wasm, { min, max }: { min: Point; max: Point }): Uint8Array {
  const box = {
    min: { ...min, x: min.x - c.SUPPORT_REACH, y: min.y - c.SUPPORT_REACH },
    max: { ...max, x: max.x + c.SUPPORT_REACH, y: max.y + c.SUPPORT_REACH },
  };
  const size = c.STRIP_BYTES * core.roadStrips(map, { box, strips: 0 });
  const strips = map.scratch(size);
  core.roadStrips(map, { box, strips });
  return map.copy(Uint8Array, strips, size);
}

/** It reads the map at once, and then works in short tasks. Calls may overlap, since each has its own instance. */
export async function meshSupports(map: core.Wasm, region: { min: Point; max: Point }): Promise<SupportMesh> {
  const pace = pacer();
  const bytes = stripsAround(map, region);
  await createInstance.spares?.reserve(1);
  const wasm = createInstance();
  const strips = wasm.scratch(bytes.length);
  wasm.bytes.set(bytes, strips);
  await pace();
  const supports = c.supportsCreate(wasm, { strips, count: bytes.length / c.STRIP_BYTES, region });
  while (c.supportsStep(wasm, { supports })) await pace();
  const { vertexCount, indexCount, positions, normals, indices, ...ranges } = known(c.supportsMesh(wasm, { supports }));
  return {
    ...ranges,
    positions: wasm.copy(Float32Array, positions, 3 * vertexCount),
    normals: wasm.copy(Int8Array, normals, 4 * vertexCount),
    indices: wasm.copy(Uint32Array, indices, indexCount),
  };
}
