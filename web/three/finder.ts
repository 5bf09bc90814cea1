// From a point of the screen or the map to what is there: the GPU gives the key, and the engine the exact position.
import { type Camera, Ray, Vector3, type WebGLRenderer } from 'three';
import { finite, isAbsent } from '../core/arguments.ts';
import { ACTOR_KEY_BASE, type Engine, engineOf, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { Fix, LanePosition, Point, RoadMap } from '../core/index.ts';
import { findMatches } from '../core/locate.ts';
import type { Actors } from './actors.ts';
import type { CellStore } from './cell-store.ts';
import { tilesAlong } from './detail.ts';
import type { Materials } from './materials.ts';
import { Picker, type PickQuery } from './picker.ts';
import type { Placement } from './placement.ts';
import { isDrawn, type Part } from './tile-view.ts';
import type { Actor, Feature, MapStyle } from './types.ts';
import { Viewpoint } from './viewpoint.ts';

export class Finder {
  readonly #map: RoadMap;
  readonly #engine: Engine;
  readonly #placement: Placement;
  readonly #cells: CellStore;
  readonly #actors: Actors;
  readonly #style: MapStyle;
  readonly #picker: Picker;
  #isDisposed: boolean = false;

  constructor(
    map: RoadMap,
    placement: Placement,
    cells: CellStore,
    actors: Actors,
    style: MapStyle,
    materials: Materials,
  ) {
    this.#map = map;
    this.#engine = engineOf(map);
    this.#placement = placement;
    this.#cells = cells;
    this.#actors = actors;
    this.#style = style;
    this.#picker = new Picker(materials);
  }

  /**
   * Always draws tiles in full detail, whatever is on screen. Without a camera, only lanes count.
   * A pick that the disposal of the layer or its map overtakes finds nothing.
   */
  async #keyAlong(
    renderer: WebGLRenderer,
    query: Omit<PickQuery, 'isDrawn'>,
    camera?: Camera,
    onDraw?: () => void,
  ): Promise<number> {
    if (this.#engine.isDisposed) throw new LanewayError('disposed', 'The map has been disposed.');
    const viewpoint = camera && new Viewpoint();
    if (camera) viewpoint?.set(viewpoint.measure(renderer), camera, this.#placement.mapToScene());
    const isShown = (part: Part): boolean => !!viewpoint && isDrawn(part, viewpoint, this.#style);
    const isOvertaken = (): boolean => this.#isDisposed || this.#engine.isDisposed;
    try {
      const key = await this.#cells.withViews(tilesAlong(this.#cells.nodes[0], query.ray, viewpoint), (views) => {
        onDraw?.();
        const { origin, boxes, partsAlong } = this.#actors;
        const parts = query.mode === 'all' && boxes ? (partsAlong?.(query.ray) ?? [boxes]) : [];
        return this.#picker.keyAlong(renderer, [...views, { origin, parts }], { ...query, isDrawn: isShown });
      });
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
    const ray = this.#placement.rayThrough(camera, ndc);
    const key = await this.#keyAlong(renderer, { ray, mode: 'lanes' }, camera);
    return key ? this.#engine.rayMeetsLane(key, ray.origin, ray.direction) : null;
  }

  async pickFeature(renderer: WebGLRenderer, camera: Camera, ndc: { x: number; y: number }): Promise<Feature | null> {
    const ray = this.#placement.rayThrough(camera, ndc);
    // By the time the answer comes, other actors may have taken these keys.
    let actors: readonly Actor[] = [];
    const key = await this.#keyAlong(
      renderer,
      { ray, mode: 'all' },
      camera,
      (): void => void (actors = this.#actors.list),
    );
    if (key >= ACTOR_KEY_BASE) return { type: 'actor', key, actor: actors[key - ACTOR_KEY_BASE] };
    if (key >= OBJECT_KEY_BASE) return { type: 'object', key, object: this.#map.objects[key - OBJECT_KEY_BASE] };
    if (key >= SIGNAL_KEY_BASE) return { type: 'signal', key, signal: this.#map.signals[key - SIGNAL_KEY_BASE] };
    const position = key ? this.#engine.rayMeetsLane(key, ray.origin, ray.direction) : null;
    return position && { type: 'lane', key: position.key, position };
  }

  async pickAt(renderer: WebGLRenderer, fix: Fix): Promise<(LanePosition & Point) | null> {
    const { x, y, z, heading } = fix;
    const above = this.#map.bounds.max.z + 10;
    const ray = new Ray(new Vector3(finite('x', x), finite('y', y), above), new Vector3(0, 0, -1));
    const key = await this.#keyAlong(renderer, { ray, mode: 'height', height: isAbsent(z) ? above : finite('z', z) });
    if (!key) return null;
    // The pixel cannot tell overlapping lanes apart by heading, and within a centimetre of a border it may be wrong.
    const exact = findMatches(this.#engine.instance, { x, y, z, heading }, undefined, Infinity);
    const index = isAbsent(heading)
      ? Math.max(
          exact.findIndex((position) => position.key === key),
          0,
        )
      : 0;
    return exact.length ? { ...this.#engine.positionOf(exact[index]), ...exact[index].position } : null;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#picker.dispose();
  }
}
