// Passes that draw a whole view again with keys for colours: the selection's outline, and images for sensors.
import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  type Material,
  Mesh,
  type Object3D,
  ShaderMaterial,
  SRGBColorSpace,
  Vector2,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import outlineFragment from '../../../../shaders/outline.frag.glsl';
import outlineVertex from '../../../../shaders/outline.vert.glsl';
import { ACTOR_KEY_BASE, SIGNAL_KEY_BASE } from '../../../core/engine.ts';
import { withCleanRenderer } from './clean-pass.ts';
import type { Materials, PickMode, Program } from '../../materials.ts';
import type { Images } from '../../types.ts';

function mayHold(key: number, program: Program): boolean {
  if (key >= ACTOR_KEY_BASE) return program === 'actors';
  return key < SIGNAL_KEY_BASE ? program === 'lanes' : !['lanes', 'ribbons', 'actors'].includes(program);
}

/** Rows from the top, as images have them. */
async function readImage(renderer: WebGLRenderer, target: WebGLRenderTarget): Promise<ArrayBuffer> {
  const { width, height } = target;
  const read = new Uint8Array(4 * width * height);
  const flipped = new Uint8Array(4 * width * height);
  await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, read);
  for (let row = 0; row < height; row++)
    flipped.set(read.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  return flipped.buffer;
}

export class Passes {
  readonly #root: Object3D;
  readonly #materials: Materials;
  /** One for each camera that is outlined, since their viewports differ. */
  readonly #masks: Map<Camera, WebGLRenderTarget> = new Map();
  readonly #viewport: Vector4 = new Vector4();
  readonly #outline: Mesh<BufferGeometry, ShaderMaterial>;

  constructor(root: Object3D, materials: Materials) {
    this.#root = root;
    this.#materials = materials;
    this.#outline = new Mesh(
      new BufferGeometry().setAttribute(
        'position',
        new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3),
      ),
      new ShaderMaterial({
        vertexShader: outlineVertex,
        fragmentShader: outlineFragment,
        uniforms: { mask: { value: null }, reach: { value: new Vector2() }, accent: materials.uniforms.accent },
        transparent: true,
        depthTest: false,
        depthWrite: false,
      }),
    );
    this.#outline.frustumCulled = false;
  }

  /** Draws those of the visible meshes whose program passes `filter`. */
  #drawKeys(
    renderer: WebGLRenderer,
    camera: Camera,
    target: WebGLRenderTarget,
    mode: PickMode,
    filter: (program: Program) => boolean,
  ): void {
    const changed: [Mesh, Material | Material[]][] = [];
    this.#root.traverseVisible((object): void => {
      if (!('material' in object)) return;
      const mesh = object as Mesh;
      const program = mesh.userData.program as Program | undefined;
      changed.push([mesh, mesh.material]);
      if (program && filter(program)) mesh.material = this.#materials.get(program, mode);
      else mesh.visible = false;
    });
    try {
      withCleanRenderer(renderer, (): void => {
        renderer.setRenderTarget(target);
        renderer.render(this.#root, camera);
      });
    } finally {
      for (const [mesh, material] of changed) Object.assign(mesh, { material, visible: true });
    }
  }

  /** Over what has just been drawn with this camera, in the renderer's viewport. */
  drawOutline(renderer: WebGLRenderer, camera: Camera): void {
    const key = this.#materials.uniforms.highlighted.value[1];
    if (!key) return this.#dropMasks();
    const { z: width, w: height } = renderer.getCurrentViewport(this.#viewport);
    if (!this.#masks.has(camera) && this.#masks.size > 8) this.#dropMasks();
    const mask = this.#masks.get(camera) ?? new WebGLRenderTarget(width, height, { depthBuffer: false });
    this.#masks.set(camera, mask);
    mask.setSize(width, height);
    this.#drawKeys(renderer, camera, mask, 'selected', (program) => mayHold(key, program));
    const { uniforms } = this.#outline.material;
    const pixels = this.#materials.outlinePixels * this.#materials.frame.y;
    uniforms.mask.value = mask.texture;
    (uniforms.reach.value as Vector2).set(pixels / width, pixels / height);
    const { autoClear } = renderer;
    renderer.autoClear = false;
    renderer.render(this.#outline, camera);
    renderer.autoClear = autoClear;
  }

  /** The layer must have been updated for this camera and size. */
  async capture(
    renderer: WebGLRenderer,
    camera: Camera,
    scene: Object3D,
    width: number,
    height: number,
  ): Promise<Images> {
    const targets = [{ samples: 4, colorSpace: SRGBColorSpace }, {}, {}].map(
      (options) => new WebGLRenderTarget(width, height, options),
    );
    try {
      withCleanRenderer(renderer, (): void => {
        renderer.setRenderTarget(targets[0]);
        renderer.render(scene, camera);
      });
      const isSolid = (program: Program): boolean => program !== 'marks' && program !== 'stencils';
      this.#drawKeys(renderer, camera, targets[1], 'depth', isSolid);
      this.#drawKeys(renderer, camera, targets[2], 'ids', isSolid);
      const [color, depth, laneIds] = await Promise.all(targets.map((target) => readImage(renderer, target)));
      return {
        width,
        height,
        color: new Uint8ClampedArray(color),
        depth: new Float32Array(depth).map((metres) => metres || Infinity),
        laneIds: new Uint32Array(laneIds),
      };
    } finally {
      for (const target of targets) target.dispose();
    }
  }

  #dropMasks(): void {
    for (const mask of this.#masks.values()) mask.dispose();
    this.#masks.clear();
  }

  dispose(): void {
    this.#dropMasks();
    this.#outline.geometry.dispose();
    this.#outline.material.dispose();
  }
}
