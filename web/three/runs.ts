// Finds the runs of a mesh's triangles that lie near a ray, so that a pick draws a few hundred and not a whole tile.
import { Box3, type BufferGeometry, type Ray } from 'three';

/** Indices of a mesh. */
export type Run = { start: number; count: number };

/** Triangles are meshed lane by lane, so consecutive ones lie close together. */
const CHUNK_INDICES = 3 * 64;
/** A draw call costs more than a gap this short. */
const MAX_GAP = 2 * CHUNK_INDICES;

const chunkBoxes = new WeakMap<BufferGeometry, Float32Array>();

/** Six numbers for each chunk: its least x, y and z, then its greatest. */
function measureChunks(indices: ArrayLike<number>, positions: ArrayLike<number>): Float32Array {
  const boxes = Float32Array.from({ length: 6 * Math.ceil(indices.length / CHUNK_INDICES) }, (_, i) =>
    i % 6 < 3 ? Infinity : -Infinity,
  );
  for (let i = 0; i < indices.length; i++) {
    for (let axis = 0, at = 6 * Math.floor(i / CHUNK_INDICES); axis < 3; axis++, at++) {
      const value = positions[3 * indices[i] + axis];
      boxes[at] = Math.min(boxes[at], value);
      boxes[at + 3] = Math.max(boxes[at + 3], value);
    }
  }
  return boxes;
}

/** `ray` is in the geometry's own coordinates. */
export function runsAlong(geometry: BufferGeometry, ray: Ray, margin: number): Run[] {
  const boxes =
    chunkBoxes.get(geometry) ?? measureChunks(geometry.index?.array ?? [], geometry.attributes.position.array);
  chunkBoxes.set(geometry, boxes);
  const runs: Run[] = [];
  const box = new Box3();
  for (let chunk = 0; chunk < boxes.length / 6; chunk++) {
    box.min.fromArray(boxes, 6 * chunk);
    box.max.fromArray(boxes, 6 * chunk + 3);
    if (!ray.intersectsBox(box.expandByScalar(margin))) continue;
    const start = chunk * CHUNK_INDICES;
    const last = runs[runs.length - 1];
    if (last && start - last.start - last.count <= MAX_GAP) last.count = start + CHUNK_INDICES - last.start;
    else runs.push({ start, count: CHUNK_INDICES });
  }
  return runs;
}
