// The attributes of <laneway-viewer>, their properties, and the types of its listeners.
import type { LaneColors, Theme } from '../three/index.ts';
import type { ViewerEventDetails, ViewName } from './types.ts';

export const VIEW_NAMES: readonly ViewName[] = ['free', 'chase', 'driver', 'top', 'birdseye'];
const USUAL_LAYERS = 'marks arrows objects';
const USUAL_PIXEL_RATIO = 2;

export const ATTRIBUTES: readonly string[] = [
  'src',
  'loading',
  'view',
  'theme',
  'layers',
  'lane-colors',
  'lane-layer',
  'controls',
  'hud',
  'units',
  'stats',
  'quality',
  'max-pixel-ratio',
  'road-texture',
  'geo-mode',
  'lang',
];

// A server has no HTMLElement, and may still import this module.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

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

  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(value: string) {
    this.#write('src', value);
  }

  /** `lazy` waits with `src` until the element is near the viewport. */
  get loading(): 'lazy' | 'eager' {
    return this.#choice('loading', 'lazy', 'eager');
  }
  set loading(value: 'lazy' | 'eager') {
    this.#write('loading', value);
  }

  /** One view, or several with spaces between. The first is the largest. */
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

  /** `auto` follows the system. */
  get theme(): Theme | 'auto' {
    return this.#choice('theme', 'auto', 'light', 'dark');
  }
  set theme(value: Theme | 'auto') {
    this.#write('theme', value);
  }

  /** What is drawn besides the lanes: any of `marks`, `arrows` and `objects`, with spaces between. */
  get layers(): string {
    return this.getAttribute('layers') ?? USUAL_LAYERS;
  }
  set layers(value: string) {
    this.#write('layers', value);
  }

  get laneColors(): LaneColors {
    return this.#choice('lane-colors', 'natural', 'types');
  }
  set laneColors(value: LaneColors) {
    this.#write('lane-colors', value);
  }

  /** Changing it loads the map again. */
  get laneLayer(): 'permanent' | 'temporary' {
    return this.#choice('lane-layer', 'permanent', 'temporary');
  }
  set laneLayer(value: 'permanent' | 'temporary') {
    this.#write('lane-layer', value);
  }

  /** `cooperative` leaves the wheel and vertical swipes to the page; Ctrl and the wheel zoom. */
  get controls(): 'full' | 'cooperative' | 'none' {
    return this.#choice('controls', 'full', 'cooperative', 'none');
  }
  set controls(value: 'full' | 'cooperative' | 'none') {
    this.#write('controls', value);
  }

  /** Whether the ego's speed, the limit and the next manoeuvre are shown. */
  get hud(): boolean {
    return this.hasAttribute('hud');
  }
  set hud(value: boolean) {
    this.toggleAttribute('hud', value);
  }

  get units(): 'metric' | 'imperial' {
    return this.#choice('units', 'metric', 'imperial');
  }
  set units(value: 'metric' | 'imperial') {
    this.#write('units', value);
  }

  /** Whether the overlay of statistics is shown. */
  get stats(): boolean {
    return this.hasAttribute('stats');
  }
  set stats(value: boolean) {
    this.toggleAttribute('stats', value);
  }

  /** `auto` lowers the resolution of a moving picture while frames are slow. */
  get quality(): 'auto' | 'high' {
    return this.#choice('quality', 'auto', 'high');
  }
  set quality(value: 'auto' | 'high') {
    this.#write('quality', value);
  }

  get maxPixelRatio(): number {
    return Math.max(Number(this.getAttribute('max-pixel-ratio')), 0) || USUAL_PIXEL_RATIO;
  }
  set maxPixelRatio(value: number) {
    this.#write('max-pixel-ratio', value);
  }

  /** The address of a KTX2 texture for asphalt. */
  get roadTexture(): string {
    return this.getAttribute('road-texture') ?? '';
  }
  set roadTexture(value: string) {
    this.#write('road-texture', value);
  }

  /** How geographic poses are placed: as in `createGeoreference`. */
  get geoMode(): 'proj' | 'carla' {
    return this.#choice('geo-mode', 'proj', 'carla');
  }
  set geoMode(value: 'proj' | 'carla') {
    this.#write('geo-mode', value);
  }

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
