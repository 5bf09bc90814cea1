// Lights the objects that the user has added, while their scene has no light of its own.
import {
  Color,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  Group,
  HemisphereLight,
  LinearFilter,
  type Material,
  type Mesh,
  type Object3D,
  type Scene,
  type Texture,
} from 'three';
import type { LateHost } from '../../late-parts.ts';
import { lookOf } from '../look.ts';
import { SUN } from './shading.ts';

// With these, a white surface is about as bright as the map's own shaders make it.
const SUN_INTENSITY = 0.46 * Math.PI;
const SKY_BRIGHTNESS = 0.66;
/** Metal shows only what it mirrors, so it needs surroundings. They then give this share of the sky's light. */
const MIRRORED_SHARE = 0.7;
/** three.js filters no smaller picture than this into surroundings. */
const [SKY_WIDTH, SKY_HEIGHT] = [64, 32];

const LIT_MATERIALS = ['Standard', 'Lambert', 'Phong', 'Toon'].map((name) => `isMesh${name}Material`);
/** A lamp within an added object lights only what is near it, and so does not count. */
const LOCAL_LIGHTS = ['isPointLight', 'isSpotLight', 'isRectAreaLight'];

const isScene = (object: Object3D): object is Scene => 'isScene' in object;

export class ObjectLight {
  readonly #host: LateHost;
  #lights?: { group: Group; sun: DirectionalLight; sky: HemisphereLight };
  #surroundings?: { scene: Scene; texture: Texture };

  constructor(host: LateHost) {
    this.#host = host;
  }

  /** Gives the added objects' materials that need light. */
  #litMaterials(): Material[] {
    const { objects } = this.#host.models;
    const found: Material[] = [];
    for (const object of objects) {
      if (!object.parent) objects.delete(object);
      if (object.parent?.parent !== this.#host.placement.frame) continue;
      object.traverseVisible((part): void => {
        for (const material of [(part as Partial<Mesh>).material ?? []].flat())
          if (LIT_MATERIALS.some((mark) => mark in material)) found.push(material);
      });
    }
    return found;
  }

  #hasOwnLight(root: Object3D & Partial<Pick<Scene, 'environment'>>): boolean {
    const { frame } = this.#host.placement;
    const isLit = (object: Object3D, isAdded: boolean): boolean => {
      if (!object.visible || object === this.#lights?.group) return false;
      if ('isLight' in object && !(isAdded && LOCAL_LIGHTS.some((mark) => mark in object))) return true;
      return object.children.some((child) => isLit(child, isAdded || object === frame));
    };
    return (!!root.environment && root.environment !== this.#surroundings?.texture) || isLit(root, false);
  }

  #addLights(): { group: Group; sun: DirectionalLight; sky: HemisphereLight } {
    const { frame } = this.#host.placement;
    const light = lookOf(this.#host.style).objectLight;
    const sun = new DirectionalLight(light.sun, SUN_INTENSITY);
    const sky = new HemisphereLight(light.sky, light.ground);
    const group = new Group().add(sun, sun.target, sky);
    sun.position.set(...SUN);
    // Its direction is that of its place in the scene, so it stands too far up for the layer's own place to count.
    sky.position.set(0, 0, 1e12);
    frame.add(group);
    return { group, sun, sky };
  }

  /** Gives a picture of the sky above the ground, with y up. */
  #createSurroundings(): Texture {
    const { sky, ground } = lookOf(this.#host.style).objectLight;
    const pixels = new Uint8Array(4 * SKY_WIDTH * SKY_HEIGHT);
    for (let row = 0; row < SKY_HEIGHT; row++) {
      const { r, g, b } = new Color(row < SKY_HEIGHT / 2 ? ground : sky).multiplyScalar(
        SKY_BRIGHTNESS * MIRRORED_SHARE,
      );
      for (let column = 0; column < SKY_WIDTH; column++)
        pixels.set([255 * r, 255 * g, 255 * b, 255], 4 * (SKY_WIDTH * row + column));
    }
    return Object.assign(new DataTexture(pixels, SKY_WIDTH, SKY_HEIGHT), {
      mapping: EquirectangularReflectionMapping,
      magFilter: LinearFilter,
      needsUpdate: true,
    });
  }

  update(): void {
    const materials = this.#litMaterials();
    let root: Object3D = this.#host.placement.frame;
    while (root.parent) root = root.parent;
    if (!materials.length || this.#hasOwnLight(root)) return this.dispose();
    if (this.#surroundings && this.#surroundings.scene !== root) this.dispose();
    const { sky } = (this.#lights ??= this.#addLights());
    if (!this.#surroundings && isScene(root) && materials.some((each) => 'metalness' in each && each.metalness)) {
      this.#surroundings = { scene: root, texture: this.#createSurroundings() };
      root.environment = this.#surroundings.texture;
    }
    sky.intensity = Math.PI * SKY_BRIGHTNESS * (this.#surroundings ? 1 - MIRRORED_SHARE : 1);
  }

  /** Takes the light away. The next update brings it back if it is needed. */
  dispose(): void {
    const { scene, texture } = this.#surroundings ?? {};
    if (scene && scene.environment === texture) scene.environment = null;
    texture?.dispose();
    this.#lights?.group.removeFromParent();
    this.#lights = this.#surroundings = undefined;
  }
}
