// A map as an object for anyone's three.js scene.
import {
  type Camera,
  type ColorRepresentation,
  Group,
  type Object3D,
  type Ray,
  type Texture,
  type Vector3,
  type WebGLRenderer,
} from 'three';
import {
  arrayOf,
  checkedPoint,
  finite,
  having,
  invalidArgument,
  isAbsent,
  optional,
  optionalAtLeast,
  optionalFunction,
  optionsOf,
} from '../core/arguments.ts';
import { ACTOR_KEY_BASE, type Engine, engineOf } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Fix, LanePosition, Point, RoadMap } from '../core/index.ts';
import { checkedActors, checkedFix, checkedId } from './actor-list.ts';
import { Actors, type ActorsOptions } from './actors.ts';
import { CellStore } from './cell-store.ts';
import { checkedCamera, checkedRenderer } from './checks.ts';
import { Detail } from './detail.ts';
import { EgoVehicle } from './ego-vehicle.ts';
import { LateParts } from './late-parts.ts';
import { Materials } from './materials.ts';
import { Overlays } from './overlays.ts';
import { OwnModels } from './own-models.ts';
import { ACCENT } from './palette.ts';
import { Placement } from './placement.ts';
import { applyStyle, checkedStyle, USUAL_STYLE } from './style.ts';
import { TileView } from './tile-view.ts';
import { checkedSignalStates, createLamps, createTints, rampTints, unknownSignals } from './tints.ts';
import type {
  Actor,
  ActorPose,
  Feature,
  Images,
  LayerMemory,
  Line,
  LineOptions,
  MapLayer,
  MapLayerOptions,
  MapStyle,
  Marker,
  MarkerOptions,
  ModelOptions,
  ModelSource,
  Overlay,
  OverlayBox,
  Ramp,
  SignalOptions,
  SignalState,
} from './types.ts';
import { type Canvas, Viewpoint } from './viewpoint.ts';

/** A dense city needs more than this for the coarse cells alone, so the default grows with the map's own memory. */
const LEAST_DEFAULT_BUDGET = 128 << 20;

function boxAsActor(box: OverlayBox, id: number): Actor {
  const { center, size, heading, color } = having('A box', box, 'size', 'an object with a size');
  const { x: length, y: width, z: height } = checkedPoint('size', size);
  const z = finite('center.z', center?.z) - height / 2;
  return { id, kind: 'other', x: center.x, y: center.y, z, heading: heading ?? 0, length, width, height, color };
}

export class Layer implements MapLayer {
  readonly object: Group = new Group();
  readonly ready: Promise<void>;
  readonly #map: RoadMap;
  readonly #engine: Engine;
  readonly #placement: Placement;
  readonly #materials: Materials = new Materials();
  readonly #style: MapStyle = { ...USUAL_STYLE };
  readonly #viewpoint: Viewpoint = new Viewpoint();
  readonly #overlays: Overlays;
  readonly #actors: Actors;
  readonly #ego: EgoVehicle;
  readonly #models: OwnModels;
  readonly #cells: CellStore;
  readonly #detail: Detail;
  readonly #late: LateParts;
  #onChange?: () => void;
  #isDisposed: boolean = false;

  /**
   * The element gives all its layers the same models, so that they outlast a map. It draws again whenever it is told to,
   * and so only its layers are ready without their late parts.
   */
  constructor(map: RoadMap, options: MapLayerOptions, elementsModels?: OwnModels) {
    const models = elementsModels ?? new OwnModels();
    const { up = 'y', origin = { x: 0, y: 0, z: 0 } } = options;
    const onError = optionalFunction('onError', options.onError) ?? ((error): void => console.error(error));
    const budget = optionalAtLeast(
      'memoryBudget',
      options.memoryBudget,
      0,
      Math.max(LEAST_DEFAULT_BUDGET, engineOf(map).wasmBytes),
    );
    const onChange = (): void => this.#onChange?.();
    const placement = (this.#placement = new Placement(up, origin));
    this.#map = map;
    this.#models = models;
    this.#engine = engineOf(map);
    this.object.name = 'laneway';
    this.object.add(placement.frame);
    this.#overlays = new Overlays(placement.frame, placement.origin, this.#materials, onChange);
    this.#actors = this.#createActors({ firstKey: ACTOR_KEY_BASE, minPixels: 5, glides: true, leans: true });
    this.#ego = new EgoVehicle(placement, this.#materials);
    applyStyle(Object.assign(this.#style, checkedStyle(this.#style, options.style ?? {})), this.#materials);
    this.#onChange = optionalFunction('onChange', options.onChange);
    this.#cells = new CellStore(this.#engine, {
      budget,
      createView: (tile, cell): TileView => {
        const view = new TileView(tile, cell, placement.origin, this.#materials);
        placement.frame.add(view.group);
        view.group.updateMatrixWorld(true);
        return view;
      },
      onChange,
      onError,
    });
    this.#detail = new Detail(this.#cells, this.#viewpoint, this.#style);
    this.#late = new LateParts({
      object: this.object,
      map,
      engine: this.#engine,
      placement,
      materials: this.#materials,
      style: this.#style,
      viewpoint: this.#viewpoint,
      cells: this.#cells,
      actors: this.#actors,
      ego: this.#ego,
      models,
      onChange,
      onError,
    });
    this.ready = elementsModels
      ? this.#cells.ready
      : Promise.all([this.#cells.ready, this.#late.load()]).then((): void => {});
    this.ready.catch((): void => {}); // the caller need not wait for it
  }

  #createActors(options: ActorsOptions): Actors {
    return new Actors(this.#placement, this.#materials, options);
  }

  get memory(): LayerMemory {
    return { meshes: this.#cells.bytes, wasm: this.#engine.wasmBytes };
  }

  #checkAlive(): void {
    if (this.#isDisposed) throw new LanewayError('disposed', 'The layer has been disposed.');
  }

  #checkView(renderer: WebGLRenderer, camera: Camera): void {
    this.#checkAlive();
    checkedRenderer(renderer);
    checkedCamera(camera);
  }

  #choose(renderer: WebGLRenderer, canvas: Canvas, camera: Camera): void {
    this.#checkAlive();
    this.#viewpoint.set(canvas, camera, this.#placement.mapToScene());
    const glided = this.#actors.advance();
    this.#materials.frame.set(canvas.height, canvas.pixelRatio, glided, 0);
    this.#detail.choose(camera);
    this.#late.update(renderer, camera);
    if (glided < 1) this.#onChange?.();
  }

  /** Calls `then` straight after the last choice, before another camera can make its own. */
  async #refine<T>(renderer: WebGLRenderer, canvas: Canvas, camera: Camera, then: () => T): Promise<T> {
    await Promise.all([this.ready, this.#late.load()]);
    for (;;) {
      this.#choose(renderer, canvas, camera);
      const awaited =
        this.#cells.isBusy && this.#detail.isIncomplete
          ? this.#cells.idle()
          : this.#late.list.find(({ busy }) => busy)?.busy;
      if (!awaited) return then();
      await awaited;
    }
  }

  update(renderer: WebGLRenderer, camera: Camera): void {
    this.#checkView(renderer, camera);
    this.#choose(renderer, this.#viewpoint.measure(renderer), camera);
  }

  async prepare(renderer: WebGLRenderer, camera: Camera): Promise<void> {
    this.#checkView(renderer, camera);
    return this.#refine(renderer, { ...this.#viewpoint.measure(renderer) }, camera, (): void => {});
  }

  drawOutline(renderer: WebGLRenderer, camera: Camera): void {
    this.#checkView(renderer, camera);
    this.#late.probes?.passes.drawOutline(renderer, camera);
  }

  async capture(
    renderer: WebGLRenderer,
    camera: Camera,
    options: { width: number; height: number; scene?: Object3D },
  ): Promise<Images> {
    this.#checkView(renderer, camera);
    const { width, height, scene } = having('options', options, 'width', 'an object with a width and a height');
    const shown = having('scene', scene ?? this.object, 'isObject3D', 'an Object3D');
    const most = renderer.capabilities.maxTextureSize;
    for (const [name, size] of Object.entries({ width, height })) {
      if (!Number.isInteger(size) || size < 1 || size > most)
        throw invalidArgument(name, `a whole number from 1 to ${most}`, size);
    }
    // The layer is alive when it has made its last choice, so the probe cannot give null.
    const take = (): Promise<Images> =>
      this.#late.probe(({ passes }) => passes.capture(renderer, camera, shown, width, height)) as Promise<Images>;
    return this.#refine(renderer, { height, pixelRatio: 1 }, camera, take);
  }

  /** A pick may have to wait, so it takes what it needs of the camera now. */
  #sight(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): [WebGLRenderer, Ray, Viewpoint] {
    this.#checkView(renderer, camera);
    const ray = this.#placement.rayThrough(camera, ndc);
    const viewpoint = new Viewpoint();
    viewpoint.set(viewpoint.measure(renderer), camera, this.#placement.mapToScene());
    return [renderer, ray, viewpoint];
  }

  async pick(
    renderer: WebGLRenderer,
    camera: Camera,
    ndc: { x: number; y: number },
  ): Promise<(LanePosition & Point) | null> {
    const sight = this.#sight(renderer, camera, ndc);
    return this.#late.probe(({ finder }) => finder.pick(...sight));
  }

  async pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null> {
    const sight = this.#sight(renderer, camera, ndc);
    return this.#late.probe(({ finder }) => finder.pickFeature(...sight));
  }

  async pickAt(renderer: WebGLRenderer, given: Fix): Promise<(LanePosition & Point) | null> {
    this.#checkAlive();
    checkedRenderer(renderer);
    const fix = checkedFix('', given);
    return this.#late.probe(({ finder }) => finder.pickAt(renderer, fix));
  }

  setHighlight(given: { hovered?: number; selected?: number; driven?: readonly number[] }): void {
    this.#checkAlive();
    const { hovered, selected, driven } = optionsOf(given, 'keys');
    for (const key of [hovered, selected, ...arrayOf('driven', driven ?? [])]) optional('A key', key, 0);
    const write = (keys: Uint32Array, next: (index: number) => number | undefined): void => {
      for (const [index, key] of keys.entries()) {
        keys[index] = next(index) ?? key;
        if (keys[index] !== key) this.#onChange?.();
      }
    };
    write(this.#materials.uniforms.highlighted.value, (index) => (index ? selected : hovered));
    write(this.#materials.uniforms.egoLanes.value, (index) => driven && (driven[index] ?? 0));
  }

  setStyle(changes: Partial<MapStyle>): void {
    this.#checkAlive();
    applyStyle(Object.assign(this.#style, checkedStyle(this.#style, changes)), this.#materials);
    for (const part of this.#late.list) part.onStyle?.();
    this.#onChange?.();
  }

  #setTable(name: 'tints' | 'lamps', create: () => Texture): void {
    this.#checkAlive();
    const texture = create();
    const uniform = this.#materials.uniforms[name];
    uniform.value?.dispose();
    uniform.value = texture;
    this.#onChange?.();
  }

  setLaneTints(tints: Iterable<readonly [number, ColorRepresentation]>): void {
    this.#setTable('tints', () => createTints(this.#map.laneCount, tints));
  }

  setLaneValues(values: Iterable<readonly [number, number]>, ramp?: Ramp): void {
    this.setLaneTints(rampTints(values, ramp));
  }

  setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): string[] {
    this.#checkAlive();
    const { signals } = this.#map;
    const byId = new Map(Object.entries(checkedSignalStates(states)));
    const unknown = unknownSignals(signals, states, options);
    this.#materials.signalStates = byId;
    this.#setTable('lamps', () => createLamps(signals, byId));
    return unknown;
  }

  setRoadTexture(texture: Texture | null): void {
    this.#checkAlive();
    this.#materials.uniforms.roadTexture.value = isAbsent(texture)
      ? null
      : having('texture', texture, 'isTexture', 'a Texture');
    this.#materials.uniforms.hasRoadTexture.value = !!texture;
    this.#onChange?.();
  }

  setActors(actors: readonly Actor[]): void {
    this.#checkAlive();
    this.#actors.set(checkedActors(actors), this.#engine);
    if (actors.length) void this.#late.load();
    this.#onChange?.();
  }

  setEgoVehicle(vehicle: Omit<Actor, 'id'> | null): void {
    this.#checkAlive();
    const color = (this.#ego.ownColor = vehicle?.color) ?? ACCENT[this.#style.theme];
    this.#ego.set(checkedActors(vehicle ? [{ ...vehicle, color, id: 'ego' }] : []), this.#engine);
    if (vehicle) void this.#late.load();
    this.#onChange?.();
  }

  getActorPose(id: Actor['id']): ActorPose | null {
    this.#checkAlive();
    return this.#actors.poseOf(checkedId(id));
  }

  getEgoPose(): ActorPose | null {
    this.#checkAlive();
    return this.#ego.actors.poseOf('ego');
  }

  async setModel(kind: string, source: ModelSource | null, options?: ModelOptions): Promise<void> {
    this.#checkAlive();
    await Promise.all([this.#models.set(kind, source, options, document.baseURI), this.#late.load()]);
    this.#onChange?.();
  }

  addLine(xyz: ArrayLike<number>, options?: LineOptions): Line {
    this.#checkAlive();
    return this.#overlays.addLine(xyz, options);
  }

  addPoints(xyz: ArrayLike<number>, options?: MarkerOptions): Overlay {
    this.#checkAlive();
    return this.#overlays.addPoints(xyz, options);
  }

  addMarker(at: Point & { heading?: number }, options?: MarkerOptions): Marker {
    this.#checkAlive();
    return this.#overlays.addMarker(at, options);
  }

  addObject(object: Object3D, origin?: Point): Overlay {
    this.#checkAlive();
    const overlay = this.#overlays.addObject(object, origin);
    this.#models.objects.add(object);
    return overlay;
  }

  addBoxes(boxes: readonly OverlayBox[]): Overlay {
    this.#checkAlive();
    const actors = checkedActors(arrayOf('boxes', boxes).map(boxAsActor));
    const set = this.#createActors({ firstKey: 0, minPixels: 0, glides: false, leans: false });
    set.set(actors, this.#engine);
    return this.#overlays.adopt((): void => set.dispose());
  }

  toScene(point: Point): Vector3 {
    return this.#placement.toScene(point);
  }

  fromScene(vector: Vector3): Point {
    return this.#placement.fromScene(vector);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#onChange = undefined;
    this.object.removeFromParent();
    for (const part of [this.#late, this.#cells, this.#overlays, this.#actors, this.#ego, this.#materials])
      part?.dispose();
  }
}

/**
 * Makes a layer that draws the map in your own scene. Add its `object` to the scene, and call its `update` before each
 * render. The layer only borrows the map, which must outlive it.
 */
export function createMapLayer(map: RoadMap, options: MapLayerOptions = {}): MapLayer {
  return new Layer(map, optionsOf(options));
}
