// Finds the street lamps in a tile.
import type { InterleavedBufferAttribute } from 'three';
import type { TileView } from '../../tile-view.ts';

/** A box whose second look is this is a lamp's head. It is XODR_LAMP_HEAD in xodr/mesh.h. */
const LAMP_HEAD = 1;

const found: WeakMap<TileView, Float32Array> = new WeakMap();

/** Returns the x, y and z of the underside of each lamp's head, relative to the view's origin. Do not change the array. */
export function lampHeadsOf(view: TileView): Float32Array {
  let heads = found.get(view);
  if (heads) return heads;
  const places: number[] = [];
  for (const { program, mesh } of view.parts) {
    if (program !== 'solids') continue;
    const { looks, row0, row1, row2 } = mesh.geometry.attributes as Record<string, InterleavedBufferAttribute>;
    for (let i = 0; i < looks.count; i++)
      if (looks.getY(i) === LAMP_HEAD) places.push(row0.getW(i), row1.getW(i), row2.getW(i));
  }
  found.set(view, (heads = new Float32Array(places)));
  return heads;
}
