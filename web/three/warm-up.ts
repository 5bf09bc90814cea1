// Prepares the map's shaders while a map is still loading. The first use of a program asks WebGL questions, and each
// answer blocks the page until the program is linked and the GPU has done all the work that it has queued.
import { type Camera, type Scene, Vector3, type WebGLRenderer } from 'three';
import type { Instances, MarkMesh, Tile } from '../core/index.ts';
import { nextTask } from '../core/tasks.ts';
import { Materials } from './materials.ts';
import { TileView } from './tile-view.ts';

const POLL_MS = 4;
const MAX_WAIT_MS = 500;
const SLICE_MS = 10;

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

async function gpuIsIdle(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  const deadline = performance.now() + MAX_WAIT_MS;
  gl.flush();
  do await new Promise((resolve): unknown => setTimeout(resolve, POLL_MS));
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED && performance.now() < deadline);
  gl.deleteSync(fence);
}

/** three.js shares a program among equal materials, so every layer finds them until this is disposed. */
export class ShaderWarmUp {
  readonly #materials: Materials = new Materials();
  #isFinished: boolean = false;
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

  /** Asks those questions at a moment when the GPU is idle. The browser keeps the answers. */
  async finish(renderer: WebGLRenderer): Promise<void> {
    const gl = renderer.getContext() as WebGL2RenderingContext;
    let idleAt = -Infinity;
    for (const program of this.#isFinished ? [] : [...(renderer.info.programs ?? [])]) {
      if (performance.now() > idleAt + SLICE_MS) {
        await gpuIsIdle(gl);
        idleAt = performance.now();
      }
      if (this.#isDisposed || gl.isContextLost() || !program.program) return;
      program.getUniforms();
      gl.getUniformBlockIndex(program.program, 'Frame');
    }
    this.#isFinished = true;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#materials.dispose();
  }
}
