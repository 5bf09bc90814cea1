// Builds one GLB with glTF-Transform. It has a root, a node for each layer, and below that the meshes of each chunk.
import {
  type Accessor,
  ColorUtils,
  Document,
  type GLTF,
  Logger,
  type mat4,
  type Material,
  MathUtils,
  type Node,
  type Primitive,
  type vec3,
  type vec4,
  VertexLayout,
  WebIO,
} from '@gltf-transform/core';
import { EXTMeshFeatures, EXTMeshGPUInstancing, EXTStructuralMetadata } from '@gltf-transform/extensions';
import type { Face } from '../core/engine.ts';
import type { Chunk, Copies, Finish, Geometry, Source } from '../surfaces/chunks.ts';
import { MATRIX_SIZE, shapeOf } from '../surfaces/copies.ts';
import { tooLarge } from '../surfaces/memory.ts';
import { remembered } from '../surfaces/remembered.ts';
import { FeatureTable } from './feature-table.ts';
import { FixedAccessor } from './fixed-accessor.ts';
import { InstanceFeatures } from './instance-features.ts';
import { signImage } from './sign-image.ts';
import { inertName } from './text.ts';

/** This quaternion makes a quarter turn about x, from z up to y up. */
export const TO_Y_UP: vec4 = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

const ROUGHNESS = 0.9;
/** In 16-bit indices, glTF reserves this value. */
const RESTART_INDEX = 0xffff;
/** A GLB states its length in 32 bits. */
const MAX_GLB_BYTES = 0xffffffff;

const io = new WebIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .setVertexLayout(VertexLayout.SEPARATE)
  .registerExtensions([EXTMeshFeatures, EXTMeshGPUInstancing, EXTStructuralMetadata, InstanceFeatures]);

/** The tiles of a tileset share their faces, so each image is made once. */
const images = new WeakMap<Face, Uint8Array>();

type Pictured = Finish & { face?: Face };

export class GltfFile {
  /** Its children are in the map's frame. */
  readonly root: Node;
  triangles: number = 0;
  readonly #document: Document = new Document();
  readonly #features: FeatureTable;
  readonly #layers: Map<string, Node> = new Map();
  readonly #materials: Map<string | Face, Material> = new Map();
  readonly #shapes: Map<string | Face, Primitive> = new Map();

  /** The keys up to `fixedKeys` are their own feature ids. */
  constructor(fixedKeys: number) {
    const document = this.#document;
    document.createBuffer();
    this.root = document.createNode('map');
    document.getRoot().setDefaultScene(document.createScene().addChild(this.root));
    this.#features = new FeatureTable(document, fixedKeys);
  }

  #accessor(type: GLTF.AccessorType, array: Float32Array | Uint32Array | Uint16Array): Accessor {
    return new FixedAccessor(this.#document, type, array);
  }

  #signMaterial(face: Face, color: string): Material {
    const image = images.get(face) ?? signImage(face, color);
    images.set(face, image);
    const name = `sign_${face.code ? face.meaning : face.kind}`;
    return this.#document
      .createMaterial(name)
      .setBaseColorTexture(this.#document.createTexture(name).setImage(image).setMimeType('image/png'))
      .setAlphaMode('MASK')
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS);
  }

  #material({ layer, material, color, face }: Pictured): Material {
    if (face) return remembered(this.#materials, face, () => this.#signMaterial(face, color));
    // The back of a lane is the underside of a bridge.
    const isThin = layer === 'lanes' || layer === 'ground';
    return remembered(this.#materials, `${material} ${color} ${isThin}`, () =>
      this.#document
        .createMaterial(inertName(material))
        .setBaseColorFactor(ColorUtils.hexToFactor<vec4>(Number.parseInt(color.slice(1), 16), [0, 0, 0, 1]))
        .setMetallicFactor(0)
        .setRoughnessFactor(ROUGHNESS)
        .setDoubleSided(isThin),
    );
  }

  #primitive(finish: Pictured, { positions, normals, uvs, indices }: Geometry): Primitive {
    this.triangles += indices.length / 3;
    return this.#document
      .createPrimitive()
      .setMaterial(this.#material(finish))
      .setAttribute('POSITION', this.#accessor('VEC3', positions))
      .setAttribute('NORMAL', this.#accessor('VEC3', normals))
      .setAttribute('TEXCOORD_0', this.#accessor('VEC2', uvs))
      .setIndices(this.#accessor('SCALAR', positions.length / 3 < RESTART_INDEX ? new Uint16Array(indices) : indices));
  }

  #node(finish: Pictured, primitive: Primitive, translation: vec3): Node {
    const document = this.#document;
    const layer = inertName(finish.layer);
    const name = `${layer}_${finish.face ? 'sign' : inertName(finish.material)}`;
    const node = document
      .createNode(name)
      .setMesh(document.createMesh(name).addPrimitive(primitive))
      .setTranslation(translation);
    const parent = remembered(this.#layers, layer, () => document.createNode(layer));
    if (!parent.getParentNode()) this.root.addChild(parent);
    parent.addChild(node);
    return node;
  }

  #addCopies(copies: Copies, translation: vec3): void {
    const { shape, material, transforms, keys } = copies;
    const positions = new Float32Array(3 * keys.length);
    const rotations = new Float32Array(4 * keys.length);
    const scales = new Float32Array(3 * keys.length);
    const matrix: mat4 = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    const position: vec3 = [0, 0, 0];
    const scale: vec3 = [1, 1, 1];
    const rotation: vec4 = [0, 0, 0, 1];
    for (let i = 0; i < keys.length; i++) {
      // Our matrices are stored by rows, and glTF's by columns.
      for (let j = 0; j < MATRIX_SIZE; j++) matrix[4 * (j % 4) + (j >> 2)] = transforms[MATRIX_SIZE * i + j];
      MathUtils.decompose(matrix, position, rotation, scale);
      const length = Math.hypot(...rotation); // This is NaN for a copy without size.
      positions.set(position, 3 * i);
      rotations.set(length ? rotation.map((part) => part / length) : [0, 0, 0, 1], 4 * i);
      scales.set(scale, 3 * i);
    }
    const primitive = remembered(this.#shapes, copies.face ?? `${shape} ${material}`, () =>
      this.#primitive(copies, shapeOf(copies)),
    );
    const node = this.#node(copies, primitive, translation);
    const batch = this.#document
      .createExtension(EXTMeshGPUInstancing)
      .setRequired(true)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', this.#accessor('VEC3', positions))
      .setAttribute('ROTATION', this.#accessor('VEC4', rotations))
      .setAttribute('SCALE', this.#accessor('VEC3', scales))
      .setAttribute('_FEATURE_ID_0', this.#accessor('SCALAR', this.#features.idsOf(keys, node)));
    node.setExtension('EXT_mesh_gpu_instancing', batch);
  }

  /** `translation` is where the chunk's origin goes. It is stored as text, and so stays exact. */
  add({ parts, copies }: Chunk, translation: vec3): void {
    for (const part of parts) {
      const primitive = this.#primitive(part, part);
      primitive.setAttribute('_FEATURE_ID_0', this.#accessor('SCALAR', this.#features.idsOf(part.keys, primitive)));
      this.#node(part, primitive, translation);
    }
    for (const batch of copies) this.#addCopies(batch, translation);
  }

  async finish(source: Source, extras?: object): Promise<Uint8Array<ArrayBuffer>> {
    this.#features.finish(source);
    Object.assign(this.#document.getRoot().getAsset(), { generator: 'Laneway', extras });
    const bytes = await io.writeBinary(this.#document);
    if (bytes.length > MAX_GLB_BYTES) throw tooLarge();
    return bytes;
  }
}
