// <laneway-viewer>: which map is shown, who owns it, and the public methods and events.
import { finite, invalidArgument, optional } from '../core/arguments.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { Fix, LanePosition, Limits, Point, Progress, RoadMap, Route } from '../core/index.ts';
import { nextTask } from '../core/tasks.ts';
import {
  createMapLayer,
  type Feature,
  type LaneColors,
  type MapLayer,
  type MapStyle,
  type Overlay,
  type Theme,
} from '../three/index.ts';
import type { CameraView } from './camera-rig.ts';
import { loadWithSource } from './map-source.ts';
import { watchPointer } from './pointer.ts';
import { Stage } from './stage.ts';
import type { Statistics } from './statistics.ts';
import { StatusCard } from './status.ts';
import styles from './viewer.css';

export type CameraOptions = { target: Point; distance: number; heading?: number; tilt?: number };

/** Each event is a CustomEvent with this `detail`. None bubbles. */
export type ViewerEventDetails = {
  load: RoadMap;
  error: LanewayError;
  progress: Progress;
  hover: Feature | null;
  select: Feature | null;
  /** Cancelling it keeps the selection as it is. */
  mapclick: { feature: Feature | null; point: Point | null };
};

type Current = { map: RoadMap; source: Blob | null; isOwned: boolean; layer?: MapLayer };

/** Moving an element detaches it for a moment, which must not cost it its map. */
const DETACHED_MS = 500;
const OPENING_TILT = 0.6;

function completeView({ target, distance, heading, tilt }: CameraOptions): CameraView {
  if (!(finite('distance', distance) > 0)) throw invalidArgument('distance', 'positive', distance);
  return {
    target: { x: finite('target.x', target?.x), y: finite('target.y', target.y), z: finite('target.z', target.z) },
    distance,
    heading: optional('heading', heading, Math.PI / 2),
    tilt: optional('tilt', tilt, 0),
  };
}

// A server has no HTMLElement, and may still import this module.
const Base = globalThis.HTMLElement ?? (Object as unknown as typeof HTMLElement);

export class LanewayViewer extends Base {
  static readonly observedAttributes: readonly string[] = [
    'src',
    'theme',
    'lane-colors',
    'hide',
    'lane-layer',
    'stats',
  ];

  /** For the maps that it loads from now on. */
  declare limits?: Partial<Limits>;
  readonly #root: ShadowRoot = this.attachShadow({ mode: 'open' });
  readonly #status: StatusCard = new StatusCard((): void => this.cancel());
  readonly #prefersDark: MediaQueryList = matchMedia('(prefers-color-scheme: dark)');
  #stage?: Stage;
  #current?: Current;
  /** What to load once the element is in a document, and again after it has stayed out of one. */
  #wanted?: Blob | string;
  #loading?: AbortController;
  #view?: CameraView;
  #selected: Feature | null = null;
  #route: Route | null = null;
  #routeLine?: Overlay;
  #hoveredKey: number = 0;
  #release?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    // A constructed sheet needs no 'unsafe-inline' in a content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#status.element);
  }

  get src(): string {
    return this.getAttribute('src') ?? '';
  }
  set src(url: string) {
    this.setAttribute('src', url ?? '');
  }

  /** `auto` follows the system. */
  get theme(): Theme | 'auto' {
    const theme = this.getAttribute('theme');
    return theme === 'light' || theme === 'dark' ? theme : 'auto';
  }
  set theme(theme: Theme | 'auto') {
    this.setAttribute('theme', theme);
  }

  get laneColors(): LaneColors {
    return this.getAttribute('lane-colors') === 'types' ? 'types' : 'natural';
  }
  set laneColors(colors: LaneColors) {
    this.setAttribute('lane-colors', colors);
  }

  /** Any of `marks`, `arrows` and `objects`, with spaces between. */
  get hide(): string {
    return this.getAttribute('hide') ?? '';
  }
  set hide(contents: string) {
    this.setAttribute('hide', contents);
  }

  /** Changing it loads the map again. */
  get laneLayer(): 'permanent' | 'temporary' {
    return this.getAttribute('lane-layer') === 'temporary' ? 'temporary' : 'permanent';
  }
  set laneLayer(layer: 'permanent' | 'temporary') {
    this.setAttribute('lane-layer', layer);
  }

  /** Whether the overlay of statistics is shown. */
  get stats(): boolean {
    return this.hasAttribute('stats');
  }
  set stats(isShown: boolean) {
    this.toggleAttribute('stats', isShown);
  }

  /** Null while the element is not in a document. */
  getStatistics(): Statistics | null {
    return this.#stage?.meter.statistics ?? null;
  }

  /** Resolves when the present view has been drawn with all its detail. */
  async settled(): Promise<void> {
    await this.#stage?.settle();
  }

  /** A map that is assigned is only borrowed: the element never disposes it. */
  get map(): RoadMap | null {
    return this.#current?.map ?? null;
  }
  set map(map: RoadMap | null) {
    if (map && map === this.map) {
      this.cancel();
      return;
    }
    const next = map ? { map, source: null, isOwned: false } : undefined;
    const layer = map && this.#stage ? this.#createLayer(map) : undefined;
    this.cancel();
    this.#wanted = undefined;
    this.#replace(next && { ...next, layer });
    if (layer) this.#announceWhenReady(layer);
  }

  /** The bytes of the map that it loaded, for `readLines`. */
  get source(): Blob | null {
    return this.#current?.source ?? null;
  }

  /** For overlays and tints. It is the element's own, and is replaced with the map. */
  get layer(): MapLayer | null {
    return this.#current?.layer ?? null;
  }

  get selected(): Feature | null {
    return this.#selected;
  }
  set selected(feature: Feature | null) {
    this.#selected = feature;
    this.#current?.layer?.setHighlight({ selected: feature?.key ?? 0 });
  }

  connectedCallback(): void {
    clearTimeout(this.#release);
    this.#adoptEarlyProperties();
    if (this.#stage) return;
    try {
      this.#stage = new Stage(this.#root);
    } catch (error) {
      return queueMicrotask((): void => this.#fail(error));
    }
    watchPointer(this.#stage, {
      onHover: (feature): void => this.#hover(feature),
      onClick: (feature, point): void => {
        if (this.dispatchEvent(new CustomEvent('mapclick', { detail: { feature, point }, cancelable: true })))
          this.#select(feature);
      },
      onEscape: (): void => this.#select(null),
    });
    this.#prefersDark.addEventListener('change', this.#applyStyle);
    this.#applyStyle();
    if (this.#current) {
      this.#current.layer = this.#createLayer(this.#current.map);
      this.#show();
      this.#announceWhenReady(this.#current.layer);
    }
    if (this.#wanted) void this.#load(this.#wanted);
  }

  disconnectedCallback(): void {
    this.#release = setTimeout((): void => {
      const wanted = this.#wanted;
      this.#view ??= this.#loading ? undefined : this.#stage?.rig.view;
      this.cancel();
      this.#wanted = wanted;
      const current = this.#current;
      this.#replace(current && !current.isOwned ? { ...current, layer: undefined } : undefined);
      this.#prefersDark.removeEventListener('change', this.#applyStyle);
      this.#stage?.dispose();
      this.#stage = undefined;
    }, DETACHED_MS);
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (name === 'src' && value) this.open(value);
    else if (name === 'src' && before) this.map = null;
    else if (name !== 'lane-layer') this.#applyStyle();
    else if (before !== value && this.#wanted) {
      this.#view ??= this.#stage?.rig.view;
      this.open(this.#wanted);
    }
  }

  /** Properties that were set before the tag was defined would hide the accessors. */
  #adoptEarlyProperties(): void {
    for (const name of ['theme', 'laneColors', 'hide', 'laneLayer', 'stats', 'src', 'map']) {
      if (!Object.hasOwn(this, name)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** Loads a file or an address. The map that is shown stays until the new one is ready, and if that fails. */
  open(source: Blob | URL | string): void {
    this.#wanted = source instanceof URL ? source.href : source;
    if (this.#stage) void this.#load(this.#wanted);
  }

  /** Stops loading. */
  cancel(): void {
    if (!this.#loading) return;
    this.#loading.abort();
    this.#loading = undefined;
    this.#wanted = this.#current?.source ?? undefined;
    this.#status.hide();
  }

  async #load(source: Blob | string): Promise<void> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const onProgress = (progress: Progress): void => {
      this.#status.showProgress(progress);
      this.#emit('progress', progress);
    };
    let next: Current | undefined;
    try {
      this.#status.showProgress({ stage: 'read', loaded: 0 });
      const address = typeof source === 'string' ? URL.parse(source, this.baseURI) : source;
      if (!address) throw new LanewayError('fetch-failed', `${JSON.stringify(source)} is not a valid address.`);
      next = {
        ...(await loadWithSource(address, { signal, onProgress, limits: this.limits, layer: this.laneLayer })),
        isOwned: true,
      };
      await nextTask(); // taking the map in has been long enough for one task
      signal.throwIfAborted();
      onProgress({ stage: 'mesh', loaded: 0 });
      next.layer = this.#createLayer(next.map);
      await next.layer.ready;
      signal.throwIfAborted();
    } catch (error) {
      next?.layer?.dispose();
      next?.map.dispose();
      if (signal.aborted) return;
      this.cancel();
      return this.#fail(error);
    }
    this.#loading = undefined;
    this.#replace(next);
    this.#emit('load', next.map);
  }

  #announceWhenReady(layer: MapLayer): void {
    layer.ready.then(
      (): void => {
        if (this.#current?.layer === layer) this.#emit('load', this.#current.map);
      },
      (error: unknown): void => this.#fail(error),
    );
  }

  #createLayer(map: RoadMap): MapLayer {
    const { min, max } = map?.bounds ?? {};
    const origin = min && { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: min.z };
    const layer: MapLayer = createMapLayer(map, {
      origin,
      style: this.#style,
      onChange: (): void => {
        if (this.#current?.layer === layer) this.#stage?.invalidate();
      },
      onError: (error): void => this.#fail(error),
    });
    return layer;
  }

  #replace(next: Current | undefined): void {
    const before = this.#current;
    this.#current = next;
    // A route belongs to the map that it was found on.
    if (before && next && before.map !== next.map && this.#routeLine) this.#route = null;
    this.#status.hide();
    this.#show();
    before?.layer?.dispose();
    if (before?.isOwned) before.map.dispose();
    if (this.#selected) this.#select(null);
    this.#hover(null);
  }

  #show(): void {
    const { map, layer } = this.#current ?? {};
    this.#stage?.show(map && layer && { map, layer });
    if (!this.#stage || !layer) return;
    this.#applyStyle();
    this.setRoute(this.#route);
    this.#stage.rig.jumpTo(this.#view ?? this.#stage.rig.fitted(Math.PI / 2, OPENING_TILT));
    this.#view = undefined;
  }

  get #style(): MapStyle {
    const hidden = this.hide.split(/\s+/);
    const systemTheme = this.#prefersDark.matches ? 'dark' : 'light';
    return {
      theme: this.theme === 'auto' ? systemTheme : this.theme,
      laneColors: this.laneColors,
      marks: !hidden.includes('marks'),
      arrows: !hidden.includes('arrows'),
      objects: !hidden.includes('objects'),
    };
  }

  readonly #applyStyle = (): void => {
    const style = this.#style;
    this.#status.element.style.colorScheme = style.theme;
    this.#stage?.setTheme(style.theme);
    if (this.#stage) this.#stage.meter.isShown = this.stats;
    this.#current?.layer?.setStyle(style);
  };

  #emit<Name extends keyof ViewerEventDetails>(name: Name, detail: ViewerEventDetails[Name]): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #fail(cause: unknown): void {
    const error = cause instanceof LanewayError ? cause : new LanewayError('internal', messageOf(cause), { cause });
    this.#status.showError(error.message, error.line);
    this.#emit('error', error);
  }

  #hover(feature: Feature | null): void {
    if (!feature && !this.#hoveredKey) return;
    this.#hoveredKey = feature?.key ?? 0;
    this.#current?.layer?.setHighlight({ hovered: this.#hoveredKey });
    this.#emit('hover', feature);
  }

  #select(feature: Feature | null): void {
    this.selected = feature;
    this.#emit('select', feature);
  }

  /** Draws a route as a ribbon; null removes it. While a map loads, it applies to that map. */
  setRoute(route: Route | null): void {
    const line =
      route && !this.#loading
        ? this.layer?.addLine(route.points, { width: 1.8, minPixels: 7, opacity: 0.92, chevrons: true })
        : undefined;
    this.#routeLine?.remove();
    this.#routeLine = line;
    this.#route = route;
  }

  /** Null until there is a map. */
  getCamera(): Required<CameraOptions> | null {
    return this.#view ?? this.#stage?.rig.view ?? null;
  }

  #moveCamera(options: CameraOptions, how: 'jumpTo' | 'flyTo'): void {
    const view = completeView(options);
    this.#view = this.#loading || !this.#current?.layer ? view : undefined;
    if (!this.#view) this.#stage?.rig[how](view);
  }

  /** Jumps at once. While a map loads, it applies to that map. */
  setCamera(options: CameraOptions): void {
    this.#moveCamera(options, 'jumpTo');
  }

  flyTo(options: CameraOptions): void {
    this.#moveCamera(options, 'flyTo');
  }

  /** Flies to where the whole map is in view, from the present direction. */
  fit(): void {
    const rig = this.#stage?.rig;
    this.#view = undefined;
    if (rig?.view) rig.flyTo(rig.fitted(rig.view.heading, Math.min(rig.view.tilt, OPENING_TILT)));
  }

  async pick(clientX: number, clientY: number): Promise<(LanePosition & Point) | null> {
    return this.#stage?.pick(clientX, clientY) ?? null;
  }

  async pickAt(fix: Fix): Promise<(LanePosition & Point) | null> {
    return this.#stage?.pickAt(fix) ?? null;
  }

  /** The frontmost lane, signal or object. */
  async pickFeature(clientX: number, clientY: number): Promise<Feature | null> {
    return this.#stage?.pickFeature(clientX, clientY) ?? null;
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
}
