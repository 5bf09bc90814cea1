// The attributes of <laneway-viewer>, their properties, and the types of its listeners.
import type { LaneColors, Theme } from '../three/index.ts';
import type { ViewerEventDetails, ViewName } from './types.ts';

export const VIEW_NAMES: readonly ViewName[] = ['free', 'chase', 'driver', 'top', 'birdseye'];
export const USUAL_LAYERS = 'marks arrows objects';
const USUAL_PIXEL_RATIO = 2;
const USUAL_STALE_SECONDS = 3;

export const ATTRIBUTES: readonly string[] = [
  'src',
  'scenario',
  'recording',
  'loop',
  'loading',
  'cache',
  'view',
  'theme',
  'brand',
  'layers',
  'lane-colors',
  'lane-layer',
  'controls',
  'hud',
  'units',
  'stale-after',
  'stats',
  'quality',
  'max-pixel-ratio',
  'road-texture',
  'geo-mode',
  'lang',
];

// A server has no HTMLElement, and may still import this module.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

/** Each of these properties reflects the attribute of the same name, in which a capital becomes a dash. */
export class ViewerAttributes extends Base {
  /** The first choice is the default, and stands for any value that is unknown. */
  #choice<Choice extends string>(name: string, ...choices: Choice[]): Choice {
    const value = this.getAttribute(name)?.toLowerCase();
    return choices.find((choice) => choice === value) ?? choices[0];
  }

  /** Frameworks clear a property by setting it to null or undefined. */
  #write(name: string, value: string | number | null | undefined): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }

  /** This is the address of the map. Setting it loads that map. */
  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(value: string) {
    this.#write('src', value);
  }

  /** This is the address of an OpenSCENARIO file, or of a zip archive with one. It is played on its own map. */
  get scenario(): string {
    return this.getAttribute('scenario') ?? '';
  }
  set scenario(value: string) {
    this.#write('scenario', value);
  }

  /** This is the address of a recording, which is played unless there is a `scenario`. */
  get recording(): string {
    return this.getAttribute('recording') ?? '';
  }
  set recording(value: string) {
    this.#write('recording', value);
  }

  /** If true, a scenario or a recording starts again at its end. */
  get loop(): boolean {
    return this.hasAttribute('loop');
  }
  set loop(value: boolean) {
    this.toggleAttribute('loop', value);
  }

  /** `lazy`, the default, waits with `src` until the element is near the viewport. `eager` loads at once. */
  get loading(): 'lazy' | 'eager' {
    return this.#choice('loading', 'lazy', 'eager');
  }
  set loading(value: 'lazy' | 'eager') {
    this.#write('loading', value);
  }

  /** If true, the browser keeps each compiled map, so that the same file opens much sooner the next time. */
  get cache(): boolean {
    return this.hasAttribute('cache');
  }
  set cache(value: boolean) {
    this.toggleAttribute('cache', value);
  }

  /**
   * This names one {@link ViewName | view}, or several with spaces between. The first is the largest. The default is
   * `free`.
   */
  get view(): string {
    return (
      [...new Set(this.getAttribute('view')?.toLowerCase().split(/\s+/))]
        .filter((name) => VIEW_NAMES.includes(name as ViewName))
        .join(' ') || 'free'
    );
  }
  set view(value: string) {
    this.#write('view', value);
  }

  /** This chooses light or dark colours. `auto`, the default, follows the system's setting. */
  get theme(): Theme | 'auto' {
    return this.#choice('theme', 'auto', 'light', 'dark');
  }
  set theme(value: Theme | 'auto') {
    this.#write('theme', value);
  }

  /**
   * This lists what is drawn besides the lanes: any of `marks`, `arrows`, `objects` and `ground`, with spaces between.
   * By default it is all but `ground`, which is a terrain. Until it is set, arrows show only if `free` is the only view.
   */
  get layers(): string {
    return this.getAttribute('layers') ?? USUAL_LAYERS;
  }
  set layers(value: string) {
    this.#write('layers', value);
  }

  /**
   * The attribute `lane-colors` is `natural` by default. `types` gives each lane type a strong, colour-blind-safe
   * colour.
   */
  get laneColors(): LaneColors {
    return this.#choice('lane-colors', 'natural', 'types');
  }
  set laneColors(value: LaneColors) {
    this.#write('lane-colors', value);
  }

  /**
   * The attribute `lane-layer` is `permanent` by default. `temporary` lets OpenDRIVE 1.9's temporary lanes override the
   * permanent ones. Changing it loads the map again.
   */
  get laneLayer(): 'permanent' | 'temporary' {
    return this.#choice('lane-layer', 'permanent', 'temporary');
  }
  set laneLayer(value: 'permanent' | 'temporary') {
    this.#write('lane-layer', value);
  }

  /**
   * With `full`, the default, the map takes every gesture. `cooperative` leaves the wheel and vertical swipes to the
   * page, and zooms with Ctrl and the wheel. With `none`, the user cannot move the camera.
   */
  get controls(): 'full' | 'cooperative' | 'none' {
    return this.#choice('controls', 'full', 'cooperative', 'none');
  }
  set controls(value: 'full' | 'cooperative' | 'none') {
    this.#write('controls', value);
  }

  /** If true, the ego's speed, the speed limit and the next manoeuvre are shown over the map. */
  get hud(): boolean {
    return this.hasAttribute('hud');
  }
  set hud(value: boolean) {
    this.toggleAttribute('hud', value);
  }

  /** The HUD shows speeds and distances in these units, which are `metric` by default. */
  get units(): 'metric' | 'imperial' {
    return this.#choice('units', 'metric', 'imperial');
  }
  set units(value: 'metric' | 'imperial') {
    this.#write('units', value);
  }

  /**
   * The attribute `stale-after` is the number of seconds after which live data that has stopped counts as old. The
   * default is 3. With 0 nothing gets old, as suits a replay that can be paused.
   */
  get staleAfter(): number {
    const seconds = Number(this.getAttribute('stale-after')?.trim() || NaN);
    return seconds >= 0 ? seconds : USUAL_STALE_SECONDS;
  }
  set staleAfter(value: number) {
    this.#write('stale-after', value);
  }

  /** If true, an overlay shows frame time, GPU time, draw calls, triangles and memory. */
  get stats(): boolean {
    return this.hasAttribute('stats');
  }
  set stats(value: boolean) {
    this.toggleAttribute('stats', value);
  }

  /**
   * `low` does without shadows, lamplight and fine patterns. `auto`, the default, is `high` until moving frames take over
   * 45 ms. It is then `low`, and after that lowers the resolution, down to half.
   */
  get quality(): 'auto' | 'high' | 'low' {
    return this.#choice('quality', 'auto', 'high', 'low');
  }
  set quality(value: 'auto' | 'high' | 'low') {
    this.#write('quality', value);
  }

  /** The attribute `max-pixel-ratio` caps the device pixels for each CSS pixel. The default is 2. */
  get maxPixelRatio(): number {
    return Math.max(Number(this.getAttribute('max-pixel-ratio')), 0) || USUAL_PIXEL_RATIO;
  }
  set maxPixelRatio(value: number) {
    this.#write('max-pixel-ratio', value);
  }

  /**
   * The attribute `road-texture` is the address of a KTX2 texture with mipmaps, whose red channel gives asphalt its
   * grain. The app has one, `asphalt.ktx2`.
   */
  get roadTexture(): string {
    return this.getAttribute('road-texture') ?? '';
  }
  set roadTexture(value: string) {
    this.#write('road-texture', value);
  }

  /**
   * The attribute `geo-mode` says how poses in degrees are placed, as `mode` does for `createGeoreference`. The default
   * is `proj`.
   */
  get geoMode(): 'proj' | 'carla' {
    return this.#choice('geo-mode', 'proj', 'carla');
  }
  set geoMode(value: 'proj' | 'carla') {
    this.#write('geo-mode', value);
  }

  /** Listens for one of the {@link ViewerEventDetails | viewer's events}, with a typed `detail`. */
  override addEventListener<Name extends keyof ViewerEventDetails>(
    name: Name,
    listener: (event: CustomEvent<ViewerEventDetails[Name]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener<Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(name: string, listener: unknown, options?: boolean | AddEventListenerOptions): void {
    super.addEventListener(name, listener as EventListener, options);
  }

  /** Stops listening for one of the viewer's events. */
  override removeEventListener<Name extends keyof ViewerEventDetails>(
    name: Name,
    listener: (event: CustomEvent<ViewerEventDetails[Name]>) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  override removeEventListener<Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  override removeEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
  override removeEventListener(name: string, listener: unknown, options?: boolean | EventListenerOptions): void {
    super.removeEventListener(name, listener as EventListener, options);
  }
}
