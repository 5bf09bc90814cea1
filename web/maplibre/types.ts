// The public types of the MapLibre layer.
import type { LanePosition, Point } from '../core/index.ts';
import type { GeoOptions, Georeference } from '../geo/index.ts';
import type { Feature, MapLayer, MapStyle } from '../three/index.ts';

/** These are the options of {@link addToMapLibre}. */
export type StreetLayerOptions = {
  /** MapLibre knows the layer by this id, which is "laneway" by default. */
  id?: string;
  /** The layer goes under the style's layer with this id. In a style that has none, and by default, it goes on top. */
  before?: string;
  /** These options place the map on the globe. A map without a georeference needs a `definition`. */
  geo?: GeoOptions;
  /**
   * With `flat`, every road lies on the street map at sea level, and vehicles stand on that. With `real`, all keep
   * their heights. The default is `real` while the street map has a terrain, and `flat` otherwise.
   */
  heights?: 'flat' | 'real';
  /** These metres are added to real heights, to meet a terrain that counts from another level. */
  heightOffset?: number;
  /** The layer starts with this style. Objects and direction arrows are hidden unless it asks for them. */
  style?: Partial<MapStyle>;
  /** The layer keeps this many bytes of meshes, 128 MiB by default. */
  memoryBudget?: number;
  /** The layer calls this when part of the map cannot be drawn in more detail. The default is `console.error`. */
  onError?: (error: unknown) => void;
};

/** This is a place on the street map's canvas, in CSS pixels from its top left corner, such as an event's `point`. */
export type CanvasPoint = { x: number; y: number } | readonly [x: number, y: number];

/**
 * A street layer draws one map on a MapLibre map. The methods that it shares with a {@link MapLayer} take the map's own
 * coordinates, and `georeference.fromLonLat` gives those.
 */
export interface StreetLayer extends Pick<
  MapLayer,
  | 'setActors'
  | 'setEgoVehicle'
  | 'getActorPose'
  | 'getEgoPose'
  | 'setModel'
  | 'setHighlight'
  | 'setLaneTints'
  | 'setLaneValues'
  | 'setSignalStates'
  | 'setStyle'
  | 'addLine'
  | 'addMarker'
  | 'addPoints'
  | 'addBoxes'
> {
  /** MapLibre knows the layer by this id. */
  readonly id: string;
  /** This converts between the map's coordinates and degrees, as the layer does. */
  readonly georeference: Georeference;
  /** These degrees enclose the map, in the order that MapLibre's `fitBounds` takes. Across longitude 180, east is above 180. */
  readonly bounds: [west: number, south: number, east: number, north: number];
  /** Resolves once the present view has been drawn in full detail, or the layer has been removed. */
  settled(): Promise<void>;
  /** Finds the lane under a point of the canvas, with the exact s, t and position there, or gives `null`. */
  pick(point: CanvasPoint): Promise<(LanePosition & Point) | null>;
  /** Finds the actor under a point of the canvas, or else the lane. With real heights it finds signals and objects too. */
  pickFeature(point: CanvasPoint): Promise<Feature | null>;
  /** Takes the layer off the street map, and frees what it holds. MapLibre's `removeLayer` and `remove` do the same. */
  remove(): void;
}
