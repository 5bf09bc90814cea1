// From a point of the screen or the map to what is there: the GPU gives the key, and the engine the exact position.
import { Ray, Vector3, type WebGLRenderer } from 'three';
import { finite, isAbsent } from '../../../core/arguments.ts';
import { ACTOR_KEY_BASE, type Engine, OBJECT_KEY_BASE, SIGNAL_KEY_BASE } from '../../../core/engine.ts';
import { LanewayError } from '../../../core/errors.ts';
import type { Fix, LanePosition, Point, RoadMap } from '../../../core/index.ts';
import { findMatches } from '../../../core/locate.ts';
import type { Actors } from '../../actors.ts';
import type { CellNode, CellStore } from '../../cell-store.ts';
import type { LateHost } from '../../late-parts.ts';
import { Picker, type PickQuery } from './picker.ts';
import { isDrawn, type Part } from '../../tile-view.ts';
import type { Actor, Feature, MapStyle } from '../../types.ts';
import type { Viewpoint } from '../../viewpoint.ts';

/** The tiles in full detail that a ray may meet, of those that a viewpoint sees. */
function tilesAlong(node: CellNode | undefined, ray: Ray, viewpoint?: Viewpoint): CellNode[] {
  if (!node || !ray.intersectsBox(node.box) || viewpoint?.sees(node.box) === false) return [];
  return node.children.length ? node.children.flatMap((child) => tilesAlong(child, ray, viewpoint)) : [node];
}

export class Finder {
  readonly #map: RoadMap;
  readonly #engine: Engine;
  readonly #cells: CellStore;
  readonly #actors: Actors;
  readonly #style: MapStyle;
  readonly #picker: Picker;
  #isDisposed: boolean = false;

  constructor({ map, engine, cells, actors, style, materials }: LateHost) {
    this.#map = map;
    this.#engine = engine;
    this.#cells = cells;
    this.#actors = actors;
    this.#style = style;
    this.#picker = new Picker(materials);
  }

  /**
   * Always draws tiles in full detail, whatever is on screen. Without a viewpoint, only lanes count.
   * A pick that the disposal of the layer or its map overtakes finds nothing.
   */
  async #keyAlong(
    renderer: WebGLRenderer,
    query: Omit<PickQuery, 'isDrawn'>,
    viewpoint?: Viewpoint,
    onDraw?: () => void,
  ): Promise<number> {
    if (this.#engine.isDisposed) throw new LanewayError('disposed', 'The map has been disposed.');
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

  /** The ray is in map coordinates. */
  async pick(renderer: WebGLRenderer, ray: Ray, viewpoint: Viewpoint): Promise<(LanePosition & Point) | null> {
    const key = await this.#keyAlong(renderer, { ray, mode: 'lanes' }, viewpoint);
    return key ? this.#engine.rayMeetsLane(key, ray.origin, ray.direction) : null;
  }

  async pickFeature(renderer: WebGLRenderer, ray: Ray, viewpoint: Viewpoint): Promise<Feature | null> {
    // By the time the answer comes, other actors may have taken these keys.
    let actors: readonly Actor[] = [];
    const key = await this.#keyAlong(
      renderer,
      { ray, mode: 'all' },
      viewpoint,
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
