// Tells the wheels and the lamps of a user's model by their names.
import { Box3, type Object3D, Vector3 } from 'three';
import type { Joint, Tone } from '../model.ts';
import type { Piece } from './pieces.ts';

/** A material has the tone of the first of these that its name matches. */
const TONES_BY_NAME: [RegExp, Tone][] = [
  [/^actor.?colou?r/i, 'paint'],
  [/indicator|blinker|turn.?signal/i, 'indicator'],
  [/brake.?(light|lamp)/i, 'brakeLamp'],
  [/(tail|rear).?(light|lamp)/i, 'tailLamp'],
  [/revers(e|ing).?(light|lamp)/i, 'reversingLamp'],
  [/head.?(light|lamp)/i, 'headlamp'],
];
const WHEEL = /wheel|tyre|tire/i;
/** A wheel's length is its height, and it touches the ground, both within this share of its height. */
const WHEEL_TOLERANCE = 0.12;

export type Wheel = { joint: Joint; pivot: Vector3 };

export function toneOf({ material }: Piece): Tone {
  return TONES_BY_NAME.find(([pattern]) => pattern.test(material.name))?.[1] ?? 'own';
}

/** Gives the wheel of each piece that is in one. A steering wheel or a spare is none, since it is off the ground. */
export function findWheels(pieces: readonly Piece[], whole: Box3): Map<Piece, Wheel> {
  const members = new Map<Object3D, Piece[]>();
  for (const piece of pieces)
    for (let node: Object3D | null = piece.mesh; node; node = node.parent)
      if (WHEEL.test(node.name) && !members.get(node)?.push(piece)) members.set(node, [piece]);
  const wheels = new Map<Piece, Wheel>();
  // The larger node comes last, so that a rim turns with its tyre.
  for (const inside of [...members.values()].sort((a, b) => a.length - b.length)) {
    const box = inside.reduce((all, piece) => all.union(piece.box), new Box3());
    const { x: length, y: width, z: height } = box.getSize(new Vector3());
    if (Math.max(Math.abs(length - height), box.min.z - whole.min.z) > WHEEL_TOLERANCE * height) continue;
    const pivot = box.getCenter(new Vector3());
    // A whole axle in one piece can spin, but not steer.
    const steers = 2 * pivot.x > whole.min.x + whole.max.x && width < height;
    for (const piece of inside) wheels.set(piece, { joint: steers ? 'steered' : 'wheel', pivot });
  }
  return wheels;
}
