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
import type { Cell } from '../core/cells.ts';
import type { Instances, InstanceShape, MarkMesh, Tile, TileMesh } from '../core/index.ts';
import { buffersOf, MATRIX_SIZE } from '../core/tiles.ts';
import type { Materials, Program } from './materials.ts';
import { unitShape } from './shapes.ts';
import type { MapStyle } from './types.ts';
import type { Viewpoint } from './viewpoint.ts';

/** What a part belongs to, for showing and hiding. */
export type Content = 'lanes' | 'ground' | 'marks' | 'arrows' | 'objects' | 'actors';
/** `box` is in map coordinates. The part is left out where a pixel covers more than `maxPixel` metres. */
export type Part = { mesh: Mesh; program: Program; content: Content; box: Box3; maxPixel: number };
type Kind = [program: Program, content: Content, maxPixel: number];

const KINDS: Record<InstanceShape | 'lanes' | 'ground' | 'marks' | 'objects' | 'ribbons', Kind> = {
  lanes: ['lanes', 'lanes', Infinity],
  ribbons: ['ribbons', 'lanes', Infinity],
  ground: ['ground', 'ground', 3],
  marks: ['marks', 'marks', 2.5],
  objects: ['objects', 'objects', 3],
  arrow: ['solids', 'arrows', 0.7],
  box: ['solids', 'objects', 3],
  cylinder: ['solids', 'objects', 3],
  crown: ['solids', 'objects', 3],
  plate: ['plates', 'objects', 0.7],
  stencil: ['stencils', 'marks', 2],
};

/** As in xodr/src/mesh/buffers.c, which leaves smaller instances out of coarse cells. */
const MIN_INSTANCE_PIXELS = 0.4;
/** Metres. Beyond this a tree is about a dozen pixels wide, and needs few faces. */
const COARSE_SHAPE_PIXEL = 0.3;

export function isDrawn({ program, content, box, maxPixel }: Part, viewpoint: Viewpoint, style: MapStyle): boolean {
  const isFlat = content === 'arrows' || content === 'ground' || program === 'stencils';
  return (
    (content === 'lanes' || content === 'ground' || content === 'actors' || style[content]) &&
    viewpoint.sees(box) &&
    (isFlat ? viewpoint.flatPixelAt(box) : viewpoint.pixelAt(box)) <= maxPixel
  );
}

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

/** The middle one of an instance's three sizes, for the broadest of them. */
function greatestBreadth(transforms: Float32Array): number {
  let greatest = 0;
  for (let at = 0; at < transforms.length; at += 12) {
    const size = (axis: number): number =>
      Math.hypot(transforms[at + axis], transforms[at + axis + 4], transforms[at + axis + 8]);
    const x = size(0);
    const y = size(1);
    const z = size(2);
    greatest = Math.max(greatest, Math.min(x, y), Math.min(Math.max(x, y), z));
  }
  return greatest;
}

/** Gives copies of a unit shape. Each has the same number of `looks`, which the shaders read as one vector. */
export function copiesOf(
  { attributes, index }: BufferGeometry,
  transforms: Float32Array,
  keys: Uint32Array,
  looks: Uint16Array | Int16Array,
): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  for (const [name, attribute] of Object.entries(attributes)) geometry.setAttribute(name, attribute.clone());
  const rows = new InstancedInterleavedBuffer(transforms, MATRIX_SIZE);
  for (const row of [0, 1, 2]) geometry.setAttribute(`row${row}`, new InterleavedBufferAttribute(rows, 4, 4 * row));
  geometry.setAttribute('key', new InstancedBufferAttribute(keys, 1));
  geometry.setAttribute('looks', new InstancedBufferAttribute(looks, looks.length / keys.length));
  geometry.setIndex(index?.clone() ?? null);
  geometry.instanceCount = keys.length;
  return geometry;
}

function instancesGeometry({ shape, transforms, keys, looks }: Instances, pixel: number): BufferGeometry {
  const geometry = copiesOf(unitShape(shape, pixel > COARSE_SHAPE_PIXEL), transforms, keys, looks);
  geometry.boundingBox = instancesBox(transforms);
  return geometry;
}

export class TileView {
  readonly group: Group = new Group();
  readonly parts: Part[] = [];
  /** In map coordinates. */
  readonly origin: Vector3;
  /** Of its buffers, which are held once in memory and once on the GPU. */
  readonly bytes: number;

  constructor(
    tile: Tile,
    { hasRibbons, pixel }: Pick<Cell, 'hasRibbons' | 'pixel'>,
    layerOrigin: Vector3,
    materials: Materials,
  ) {
    this.origin = new Vector3().copy(tile.origin);
    this.bytes = buffersOf(tile).reduce((sum, buffer) => sum + buffer.byteLength, 0);
    // three.js multiplies matrices in doubles, so the shader only ever sees positions relative to the camera.
    this.group.position.subVectors(this.origin, layerOrigin);
    this.group.updateMatrix();
    this.group.matrixAutoUpdate = this.group.visible = false;
    for (const name of ['lanes', 'ground', 'marks', 'objects'] as const) {
      if (tile[name].indices.length)
        this.#add(meshGeometry(tile[name]), KINDS[hasRibbons ? 'ribbons' : name], materials);
    }
    for (const instances of tile.instances) {
      const [program, content, maxPixel] = KINDS[instances.shape];
      const vanishes = greatestBreadth(instances.transforms) / MIN_INSTANCE_PIXELS;
      this.#add(instancesGeometry(instances, pixel), [program, content, Math.min(maxPixel, vanishes)], materials);
    }
  }

  #add(geometry: BufferGeometry, [program, content, maxPixel]: Kind, materials: Materials): void {
    const box = geometry.boundingBox ?? new Box3();
    geometry.boundingSphere = box.getBoundingSphere(new Sphere());
    const mesh = new Mesh(geometry, materials.get(program));
    mesh.name = content;
    mesh.userData.program = program;
    mesh.frustumCulled = false; // `show` does it by the box, which is tighter than three.js's sphere
    mesh.matrixAutoUpdate = false;
    // Paint is blended, and comes before the scene's own transparent objects.
    if (content === 'marks') mesh.renderOrder = -1;
    // A ray caster would test the unit shape, not its copies; and it would meet every level of detail, drawn or not.
    mesh.raycast = (caster, hits): void => {
      if (this.group.visible && !(geometry instanceof InstancedBufferGeometry))
        Mesh.prototype.raycast.call(mesh, caster, hits);
    };
    this.group.add(mesh);
    this.parts.push({ mesh, program, content, maxPixel, box: box.clone().translate(this.origin) });
  }

  show(viewpoint: Viewpoint, style: MapStyle): void {
    this.group.visible = true;
    for (const part of this.parts) part.mesh.visible = isDrawn(part, viewpoint, style);
  }

  hide(): void {
    this.group.visible = false;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const { mesh } of this.parts) mesh.geometry.dispose();
  }
}
