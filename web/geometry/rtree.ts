// An R-tree of the user's own points and segments.
import { invalidArgument, optional, optionalAtLeast, optionalFunction, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { NearestOptions, PlanPoint, Point } from '../core/index.ts';
import type { Pointer } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { checkedPlanPoint } from './curves.ts';
import { instance } from './module.ts';

/** A segment is the straight line between two points. */
export type Segment = { start: PlanPoint; end: PlanPoint };

/**
 * An R-tree finds your own points and segments by place. Queries give back the objects that were added, so these may
 * carry anything else too. A missing z is 0.
 */
export interface RTree<Item> {
  readonly size: number;
  /** Adds items. Many are added faster in one call. */
  add(items: readonly Item[]): void;
  /** Finds the nearest items in space, with the nearest first. */
  nearest(point: PlanPoint, options?: NearestOptions<Item>): { item: Item; distance: number }[];
  /** Finds all items that reach into the box. Without z, the box has no top or bottom. */
  within(box: { min: PlanPoint; max: PlanPoint }, filter?: (item: Item) => boolean): Item[];
  /** Finds all items that cross or touch the segment, in plan. */
  crossing(segment: Segment, filter?: (item: Item) => boolean): Item[];
  /** Frees the tree's memory. */
  dispose(): void;
}

type TreePointer = Pointer<'xodr_rtree'>;

const dropped = new FinalizationRegistry((tree: TreePointer): void => c.rtreeFree(instance(), { tree }));

function segmentOf(item: PlanPoint | Segment): c.Segment {
  if (typeof item === 'object' && item && 'start' in item && !('x' in item))
    return { start: checkedPlanPoint('start', item.start), end: checkedPlanPoint('end', item.end) };
  const point = checkedPlanPoint('item', item as PlanPoint);
  return { start: point, end: point };
}

class Tree<Item extends PlanPoint | Segment> implements RTree<Item> {
  #items: Item[] = [];
  #held: TreePointer = c.rtreeCreate(instance());

  constructor() {
    if (!this.#held) throw new LanewayError('out-of-memory', 'There is not enough memory for another tree.');
    dropped.register(this, this.#held, this);
  }

  get #tree(): TreePointer {
    if (!this.#held) throw new LanewayError('disposed', 'The tree has been disposed.');
    return this.#held;
  }

  get size(): number {
    return this.#items.length;
  }

  add(items: readonly Item[]): void {
    if (!Array.isArray(items)) throw invalidArgument('The items', 'an array', items);
    const segments = Array.from(items as Item[], segmentOf);
    if (!c.rtreeAdd(instance(), { tree: this.#tree, items: segments }))
      throw new LanewayError('invalid-argument', 'The items lie beyond 1e15, or there is not enough memory for them.');
    for (const item of items as Item[]) this.#items.push(item);
  }

  nearest(point: PlanPoint, given?: NearestOptions<Item>): { item: Item; distance: number }[] {
    const options = optionsOf(given);
    const filter = optionalFunction('filter', options.filter);
    const count = Math.floor(optionalAtLeast('count', options.count, 0, 1));
    const maxDistance = optionalAtLeast('maxDistance', options.maxDistance, 0, Infinity);
    const place = checkedPlanPoint('point', point);
    const wasm = instance();
    // The filter runs out here, where it may throw or query, so more are fetched until enough have passed it.
    for (let asked = Math.min(count, this.size); ; asked = Math.min(4 * asked, this.size)) {
      const hits = wasm.scratch(c.HIT_BYTES * asked);
      const length = c.rtreeNearest(wasm, {
        point: place,
        tree: this.#tree,
        maxDistance,
        filter: null,
        hits,
        capacity: asked,
      });
      const passed = wasm
        .readArray(hits, length, c.HIT_BYTES, (at) => c.readHit(wasm, at))
        .map(({ item, distance }) => ({ item: this.#items[item], distance }))
        .filter(({ item }) => !filter || filter(item));
      if (passed.length >= count || length < asked || asked === this.size) return passed.slice(0, count);
    }
  }

  /** `find` writes the indices of the items that it finds, and returns their number. */
  #collect(find: (room: { items: number; capacity: number }) => number, filter?: (item: Item) => boolean): Item[] {
    optionalFunction('filter', filter);
    const room = instance().scratch(Uint32Array.BYTES_PER_ELEMENT * this.size);
    const count = find({ items: room, capacity: this.size });
    const items = Array.from(instance().copy(Uint32Array, room, count).sort(), (index) => this.#items[index]);
    return filter ? items.filter((item) => filter(item)) : items;
  }

  within(box: { min: PlanPoint; max: PlanPoint }, filter?: (item: Item) => boolean): Item[] {
    const corner = (side: 'min' | 'max', open: number): Point => ({
      ...checkedPlanPoint(side, box?.[side]),
      z: optional('z', box[side].z, open),
    });
    const query = { min: corner('min', -Infinity), max: corner('max', Infinity), tree: this.#tree, filter: null };
    return this.#collect((room) => c.rtreeWithin(instance(), { ...query, ...room }), filter);
  }

  crossing(segment: Segment, filter?: (item: Item) => boolean): Item[] {
    const query = { segment: segmentOf(segment), tree: this.#tree, filter: null };
    return this.#collect((room) => c.rtreeCrossing(instance(), { ...query, ...room }), filter);
  }

  dispose(): void {
    c.rtreeFree(instance(), { tree: this.#held });
    dropped.unregister(this);
    this.#held = 0;
    this.#items = [];
  }
}

/** Makes an R-tree, which starts with these items. */
export function createRTree<Item extends PlanPoint | Segment>(items: readonly Item[] = []): RTree<Item> {
  const tree = new Tree<Item>();
  tree.add(items);
  return tree;
}
