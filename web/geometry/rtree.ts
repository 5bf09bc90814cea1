// An R-tree of the user's own points and segments.
import { invalidArgument, optional, optionalAtLeast } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { Pointer } from '../core/exports.ts';
import type { NearestOptions, PlanPoint } from '../core/index.ts';
import { planNumbers } from './curves.ts';
import { instance, withNumbers } from './module.ts';

export type Segment = { start: PlanPoint; end: PlanPoint };

/** Queries give back the objects that were added, so these may carry anything else too. A missing z is 0. */
export interface RTree<Item> {
  readonly size: number;
  /** Many are added faster in one call. */
  add(items: readonly Item[]): void;
  /** Nearest in space first. */
  nearest(point: PlanPoint, options?: NearestOptions<Item>): { item: Item; distance: number }[];
  /** All that reach into the box. Without z, it has no top or bottom. */
  within(box: { min: PlanPoint; max: PlanPoint }, filter?: (item: Item) => boolean): Item[];
  /** All that cross or touch the segment, in plan. */
  crossing(segment: Segment, filter?: (item: Item) => boolean): Item[];
  dispose(): void;
}

const HIT_BYTES = 16;

const dropped = new FinalizationRegistry((tree: Pointer): void => withNumbers().treeFree(tree));

function endsOf(item: PlanPoint | Segment): number[] {
  if (item && 'start' in item && !('x' in item))
    return [...planNumbers('start', item.start), ...planNumbers('end', item.end)];
  const point = planNumbers('item', item as PlanPoint);
  return [...point, ...point];
}

class Tree<Item extends PlanPoint | Segment> implements RTree<Item> {
  #items: Item[] = [];
  #held: Pointer = withNumbers().treeCreate();

  constructor() {
    if (!this.#held) throw new LanewayError('out-of-memory', 'There is not enough memory for another tree.');
    dropped.register(this, this.#held, this);
  }

  get #tree(): Pointer {
    if (!this.#held) throw new LanewayError('disposed', 'The tree has been disposed.');
    return this.#held;
  }

  get size(): number {
    return this.#items.length;
  }

  add(items: readonly Item[]): void {
    if (!Array.isArray(items)) throw invalidArgument('The items', 'an array', items);
    const room = instance().writeDoubles(Array.from(items as Item[], endsOf).flat());
    if (!withNumbers().treeAdd(this.#tree, room, items.length))
      throw new LanewayError('invalid-argument', 'The items lie beyond 1e15, or there is not enough memory for them.');
    for (const item of items as Item[]) this.#items.push(item);
  }

  nearest(point: PlanPoint, options: NearestOptions<Item> = {}): { item: Item; distance: number }[] {
    const count = Math.floor(optionalAtLeast('count', options.count, 0, 1));
    const reach = optionalAtLeast('maxDistance', options.maxDistance, 0, Infinity);
    // The filter runs out here, where it may throw or query, so more are fetched until enough have passed it.
    for (let asked = Math.min(count, this.size); ; asked = Math.min(4 * asked, this.size)) {
      const room = instance().scratch(HIT_BYTES * asked);
      const length = withNumbers(...planNumbers('point', point)).treeNearest(this.#tree, room, asked, reach);
      const [words, { doubles }] = [new Uint32Array(instance().bytes.buffer, room), instance()];
      const hits = Array.from({ length }, (_, i) => ({
        item: this.#items[words[4 * i]],
        distance: doubles[room / 8 + 2 * i + 1],
      })).filter(({ item }) => !options.filter || options.filter(item));
      if (hits.length >= count || length < asked || asked === this.size) return hits.slice(0, count);
    }
  }

  #collect(name: 'treeWithin' | 'treeCrossing', numbers: number[], filter?: (item: Item) => boolean): Item[] {
    const room = instance().scratch(4 * this.size);
    const count = withNumbers(...numbers)[name](this.#tree, room, this.size);
    const items = Array.from(
      new Uint32Array(instance().bytes.buffer, room, count).toSorted(),
      (index) => this.#items[index],
    );
    return filter ? items.filter((item) => filter(item)) : items;
  }

  within(box: { min: PlanPoint; max: PlanPoint }, filter?: (item: Item) => boolean): Item[] {
    const corner = (side: 'min' | 'max', open: number): number[] =>
      planNumbers(side, box?.[side]).with(2, optional('z', box[side].z, open));
    return this.#collect('treeWithin', [...corner('min', -Infinity), ...corner('max', Infinity)], filter);
  }

  crossing(segment: Segment, filter?: (item: Item) => boolean): Item[] {
    return this.#collect('treeCrossing', endsOf(segment), filter);
  }

  dispose(): void {
    withNumbers().treeFree(this.#held);
    dropped.unregister(this);
    this.#held = 0;
    this.#items = [];
  }
}

export function createRTree<Item extends PlanPoint | Segment>(items: readonly Item[] = []): RTree<Item> {
  const tree = new Tree<Item>();
  tree.add(items);
  return tree;
}
