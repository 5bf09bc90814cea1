// A three.js renderer on MapLibre's WebGL context. Both remember the context's state, so each is told when the other has used it.
import type { Map as MapLibreMap } from 'maplibre-gl';
import { WebGLRenderer } from 'three';

/** Both libraries keep uniform buffers at the lowest binding points, and may bind them there only once. */
const BINDING_POINTS = 8;
const CONTEXT_EVENTS = ['webglcontextlost', 'webglcontextrestored'];

export class SharedRenderer {
  readonly renderer: WebGLRenderer;
  readonly #street: MapLibreMap;
  readonly #gl: WebGL2RenderingContext;
  /** three.js is given this stand-in, since it would resize a canvas that it takes for its own. */
  readonly #canvas: HTMLCanvasElement = document.createElement('canvas');
  /** These are the uniform buffers of whichever library is not at work. */
  #waiting: (WebGLBuffer | null)[] = Array.from({ length: BINDING_POINTS }, () => null);
  #isEntered: boolean = false;

  constructor(street: MapLibreMap, gl: WebGL2RenderingContext) {
    this.#street = street;
    this.#gl = gl;
    const renderer = (this.renderer = new WebGLRenderer({ canvas: this.#canvas, context: gl }));
    renderer.autoClear = false;
    // A pick draws between MapLibre's frames, whenever its tiles have come. It starts by choosing its target.
    const setRenderTarget = renderer.setRenderTarget.bind(renderer);
    renderer.setRenderTarget = (...target): void => {
      if (this.#enter()) queueMicrotask((): void => this.#leave());
      setRenderTarget(...target);
    };
    for (const name of CONTEXT_EVENTS) street.getCanvas().addEventListener(name, this.#forward);
    this.#handBack();
  }

  readonly #forward = ({ type }: Event): void => {
    this.#waiting.fill(null);
    this.#canvas.dispatchEvent(new Event(type));
    this.renderer.autoClear = false;
    if (!this.#gl.isContextLost()) this.#handBack();
  };

  #swapBuffers(): void {
    const gl = this.#gl;
    this.#waiting = this.#waiting.map((buffer, point) => {
      const bound = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, point) as WebGLBuffer | null;
      if (buffer !== bound) gl.bindBufferBase(gl.UNIFORM_BUFFER, point, buffer);
      return bound;
    });
  }

  /** Gives false if three.js has the context already. */
  #enter(): boolean {
    if (this.#isEntered) return false;
    this.#isEntered = true;
    this.#swapBuffers();
    this.renderer.resetState();
    return true;
  }

  #leave(): void {
    if (!this.#isEntered) return;
    this.#isEntered = false;
    this.#swapBuffers();
    this.#handBack();
  }

  #handBack(): void {
    const gl = this.#gl;
    this.renderer.resetState();
    gl.bindVertexArray(null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    // MapLibre also uploads tiles between its frames, where it would trust what it remembers.
    this.#street.painter.context.setDirty();
  }

  /** Lets three.js use the context, with a viewport that fills the street map. */
  use(job: (renderer: WebGLRenderer) => void): void {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = this.#gl;
    const ratio = width / (this.#street.getCanvas().clientWidth || width);
    this.#enter();
    try {
      // three.js rounds the product of each size and the ratio, which a quarter of a pixel keeps from falling short.
      this.renderer.setDrawingBufferSize((width + 0.25) / ratio, (height + 0.25) / ratio, ratio);
      job(this.renderer);
    } finally {
      this.#leave();
    }
  }

  dispose(): void {
    this.#leave();
    for (const name of CONTEXT_EVENTS) this.#street.getCanvas().removeEventListener(name, this.#forward);
    this.renderer.dispose();
  }
}
