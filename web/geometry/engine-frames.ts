// Poses and boxes, between our frame and those of CARLA and Unreal.
import { checkedPoint, finite, oneOf, optional } from '../core/arguments.ts';
import type { Fix, Point } from '../core/index.ts';
import * as c from './boundary.generated.ts';
import { checkedPlanPoint } from './curves.ts';
import { instance } from './module.ts';

/** Both frames are left-handed, with y flipped. CARLA counts in metres, and Unreal in centimetres. */
export type EngineFrame = 'carla' | 'unreal';
/** These angles are in degrees. A positive pitch raises the nose. */
export type EngineRotation = { pitch: number; yaw: number; roll: number };
/** This is a pose as CARLA and Unreal give it. */
export type EngineTransform = { location: Point; rotation: EngineRotation };
/** This is a box as CARLA and Unreal give it. `location` is its centre, and `extent` is half its size. */
export type EngineBox = EngineTransform & { extent: Point };

/** The angles of a pose are in radians, by the right-hand rule, so a positive pitch lowers the nose. */
export type Pose = Point & { heading: number; pitch: number; roll: number };
/** This box has the pose of its centre, and its full size. */
export type OrientedBox = Pose & { length: number; width: number; height: number };

const checkedFrame = (frame: EngineFrame): c.Frame => oneOf('frame', frame, c.FRAME_NAMES);

/** Converts a box from the map's frame to an engine's. */
export function boxToEngine(box: Fix & Partial<OrientedBox>, frame: EngineFrame = 'carla'): EngineBox {
  const position = checkedPlanPoint('pose', box);
  const given = (name: keyof OrientedBox): number => optional(name, box[name], 0);
  const rotation = { heading: given('heading'), pitch: given('pitch'), roll: given('roll') };
  const half = { x: given('length') / 2, y: given('width') / 2, z: given('height') / 2 };
  const { pose, extent } = c.boxToEngine(instance(), {
    box: { pose: { position, rotation }, extent: half },
    frame: checkedFrame(frame),
  });
  const { location, ...angles } = pose;
  return { location, rotation: angles, extent };
}

/** Converts a box from an engine's frame to the map's. */
export function boxFromEngine(box: EngineBox, frame: EngineFrame = 'carla'): OrientedBox {
  const location = checkedPoint('location', box?.location);
  const half = checkedPoint('extent', box.extent);
  const angle = (name: keyof EngineRotation): number => finite(`rotation.${name}`, box.rotation?.[name]);
  const given = { pose: { location, pitch: angle('pitch'), yaw: angle('yaw'), roll: angle('roll') }, extent: half };
  const { pose, extent } = c.boxFromEngine(instance(), { box: given, frame: checkedFrame(frame) });
  return { ...pose.position, ...pose.rotation, length: 2 * extent.x, width: 2 * extent.y, height: 2 * extent.z };
}

/** Converts a pose from the map's frame to an engine's, which is CARLA's by default. */
export function poseToEngine(pose: Fix & Partial<Pose>, frame?: EngineFrame): EngineTransform {
  const { location, rotation } = boxToEngine(pose, frame);
  return { location, rotation };
}

/**
 * Converts a pose from an engine's frame, CARLA's by default, to the map's. With an id, the result is an actor for
 * `setActors`.
 */
export function poseFromEngine(transform: EngineTransform, frame?: EngineFrame): Pose {
  const { x, y, z, heading, pitch, roll } = boxFromEngine(
    { location: transform?.location, rotation: transform?.rotation, extent: { x: 0, y: 0, z: 0 } },
    frame,
  );
  return { x, y, z, heading, pitch, roll };
}
