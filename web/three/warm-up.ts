// Compiles the map's shaders while a map is still loading. The first use of a program otherwise blocks the page until
// it is linked. Nothing here asks WebGL a question, since an answer waits for all the work that the GPU has queued.
import { type Camera, type Scene, Vector3, type WebGLRenderer } from 'three';
import type { Instances, MarkMesh, Tile } from '../core/index.ts';
import { nextTask } from '../core/tasks.ts';
import { Materials } from './materials.ts';
import { TileView } from './tile-view.ts';

/** It has the attributes of a real one, since they are part of what three.js builds a program for. */
function sampleTile(): Tile {
  const mesh: MarkMesh = {
    positions: new Float32Array(3),
    normals: new Int8Array(4),
    keys: new Uint32Array(1),
    coords: new Float32Array(2),
    dashes: new Float32Array(2),
    indices: new Uint16Array(3),
  };
  const instances = (['box', 'plate', 'stencil'] as const).map((shape): Instances => ({
    shape,
    transforms: new Float32Array(12),
    keys: mesh.keys,
    looks: new Uint16Array(2),
  }));
  return { origin: new Vector3(), lanes: mesh, ground: mesh, marks: mesh, objects: mesh, instances };
}

/** three.js shares a program among equal materials, so every layer finds them until this is disposed. */
export class ShaderWarmUp {
  readonly #materials: Materials = new Materials();
  #isDisposed: boolean = false;

  /** `scene` gives the fog. */
  async run(renderer: WebGLRenderer, scene: Scene, camera: Camera): Promise<void> {
    for (const hasRibbons of [true, false]) {
      for (const { mesh } of new TileView(sampleTile(), { hasRibbons, pixel: 0 }, new Vector3(), this.#materials)
        .parts) {
        await nextTask();
        if (this.#isDisposed || renderer.getContext().isContextLost()) return;
        renderer.compile(mesh, camera, scene);
      }
    }
    renderer.getContext().flush();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#materials.dispose();
  }
}
