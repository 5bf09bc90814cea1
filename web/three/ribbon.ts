// The geometry of a line: a strip with two vertices for each point, which is rewritten in place.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Vector2,
} from 'three';
import { finite, having, invalidArgument, isAbsent } from '../core/arguments.ts';
import { checkedColor, checkedCount } from './checks.ts';
import type { LineColors } from './types.ts';

const MAX_MITRE = 2;
/** Points that are closer than this in plan, in metres, give no direction. */
const SAME_PLACE = 1e-6;
/** The attributes of shaders/overlay.vert.glsl, each with its size and its offset. */
const ATTRIBUTES = [
  ['position', 3, 0],
  ['outwards', 3, 3],
  ['coords', 2, 6],
  ['paint', 4, 8],
] as const;
const FLOATS = 12;

const tone = new Color();
const before = new Vector2();
const after = new Vector2();
const left = new Vector2();

/** Gives the number of points. */
function checkedLine(xyz: ArrayLike<number>, { colors, opacities }: LineColors): number {
  const count = checkedCount(xyz);
  for (const [name, list] of Object.entries({ colors, opacities })) {
    if (!isAbsent(list) && having(name, list, 'length', 'an array')?.length !== count)
      throw invalidArgument(`The number of ${name}`, `${count}, one for each point`, list?.length);
  }
  for (let i = 0; i < count; i++) {
    if (colors) checkedColor('A colour', colors[i]);
    if (opacities && (finite('An opacity', opacities[i]) < 0 || opacities[i] > 1))
      throw invalidArgument('An opacity', 'from 0 to 1', opacities[i]);
  }
  return count;
}

export class Ribbon {
  /** Its positions are relative to the first point. */
  readonly geometry: BufferGeometry = new BufferGeometry();
  readonly #color: Color;
  #vertices?: InterleavedBuffer;

  /** `color` is for points that have none of their own. */
  constructor(color: Color) {
    this.#color = color;
  }

  /** WebGL cannot resize a buffer, so one that is too small is freed, and replaced by one of at least twice the size. */
  #roomFor(count: number): InterleavedBuffer {
    const held = (this.#vertices?.count ?? 0) / 2;
    if (this.#vertices && held >= count) return this.#vertices;
    const capacity = Math.max(count, 2 * held, 2);
    const vertices = new InterleavedBuffer(new Float32Array(2 * FLOATS * capacity), FLOATS).setUsage(DynamicDrawUsage);
    const indices = new Uint32Array(6 * (capacity - 1)).map((_, i) => Math.floor(i / 3) + (i % 3));
    this.geometry.dispose();
    this.geometry.setIndex(new BufferAttribute(indices, 1));
    this.geometry.setAttribute('key', new BufferAttribute(new Uint32Array(2 * capacity), 1));
    for (const [name, size, offset] of ATTRIBUTES)
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(vertices, size, offset));
    return (this.#vertices = vertices);
  }

  /** Bad input throws, and changes nothing. A repeated point is kept, since it makes a sharp change of colour. */
  write(xyz: ArrayLike<number>, { colors, opacities }: LineColors): void {
    const count = checkedLine(xyz, { colors, opacities });
    const vertices = this.#roomFor(count);
    const floats = vertices.array;
    let along = 0;
    let next = 0;
    after.set(0, 0);
    for (let i = 0; i < count; i++) {
      const x = xyz[3 * i];
      const y = xyz[3 * i + 1];
      const z = xyz[3 * i + 2];
      if (i === next) {
        // These two point to the left of the segments that meet here. At either end of the line, one is zero.
        before.copy(after);
        while (++next < count && after.set(y - xyz[3 * next + 1], xyz[3 * next] - x).length() <= SAME_PLACE);
        if (next < count) after.normalize();
        else after.copy(before);
        left.addVectors(before, after).normalize();
        left.divideScalar(Math.max(left.dot(after), 1 / MAX_MITRE));
      }
      if (i) along += Math.hypot(x - xyz[3 * i - 3], y - xyz[3 * i - 2], z - xyz[3 * i - 1]);
      tone.copy(this.#color);
      if (colors) tone.set(colors[i]);
      for (let side = -1, at = 2 * FLOATS * i; side <= 1; side += 2, at += FLOATS) {
        floats[at] = x - xyz[0];
        floats[at + 1] = y - xyz[1];
        floats[at + 2] = z - xyz[2];
        floats[at + 3] = side * left.x;
        floats[at + 4] = side * left.y;
        floats[at + 6] = along;
        floats[at + 7] = side;
        tone.toArray(floats, at + 8);
        floats[at + 11] = opacities?.[i] ?? 1;
      }
    }
    this.geometry.setDrawRange(0, 6 * Math.max(count - 1, 0));
    vertices.clearUpdateRanges();
    vertices.addUpdateRange(0, 2 * FLOATS * Math.max(count, 1));
    vertices.needsUpdate = true;
  }
}
