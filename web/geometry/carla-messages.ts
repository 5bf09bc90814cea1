// CARLA's MessagePack layout: each struct is an array of its members, and each number a 32-bit float.
import { decode, encode } from '@msgpack/msgpack';
import { finite, having, invalidArgument, oneOf } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { Point } from '../core/index.ts';
import type { EngineRotation, EngineTransform } from './engine-frames.ts';

/** These are the kinds of message, each with its value. `transforms` is a list, as in a std::vector. */
export type CarlaKinds = {
  location: Point;
  rotation: EngineRotation;
  transform: EngineTransform;
  transforms: EngineTransform[];
};

/** Null is a number. An array is a list of its one layout. */
type Layout = null | [Layout] | { [member: string]: Layout };

const location = { x: null, y: null, z: null };
const rotation = { pitch: null, yaw: null, roll: null };
const LAYOUTS: Record<keyof CarlaKinds, Layout> = {
  location,
  rotation,
  transform: { location, rotation },
  transforms: [{ location, rotation }],
};

const layoutOf = (kind: string): Layout => LAYOUTS[oneOf('kind', kind, Object.keys(LAYOUTS) as (keyof CarlaKinds)[])];

function packed(layout: Layout, value: unknown, path: string): unknown {
  if (!layout) return finite(path, Math.fround(finite(path, value)));
  if (!Array.isArray(layout))
    return Object.entries(layout).map(([name, inner]) =>
      packed(inner, (value as Record<string, unknown> | null)?.[name], `${path}.${name}`),
    );
  if (!Array.isArray(value)) throw invalidArgument(path, 'an array', value);
  return value.map((item, i) => packed(layout[0], item, `${path}[${i}]`));
}

function unpacked(layout: Layout, value: unknown, path: string): unknown {
  if (!layout) return finite(path, value);
  if (!Array.isArray(value)) throw new Error(`${path} must be an array.`);
  if (Array.isArray(layout)) return value.map((item, i) => unpacked(layout[0], item, `${path}[${i}]`));
  const members = Object.entries(layout);
  if (value.length !== members.length)
    throw new Error(`${path} must be [${Object.keys(layout).join(', ')}], but has ${value.length} members.`);
  return Object.fromEntries(members.map(([name, inner], i) => [name, unpacked(inner, value[i], `${path}.${name}`)]));
}

/** Writes a value in CARLA's MessagePack layout. */
export function encodeCarla<Kind extends keyof CarlaKinds>(kind: Kind, value: CarlaKinds[Kind]): Uint8Array {
  return encode(packed(layoutOf(kind), value, kind), { forceFloat32: true, forceIntegerToFloat: true }).slice();
}

/**
 * Reads a value in CARLA's MessagePack layout, or throws `invalid-message`. You must name the kind, since the bytes do
 * not say whether they are a location or a rotation.
 */
export function decodeCarla<Kind extends keyof CarlaKinds>(
  kind: Kind,
  bytes: Uint8Array | ArrayBuffer,
): CarlaKinds[Kind] {
  const layout = layoutOf(kind);
  having('bytes', bytes, 'byteLength', 'a Uint8Array or an ArrayBuffer');
  try {
    return unpacked(layout, decode(bytes, { maxArrayLength: bytes.byteLength }), kind) as CarlaKinds[Kind];
  } catch (cause) {
    throw new LanewayError('invalid-message', `This is no CARLA ${kind}: ${messageOf(cause)}`, { cause });
  }
}
