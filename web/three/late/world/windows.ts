// Lays out the windows of buildings that the map gives as outlines. Those of boxes are laid out by their shader.
import { BufferAttribute, MathUtils } from 'three';
import type { TileView } from '../../tile-view.ts';
import { wallsOf } from './walls.ts';

/** A window has this many metres of wall, as in shaders/instance.vert.glsl. */
const BAY = { width: 2.4, height: 3.1 };
/** Neighbouring walls start at different bays of the shader's pattern of lit windows, of this many. */
const PATTERNS = 23;

/** Gives the tile's walls the attribute `bays` of shaders/surface.vert.glsl. */
export function addWindows(view: TileView): void {
  for (const [index, { from, to, height, part, corners }] of wallsOf(view).entries()) {
    if (!corners) continue;
    const { geometry } = part.mesh;
    if (!geometry.hasAttribute('bays'))
      geometry.setAttribute('bays', new BufferAttribute(new Float32Array(3 * geometry.attributes.position.count), 3));
    const columns = Math.floor(from.distanceTo(to) / BAY.width);
    const storeys = Math.floor(height / BAY.height);
    const start = index % PATTERNS;
    for (const corner of corners) {
      const { position, bays } = geometry.attributes;
      const [x, y, z] = [position.getX(corner), position.getY(corner), position.getZ(corner)];
      const isAtEnd = Math.hypot(x - to.x, y - to.y) < Math.hypot(x - from.x, y - from.y);
      const up = MathUtils.clamp(Math.sign(z - (isAtEnd ? to : from).z), 0, 1);
      // A wall that is too small for a window lies wholly on the line between two.
      const size = columns && storeys ? 1 : 0;
      bays.setXYZ(corner, start + size * columns * Number(isAtEnd), start + size * storeys * up, up);
    }
  }
}
