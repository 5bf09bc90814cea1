// The canvas and what is drawn on it. It draws only when something has changed.
import { Fog, Plane, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from 'three';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { Fix, LanePosition, Point, RoadMap } from '../core/index.ts';
import type { Feature, MapLayer, Theme } from '../three/index.ts';
import { ShaderWarmUp } from '../three/warm-up.ts';
import { CameraRig } from './camera-rig.ts';
import { FrameMeter } from './statistics.ts';

export type Shown = { map: RoadMap; layer: MapLayer };

const GROUND: Record<Theme, string> = { light: '#e9ece7', dark: '#161a21' };
const MAX_PIXEL_RATIO = 2;

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  try {
    return new WebGLRenderer({ canvas, antialias: true, alpha: true });
  } catch (cause) {
    throw new LanewayError(
      'webgl-unavailable',
      `The map cannot be drawn, because this browser offers no WebGL 2 (${messageOf(cause)})`,
      { cause },
    );
  }
}

export class Stage {
  readonly canvas: HTMLCanvasElement = document.createElement('canvas');
  readonly rig: CameraRig;
  readonly meter: FrameMeter;
  readonly #renderer: WebGLRenderer = createRenderer(this.canvas);
  readonly #scene: Scene = new Scene();
  readonly #fog: Fog = new Fog(0);
  readonly #sizes: ResizeObserver = new ResizeObserver((): void => this.#draw());
  readonly #warmUp: ShaderWarmUp = new ShaderWarmUp();
  #layer?: MapLayer;
  #frame: number = 0;
  /** Without a map the canvas is transparent, and needs no frames. */
  #isBlank: boolean = true;

  constructor(parent: ParentNode) {
    Object.assign(this.canvas, {
      tabIndex: 0,
      role: 'application',
      ariaLabel: 'Road map. The arrow keys pan, and plus and minus zoom.',
    });
    parent.prepend(this.canvas);
    this.rig = new CameraRig(this.canvas, this.invalidate);
    this.meter = new FrameMeter(this.#renderer, (): MapLayer | undefined => this.#layer);
    this.#scene.fog = this.#fog;
    this.#sizes.observe(this.canvas);
    void this.#warmUp.run(this.#renderer, this.#scene, this.rig.camera);
    this.canvas.addEventListener('webglcontextrestored', this.invalidate);
  }

  readonly invalidate = (): void => {
    this.#frame ||= requestAnimationFrame(this.#draw);
  };

  /** The caller keeps the layer, and disposes it. */
  show(shown: Shown | undefined): void {
    this.#layer?.object.removeFromParent();
    this.#layer = shown?.layer;
    if (shown) this.#scene.add(shown.layer.object);
    this.#scene.background = shown ? this.#fog.color : null;
    this.rig.show(shown);
    this.#matchSize();
    this.invalidate();
  }

  setTheme(theme: Theme): void {
    this.canvas.style.background = GROUND[theme];
    this.#fog.color.set(GROUND[theme]);
    this.invalidate();
  }

  get hasSize(): boolean {
    return this.canvas.clientWidth > 0 && this.canvas.clientHeight > 0;
  }

  #matchSize(): void {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    if (!this.hasSize) return;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    if (width !== Math.floor(clientWidth * ratio) || height !== Math.floor(clientHeight * ratio))
      this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    this.rig.camera.aspect = clientWidth / clientHeight;
  }

  #prepare(): void {
    this.#matchSize();
    this.#fog.far = this.rig.advance();
    this.#fog.near = 0.3 * this.#fog.far;
  }

  readonly #draw = (): void => {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#matchSize();
    if (!this.hasSize || (!this.#layer && this.#isBlank)) return;
    this.#isBlank = !this.#layer;
    this.meter.begin();
    this.#prepare();
    this.#layer?.update(this.#renderer, this.rig.camera);
    this.#renderer.render(this.#scene, this.rig.camera);
    this.meter.end();
  };

  /** Waits until the view has all its detail, and draws it. */
  async settle(): Promise<void> {
    this.#prepare();
    await this.#layer?.prepare(this.#renderer, this.rig.camera);
    this.#draw();
  }

  /** Undefined outside the canvas. */
  #toNdc(clientX: number, clientY: number): { x: number; y: number } | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const ndc = { x: (2 * (clientX - left)) / width - 1, y: 1 - (2 * (clientY - top)) / height };
    this.#prepare();
    return Math.abs(ndc.x) <= 1 && Math.abs(ndc.y) <= 1 ? ndc : undefined;
  }

  async pick(clientX: number, clientY: number): Promise<(LanePosition & Point) | null> {
    const ndc = this.#toNdc(clientX, clientY);
    return (ndc && this.#layer?.pick(this.#renderer, this.rig.camera, ndc)) ?? null;
  }

  async pickFeature(clientX: number, clientY: number): Promise<Feature | null> {
    const ndc = this.#toNdc(clientX, clientY);
    return (ndc && this.#layer?.pickFeature(this.#renderer, this.rig.camera, ndc)) ?? null;
  }

  /** On the lane under the pointer; beside the lanes, at the height that the camera looks at. Null in the sky. */
  async pointAt(clientX: number, clientY: number): Promise<Point | null> {
    const [ndc, layer, target] = [this.#toNdc(clientX, clientY), this.#layer, this.rig.view?.target];
    if (!ndc || !layer || !target) return null;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(ndc.x, ndc.y), this.rig.camera);
    const level = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -layer.toScene(target).y), new Vector3());
    const hit = (await this.pick(clientX, clientY)) ?? (level && layer.fromScene(level));
    return hit && { x: hit.x, y: hit.y, z: hit.z };
  }

  async pickAt(fix: Fix): Promise<(LanePosition & Point) | null> {
    return this.#layer?.pickAt(this.#renderer, fix) ?? null;
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = -1; // no further frame is requested
    this.#sizes.disconnect();
    this.rig.dispose();
    this.meter.dispose();
    this.#warmUp.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.canvas.remove();
  }
}
