// The canvas and what is drawn on it. It draws only when something has changed.
import { type Camera, Color, Fog, Plane, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from 'three';
import { finite } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { LanePosition, Point, RoadMap } from '../core/index.ts';
import type { Feature, Images, MapLayer } from '../three/index.ts';
import { ShaderWarmUp } from '../three/warm-up.ts';
import { CameraRig } from './camera-rig.ts';
import { createPart, withAttributes } from './dom.ts';
import type { Subject } from './follow.ts';
import { Quality } from './quality.ts';
import { FrameMeter } from './statistics.ts';
import type { ViewName } from './types.ts';
import { lateShaders } from './late-shaders.ts';
import { createCamera, type ViewCamera, Views, type Zoom } from './views.ts';

export type Shown = { map: RoadMap; layer: MapLayer };
export type StageSettings = {
  view: string;
  /** The page's own background takes the place of sky, ground and haze. It is empty if there is none. */
  background: string;
  ground: string;
  haze: string;
  maxPixelRatio: number;
  quality: 'auto' | 'high' | 'low';
};

export type StageHooks = {
  /** Moves the ego to where it is at this time, and gives it. */
  advance: (now: number) => Subject | undefined;
  /** After a frame for which the free camera had moved. */
  onCameraChange: () => void;
  onError: (error: unknown) => void;
  zoom: Zoom;
};

/** After this long without a frame, the picture counts as still. */
const REST_MS = 200;
/** The haze starts at this share of the distance at which things have faded out. */
const HAZE_START = 0.11;
/** Low quality sees only this share of that distance, which pays for its sky. */
const LOW_REACH = 0.5;

function createRenderer(canvas: HTMLCanvasElement): WebGLRenderer {
  try {
    const context = canvas.getContext('webgl2', { antialias: true });
    if (!context) throw new Error('it is missing or turned off');
    return new WebGLRenderer({ canvas, context });
  } catch (cause) {
    throw new LanewayError(
      'webgl-unavailable',
      `The map cannot be drawn, because this browser offers no WebGL 2 (${messageOf(cause)}).`,
      { cause },
    );
  }
}

export class Stage {
  readonly canvas: HTMLCanvasElement = withAttributes(createPart('canvas', 'canvas'), {
    tabindex: '0',
    role: 'application',
  });
  readonly renderer: WebGLRenderer = createRenderer(this.canvas);
  readonly rig: CameraRig;
  readonly views: Views;
  readonly meter: FrameMeter;
  readonly #hooks: StageHooks;
  readonly #scene: Scene = new Scene();
  readonly #fog: Fog = new Fog(0);
  readonly #background: Color = new Color();
  /** For each camera, the distance at which things have faded out. */
  readonly #reaches: WeakMap<Camera, number> = new WeakMap();
  readonly #sizes: ResizeObserver = new ResizeObserver((): void => {
    // The HUD's type grows with this.
    const { clientWidth, clientHeight, parentElement } = this.canvas;
    parentElement?.style.setProperty('--short-side', `${Math.min(clientWidth, clientHeight)}px`);
    this.draw();
  });
  readonly #warmUp: ShaderWarmUp = new ShaderWarmUp();
  readonly #quality: Quality = new Quality();
  #settings: StageSettings = { view: 'free', background: '', ground: '', haze: '', maxPixelRatio: 1, quality: 'high' };
  /** The layer was last told to draw in this quality. */
  #layerQuality?: 'high' | 'low';
  #layer?: MapLayer;
  #frame: number = 0;
  #drawnAt: number = 0;
  #rest?: ReturnType<typeof setTimeout>;
  #hasCameraMoved: boolean = false;
  #isOnScreen: boolean = true;
  /** Without a map the canvas is transparent, and needs no frames. */
  #isBlank: boolean = true;
  #isDisposed: boolean = false;

  constructor(parent: ParentNode, hooks: StageHooks) {
    this.#hooks = hooks;
    this.rig = new CameraRig(this.canvas, (): void => {
      this.#hasCameraMoved = true;
      this.invalidate();
    });
    this.views = new Views(this.rig, hooks.zoom);
    parent.prepend(this.canvas, this.views.element);
    this.meter = new FrameMeter(this.renderer, (): MapLayer | undefined => this.#layer);
    this.#scene.fog = this.#fog;
    this.#scene.onBeforeRender = (_, __, camera): void => {
      const reach = this.#reaches.get(camera) ?? Infinity;
      this.#fog.near = HAZE_START * reach;
      this.#fog.far = this.#layerQuality === 'low' ? LOW_REACH * reach : reach;
    };
    this.#sizes.observe(this.canvas);
    void this.#warmUp.run(this.renderer, this.#scene, this.rig.camera);
    this.canvas.addEventListener('webglcontextrestored', (): void => {
      this.renderer.info.autoReset = false;
      this.invalidate();
    });
  }

  /** It is set while the last frame lacks an object whose shaders are being fetched. */
  #lateShaders?: Promise<void>;

  readonly invalidate = (): void => {
    if (this.#isOnScreen && !this.#isDisposed) this.#frame ||= requestAnimationFrame(this.draw);
  };

  /** Resolves when a map's first frame will not have to wait for shaders. */
  warmedUp(): Promise<void> {
    return this.#warmUp.finish(this.renderer);
  }

  /** Out of sight it draws nothing, however often the ego moves. */
  set isOnScreen(isOnScreen: boolean) {
    const hasReturned = isOnScreen && !this.#isOnScreen;
    this.#isOnScreen = isOnScreen;
    if (hasReturned) this.invalidate();
  }

  /** The caller keeps the layer, and disposes it. */
  show(shown: Shown | undefined): void {
    this.#layer?.object.removeFromParent();
    this.#layer = shown?.layer;
    if (shown) this.#scene.add(shown.layer.object);
    this.#scene.background = shown ? this.#background : null;
    this.#layerQuality = undefined;
    this.rig.show(shown);
    this.#matchSize();
    this.invalidate();
  }

  configure(settings: StageSettings): void {
    this.#settings = settings;
    const { background, ground, haze } = settings;
    this.#background.set((this.canvas.style.background = background || ground));
    this.#fog.color.set(background || haze);
    this.#scene.userData.isBackdropHidden = !!background;
    this.#matchSize();
    this.invalidate();
  }

  /** Gives whether the canvas has a size. */
  #matchSize(): boolean {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    const { view, maxPixelRatio, quality } = this.#settings;
    this.views.arrange(view, clientHeight > clientWidth);
    if (!clientWidth || !clientHeight) return false;
    const ratio = Math.min(devicePixelRatio, maxPixelRatio) * (quality === 'auto' ? this.#quality.scale : 1);
    if (width !== Math.floor(clientWidth * ratio) || height !== Math.floor(clientHeight * ratio))
      this.renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    const [main] = this.views.panes;
    this.rig.camera.aspect = (main.width * clientWidth) / (main.height * clientHeight);
    if (this.rig.awaitsSize) this.rig.showAll();
    return true;
  }

  #matchQuality(isSlow: boolean): void {
    const wanted = this.#settings.quality;
    const quality = wanted === 'auto' ? (isSlow ? 'low' : 'high') : wanted;
    if (quality !== this.#layerQuality) this.#layer?.setStyle({ quality });
    this.#layerQuality = quality;
  }

  /** Puts the free camera where the next frame will have it. */
  catchUp(): void {
    this.#matchSize();
    if (this.#layer) this.views.tie(this.#hooks.advance(performance.now()));
  }

  #advance(layer: MapLayer): void {
    const now = performance.now();
    if (this.views.advance(layer, this.#hooks.advance(now), now)) this.invalidate();
  }

  #aim(name: ViewName, camera: ViewCamera, aspect: number): void {
    this.#reaches.set(camera, this.views.aim(name, camera, aspect));
  }

  /** Aims a pane's camera, and points the renderer at its part of the canvas. */
  #enter(index: number): ViewCamera {
    const { name, camera, x, y, width, height } = this.views.panes[index];
    const { clientWidth: across, clientHeight: down } = this.canvas;
    this.renderer.setViewport(x * across, (1 - y - height) * down, width * across, height * down);
    this.renderer.setScissor(x * across, (1 - y - height) * down, width * across, height * down);
    this.renderer.setScissorTest(index > 0); // the first clears all, so that rounding leaves no gap
    this.#aim(name, camera, (width * across) / (height * down));
    return camera;
  }

  readonly draw = (): void => {
    const layer = this.#layer;
    cancelAnimationFrame(this.#frame);
    this.#frame = -1; // what moves for this frame needs no other
    const canDraw = !this.#isDisposed && this.#matchSize() && (layer || !this.#isBlank);
    this.#matchQuality(this.#quality.isLow);
    const now = performance.now();
    const ego = canDraw && layer ? this.#hooks.advance(now) : undefined;
    const isMoving = canDraw && layer && this.views.advance(layer, ego, now);
    this.#frame = 0;
    if (!canDraw) return;
    this.#isBlank = !layer;
    this.#drawnAt = now;
    // It is asked for before the next frame can be, and so runs before it.
    if (this.#settings.quality === 'auto') requestAnimationFrame(this.#measure);
    this.meter.begin();
    for (let pane = 0; pane < this.views.panes.length; pane++) {
      const camera = this.#enter(pane);
      if (this.#layerQuality === 'low' && this.views.panes[pane].name !== 'top') camera.far *= LOW_REACH;
      camera.updateProjectionMatrix();
      layer?.update(this.renderer, camera);
      this.renderer.render(this.#scene, camera);
      layer?.drawOutline(this.renderer, camera);
    }
    this.meter.end();
    this.#lateShaders = lateShaders(this.renderer)?.then(this.invalidate, this.#hooks.onError);
    if (isMoving || ego?.isGliding || this.rig.isFlying) this.invalidate();
    if (!this.#hasCameraMoved) return;
    this.#hasCameraMoved = false;
    this.#hooks.onCameraChange();
  };

  readonly #measure = (): void => {
    if (this.#isDisposed) return;
    this.#quality.count(performance.now() - this.#drawnAt);
    clearTimeout(this.#rest);
    this.#rest = setTimeout(this.#sharpen, REST_MS);
  };

  readonly #sharpen = (): void => {
    if (!this.#frame && this.#quality.rest()) this.invalidate();
  };

  /** Waits until every view has all its detail, and draws them in full quality. */
  async settle(): Promise<void> {
    const layer = this.#layer;
    for (let pane = 0; pane < this.views.panes.length; pane++) {
      if (!layer || layer !== this.#layer || !this.#matchSize()) break;
      this.#advance(layer);
      this.#matchQuality(false);
      await layer.prepare(this.renderer, this.#enter(pane)).catch((error: unknown): void => {
        if (layer === this.#layer) throw error;
      });
    }
    this.#quality.rest();
    this.draw();
    if (this.#lateShaders) await this.#lateShaders.then((): void => this.draw());
  }

  async capture(layer: MapLayer, name: ViewName, width: number, height: number): Promise<Images> {
    const camera = createCamera(name);
    this.#advance(layer);
    this.views.catchUp(layer, this.#hooks.advance(performance.now()));
    this.#aim(name, camera, width / height);
    const take = (): Promise<Images> => {
      if (this.#quality.rest()) this.invalidate();
      this.#matchQuality(false);
      return layer.capture(this.renderer, camera, { width, height, scene: this.#scene });
    };
    const images = await take();
    return lateShaders(this.renderer)?.then(take) ?? images;
  }

  /** The pane under a point of the page, and the place in it. Undefined outside the canvas. */
  #under(clientX: number, clientY: number): [camera: Camera, ndc: Vector2] | undefined {
    finite('clientX', clientX);
    finite('clientY', clientY);
    if (!this.#layer || !this.#matchSize()) return undefined;
    const box = this.canvas.getBoundingClientRect();
    const across = (clientX - box.left) / box.width;
    const down = (clientY - box.top) / box.height;
    this.#advance(this.#layer);
    for (const [index, { x, y, width, height }] of this.views.panes.entries()) {
      const ndc = new Vector2((2 * (across - x)) / width - 1, 1 - (2 * (down - y)) / height);
      if (Math.abs(ndc.x) <= 1 && Math.abs(ndc.y) <= 1) return [this.#enter(index), ndc];
    }
    return undefined;
  }

  /** The middle of the largest pane, on the page. */
  get centre(): { clientX: number; clientY: number } {
    const box = this.canvas.getBoundingClientRect();
    const [{ width, height }] = this.views.panes;
    return { clientX: box.left + (width * box.width) / 2, clientY: box.top + (height * box.height) / 2 };
  }

  async pick(clientX: number, clientY: number): Promise<(LanePosition & Point) | null> {
    const under = this.#under(clientX, clientY);
    return (under && this.#layer?.pick(this.renderer, ...under)) ?? null;
  }

  async pickFeature(clientX: number, clientY: number): Promise<Feature | null> {
    const under = this.#under(clientX, clientY);
    return (under && this.#layer?.pickFeature(this.renderer, ...under)) ?? null;
  }

  /** On the lane under the pointer; beside the lanes, on the ground, or else at the height that the camera looks at. Null in the sky. */
  async pointAt(clientX: number, clientY: number): Promise<Point | null> {
    const under = this.#under(clientX, clientY);
    const layer = this.#layer;
    const target = this.rig.view?.target;
    if (!under || !layer || !target) return null;
    const caster = new Raycaster();
    under[0].updateMatrixWorld();
    caster.setFromCamera(under[1], under[0]);
    const level = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -layer.toScene(target).y), new Vector3());
    const beside =
      this.rig.groundAlong(caster.ray.origin, caster.ray.at(1, new Vector3())) ?? (level && layer.fromScene(level));
    const hit = (await this.pick(clientX, clientY)) ?? beside;
    return hit && { x: hit.x, y: hit.y, z: hit.z };
  }

  /** In the largest pane. Null behind its camera. */
  toClient(point: Point): { clientX: number; clientY: number } | null {
    if (!this.#layer || !this.#matchSize()) return null;
    const camera = this.#enter(0);
    const box = this.canvas.getBoundingClientRect();
    const [pane] = this.views.panes;
    camera.updateMatrixWorld();
    const { x, y, z } = this.#layer.toScene(point).project(camera);
    const across = pane.x + (pane.width * (1 + x)) / 2;
    const down = pane.y + (pane.height * (1 - y)) / 2;
    return Math.abs(z) <= 1 ? { clientX: box.left + across * box.width, clientY: box.top + down * box.height } : null;
  }

  dispose(): void {
    this.show(undefined);
    this.#isDisposed = true;
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#rest);
    for (const part of [this.rig, this.meter, this.#warmUp, this.renderer]) part.dispose();
    this.#sizes.disconnect();
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
    this.canvas.remove();
    this.views.element.remove();
  }
}
