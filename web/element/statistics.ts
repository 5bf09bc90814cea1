// What a frame costs: measured always, and shown in an overlay on request.
import type { WebGLRenderer } from 'three';
import type { MapLayer } from '../three/index.ts';
import { createPart } from './dom.ts';

/** These are the numbers that the `stats` attribute shows. */
export type Statistics = {
  /** This counts the frames that have been drawn. It stands still while nothing changes. */
  frames: number;
  /** The last frame took this many milliseconds of script time. */
  frameMs: number;
  /** A recent frame took this long on the GPU. It is `null` unless the overlay is shown and the browser can time it. */
  gpuMs: number | null;
  /** The last frame took this many draw calls. */
  drawCalls: number;
  /** The last frame drew this many triangles. */
  triangles: number;
  /** The map's meshes take this many bytes. */
  meshBytes: number;
  /** The map takes this many bytes of wasm memory, its worker's included. */
  wasmBytes: number;
  /** The GPU holds this many geometries. */
  geometries: number;
  /** The GPU holds this many textures. */
  textures: number;
  /** The GPU holds this many shader programs. */
  programs: number;
};

type TimerExtension = { TIME_ELAPSED_EXT: GLenum; GPU_DISJOINT_EXT: GLenum };

const REFRESH_MS = 200;

export class FrameMeter {
  readonly #renderer: WebGLRenderer;
  readonly #gl: WebGL2RenderingContext;
  readonly #layer: () => MapLayer | undefined;
  readonly #overlay: HTMLElement = Object.assign(createPart('pre', 'statistics'), { hidden: true });
  #timer: TimerExtension | null = null;
  /** One at a time, since its result comes some frames later. */
  #query: WebGLQuery | null = null;
  #isTiming: boolean = false;
  #refresh?: ReturnType<typeof setTimeout>;
  #start: number = 0;
  #frames: number = 0;
  #frameMs: number = 0;
  #gpuMs: number | null = null;
  #drawCalls: number = 0;
  #triangles: number = 0;

  constructor(renderer: WebGLRenderer, layer: () => MapLayer | undefined) {
    this.#renderer = renderer;
    this.#gl = renderer.getContext() as WebGL2RenderingContext;
    this.#layer = layer;
    renderer.info.autoReset = false;
    renderer.domElement.after(this.#overlay);
  }

  set isShown(isShown: boolean) {
    this.#overlay.hidden = !isShown;
    this.#gpuMs = null;
  }

  get statistics(): Statistics {
    const { memory, programs } = this.#renderer.info;
    const { meshes = 0, wasm = 0 } = this.#layer()?.memory ?? {};
    return {
      frames: this.#frames,
      frameMs: this.#frameMs,
      gpuMs: this.#gpuMs,
      drawCalls: this.#drawCalls,
      triangles: this.#triangles,
      meshBytes: meshes,
      wasmBytes: wasm,
      geometries: memory.geometries,
      textures: memory.textures,
      programs: programs?.length ?? 0,
    };
  }

  begin(): void {
    this.#start = performance.now();
    this.#renderer.info.reset();
    if (this.#overlay.hidden || this.#query) return;
    this.#timer = this.#gl.getExtension('EXT_disjoint_timer_query_webgl2') as TimerExtension | null;
    if (!this.#timer) return;
    this.#query = this.#gl.createQuery();
    this.#gl.beginQuery(this.#timer.TIME_ELAPSED_EXT, this.#query);
    this.#isTiming = true;
  }

  end(): void {
    if (this.#isTiming && this.#timer) this.#gl.endQuery(this.#timer.TIME_ELAPSED_EXT);
    this.#isTiming = false;
    this.#frames++;
    this.#frameMs = performance.now() - this.#start;
    this.#drawCalls = this.#renderer.info.render.calls;
    this.#triangles = this.#renderer.info.render.triangles;
    if (!this.#overlay.hidden) this.#refresh ??= setTimeout(this.#write, REFRESH_MS);
  }

  #readQuery(): void {
    const gl = this.#gl;
    if (!gl.isQuery(this.#query)) this.#query = null; // a lost context takes it along
    if (!this.#query || !this.#timer || !gl.getQueryParameter(this.#query, gl.QUERY_RESULT_AVAILABLE)) return;
    if (!gl.getParameter(this.#timer.GPU_DISJOINT_EXT))
      this.#gpuMs = Number(gl.getQueryParameter(this.#query, gl.QUERY_RESULT)) / 1e6;
    gl.deleteQuery(this.#query);
    this.#query = null;
  }

  readonly #write = (): void => {
    this.#readQuery();
    this.#refresh = this.#query ? setTimeout(this.#write, REFRESH_MS) : undefined;
    const { frameMs, gpuMs, drawCalls, triangles, meshBytes, wasmBytes } = this.statistics;
    const rows = {
      frame: `${frameMs.toFixed(1)} ms`,
      GPU: gpuMs === null ? 'n/a' : `${gpuMs.toFixed(1)} ms`,
      draws: String(drawCalls),
      triangles: triangles.toLocaleString('en'),
      meshes: `${(meshBytes / 1e6).toFixed(1)} MB`,
      wasm: `${(wasmBytes / 1e6).toFixed(1)} MB`,
    };
    this.#overlay.textContent = Object.entries(rows)
      .map(([name, value]) => name.padEnd(10) + value.padStart(9))
      .join('\n');
  };

  dispose(): void {
    clearTimeout(this.#refresh);
    this.#overlay.remove();
  }
}
