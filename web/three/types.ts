import type { Camera, ColorRepresentation, Object3D, Texture, Vector3, WebGLRenderer } from 'three';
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
  /** Of highlights. `null` is the theme's own. */
  accent: ColorRepresentation | null;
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
  | { type: 'object'; key: number; object: MapObject }
  | { type: 'actor'; key: number; actor: Actor };

/** The position is the centre of its footprint. Without `z` it stands on the road, and without `heading` faces along it. */
export type Actor = Fix & {
  id: string | number;
  /** `car` (the default), `truck`, `bus`, `cyclist` or `pedestrian`. Any other is drawn as a box. */
  kind?: string;
  length?: number;
  width?: number;
  height?: number;
  /** A CSS colour, or 0xRRGGBB. */
  color?: string | number;
};

/** `center` is that of the volume, and `size` its full extent. */
export type OverlayBox = { center: Point; size: Point; heading?: number; color?: string | number };

export type SignalState = 'off' | 'red' | 'redYellow' | 'yellow' | 'green';

/** The values that get the first and the last colour; by default the least and the greatest. */
export type Ramp = { min?: number; max?: number; colors?: readonly ColorRepresentation[] };

/** One view three ways, each in rows from the top. */
export type Images = {
  width: number;
  height: number;
  /** RGBA in sRGB, as `ImageData` takes it. */
  color: Uint8ClampedArray<ArrayBuffer>;
  /** Metres along the camera's axis; Infinity where there is nothing. */
  depth: Float32Array;
  /** The key of the lane that is seen, or 0. */
  laneIds: Uint32Array;
};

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
/** `startAt` leaves out its first metres, such as those of a route that have been driven. */
export type Line = Overlay & { startAt(metres: number): void };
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
  /** The frontmost lane, signal, object or actor under a point of the screen. */
  pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null>;
  /** Takes the keys of features; 0 clears. `driven` is up to four lanes that get a soft glow. What is left out stays. */
  setHighlight(keys: { hovered?: number; selected?: number; driven?: readonly number[] }): void;
  /** Outlines the selection, over what has just been rendered with this camera. */
  drawOutline(renderer: WebGLRenderer, camera: Camera): void;
  /** Renders a view off screen, in full detail. `scene` is what the colour image shows; by default the layer alone. */
  capture(
    renderer: WebGLRenderer,
    camera: Camera,
    options: { width: number; height: number; scene?: Object3D },
  ): Promise<Images>;
  /** Each call replaces all. While calls come as a stream, an actor glides from its last pose to the new one. */
  setActors(actors: readonly Actor[]): void;
  /** Draws one's own vehicle exactly there; `null` hides it. It cannot be picked. */
  setEgoVehicle(vehicle: Omit<Actor, 'id'> | null): void;
  /** By signal id. Each call replaces all; a light without a state shows all its colours. */
  setSignalStates(states: Readonly<Record<string, SignalState>>): void;
  /** Gives asphalt a grain, from the red channel of a repeating texture with mipmaps that covers 4 m. The caller disposes it. */
  setRoadTexture(texture: Texture | null): void;
  setStyle(style: Partial<MapStyle>): void;
  /** Lays colours over lanes, by key. Each call replaces all. */
  setLaneTints(tints: Iterable<readonly [key: number, color: ColorRepresentation]>): void;
  /** The same from numbers, such as speeds or counts. */
  setLaneValues(values: Iterable<readonly [key: number, value: number]>, ramp?: Ramp): void;
  /** Takes x, y, z in map coordinates, such as a route's points. */
  addLine(xyz: ArrayLike<number>, options?: LineOptions): Line;
  addPoints(xyz: ArrayLike<number>, options?: MarkerOptions): Overlay;
  addBoxes(boxes: readonly OverlayBox[]): Overlay;
  /** Shows an object of your own, whose coordinates are the map's less `origin`. It cannot be picked, and you dispose it. */
  addObject(object: Object3D, origin?: Point): Overlay;
  addMarker(at: Point & { heading?: number }, options?: MarkerOptions): Marker;
  /** Between map coordinates and the scene's, through any transform of `object` and its parents. */
  toScene(point: Point): Vector3;
  fromScene(vector: Vector3): Point;
  /** Frees what the layer holds on the GPU. The map stays usable. */
  dispose(): void;
}
