// Poses and boxes, between our frame and those of CARLA and Unreal.
import { checkedPoint, finite, oneOf, optional } from '../core/arguments.ts';
import type { Fix, Point } from '../core/index.ts';
import { planNumbers } from './curves.ts';
import { resultNumbers, withNumbers } from './module.ts';

/** Both are left-handed, with y flipped. CARLA counts in metres, and Unreal in centimetres. */
export type EngineFrame = 'carla' | 'unreal';
/** In degrees. A positive pitch raises the nose. */
export type EngineRotation = { pitch: number; yaw: number; roll: number };
export type EngineTransform = { location: Point; rotation: EngineRotation };
/** `location` is its centre, and `extent` half its size. */
export type EngineBox = EngineTransform & { extent: Point };

/** In radians, by the right-hand rule, so a positive pitch lowers the nose. */
export type Pose = Point & { heading: number; pitch: number; roll: number };
/** At its centre, with its full size. */
export type OrientedBox = Pose & { length: number; width: number; height: number };

const FRAMES: readonly EngineFrame[] = ['carla', 'unreal'];
const indexOf = (frame: EngineFrame): number => FRAMES.indexOf(oneOf('frame', frame, FRAMES));

export function boxToEngine(box: Fix & Partial<OrientedBox>, frame: EngineFrame = 'carla'): EngineBox {
  const position = planNumbers('pose', box);
  const angles = (['heading', 'pitch', 'roll'] as const).map((name) => optional(name, box[name], 0));
  const halves = (['length', 'width', 'height'] as const).map((name) => optional(name, box[name], 0) / 2);
  withNumbers(...position, ...angles, ...halves).toEngine(indexOf(frame));
  const [x, y, z, pitch, yaw, roll, length, width, height] = resultNumbers();
  return { location: { x, y, z }, rotation: { pitch, yaw, roll }, extent: { x: length, y: width, z: height } };
}

export function boxFromEngine(box: EngineBox, frame: EngineFrame = 'carla'): OrientedBox {
  const [at, half] = [checkedPoint('location', box?.location), checkedPoint('extent', box.extent)];
  const angles = (['pitch', 'yaw', 'roll'] as const).map((name) => finite(`rotation.${name}`, box.rotation?.[name]));
  withNumbers(at.x, at.y, at.z, ...angles, half.x, half.y, half.z).fromEngine(indexOf(frame));
  const [x, y, z, heading, pitch, roll, length, width, height] = resultNumbers();
  return { x, y, z, heading, pitch, roll, length: 2 * length, width: 2 * width, height: 2 * height };
}

export function poseToEngine(pose: Fix & Partial<Pose>, frame?: EngineFrame): EngineTransform {
  const { location, rotation } = boxToEngine(pose, frame);
  return { location, rotation };
}

/** With an id, the result is an actor for `setActors`. */
export function poseFromEngine(transform: EngineTransform, frame?: EngineFrame): Pose {
  const { x, y, z, heading, pitch, roll } = boxFromEngine(
    { location: transform?.location, rotation: transform?.rotation, extent: { x: 0, y: 0, z: 0 } },
    frame,
  );
  return { x, y, z, heading, pitch, roll };
}
