// A map as an object for anyone's three.js scene.
import {
  type Camera,
  type ColorRepresentation,
  Group,
  Matrix4,
  Ray,
  Vector2,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { finite, invalidArgument, isAbsent } from '../core/arguments.ts';
import { type Engine, engineOf, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Fix, LanePosition, Point, RoadMap } from '../core/index.ts';
import { nextTask } from '../core/tasks.ts';
import { meshTiles } from '../core/tiles.ts';
import { createAtlas } from './atlas.ts';
import { Materials, type PickMode } from './materials.ts';
import { Overlays } from './overlays.ts';
import { ACCENT, writePalette } from './palette.ts';
import { Picker } from './picker.ts';
import { type Content, TileView } from './tile-view.ts';
import { createTints } from './tints.ts';
import type {
  Feature,
  LineOptions,
  MapLayer,
  MapLayerOptions,
  MapStyle,
  Marker,
  MarkerOptions,
  Overlay,
} from './types.ts';

const TOLERANCE = 0.01;
const FIRST_SLICE_MS = 25;
const SLICE_MS = 10;
/** Content is left out of a tile whose nearest point has more metres to a pixel than this. */
const MAX_PIXEL_METRES: Record<Content, number> = { lanes: Infinity, ground: 4, marks: 2.5, arrows: 0.7, objects: 4 };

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
  readonly #tiles: TileView[] = [];
  readonly #style: MapStyle = { theme: 'light', laneColors: 'natural', marks: true, arrows: true, objects: true };
  readonly #eye: Vector3 = new Vector3();
  readonly #size: Vector2 = new Vector2();
  readonly #inverse: Matrix4 = new Matrix4();
  #isMeshed: boolean = false;
  #isDisposed: boolean = false;

  constructor(map: RoadMap, { up = 'y', origin = { x: 0, y: 0, z: 0 }, onChange, style = {} }: MapLayerOptions) {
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
    this.ready = this.#mesh();
    this.ready.catch((): void => {}); // the caller need not wait for it
  }

  async #mesh(): Promise<void> {
    let deadline = performance.now() + FIRST_SLICE_MS;
    for (const tile of meshTiles(this.#engine, TOLERANCE)) {
      const view = new TileView(tile, this.#origin, this.#materials);
      this.#tiles.push(view);
      this.#frame.add(view.group);
      if (performance.now() < deadline) continue;
      await nextTask();
      if (this.#isDisposed) return;
      this.#onChange?.();
      deadline = performance.now() + SLICE_MS;
    }
    this.#isMeshed = true;
    // Never before the caller has the layer.
    await Promise.resolve();
    if (!this.#isDisposed) this.#onChange?.();
  }

  #checkAlive(): void {
    if (this.#isDisposed) throw new LanewayError('disposed', 'The layer has been disposed.');
  }

  /** Valid until the next call. */
  #sceneToFrame(): Matrix4 {
    this.#frame.updateWorldMatrix(true, false);
    return this.#inverse.copy(this.#frame.matrixWorld).invert();
  }

  update(renderer: WebGLRenderer, camera: Camera): void {
    this.#checkAlive();
    const height = renderer.getRenderTarget()?.height ?? renderer.getDrawingBufferSize(this.#size).y;
    this.#materials.uniforms.viewportHeight.value = height;
    camera.updateWorldMatrix(true, false);
    const toFrame = this.#sceneToFrame();
    const eye = this.#eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(toFrame).add(this.#origin);
    const { elements } = camera.projectionMatrix;
    const pixel = 2 / Math.abs(elements[5] * height);
    for (const tile of this.#tiles) {
      const pixelMetres = pixel * (elements[11] ? tile.box.distanceToPoint(eye) : toFrame.getMaxScaleOnAxis());
      for (const { mesh, content } of tile.parts) {
        mesh.visible =
          (content === 'lanes' || content === 'ground' || this.#style[content]) &&
          pixelMetres <= MAX_PIXEL_METRES[content];
      }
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

  /** A pick that the disposal of the layer or its map overtakes finds nothing. */
  async #keyAlong(renderer: WebGLRenderer, ray: Ray, mode: PickMode, height?: number): Promise<number> {
    if (this.#engine.isDisposed) throw new LanewayError('disposed', 'The map has been disposed.');
    if (!this.#isMeshed) await this.ready;
    const key = this.#isDisposed ? 0 : await this.#picker.keyAlong(renderer, this.#tiles, ray, mode, height);
    return this.#isDisposed || this.#engine.isDisposed ? 0 : key;
  }

  async pick(
    renderer: WebGLRenderer,
    camera: Camera,
    ndc: { x: number; y: number },
  ): Promise<(LanePosition & Point) | null> {
    const ray = this.#rayThrough(camera, ndc);
    const key = await this.#keyAlong(renderer, ray, 'lanes');
    return key ? this.#engine.rayMeetsLane(key, ray.origin, ray.direction) : null;
  }

  async pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null> {
    const ray = this.#rayThrough(camera, ndc);
    const key = await this.#keyAlong(renderer, ray, 'all');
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
    const key = await this.#keyAlong(renderer, ray, 'height', isAbsent(z) ? above : finite('z', z));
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
    for (const tile of this.#tiles.splice(0)) tile.dispose();
    this.#overlays.dispose();
    this.#picker.dispose();
    this.#materials.dispose();
  }
}

export function createMapLayer(map: RoadMap, options: MapLayerOptions = {}): MapLayer {
  return new Layer(map, options);
}
