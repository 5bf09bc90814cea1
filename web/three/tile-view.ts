// One tile as three.js objects.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Sphere,
  Vector3,
} from 'three';
import type { Instances, InstanceShape, MarkMesh, Tile, TileMesh } from '../core/index.ts';
import type { Materials, Program } from './materials.ts';
import { unitShape } from './shapes.ts';

/** What a part belongs to, for showing and hiding. */
export type Content = 'lanes' | 'ground' | 'marks' | 'arrows' | 'objects';
/** `box` is relative to the tile's origin. */
export type Part = { mesh: Mesh; program: Program; content: Content; box: Box3 };

const SHAPE_PROGRAMS: Record<InstanceShape, Program> = {
  arrow: 'solids',
  box: 'solids',
  cylinder: 'solids',
  crown: 'solids',
  plate: 'plates',
  stencil: 'stencils',
};
const SHAPE_CONTENTS: Partial<Record<InstanceShape, Content>> = { arrow: 'arrows', stencil: 'marks' };

function meshGeometry({
  positions,
  normals,
  keys,
  indices,
  coords,
  dashes,
}: TileMesh & Partial<MarkMesh>): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('facing', new BufferAttribute(normals, 4))
    .setAttribute('key', new BufferAttribute(keys, 1))
    .setIndex(new BufferAttribute(indices, 1));
  if (coords) geometry.setAttribute('coords', new BufferAttribute(coords, 2));
  if (dashes) geometry.setAttribute('dashes', new BufferAttribute(dashes, 2));
  geometry.boundingBox = new Box3().setFromArray(positions);
  return geometry;
}

function instancesBox(transforms: Float32Array): Box3 {
  const box = new Box3();
  for (let row = 0; row < transforms.length; row += 4) {
    const axis = (row / 4) % 3;
    const middle = transforms[row + 3] + transforms[row + 2] / 2;
    const reach = (Math.abs(transforms[row]) + Math.abs(transforms[row + 1]) + Math.abs(transforms[row + 2])) / 2;
    box.min.setComponent(axis, Math.min(box.min.getComponent(axis), middle - reach));
    box.max.setComponent(axis, Math.max(box.max.getComponent(axis), middle + reach));
  }
  return box;
}

function instancesGeometry({ shape, transforms, keys, looks }: Instances): BufferGeometry {
  const geometry = new InstancedBufferGeometry();
  const { attributes, index } = unitShape(shape);
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute.clone());
  const rows = new InstancedInterleavedBuffer(transforms, 12);
  for (const row of [0, 1, 2]) geometry.setAttribute(`row${row}`, new InterleavedBufferAttribute(rows, 4, 4 * row));
  geometry.setAttribute('key', new InstancedBufferAttribute(keys, 1));
  geometry.setAttribute('looks', new InstancedBufferAttribute(looks, 2));
  geometry.setIndex(index?.clone() ?? null);
  geometry.instanceCount = keys.length;
  geometry.boundingBox = instancesBox(transforms);
  return geometry;
}

export class TileView {
  readonly group: Group = new Group();
  readonly parts: Part[] = [];
  /** In map coordinates. */
  readonly origin: Vector3;
  readonly box: Box3 = new Box3();

  constructor(tile: Tile, layerOrigin: Vector3, materials: Materials) {
    this.origin = new Vector3().copy(tile.origin);
    // three.js multiplies matrices in doubles, so the shader only ever sees positions relative to the camera.
    this.group.position.subVectors(this.origin, layerOrigin);
    for (const name of ['lanes', 'ground', 'marks', 'objects'] as const) {
      if (tile[name].indices.length) this.#add(meshGeometry(tile[name]), name, name, materials);
    }
    for (const instances of tile.instances) {
      this.#add(
        instancesGeometry(instances),
        SHAPE_PROGRAMS[instances.shape],
        SHAPE_CONTENTS[instances.shape] ?? 'objects',
        materials,
      );
    }
    this.box.translate(this.origin);
  }

  #add(geometry: BufferGeometry, program: Program, content: Content, materials: Materials): void {
    const box = geometry.boundingBox ?? new Box3();
    geometry.boundingSphere = box.getBoundingSphere(new Sphere());
    const mesh = new Mesh(geometry, materials.get(program));
    mesh.name = content;
    mesh.matrixAutoUpdate = false;
    // Paint is blended, and comes before the scene's own transparent objects.
    if (content === 'marks') mesh.renderOrder = -1;
    // A ray caster would test the unit shape, not its copies.
    if (geometry instanceof InstancedBufferGeometry) mesh.raycast = (): void => {};
    this.group.add(mesh);
    this.parts.push({ mesh, program, content, box });
    this.box.union(box);
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const { mesh } of this.parts) mesh.geometry.dispose();
  }
}
