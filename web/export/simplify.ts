// Reduces a part's triangles with meshoptimizer. No vertex moves, and none is taken from a lane's border or a mesh's
// open edge.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Part } from '../surfaces/chunks.ts';

/** meshoptimizer takes the error as a float, and this stands for no limit. */
const UNLIMITED = 1e30;
/** compactMesh gives this place to a vertex that no triangle uses. */
const UNUSED = 0xffffffff;

/**
 * Marks the vertices that two keys share. meshoptimizer joins vertices by position, so it would take the border between
 * two lanes for a seam that it may shorten.
 */
function borderLocks({ positions, keys }: Part): Uint8Array {
  const same = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const isShared = new Uint8Array(keys.length);
  for (let i = 0; i < keys.length; i++) if (keys[i] !== keys[same[i]]) isShared[same[i]] = 1;
  return Uint8Array.from(same, (first) => isShared[first]);
}

export async function simplify(part: Part, ratio: number, error: number): Promise<Part> {
  await MeshoptSimplifier.ready;
  const wanted = 3 * Math.floor((ratio * part.indices.length) / 3);
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    part.indices,
    part.positions,
    3,
    new Float32Array(),
    0,
    [],
    borderLocks(part),
    wanted,
    Math.min(error, UNLIMITED),
    ['LockBorder', 'ErrorAbsolute'],
  );
  // A closed body has no border, and could vanish.
  if (!indices.length) return part;
  const [places, count] = MeshoptSimplifier.compactMesh(indices);
  const moved = <Numbers extends Float32Array | Uint32Array>(from: Numbers, size: number): Numbers => {
    const to = from.slice(0, size * count) as Numbers;
    for (let i = 0; i < places.length; i++)
      if (places[i] !== UNUSED) for (let j = 0; j < size; j++) to[size * places[i] + j] = from[size * i + j];
    return to;
  };
  const { positions, normals, uvs, keys } = part;
  return {
    ...part,
    indices,
    positions: moved(positions, 3),
    normals: moved(normals, 3),
    uvs: moved(uvs, 2),
    keys: moved(keys, 1),
  };
}
