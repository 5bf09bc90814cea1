// Copies of one model, which take one draw call.
import {
  Box3,
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from 'three';
import type { Part } from './tile-view.ts';

/** These are the attributes of each copy in shaders/late/vehicle.vert.glsl, with four floats each. */
const ATTRIBUTES = ['from', 'to', 'size', 'leaning', 'motion'];
export const ACTOR_FLOATS = 20;
export const ACTOR_ORDER = -0.2;

export type Batch = Part & {
  geometry: InstancedBufferGeometry;
  floats: InstancedInterleavedBuffer;
  keys: InstancedBufferAttribute;
};

/** It has room for at least `count` copies. WebGL cannot resize a buffer, so a batch that is too small is replaced. */
export function createBatch(model: BufferGeometry, material: Material | Material[], count: number): Batch {
  const capacity = 2 ** Math.ceil(Math.log2(count));
  const floats = new InstancedInterleavedBuffer(new Float32Array(ACTOR_FLOATS * capacity), ACTOR_FLOATS);
  const keys = new InstancedBufferAttribute(new Uint32Array(capacity), 1).setUsage(DynamicDrawUsage);
  const { attributes, index, groups } = model.clone();
  const geometry = Object.assign(new InstancedBufferGeometry(), { attributes, index, groups }).setAttribute(
    'key',
    keys,
  );
  floats.setUsage(DynamicDrawUsage);
  for (const [i, name] of ATTRIBUTES.entries())
    geometry.setAttribute(name, new InterleavedBufferAttribute(floats, 4, 4 * i));
  const mesh = new Mesh(geometry, material);
  Object.assign(mesh, { name: 'actors', frustumCulled: false, renderOrder: ACTOR_ORDER, raycast: (): void => {} });
  mesh.userData.program = 'actors';
  return { mesh, geometry, floats, keys, program: 'actors', content: 'actors', box: new Box3(), maxPixel: Infinity };
}

export function disposeBatch(batch: Batch | undefined): void {
  batch?.mesh.removeFromParent();
  batch?.geometry.dispose();
}
