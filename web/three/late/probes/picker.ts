// GPU picking: draws what lies along one ray into one pixel, and reads its key back without blocking.
import {
  Box3,
  InstancedBufferGeometry,
  Mesh,
  NearestFilter,
  OrthographicCamera,
  Ray,
  Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { withCleanRenderer } from './clean-pass.ts';
import type { Materials, PickMode } from '../../materials.ts';
import { type Run, runsAlong } from '../../runs.ts';
import type { Part } from '../../tile-view.ts';

// The pixel is sampled at its centre, so its size only has to keep the rasteriser's rounding below a millimetre.
const PIXEL_METRES = 0.02;
const MARGIN = 0.5;
const WHOLE: Run = { start: 0, count: Infinity };

/** `origin` is in map coordinates. */
export type Pickable = { origin: Vector3; parts: readonly Part[] };

export type PickQuery = {
  /** In map coordinates. */
  ray: Ray;
  mode: PickMode;
  /** For the mode of that name. */
  height?: number;
  isDrawn: (part: Part) => boolean;
};

function isPickable(part: Part, { mode, isDrawn }: PickQuery): boolean {
  if (part.content === 'lanes') return true;
  return (part.content === 'ground' || (mode === 'all' && part.content !== 'arrows')) && isDrawn(part);
}

export class Picker {
  readonly #materials: Materials;
  readonly #target: WebGLRenderTarget = new WebGLRenderTarget(1, 1, {
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  // The scene is in map coordinates and the camera is our own, so the user's projection and depth mode play no part.
  readonly #scene: Scene = new Scene();
  readonly #camera: OrthographicCamera = new OrthographicCamera(
    -PIXEL_METRES / 2,
    PIXEL_METRES / 2,
    PIXEL_METRES / 2,
    -PIXEL_METRES / 2,
  );

  constructor(materials: Materials) {
    this.#materials = materials;
  }

  /** Fills the scene with the parts that the ray passes, and gives the stretch of the ray that they cover. */
  #gather(tiles: readonly Pickable[], query: PickQuery): [near: number, far: number] {
    const { ray, mode, height = 0 } = query;
    const box = new Box3();
    const all = new Box3();
    for (const tile of tiles) {
      const local = new Ray(ray.origin.clone().sub(tile.origin), ray.direction);
      for (const part of tile.parts) {
        if (!isPickable(part, query) || !ray.intersectsBox(box.copy(part.box).expandByScalar(MARGIN))) continue;
        all.union(box);
        const { geometry } = part.mesh;
        const material = this.#materials.get(part.program, mode);
        const runs =
          geometry instanceof InstancedBufferGeometry ? [geometry.drawRange] : runsAlong(geometry, local, MARGIN);
        for (const { start, count } of runs) {
          const mesh = new Mesh(geometry, material);
          mesh.position.copy(tile.origin);
          mesh.frustumCulled = false;
          mesh.onBeforeRender = (): void => {
            geometry.setDrawRange(start, count);
            if (mode !== 'height') return;
            this.#materials.uniforms.heightRange.value.set(
              height - tile.origin.z,
              Math.max(height - all.min.z, all.max.z - height),
            );
            material.uniformsNeedUpdate = true;
          };
          mesh.onAfterRender = (): void => geometry.setDrawRange(WHOLE.start, WHOLE.count);
          this.#scene.add(mesh);
        }
      }
    }
    const middle = all.getCenter(new Vector3()).sub(ray.origin).dot(ray.direction);
    const { x, y, z } = ray.direction;
    const reach = all.getSize(new Vector3()).dot(new Vector3(Math.abs(x), Math.abs(y), Math.abs(z))) / 2;
    return [Math.max(middle - reach, 0), middle + reach];
  }

  /** The key under the ray, or 0. */
  async keyAlong(renderer: WebGLRenderer, tiles: readonly Pickable[], query: PickQuery): Promise<number> {
    const { ray } = query;
    const [near, far] = this.#gather(tiles, query);
    if (renderer.getContext().isContextLost()) this.#scene.clear();
    if (!this.#scene.children.length) return 0;
    const camera = this.#camera;
    ray.at(near, camera.position);
    camera.quaternion.setFromUnitVectors(new Vector3(0, 0, -1), ray.direction);
    camera.near = 0;
    camera.far = far - near + MARGIN;
    camera.updateProjectionMatrix();
    try {
      withCleanRenderer(renderer, (): void => {
        renderer.setRenderTarget(this.#target);
        renderer.render(this.#scene, camera);
      });
    } finally {
      this.#scene.clear();
    }
    const pixel = new Uint8Array(4);
    await renderer.readRenderTargetPixelsAsync(this.#target, 0, 0, 1, 1, pixel).catch((error: unknown): void => {
      if (!renderer.getContext().isContextLost()) throw error;
    });
    return new DataView(pixel.buffer).getUint32(0, true);
  }

  dispose(): void {
    this.#target.dispose();
  }
}
