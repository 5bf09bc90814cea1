// All that the element shows while it is awake: the stage, and what the attributes and the page's CSS make of it.
import type { Texture } from 'three';
import type { ResolvedBrand } from '../brand/types.ts';
import type { Terrain } from '../terrain/types.ts';
import type { MapStyle } from '../three/index.ts';
import { SCENERY } from '../three/palette.ts';
import type { ViewerAttributes } from './attributes.ts';
import type { CameraView } from './camera-rig.ts';
import { ColorProbes, type Colors } from './colors.ts';
import type { Ground } from './ground.ts';
import { type PointerHandlers, watchPointer } from './pointer.ts';
import { loadRoadTexture } from './road-texture.ts';
import { type Shown, Stage, type StageHooks } from './stage.ts';
import { wordsFor } from './text.ts';

export type DisplayHooks = StageHooks &
  Omit<PointerHandlers, 'controls'> & {
    terrain: () => Terrain | null;
    brand: () => ResolvedBrand | null;
    onColors: (colors: Colors) => void;
    onContext: (isLost: boolean) => void;
    onError: (error: unknown) => void;
  };

const TOUCH_ACTIONS = { full: 'none', cooperative: 'pan-y', none: 'auto' };
/** If the browser has not restored a lost context by then, a new canvas is made. */
const RESTORE_MS = 3000;
/** Canvases past a browser's limit evict each other, so making new ones soon after each other would never end. */
const MIN_REBUILD_MS = 30_000;

/** Hides the canvas from pointers, keys and screen readers. Older browsers ignore the attribute `inert`. */
function setInert(canvas: HTMLCanvasElement, isInert: boolean): void {
  canvas.style.pointerEvents = isInert ? 'none' : '';
  canvas.setAttribute('aria-hidden', String(isInert));
  if (!isInert) return canvas.setAttribute('tabindex', '0');
  canvas.blur();
  canvas.removeAttribute('tabindex');
}

export class Display {
  stage: Stage;
  readonly #host: ViewerAttributes;
  readonly #frame: HTMLElement;
  readonly #hooks: DisplayHooks;
  readonly #probes: ColorProbes;
  readonly #prefersDark: MediaQueryList = matchMedia('(prefers-color-scheme: dark)');
  #shown?: Shown;
  #texture: { url: string; value?: Texture } = { url: '' };
  /** What the ground is for, the work on it, and the result. */
  #ground: { shown?: Shown; terrain?: Terrain | null; ready?: Promise<void>; value?: Ground } = {};
  #rebuild?: ReturnType<typeof setTimeout>;
  #rebuiltAt: number = -Infinity;

  /** Throws where there is no WebGL 2. `frame` holds the shadow tree. */
  constructor(host: ViewerAttributes, frame: HTMLElement, hooks: DisplayHooks) {
    this.#host = host;
    this.#frame = frame;
    this.#hooks = hooks;
    this.stage = this.#createStage();
    this.#probes = new ColorProbes(this.refresh);
    frame.append(this.#probes.element);
    this.#prefersDark.addEventListener('change', this.refresh);
  }

  #createStage(): Stage {
    const stage = new Stage(this.#frame, this.#hooks);
    watchPointer(stage, { ...this.#hooks, controls: () => this.#host.controls });
    stage.canvas.addEventListener('webglcontextlost', (): void => {
      if (!stage.canvas.parentNode) return; // it has been disposed
      this.#hooks.onContext(true);
      this.#rebuild = setTimeout(
        (): void => this.#replaceStage(),
        Math.max(RESTORE_MS, this.#rebuiltAt + MIN_REBUILD_MS - performance.now()),
      );
    });
    stage.canvas.addEventListener('webglcontextrestored', (): void => {
      clearTimeout(this.#rebuild);
      this.#hooks.onContext(false);
    });
    return stage;
  }

  #replaceStage(): void {
    const old = this.stage;
    const { view, isTied, awaitsSize } = old.rig;
    try {
      this.stage = this.#createStage();
    } catch (error) {
      return this.#hooks.onError(error);
    }
    this.#rebuiltAt = performance.now();
    old.dispose();
    this.show(this.#shown, awaitsSize ? undefined : view);
    this.stage.rig.isTied = isTied;
    this.#hooks.onContext(false);
  }

  /** Without a view, the whole map is shown. */
  show(shown: Shown | undefined, view?: CameraView): void {
    // Only a new layer is given these, so that a page can turn them off.
    if (shown !== this.#shown) shown?.layer.setStyle({ sky: true, ground: true });
    this.#shown = shown;
    this.stage.show(shown);
    this.refresh();
    if (shown && view) this.stage.rig.jumpTo(view);
    else if (shown) this.stage.rig.showAll();
  }

  #style(): Omit<MapStyle, 'accent'> & { brand: ResolvedBrand | null } {
    const { theme, laneColors, layers, view } = this.#host;
    const names = layers.toLowerCase().split(/\s+/);
    const systemTheme = this.#prefersDark.matches ? 'dark' : 'light';
    return {
      theme: theme === 'auto' ? systemTheme : theme,
      brand: this.#hooks.brand(),
      laneColors,
      marks: names.includes('marks'),
      arrows: names.includes('arrows') && (view === 'free' || this.#host.hasAttribute('layers')),
      objects: names.includes('objects'),
    };
  }

  readonly refresh = (): void => {
    const host = this.#host;
    const stage = this.stage;
    const style = this.#style();
    if (!host.isConnected) return; // it has no colours then
    this.#frame.style.colorScheme = style.theme;
    this.#frame.classList.toggle('dark', style.theme === 'dark');
    const colors = this.#probes.read();
    stage.configure({
      view: host.view,
      ...(style.brand?.looks[style.theme].scenery ?? SCENERY[style.theme]),
      background: colors.background,
      maxPixelRatio: host.maxPixelRatio,
      quality: host.quality,
    });
    stage.meter.isShown = host.stats;
    stage.rig.isEnabled = host.controls !== 'none';
    stage.canvas.setAttribute('aria-label', wordsFor(host).canvas);
    setInert(stage.canvas, host.controls === 'none');
    stage.canvas.style.touchAction = TOUCH_ACTIONS[host.controls];
    this.#shown?.layer.setStyle({ ...style, accent: colors.accent });
    this.#hooks.onColors({ ...colors, line: style.brand?.routeLines[style.theme] });
    this.#applyTexture(host.roadTexture);
    this.#applyGround(/\bground\b/i.test(host.layers) ? this.#shown : undefined);
    this.#ground.value?.setStyle(style);
  };

  /** Resolves when the ground that is wanted is there. */
  get groundReady(): Promise<void> | undefined {
    return this.#ground.ready;
  }

  #applyGround(shown: Shown | undefined): void {
    const terrain = this.#hooks.terrain();
    if (shown !== this.#ground.shown || terrain !== this.#ground.terrain) {
      this.#ground.value?.remove();
      this.#ground = { shown, terrain };
      const slot = this.#ground;
      const show = async (on: Shown): Promise<void> => {
        slot.value = await (await import('./ground.ts')).showGround(on, terrain, () => this.#ground === slot);
        this.refresh();
      };
      slot.ready = shown && show(shown).catch(this.#hooks.onError);
    }
    this.stage.rig.ground = this.#ground.value?.terrain;
  }

  #applyTexture(url: string): void {
    if (url !== this.#texture.url) {
      this.#texture.value?.dispose();
      const slot: { url: string; value?: Texture } = (this.#texture = { url });
      const keep = (texture: Texture): void => {
        if (this.#texture !== slot) return texture.dispose();
        slot.value = texture;
        this.#applyTexture(url);
      };
      if (url) loadRoadTexture(this.stage.renderer, url).then(keep, this.#hooks.onError);
    }
    this.#shown?.layer.setRoadTexture(this.#texture.value ?? null);
  }

  dispose(): void {
    this.#shown = undefined;
    this.#applyTexture('');
    this.#applyGround(undefined);
    clearTimeout(this.#rebuild);
    this.#prefersDark.removeEventListener('change', this.refresh);
    this.#probes.element.remove();
    this.stage.dispose();
  }
}
