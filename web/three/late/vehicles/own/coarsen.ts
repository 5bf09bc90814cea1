// Makes a coarse copy of a user's model, for crowds and for afar.
import type { BufferGeometry } from 'three';
import { NAMES, SIZES, Soup } from './soup.ts';

/** A model with no more triangles than this is cheap enough as it is. */
const FEW_TRIANGLES = 200;

/**
 * Moves all vertices in a cell of a grid to the first of them, and drops the triangles that this flattens. Vertices that
 * differ in their colour or the way they face stay apart, so that edges stay sharp.
 */
export function coarsened(model: BufferGeometry, cells: number): BufferGeometry {
  const { attributes, index, groups } = model;
  if (!index || index.count <= 3 * FEW_TRIANGLES) return model;
  const valuesOf = (name: keyof typeof SIZES, vertex: number): ArrayLike<number> & Iterable<number> =>
    attributes[name].array.subarray(SIZES[name] * vertex, SIZES[name] * (vertex + 1));
  const firsts = new Map<number, number>();
  const leaders = Uint32Array.from({ length: attributes.position.count }, (_, vertex) => {
    // The shadow's corners are no part of the body.
    if (attributes.role.getX(vertex) < 0) return vertex;
    const [x, y, z] = Array.from(valuesOf('position', vertex), (part) => Math.round((part + 1) * cells));
    const cell = (x * 4 * cells + y) * 4 * cells + z;
    if (!firsts.has(cell)) firsts.set(cell, vertex);
    return firsts.get(cell) ?? vertex;
  });
  const soup = new Soup();
  for (const { start, count } of groups) {
    const made = new Map<string, number>();
    for (let at = start; at < start + count; at += 3) {
      const face = [0, 1, 2].map((offset) => index.getX(at + offset));
      if (new Set(face.map((vertex) => leaders[vertex])).size < 3) continue;
      for (const vertex of face) {
        const looks = [...valuesOf('normal', vertex), ...Array.from(valuesOf('tint', vertex), (part) => 8 * part)];
        const key = [leaders[vertex], attributes.role.getX(vertex), ...looks.map(Math.round)].join();
        const copy = (): number =>
          soup.addVertex(
            Object.fromEntries(
              NAMES.map((name) => [name, valuesOf(name, name === 'position' ? leaders[vertex] : vertex)]),
            ),
          );
        const merged = made.get(key) ?? copy();
        made.set(key, merged);
        soup.indices.push(merged);
      }
    }
    soup.endGroup();
  }
  return soup.finish();
}
