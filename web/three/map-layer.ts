// A map as an object for anyone's three.js scene.
import {
  type Camera,
  type ColorRepresentation,
  Group,
  Matrix4,
  Ray,
  type RenderTarget,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { finite, invalidArgument, isAbsent, optionalAtLeast } from '../core/arguments.ts';
import { type Engine, engineOf, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Fix, LanePosition, Point, RoadMap } from '../core/index.ts';
import { createAtlas } from './atlas.ts';
import { CellStore } from './cell-store.ts';
import { Detail, tilesAlong } from './detail.ts';
import { Materials } from './materials.ts';
import { Overlays } from './overlays.ts';
import { ACCENT, writePalette } from './palette.ts';
import { Picker, type PickQuery } from './picker.ts';
import { isDrawn, type Part, TileView } from './tile-view.ts';
import { createTints } from './tints.ts';
import type {
  Feature,
  LayerMemory,
  LineOptions,
  MapLayer,
  MapLayerOptions,
  MapStyle,
  Marker,
  MarkerOptions,
  Overlay,
} from './types.ts';
import { Viewpoint } from './viewpoint.ts';

const DEFAULT_BUDGET = 128 << 20;

class Layer implements MapLayer {
  readonly object: Group = new Group();
  readonly ready: Promise<void>;
  readonly #map: RoadMap;
  readonly #engine: Engine;
  readonly #origin: Vector3;
  readonly #onChange?: () => void;
  /** Its own space is map coordinates less the origin. */
  readonly #frame: Group = new Group();
  readonly #materials: Materials = new Materials();
  readonly #picker: Picker = new Picker(this.#materials);
  readonly #overlays: Overlays;
  readonly #cells: CellStore;
  readonly #detail: Detail;
  readonly #style: MapStyle = { theme: 'light', laneColors: 'natural', marks: true, arrows: true, objects: true };
  readonly #viewpoint: Viewpoint = new Viewpoint();
  readonly #matrix: Matrix4 = new Matrix4();
  readonly #shift: Matrix4 = new Matrix4();
  #isDisposed: boolean = false;

  constructor(map: RoadMap, options: MapLayerOptions) {
    const {
      up = 'y',
      origin = { x: 0, y: 0, z: 0 },
      onChange,
      onError = (error): void => reportError(error),
      style = {},
    } = options;
    const budget = optionalAtLeast('memoryBudget', options.memoryBudget, 0, DEFAULT_BUDGET);
    if (up !== 'y' && up !== 'z') throw invalidArgument('up', '"y" or "z"', up);
    this.#map = map;
    this.#engine = engineOf(map);
    this.#origin = new Vector3(
      finite('origin.x', origin.x),
      finite('origin.y', origin.y),
      finite('origin.z', origin.z),
    );
    this.#overlays = new Overlays(this.#frame, this.#origin, this.#materials, (): void => this.#onChange?.());
    this.object.name = 'laneway';
    this.object.add(this.#frame);
    this.#frame.matrixAutoUpdate = false;
    if (up === 'y') this.#frame.matrix.set(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1);
    this.#frame.matrixWorldNeedsUpdate = true;
    const atlas = createAtlas(this.#engine.faces());
    this.#materials.uniforms.atlas.value = atlas?.texture ?? null;
    this.#materials.uniforms.atlasColumns.value = atlas?.columns ?? 1;
    this.setStyle(style);
    this.#onChange = onChange;
    this.#shift.makeTranslation(this.#origin.clone().negate());
    this.#cells = new CellStore(this.#engine, {
      budget,
      createView: (tile, cell): TileView => {
        const view = new TileView(tile, cell, this.#origin, this.#materials);
        this.#frame.add(view.group);
        view.group.updateMatrixWorld(true);
        return view;
      },
      onChange: (): void => onChange?.(),
      onError,
    });
    this.#detail = new Detail(this.#cells, this.#viewpoint, this.#style);
    this.ready = this.#cells.ready;
    this.ready.catch((): void => {}); // the caller need not wait for it
  }

  get memory(): LayerMemory {
    return { meshes: this.#cells.bytes, wasm: this.#engine.wasmBytes };
  }

  #checkAlive(): void {
    if (this.#isDisposed) throw new LanewayError('disposed', 'The layer has been disposed.');
  }

  /** Valid until the next call. */
  #mapToScene(): Matrix4 {
    this.#frame.updateWorldMatrix(true, false);
    return this.#matrix.multiplyMatrices(this.#frame.matrixWorld, this.#shift);
  }

  /** Valid until the next call. */
  #sceneToFrame(): Matrix4 {
    this.#frame.updateWorldMatrix(true, false);
    return this.#matrix.copy(this.#frame.matrixWorld).invert();
  }

  #choose(renderer: WebGLRenderer, target: RenderTarget | null, camera: Camera): void {
    this.#checkAlive();
    const { height, pixelRatio } = this.#viewpoint.set(renderer, target, camera, this.#mapToScene());
    this.#materials.setViewport(height, pixelRatio);
    this.#detail.choose(camera);
  }

  update(renderer: WebGLRenderer, camera: Camera): void {
    this.#choose(renderer, renderer.getRenderTarget(), camera);
  }

  async prepare(renderer: WebGLRenderer, camera: Camera): Promise<void> {
    const target = renderer.getRenderTarget();
    await this.ready;
    this.#choose(renderer, target, camera);
    while (this.#cells.isBusy) {
      await this.#cells.idle();
      this.#choose(renderer, target, camera);
    }
  }

  /** In map coordinates, from the camera's near plane. */
  #rayThrough(camera: Camera, ndc: { x: number; y: number }): Ray {
    this.#checkAlive();
    camera.updateWorldMatrix(true, false);
    const toMap = this.#sceneToFrame().multiply(camera.matrixWorld);
    const toView = camera.projectionMatrix.clone().invert();
    const near = new Vector3(
      finite('ndc.x', ndc.x),
      finite('ndc.y', ndc.y),
      camera.reversedDepth ? 1 : -1,
    ).applyMatrix4(toView);
    const direction = new Vector3(ndc.x, ndc.y, 0.5).applyMatrix4(toView).sub(near).transformDirection(toMap);
    return new Ray(near.applyMatrix4(toMap).add(this.#origin), direction);
  }

  /**
   * Always draws tiles in full detail, whatever is on screen. Without a camera, only lanes count.
   * A pick that the disposal of the layer or its map overtakes finds nothing.
   */
  async #keyAlong(renderer: WebGLRenderer, query: Omit<PickQuery, 'isDrawn'>, camera?: Camera): Promise<number> {
    if (this.#engine.isDisposed) throw new LanewayError('disposed', 'The map has been disposed.');
    const viewpoint = camera && new Viewpoint().set(renderer, renderer.getRenderTarget(), camera, this.#mapToScene());
    const isShown = (part: Part): boolean => !!viewpoint && isDrawn(part, viewpoint, this.#style);
    const isOvertaken = (): boolean => this.#isDisposed || this.#engine.isDisposed;
    try {
      const key = await this.#cells.withViews(tilesAlong(this.#cells.nodes[0], query.ray, viewpoint), (views) =>
        this.#picker.keyAlong(renderer, views, { ...query, isDrawn: isShown }),
      );
      return isOvertaken() ? 0 : key;
    } catch (error) {
      if (isOvertaken()) return 0;
      throw error;
    }
  }

  async pick(
    renderer: WebGLRenderer,
    camera: Camera,
    ndc: { x: number; y: number },
  ): Promise<(LanePosition & Point) | null> {
    const ray = this.#rayThrough(camera, ndc);
    const key = await this.#keyAlong(renderer, { ray, mode: 'lanes' }, camera);
    return key ? this.#engine.rayMeetsLane(key, ray.origin, ray.direction) : null;
  }

  async pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null> {
    const ray = this.#rayThrough(camera, ndc);
    const key = await this.#keyAlong(renderer, { ray, mode: 'all' }, camera);
    if (key >= OBJECT_KEY_BASE) return { type: 'object', key, object: this.#map.objects[key - OBJECT_KEY_BASE] };
    if (key >= SIGNAL_KEY_BASE) return { type: 'signal', key, signal: this.#map.signals[key - SIGNAL_KEY_BASE] };
    const position = key ? this.#engine.rayMeetsLane(key, ray.origin, ray.direction) : null;
    return position && { type: 'lane', key: position.key, position };
  }

  async pickAt(renderer: WebGLRenderer, fix: Fix): Promise<(LanePosition & Point) | null> {
    this.#checkAlive();
    const { x, y, z, heading } = fix;
    const above = this.#map.bounds.max.z + 10;
    const ray = new Ray(new Vector3(finite('x', x), finite('y', y), above), new Vector3(0, 0, -1));
    const key = await this.#keyAlong(renderer, { ray, mode: 'height', height: isAbsent(z) ? above : finite('z', z) });
    if (!key) return null;
    // The pixel cannot tell overlapping lanes apart by heading, and within a centimetre of a border it may be wrong.
    const exact = this.#map.locateAll({ x, y, z, heading });
    const index = isAbsent(heading)
      ? Math.max(
          exact.findIndex((position) => position.key === key),
          0,
        )
      : 0;
    return exact.length ? { ...exact[index], ...this.#engine.readPoint(index) } : null;
  }

  setHighlight({ hovered, selected }: { hovered?: number; selected?: number }): void {
    this.#checkAlive();
    const keys = this.#materials.uniforms.highlighted.value;
    const next = [hovered ?? keys[0], selected ?? keys[1]];
    if (next[0] === keys[0] && next[1] === keys[1]) return;
    keys.set(next);
    this.#onChange?.();
  }

  setStyle(changes: Partial<MapStyle>): void {
    this.#checkAlive();
    const style = this.#style;
    const {
      theme = style.theme,
      laneColors = style.laneColors,
      marks = style.marks,
      arrows = style.arrows,
      objects = style.objects,
    } = changes;
    if (theme !== 'light' && theme !== 'dark') throw invalidArgument('theme', '"light" or "dark"', theme);
    if (laneColors !== 'natural' && laneColors !== 'types')
      throw invalidArgument('laneColors', '"natural" or "types"', laneColors);
    Object.assign(style, { theme, laneColors, marks, arrows, objects });
    writePalette(this.#materials.uniforms.palette.value, theme, laneColors);
    this.#materials.uniforms.accent.value.set(ACCENT[theme]);
    this.#onChange?.();
  }

  setLaneTints(tints: Iterable<readonly [number, ColorRepresentation]>): void {
    this.#checkAlive();
    const texture = createTints(this.#map.laneCount, tints);
    this.#materials.uniforms.tints.value?.dispose();
    this.#materials.uniforms.tints.value = texture;
    this.#onChange?.();
  }

  addLine(xyz: ArrayLike<number>, options?: LineOptions): Overlay {
    this.#checkAlive();
    return this.#overlays.addLine(xyz, options);
  }

  addMarker(at: Point & { heading?: number }, options?: MarkerOptions): Marker {
    this.#checkAlive();
    return this.#overlays.addMarker(at, options);
  }

  toScene(point: Point): Vector3 {
    this.#frame.updateWorldMatrix(true, false);
    return new Vector3().subVectors(point, this.#origin).applyMatrix4(this.#frame.matrixWorld);
  }

  fromScene(vector: Vector3): Point {
    const { x, y, z } = new Vector3().copy(vector).applyMatrix4(this.#sceneToFrame()).add(this.#origin);
    return { x, y, z };
  }

  dispose(): void {
    this.#isDisposed = true;
    this.object.removeFromParent();
    this.#cells.dispose();
    this.#overlays.dispose();
    this.#picker.dispose();
    this.#materials.dispose();
  }
}

export function createMapLayer(map: RoadMap, options: MapLayerOptions = {}): MapLayer {
  return new Layer(map, options);
}
