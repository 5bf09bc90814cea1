// <laneway-viewer>: its life in a document, and its public methods and events.
import type { Brand, ResolvedBrand } from '../brand/types.ts';
import { having, invalidArgument, isAbsent, oneOf, optionsOf } from '../core/arguments.ts';
import { ENGINE } from '../core/engine.ts';
import { LanewayError, messageOf } from '../core/errors.ts';
import type { Fix, LanePosition, Limits, SignEntry, Point, RoadMap, Route } from '../core/index.ts';
import { hasOwn } from '../core/portable.ts';
import type {
  Actor,
  ActorPose,
  Feature,
  Images,
  MapLayer,
  MapLayerOptions,
  ModelOptions,
  ModelSource,
  SignalOptions,
  SignalState,
} from '../three/index.ts';
import { Layer } from '../three/map-layer.ts';
import { OwnModels } from '../three/own-models.ts';
import type { Terrain } from '../terrain/types.ts';
import { ATTRIBUTES, VIEW_NAMES, ViewerAttributes } from './attributes.ts';
import { completeView } from './camera-rig.ts';
import { Display } from './display.ts';
import { createPart } from './dom.ts';
import type { Subject } from './follow.ts';
import hudStyles from './hud/hud.css';
import { Hud } from './hud/hud.ts';
import { Keeper } from './keeper.ts';
import { LiveScene } from './live-scene.ts';
import { type Held, MapHolder } from './map-holder.ts';
import type { Player } from './player.ts';
import { completeFeature, Selection } from './selection.ts';
import type { Stage } from './stage.ts';
import type { ViewerState } from './state.ts';
import type { Statistics } from './statistics.ts';
import { StatusCard } from './status.ts';
import { wordsFor } from './text.ts';
import type { CameraOptions, EgoPose, EgoStatus, Emit, Playback, Selectable, ViewName } from './types.ts';
import styles from './viewer.css';
import { USUAL_DISTANCE, type Zoom } from './views.ts';

/** Moving an element detaches it for a moment, which must not cost it its map. */
const DETACHED_MS = 100;
const NEAR_VIEWPORT = '200px';

let sheet: CSSStyleSheet | undefined;

/**
 * This is the element `<laneway-viewer>`, which shows a map and what moves on it. {@link ViewerEventDetails} lists its
 * events.
 *
 * Most accessors reflect an attribute, and an unknown value of an attribute stands for its default. The attribute
 * `lang` selects Chinese with `zh…`, and otherwise English; without it, the page's or the browser's language counts.
 * What is set while a map loads applies to that map.
 */
export class LanewayViewer extends ViewerAttributes {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  /** These limits apply to the maps that the element loads from now on. */
  declare limits?: Partial<Limits>;
  /** This is your own catalogue of signs, for the maps that the element loads from now on. */
  declare signs?: readonly SignEntry[];
  readonly #emit: Emit = (name, detail): void => void this.dispatchEvent(new CustomEvent(name, { detail }));
  readonly #status: StatusCard = new StatusCard(
    () => wordsFor(this),
    (): void => this.cancel(),
  );
  readonly #hud: Hud = new Hud();
  readonly #selection: Selection = new Selection({
    emit: this.#emit,
    layer: () => this.layer,
    actors: () => this.#live.actors,
    words: () => wordsFor(this),
  });
  readonly #frame: HTMLElement = Object.assign(document.createElement('div'), { className: 'frame' });
  readonly #holder: MapHolder = new MapHolder({
    createLayer: (map) => this.#createLayer(map),
    beforeShowing: async (): Promise<void> => {
      await this.#brandReady;
      await this.#stage?.warmedUp();
    },
    loadOptions: () => ({
      limits: this.limits,
      signs: this.signs,
      layer: this.laneLayer,
      cache: this.cache,
      onRoads: this.#status.watchRoads(() => !!this.map),
      base: this.baseURI,
    }),
    onReplace: (before): void => this.#show(before),
    onProgress: (progress): void => {
      this.#status.showProgress(progress);
      this.#emit('progress', progress);
    },
    onLoad: (map): void => this.#emit('load', map),
    onStop: (error): void => {
      this.#keeper.onStop();
      if (error) this.#fail(error);
      else this.#status.hide();
    },
    onStay: (): void => this.#live.stay(),
  });
  readonly #live: LiveScene = new LiveScene({
    emit: this.#emit,
    isWaiting: () => this.#holder.isWaiting,
    onEgo: (): void => this.#showEgo(),
    geoMode: () => this.geoMode,
    staleAfter: () => (this.playback ? 0 : this.staleAfter),
  });
  readonly #keeper: Keeper = new Keeper({
    host: this,
    holder: this.#holder,
    live: this.#live,
    selection: this.#selection,
    stage: () => this.#stage,
  });
  readonly #zoom: Zoom = { distance: USUAL_DISTANCE };
  readonly #models: OwnModels = new OwnModels();
  #display?: Display;
  #player?: Player;
  #terrain: Terrain | null = null;
  #brand: ResolvedBrand | null = null;
  /** This is the work on the brand that was set last. */
  #brandReady?: Promise<void>;
  #sight?: IntersectionObserver;
  #release?: ReturnType<typeof setTimeout>;

  constructor() {
    super();
    // A constructed sheet needs no 'unsafe-inline' in a content security policy.
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(styles + hudStyles);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
    this.#frame.append(
      createPart('div', 'crosshair'),
      this.#hud.element,
      document.createElement('slot'),
      this.#status.element,
      this.#selection.announcer,
    );
  }

  get #stage(): Stage | undefined {
    return this.#display?.stage;
  }

  /** This is the map that is shown. A map that you assign is only borrowed: the element never disposes of it. */
  get map(): RoadMap | null {
    return this.#holder.current?.map ?? null;
  }
  set map(map: RoadMap | null) {
    if (!isAbsent(map)) having('map', map, ENGINE, 'one that loadMap gave');
    if (map !== this.map) this.#keeper.onOtherMap();
    this.#holder.assign(map ?? null);
    if (map) this.#wake();
  }

  /** The layer `ground` sets the map in this landscape. The element only borrows it. */
  get terrain(): Terrain | null {
    return this.#terrain;
  }
  set terrain(terrain: Terrain | null) {
    this.#terrain = isAbsent(terrain) ? null : having('terrain', terrain, 'heightAt', 'one from laneway/terrain');
    this.#display?.refresh();
  }

  /**
   * This is the brand that is shown. It takes what `resolveBrand` gave, which shows at once, or a plain brand, a preset's
   * name or the address of a JSON file, which `settled` waits for. A bad one fires `error`, and changes nothing. The
   * attribute `brand` sets it too.
   */
  get brand(): ResolvedBrand | null {
    return this.#brand;
  }
  set brand(brand: Brand | ResolvedBrand | string | null) {
    this.#setBrand(brand);
  }

  #setBrand(given: Brand | ResolvedBrand | string | null): void {
    const show = (brand: ResolvedBrand | null): void => {
      this.#brand = brand;
      this.shadowRoot!.adoptedStyleSheets = brand ? [sheet!, brand.styleSheet()] : [sheet!];
      this.#display?.refresh();
    };
    this.#brandReady = undefined;
    if (!given || (given as Partial<ResolvedBrand>).styleSheet) return show((given || null) as ResolvedBrand | null);
    const ready: Promise<void> = (this.#brandReady = import('../brand/load.ts')
      .then(({ loadBrand }) => loadBrand(given as Brand | string, this.baseURI))
      .then(
        (brand): void => {
          if (this.#brandReady === ready) show(brand);
        },
        (error: unknown): void => this.#fail(error),
      ));
  }

  /** These are the bytes of the map that the element loaded, for `readLines`. */
  get source(): Blob | null {
    return this.#holder.current?.source ?? null;
  }

  /**
   * This layer takes your own lines, points, boxes and lane colours. The element owns it, and replaces it with the map.
   */
  get layer(): MapLayer | null {
    return this.#holder.current?.layer ?? null;
  }

  /** This feature is outlined. Setting it fires no event. */
  get selected(): Feature | null {
    return this.#selection.selected;
  }
  set selected(feature: Selectable | null) {
    // A feature has its details in a member that is named for its type.
    if (
      !isAbsent(feature) &&
      !Reflect.get(Object(feature), feature?.type === 'lane' ? 'position' : String(feature?.type))
    )
      throw invalidArgument('selected', 'a feature', feature);
    this.#selection.set(feature ? completeFeature(this.map, feature) : null);
  }

  /** The latest pose was matched to this lane position. It is `null` without an ego, and away from the lanes. */
  get ego(): (LanePosition & Point) | null {
    return this.#live.status?.lane ?? null;
  }

  /** This gives the ego's lane, speed, limit and guidance, or `null` without an ego. */
  get egoStatus(): EgoStatus | null {
    return this.#live.status;
  }

  /** This is the route that `setRoute` was given. */
  get route(): Route | null {
    return this.#live.route;
  }

  /** The map that is shown does not have these ids of the latest signal states. */
  get unknownSignals(): string[] {
    return this.#live.unknownSignals;
  }

  /** This controls what `scenario` or `recording` names, from the event `playbackload` on. Until then it is `null`. */
  get playback(): Playback | null {
    return this.#player?.playback ?? null;
  }

  /** The browser calls this when the element enters a document. */
  connectedCallback(): void {
    clearTimeout(this.#release);
    this.#adoptEarlyProperties();
    this.#sight ??= new IntersectionObserver(
      (entries): void => {
        const { isIntersecting } = entries[entries.length - 1];
        if (isIntersecting) this.#wake();
        if (this.#stage) this.#stage.isOnScreen = isIntersecting;
      },
      { rootMargin: NEAR_VIEWPORT },
    );
    this.#sight.observe(this);
    this.#display?.refresh();
    this.#holder.retry();
    if (this.loading === 'eager' || this.map) this.#wake();
  }

  /**
   * The browser calls this when the element leaves its document. Unless it comes back at once, it frees its resources.
   */
  disconnectedCallback(): void {
    this.#sight?.disconnect();
    this.#release = setTimeout((): void => {
      this.#keeper.onSleep();
      this.#holder.sleep();
      this.#display?.dispose();
      this.#display = undefined;
      this.#play();
    }, DETACHED_MS);
  }

  /** The browser calls this when one of the observed attributes changes. */
  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const { wanted } = this.#holder;
    this.#play();
    if (name === 'src' && value) this.#open(value);
    else if (name === 'src' && before) this.map = null;
    else if (name === 'brand') this.#setBrand(value);
    else if (name === 'stale-after') this.#live.checkAge();
    else if (name === 'loading' && this.loading === 'eager') this.#wake();
    else if (name === 'lane-layer' && wanted && (before === 'temporary') !== (value === 'temporary')) {
      this.#keeper.keepCamera();
      this.#holder.open(wanted);
    } else if (before !== value) {
      this.#display?.refresh();
      this.#showEgo();
    }
  }

  /** Properties that were set before the tag was defined would hide the accessors. */
  #adoptEarlyProperties(): void {
    for (const name of [
      ...ATTRIBUTES.map((dashed) => dashed.replaceAll(/-./g, (part) => part[1].toUpperCase())),
      'map',
      'terrain',
    ]) {
      if (!hasOwn(this, name)) continue;
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** Only now does it take a WebGL context, of which a page has few. */
  #wake(): void {
    if (this.#display || !this.isConnected) return;
    try {
      this.#display = new Display(this, this.#frame, {
        advance: (now): Subject | undefined => this.#live.advance(now),
        onCameraChange: (): void => {
          const view = this.#stage?.rig.view;
          if (view) this.#emit('camerachange', view);
        },
        zoom: this.#zoom,
        onHover: (feature): void => this.#selection.hover(feature),
        onClick: (feature, point): void => {
          if (this.dispatchEvent(new CustomEvent('mapclick', { detail: { feature, point }, cancelable: true })))
            this.#selection.select(feature);
        },
        onEscape: (): void => this.#selection.select(null),
        terrain: (): Terrain | null => this.#terrain,
        brand: (): ResolvedBrand | null => this.#brand,
        onColors: (colors): void => this.#live.setColors(colors),
        onContext: (isLost): void => (isLost ? this.#status.showLostContext() : this.#status.hide()),
        onError: (error): void => this.#fail(error),
      });
    } catch (error) {
      this.#sight?.disconnect();
      return queueMicrotask((): void => this.#fail(error));
    }
    this.#display.refresh();
    this.#holder.wake();
    this.#play();
  }

  /** The code that plays is fetched when there first is something to play. */
  #play(): void {
    const fail = (error: unknown): void => this.#fail(error);
    if (this.#player) this.#player.update(!!this.#display);
    else if (this.#display && (this.scenario || this.recording))
      import('./player.ts').then(({ Player }): void => {
        this.#player ??= new Player(this, this.#holder, fail);
        this.#play();
      }, fail);
  }

  #open(source: Blob | string): void {
    if (source !== this.#holder.wanted) this.#keeper.onOtherMap();
    this.#holder.open(source);
  }

  /** Loads a file or an address, in view or not. The map that is shown stays until the new one is ready, and if that fails. */
  open(source: Blob | URL | string): void {
    if (typeof source !== 'string' && !(source instanceof URL))
      having('source', source, 'slice', 'a Blob or an address');
    this.#open(source instanceof URL ? source.href : source);
    this.#wake();
  }

  /** Stops loading. The map that is shown stays. */
  cancel(): void {
    this.#holder.cancel();
  }

  #createLayer(map: RoadMap): MapLayer {
    const { min, max } = map?.bounds ?? {};
    const options: MapLayerOptions = {
      origin: min && { x: (min.x + max.x) / 2, y: (min.y + max.y) / 2, z: min.z },
      onChange: (): void => {
        if (this.layer === layer) this.#stage?.invalidate();
      },
      onError: (error): void => this.#fail(error),
    };
    const layer: MapLayer = new Layer(map, options, this.#models);
    return layer;
  }

  #show(before: Held | undefined): void {
    const { map, layer } = this.#holder.current ?? {};
    const shown = map && layer && { map, layer };
    this.#status.hide();
    this.#display?.show(shown);
    this.#selection.clear();
    this.#live.show(shown, !!before?.layer);
    try {
      if (shown) this.#keeper.onShow(shown.map);
    } catch (error) {
      this.#fail(error);
    }
  }

  #showEgo(): void {
    const { status, shownSignals } = this.#live;
    const style = { words: wordsFor(this), isImperial: this.units === 'imperial' };
    this.#hud.show(this.hud ? status : null, this.map, shownSignals, style);
    this.#stage?.invalidate();
  }

  #fail(cause: unknown): void {
    const error = cause instanceof LanewayError ? cause : new LanewayError('internal', messageOf(cause), { cause });
    this.#status.showError(error);
    this.#emit('error', error);
  }

  /**
   * Matches the pose to a lane for traffic within 5 m, highlights that lane, and lets the vehicle glide there. `null`
   * hides the ego and forgets its past. A bad pose throws, and changes nothing.
   */
  setEgo(pose: EgoPose | null): void {
    this.#live.setEgo(pose);
  }

  /** Replaces all actors. They glide by id, as the ego does, and a selected actor stays selected. */
  setActors(actors: readonly Actor[]): void {
    this.#live.setActors(actors);
    this.#selection.followActors();
  }

  /** Gives the place that the drawn ego has glided to by now, or `null` without an ego or a map. */
  getEgoPose(): ActorPose | null {
    return this.#live.glidedPose;
  }

  /** Gives the place that an actor has glided to by now, or `null` without that actor or a map. */
  getActorPose(id: Actor['id']): ActorPose | null {
    return this.layer?.getActorPose(id) ?? null;
  }

  /**
   * Draws all actors of a kind, or the `ego`, with your own model, on this map and on later ones. `null` brings the
   * stock model back. If it rejects, the model that was there stays.
   */
  async setModel(kind: string, source: ModelSource | null, options?: ModelOptions): Promise<void> {
    await this.#models.set(kind, source, options, this.baseURI);
    this.#stage?.invalidate();
  }

  /**
   * Replaces the states of all lights, by signal id. While a map loads, the states apply to that map. An id that the
   * map does not have throws, and nothing changes. With `ignoreUnknown`, the rest is applied, and `unknownSignals` is
   * returned.
   */
  setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): string[] {
    this.#live.setSignalStates(states, options);
    return this.unknownSignals;
  }

  /** Draws a route, and guides the ego along it. `null` removes it. While a map loads, it applies to that map. */
  setRoute(route: Route | null): void {
    this.#live.setRoute(route);
    this.#keeper.forgetRoute();
  }

  /** Gives the place of the free camera, or `null` until there is a map. */
  getCamera(): Required<CameraOptions> | null {
    return this.#keeper.camera ?? null;
  }

  /** Moves the free camera at once. While a map loads, the place applies to that map. */
  setCamera(options: CameraOptions): void {
    this.#keeper.moveCamera(completeView(options), 'jumpTo', true);
  }

  /** Flies the free camera to a place. If the user prefers reduced motion, it jumps. */
  flyTo(options: CameraOptions): void {
    this.#keeper.moveCamera(completeView(options), 'flyTo', true);
  }

  /** Flies to where the whole map is in view, from the present direction. */
  fit(): void {
    this.#keeper.fit();
  }

  /** Finds the lane under a point of the page, with the exact position there. It sees through objects and signals. */
  async pick(clientX: number, clientY: number): Promise<(LanePosition & Point) | null> {
    return this.#stage?.pick(clientX, clientY) ?? null;
  }

  /** Finds the lane at a map position, on screen or not. `z` chooses the level; without it, the highest lane wins. */
  async pickAt(fix: Fix): Promise<(LanePosition & Point) | null> {
    return (this.#stage && this.layer?.pickAt(this.#stage.renderer, fix)) ?? null;
  }

  /** Finds the frontmost lane, signal, object or actor under a point of the page. */
  async pickFeature(clientX: number, clientY: number): Promise<Feature | null> {
    return this.#stage?.pickFeature(clientX, clientY) ?? null;
  }

  /** Gives the map position under a point of the page: on a lane, or else on the ground. In the sky it is `null`. */
  async pointAt(clientX: number, clientY: number): Promise<Point | null> {
    return this.#stage?.pointAt(clientX, clientY) ?? null;
  }

  /** Gives the place on the page of a map position, or `null` if it is behind the camera. */
  toClient(point: Point): { clientX: number; clientY: number } | null {
    return this.#stage?.toClient(point) ?? null;
  }

  /** Gives the numbers that `stats` shows, or `null` until the element has been in view. */
  getStatistics(): Statistics | null {
    return this.#stage?.meter.statistics ?? null;
  }

  /** Resolves when the present view has been drawn with all its detail. */
  async settled(): Promise<void> {
    await this.#brandReady;
    await this.#display?.groundReady;
    await this.#stage?.settle();
  }

  #drawing(): [Stage, MapLayer] {
    if (!this.#stage || !this.layer) throw new LanewayError('no-map', 'No map is shown yet.');
    return [this.#stage, this.layer];
  }

  /** Gives the canvas in full detail, without the HUD, as an image file. The default type is PNG. */
  async toBlob(options: { type?: string; quality?: number } = {}): Promise<Blob> {
    const { type, quality } = optionsOf(options);
    const [stage] = this.#drawing();
    await this.settled();
    const blob = await new Promise<Blob | null>((resolve): void => stage.canvas.toBlob(resolve, type, quality));
    if (!blob) throw new LanewayError('internal', 'The browser could not make the image.');
    return blob;
  }

  /** Renders any view off screen, shown or not. By default it is the first that is shown, at the element's size. */
  async capture(options: { view?: ViewName; width?: number; height?: number } = {}): Promise<Images> {
    const [stage, layer] = this.#drawing();
    const {
      view = stage.views.panes[0].name,
      width = this.clientWidth,
      height = this.clientHeight,
    } = optionsOf(options);
    oneOf('view', view, VIEW_NAMES);
    return stage.capture(layer, view, width, height);
  }

  /** Gives all that is shown but the map and your own overlays, as JSON data that later releases also restore. */
  getState(): ViewerState {
    return this.#keeper.getState();
  }

  /**
   * Restores what `getState` gave. While a map loads, the state applies to that map. A part that does not fit the map
   * is reported as `invalid-state`, and the rest is restored.
   */
  setState(state: ViewerState): void {
    this.#keeper.setState(state);
  }
}
