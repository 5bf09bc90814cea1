// The public types of the three.js layer.
import type { Camera, ColorRepresentation, Object3D, Texture, Vector3, WebGLRenderer } from 'three';
import type { Fix, LanePosition, MapObject, Point, Signal } from '../core/index.ts';
import type { MapStyle } from './style.ts';

export type { MapStyle };

/** These are the options of {@link createMapLayer}. */
export type MapLayerOptions = {
  /** This axis of the scene points up. With `y`, the default, the map's (x, y, z) becomes the scene's (x, z, -y). */
  up?: 'y' | 'z';
  /** This map position lies at the scene's zero. Large coordinates, such as UTM's, stay exact without it. */
  origin?: Point;
  /** The layer calls this when its picture needs drawing again, as it does after each gain in detail. */
  onChange?: () => void;
  /**
   * The layer calls this when part of the map cannot be meshed in more detail. That part stays coarse. The default is
   * `console.error`.
   */
  onError?: (error: unknown) => void;
  /** The layer starts with this style, which {@link MapLayer.setStyle} changes later. */
  style?: Partial<MapStyle>;
  /**
   * The layer keeps this many bytes of meshes. A view that needs more stops refining just past it. The default is 128 MiB,
   * or as much as the map's own memory if that is more.
   */
  memoryBudget?: number;
};

/** This is the memory that a layer uses, in bytes. */
export type LayerMemory = {
  /** The meshes take this much in main memory, and as much again on the GPU. */
  meshes: number;
  /** The map takes this much wasm memory, its worker's included. */
  wasm: number;
};

/** A feature is a thing that can be picked. Later versions may add more values of `type`. */
export type Feature =
  | { type: 'lane'; key: number; position: LanePosition & Point }
  | { type: 'signal'; key: number; signal: Signal }
  | { type: 'object'; key: number; object: MapObject }
  | { type: 'actor'; key: number; actor: Actor };

/** These are OpenSCENARIO's names for a vehicle's lights. */
export type ActorLight =
  | 'daytimeRunningLights'
  | 'lowBeam'
  | 'highBeam'
  | 'fogLights'
  | 'fogLightsFront'
  | 'fogLightsRear'
  | 'brakeLights'
  | 'warningLights'
  | 'indicatorLeft'
  | 'indicatorRight'
  | 'reversingLights'
  | 'licensePlateIllumination'
  | 'specialPurposeLights';

/** These say how an actor or the ego is drawn. */
export type ActorLooks = {
  /**
   * The kind is `car` (the default), `van`, `truck` or `lorry`, `bus`, `motorcycle`, `cyclist` or `pedestrian`. An
   * unknown kind is drawn as a box, unless it has been given a model. All actors of one kind take one draw call.
   */
  kind?: string;
  /** This finer kind is drawn in place of `kind`, if there is a model for it. Scenarios and recordings give it. */
  variant?: string;
  /** Length, width and height are in metres. By default they are usual for the kind. */
  length?: number;
  width?: number;
  height?: number;
  /** The speed is in m/s, and negative in reverse. Without `lights`, the brake lights show when it falls quickly. */
  speed?: number;
  /** A light that is left out is off. In the dark theme, the headlamps and tail lamps are always on. */
  lights?: Partial<Record<ActorLight, 'on' | 'flashing' | 'off'>>;
  /** This is shown above it, as one line of plain text. */
  label?: string | number;
  /** `lead` or true marks it in the accent colour, and `warning` in red. `stale` turns it grey. */
  highlight?: boolean | 'lead' | 'warning' | 'stale';
};

/**
 * An actor is a road user that you place on the map. Its position is the centre of its footprint. Without `z` it stands
 * on the nearest lane, and without `heading` it faces along that lane.
 */
export type Actor = Fix &
  ActorLooks & {
    /** The id ties the actor to its earlier poses, so that it glides and stays selected. */
    id: string | number;
    /** The colour is a CSS colour, or a number such as 0xRRGGBB. */
    color?: string | number;
  };

/** An actor or the ego is drawn here. The position is the centre of its footprint, in map coordinates. */
export type ActorPose = Point & { heading: number };

/** A model is a three.js object, or a glTF or GLB file as its address or its bytes. */
export type ModelSource = Object3D | URL | string | Blob | ArrayBuffer | Uint8Array;

/** These are the options of {@link MapLayer.setModel}. By default the axes are glTF's: +z is forward, and +y up. */
export type ModelOptions = { forward?: '+x' | '-x' | '+y' | '-y' | '+z' | '-z'; up?: '+y' | '+z' };

/** This is a solid box in map coordinates. `center` is the centre of its volume, and `size` its full extent. */
export type OverlayBox = { center: Point; size: Point; heading?: number; color?: string | number };

/** A state says which lamps of a traffic light are lit. */
export type SignalState = 'off' | 'red' | 'redYellow' | 'yellow' | 'green';

/** These are the options of {@link MapLayer.setSignalStates}. */
export type SignalOptions = {
  /** If true, an id that the map does not have is no error, and the other states are applied. */
  ignoreUnknown?: boolean;
};

/** A ramp turns numbers into colours, for {@link MapLayer.setLaneValues}. */
export type Ramp = {
  /** This value gets the first colour. By default it is the least of the values. */
  min?: number;
  /** This value gets the last colour. By default it is the greatest of the values. */
  max?: number;
  /** At least two colours are spread evenly from `min` to `max`. The default is viridis. */
  colors?: readonly ColorRepresentation[];
};

/** These are three images of one view. In each, rows run from the top. */
export type Images = {
  width: number;
  height: number;
  /** Each pixel has four bytes of RGBA in sRGB, as `ImageData` takes them. */
  color: Uint8ClampedArray<ArrayBuffer>;
  /** Each pixel has its distance in metres along the camera's axis, or Infinity where there is nothing. */
  depth: Float32Array;
  /**
   * Each pixel has the key of the lane that it shows. The key is 0 where there is no lane, or where an object or actor
   * hides it. A pixel that covers 3 m or more has the key of the section's first lane.
   */
  laneIds: Uint32Array;
};

/** Each of these lists has one entry for each point of a line. Between two points, the values blend. */
export type LineColors = {
  /** These take the place of the line's `color`. Numbers such as 0xRRGGBB are the quickest. */
  colors?: ArrayLike<ColorRepresentation>;
  /** These run from 0 to 1, and are multiplied by the line's `opacity`. */
  opacities?: ArrayLike<number>;
};

/** These are the options of {@link MapLayer.addLine}. By default a line is blue and opaque. */
export type LineOptions = LineColors & {
  color?: ColorRepresentation;
  opacity?: number;
  /** The width is in metres, and 0.3 by default. */
  width?: number;
  /** From afar, the line stays this many pixels wide. The default is 3. */
  minPixels?: number;
  /** If true, chevrons show the direction of the line. */
  chevrons?: boolean;
  /** If true, the line shows through whatever hides it within 90 m of the ego, such as a bridge. */
  showsThrough?: boolean;
};

/**
 * These are the options of points and markers. `size` is in metres, but from afar each stays `minPixels` wide. The
 * defaults are 0.3 m and 7 pixels for points, and 2 m and 18 pixels for a marker.
 */
export type MarkerOptions = { color?: ColorRepresentation; size?: number; minPixels?: number };

/**
 * An overlay is something that you have added to a layer. It stays until you call `remove`, or dispose of the layer.
 */
export type Overlay = { remove(): void };
/** A line can be changed in place, as often as every frame. Bad input throws, and changes nothing. */
export type Line = Overlay & {
  /** Hides the line's first metres, such as the part of a route that has been driven. */
  startAt(metres: number): void;
  /**
   * Shows only the stretch between two distances along the line, in metres. `to` may be Infinity. The line fades out
   * over the last `fade` metres before `to`, which are 0 by default.
   */
  setStretch(from: number, to: number, options?: { fade?: number }): void;
  /** Replaces the points, by any number of others, and their colours. The stretch and the line's options stay. */
  setPoints(xyz: ArrayLike<number>, colors?: LineColors): void;
};
/** A marker is a disc that `moveTo` moves. With a heading, it shows an arrow. */
export type Marker = Overlay & { moveTo(at: Point & { heading?: number }): void };

/**
 * A layer draws one map in a three.js scene. It brings its own light, follows the fog of the scene, and works with a
 * logarithmic or reversed depth buffer.
 */
export interface MapLayer {
  /** Add this object to your scene. */
  readonly object: Object3D;
  /** This settles when the whole map can be drawn: a small one in full, and a large one as an overview. */
  readonly ready: Promise<void>;
  /** This is the memory in use at the moment. */
  readonly memory: LayerMemory;
  /**
   * Chooses the level of detail for this camera, hides what it does not see, and asks for the detail that is missing.
   * Call it before each render. Several cameras may take turns.
   */
  update(renderer: WebGLRenderer, camera: Camera): void;
  /** Updates until the view has all its detail, as a still picture needs. */
  prepare(renderer: WebGLRenderer, camera: Camera): Promise<void>;
  /**
   * Finds the lane under a point of the screen, with the exact s, t and position there, or gives `null`. It sees
   * through objects and signals. `ndc` runs from -1 to 1, rightwards and upwards.
   *
   * Every kind of pick is exact at any level of detail, does not block, and leaves the renderer's state as it found it.
   */
  pick(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<(LanePosition & Point) | null>;
  /** Finds the lane at a map position, on screen or not. `z` chooses the level; without it, the highest lane wins. */
  pickAt(renderer: WebGLRenderer, fix: Fix): Promise<(LanePosition & Point) | null>;
  /** Finds the frontmost lane, signal, object or actor under a point of the screen, or gives `null`. */
  pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null>;
  /**
   * Highlights features by their keys. A key of 0 clears a highlight, and one that is left out stays as it is. `driven`
   * lists up to eight lanes that get a soft glow. If the ego vehicle is on them, list its own lane first: the glow then
   * fades out before and behind it.
   */
  setHighlight(keys: { hovered?: number; selected?: number; driven?: readonly number[] }): void;
  /** Outlines the selection, over what has just been rendered with this camera. */
  drawOutline(renderer: WebGLRenderer, camera: Camera): void;
  /** Renders a view off screen, in full detail. `scene` is what the colour image shows; by default the layer alone. */
  capture(
    renderer: WebGLRenderer,
    camera: Camera,
    options: { width: number; height: number; scene?: Object3D },
  ): Promise<Images>;
  /** Replaces all actors. While calls come as a stream, each actor glides from its last pose to the new one. */
  setActors(actors: readonly Actor[]): void;
  /**
   * Draws your own vehicle exactly there, with no matching or gliding. It stays visible from afar and under a
   * bridge, and cannot be picked. `null` hides it.
   */
  setEgoVehicle(vehicle: Omit<Actor, 'id'> | null): void;
  /** Gives the place that an actor has glided to by now, or `null` if no actor has this id. */
  getActorPose(id: Actor['id']): ActorPose | null;
  /** Gives the place at which the vehicle of `setEgoVehicle` stands on the road, or `null` without one. */
  getEgoPose(): ActorPose | null;
  /**
   * Draws all actors of a kind, or the `ego`, with a copy of your own model, which is stretched to each one's size. The
   * kind may be a new one. `null` brings the stock model back. If it rejects, the model that was there stays.
   */
  setModel(kind: string, source: ModelSource | null, options?: ModelOptions): Promise<void>;
  /**
   * Replaces the states of all lights, by signal id. Each shows on the light, and on the road at its stop lines. A light
   * without a state is drawn unlit. An id that the map does not have throws `unknown-signal`, and nothing
   * changes. With `ignoreUnknown`, the rest is applied, and those ids are returned.
   */
  setSignalStates(states: Readonly<Record<string, SignalState>>, options?: SignalOptions): string[];
  /**
   * Gives asphalt a grain, from the red channel of a repeating texture. The texture needs mipmaps, and covers 4 m. The
   * caller disposes of it.
   */
  setRoadTexture(texture: Texture | null): void;
  /** Changes the parts of the style that are given, and keeps the others. */
  setStyle(style: Partial<MapStyle>): void;
  /** Lays your own colours over lanes, by key. Each call replaces all tints. */
  setLaneTints(tints: Iterable<readonly [key: number, color: ColorRepresentation]>): void;
  /** Tints lanes by numbers, such as speeds or counts. Each call replaces all tints. A value of NaN gets no colour. */
  setLaneValues(values: Iterable<readonly [key: number, value: number]>, ramp?: Ramp): void;
  /** Draws a line through a flat array of x, y and z in map coordinates, such as a route's points. */
  addLine(xyz: ArrayLike<number>, options?: LineOptions): Line;
  /** Draws a dot at each x, y and z of a flat array, in map coordinates. */
  addPoints(xyz: ArrayLike<number>, options?: MarkerOptions): Overlay;
  /** Draws solid boxes, all in one draw call. */
  addBoxes(boxes: readonly OverlayBox[]): Overlay;
  /**
   * Shows a three.js object of your own, whose coordinates are the map's less `origin`. It cannot be picked, and you
   * dispose of it. If it needs light and the scene has none, the layer adds the map's sun and sky.
   */
  addObject(object: Object3D, origin?: Point): Overlay;
  /** Draws one marker, which can be moved. */
  addMarker(at: Point & { heading?: number }, options?: MarkerOptions): Marker;
  /** Converts map coordinates to the scene's, through any transform of `object` and its parents. */
  toScene(point: Point): Vector3;
  /** Converts the scene's coordinates to the map's. It is the reverse of `toScene`. */
  fromScene(vector: Vector3): Point;
  /** Frees what the layer holds on the GPU. The map stays usable. */
  dispose(): void;
}
