import type { Camera, ColorRepresentation, Object3D, Vector3, WebGLRenderer } from 'three';
import type { Fix, LanePosition, MapObject, Point, Signal } from '../core/index.ts';
import type { LaneColors, Theme } from './palette.ts';

export type MapStyle = {
  theme: Theme;
  laneColors: LaneColors;
  /** Whether to draw road marks and other paint. */
  marks: boolean;
  /** Whether to draw the arrows that show the driving direction. */
  arrows: boolean;
  /** Whether to draw objects and signals. */
  objects: boolean;
};

export type MapLayerOptions = {
  /** With `y`, the default, scene coordinates are (x, z, -y). */
  up?: 'y' | 'z';
  /** The map position at the scene's zero. */
  origin?: Point;
  /** Called when the picture has changed and needs drawing again. */
  onChange?: () => void;
  /** Called when part of the map cannot be meshed in more detail. That part stays coarse. The default is `reportError`. */
  onError?: (error: unknown) => void;
  style?: Partial<MapStyle>;
  /** The bytes of meshes to keep; 128 MiB by default. A view that needs more stops refining just past it. */
  memoryBudget?: number;
};

/** In bytes. `meshes` is held once in memory and once on the GPU; `wasm` is the map's, with its worker's. */
export type LayerMemory = { meshes: number; wasm: number };

/** More types may be added. */
export type Feature =
  | { type: 'lane'; key: number; position: LanePosition & Point }
  | { type: 'signal'; key: number; signal: Signal }
  | { type: 'object'; key: number; object: MapObject };

export type LineOptions = {
  color?: ColorRepresentation;
  opacity?: number;
  /** In metres. From afar it keeps `minPixels`. */
  width?: number;
  minPixels?: number;
  /** Whether to show its direction. */
  chevrons?: boolean;
};

/** `size` is in metres. From afar it keeps `minPixels`. */
export type MarkerOptions = { color?: ColorRepresentation; size?: number; minPixels?: number };

export type Overlay = { remove(): void };
/** With a heading, a marker shows an arrow. */
export type Marker = Overlay & { moveTo(at: Point & { heading?: number }): void };

export interface MapLayer {
  readonly object: Object3D;
  /** Settles when the whole map can be drawn: a small one in full, and a large one as an overview. */
  readonly ready: Promise<void>;
  readonly memory: LayerMemory;
  /** Chooses what this camera draws, and asks for the detail that is missing. Call it before each render. */
  update(renderer: WebGLRenderer, camera: Camera): void;
  /** Updates until the view has all its detail, as a still picture needs. */
  prepare(renderer: WebGLRenderer, camera: Camera): Promise<void>;
  /** The lane under a point of the screen, seen through any object or signal. */
  pick(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<(LanePosition & Point) | null>;
  /** The lane at a map position, on screen or not. */
  pickAt(renderer: WebGLRenderer, fix: Fix): Promise<(LanePosition & Point) | null>;
  /** The frontmost lane, signal or object under a point of the screen. */
  pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null>;
  /** Takes keys of lanes, signals or objects; 0 clears. What is left out stays. */
  setHighlight(keys: { hovered?: number; selected?: number }): void;
  setStyle(style: Partial<MapStyle>): void;
  /** Lays colours over lanes, by key. Each call replaces all. */
  setLaneTints(tints: Iterable<readonly [key: number, color: ColorRepresentation]>): void;
  /** Takes x, y, z in map coordinates, such as a route's points. */
  addLine(xyz: ArrayLike<number>, options?: LineOptions): Overlay;
  addMarker(at: Point & { heading?: number }, options?: MarkerOptions): Marker;
  /** Between map coordinates and the scene's, through any transform of `object` and its parents. */
  toScene(point: Point): Vector3;
  fromScene(vector: Vector3): Point;
  /** Frees what the layer holds on the GPU. The map stays usable. */
  dispose(): void;
}
