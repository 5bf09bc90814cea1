export { whenReady } from '../core/preparing.ts';
/** @internal */
// oxlint-disable-next-line unicorn/no-thenable
export { then } from '../core/preparing.ts';
export { type CarlaKinds, decodeCarla, encodeCarla } from './carla-messages.ts';
export {
  type Arc,
  type Cubic,
  cubicSlope,
  cubicValue,
  nearestOnArc,
  scaleCubic,
  shiftCubic,
  sumCubics,
} from './curves.ts';
export {
  boxFromEngine,
  boxToEngine,
  type EngineBox,
  type EngineFrame,
  type EngineRotation,
  type EngineTransform,
  type OrientedBox,
  type Pose,
  poseFromEngine,
  poseToEngine,
} from './engine-frames.ts';
export { createRTree, type RTree, type Segment } from './rtree.ts';
