// Holds the meshes of a map's cells: asks for those that are wanted, and drops the stalest to keep within a budget.
import { Box3, Vector3 } from 'three';
import { type Cell, isSmall, readCells } from '../core/cells.ts';
import type { Engine } from '../core/engine.ts';
import type { Tile } from '../core/index.ts';
import { nextTask } from '../core/tasks.ts';
import { meshCell } from '../core/tiles.ts';
import type { TileView } from './tile-view.ts';

export type CellNode = Omit<Cell, 'children'> & {
  box: Box3;
  children: CellNode[];
  view?: TileView;
  /** Kept if it fails, so that the cell is not tried again. */
  loading?: Promise<void>;
  /** The last ticks in which a view needed it to stay, and to be meshed. */
  usedAt: number;
  wantedAt: number;
  /** How many picks wait with it. */
  pins: number;
};

export type StoreOptions = {
  /** In bytes. */
  budget: number;
  createView: (tile: Tile, cell: Cell) => TileView;
  onChange: () => void;
  onError: (error: unknown) => void;
};

/** Two, so that the worker meshes one while the page takes in the other. */
const MAX_LOADING = 2;
const MAX_VIEWS = 8;
const FIRST_SLICE_MS = 25;
const SLICE_MS = 10;

export class CellStore {
  /** The root is first. */
  readonly nodes: readonly CellNode[];
  readonly ready: Promise<void>;
  bytes: number = 0;
  readonly #engine: Engine;
  readonly #cells: Cell[];
  readonly #options: StoreOptions;
  readonly #loading: Set<Promise<void>> = new Set();
  readonly #lastTicks: WeakMap<object, number> = new WeakMap();
  /** Each choice of cells is a tick. Those from `#since` on belong to the views that are current. */
  #tick: number = 0;
  #since: number = 1;
  #isWanting: boolean = false;
  #isDisposed: boolean = false;

  constructor(engine: Engine, options: StoreOptions) {
    this.#engine = engine;
    this.#options = options;
    this.#cells = readCells(engine.instance);
    this.nodes = this.#cells.map((cell): CellNode => {
      const box = new Box3(new Vector3().copy(cell.min), new Vector3().copy(cell.max));
      return { ...cell, box, children: [], view: undefined, loading: undefined, usedAt: 0, wantedAt: 0, pins: 0 };
    });
    for (const node of this.nodes) node.children = this.#cells[node.index].children.map((index) => this.nodes[index]);
    this.ready = isSmall(engine.instance) ? this.#meshWhole() : this.#load(this.nodes[0]);
  }

  /** Starts at once, so that a small map is complete in its first frame. */
  async #meshWhole(): Promise<void> {
    let deadline = performance.now() + FIRST_SLICE_MS;
    let spent = 0;
    for (const node of this.nodes.filter(({ children }) => !children.length)) {
      if (node.view || node.loading) continue;
      const { tile, triangles } = meshCell(this.#engine.instance, node.index, spent);
      spent = triangles;
      this.#keep(node, tile);
      if (performance.now() < deadline) continue;
      await nextTask();
      if (this.#isDisposed) return;
      this.#options.onChange();
      deadline = performance.now() + SLICE_MS;
    }
    // Never before the caller has the layer.
    await Promise.resolve();
    if (!this.#isDisposed) this.#options.onChange();
  }

  #keep(node: CellNode, tile: Tile): void {
    node.view = this.#options.createView(tile, this.#cells[node.index]);
    this.bytes += node.view.bytes;
  }

  #drop(node: CellNode): void {
    this.bytes -= node.view?.bytes ?? 0;
    node.view?.dispose();
    node.view = undefined;
  }

  #load(node: CellNode): Promise<void> {
    if (node.loading) return node.loading;
    const loading = this.#engine.meshCell(node.index).then((tile): void => {
      if (this.#isDisposed) return;
      node.loading = undefined;
      this.#keep(node, tile);
      // One that only a pick needed changes no picture.
      if (!node.index || node.usedAt >= this.#since) this.#options.onChange();
    });
    const done: Promise<void> = loading
      .catch((error: unknown): void => {
        if (node.index && !this.#isDisposed && !this.#engine.isDisposed) this.#options.onError(error);
      })
      .finally((): void => {
        this.#loading.delete(done);
        this.fetchWanted();
      });
    this.#loading.add(done);
    return (node.loading = loading);
  }

  /** Gives false if the cells that must stay are over the budget. */
  #makeRoom(): boolean {
    while (this.bytes > this.#options.budget) {
      let stalest: CellNode | undefined;
      for (const node of this.nodes) {
        if (node.view && node.index && !node.pins && node.usedAt < (stalest?.usedAt ?? this.#since)) stalest = node;
      }
      if (!stalest) return false;
      this.#drop(stalest);
    }
    return true;
  }

  /** Cameras that take turns all keep their cells: a view is current until its camera comes round again. */
  startTick(camera: object): void {
    this.#tick++;
    this.#since = Math.max(this.#lastTicks.get(camera) ?? 0, this.#tick - MAX_VIEWS, 0) + 1;
    this.#lastTicks.set(camera, this.#tick);
  }

  use(node: CellNode): void {
    node.usedAt = this.#tick;
  }

  want(node: CellNode): void {
    node.wantedAt = this.#tick;
    this.#isWanting = true;
  }

  /** Coarse cells come first, since finer ones cannot be shown without them. */
  fetchWanted(): void {
    if (this.#isDisposed || this.#engine.isDisposed || !this.#makeRoom()) return;
    while (this.#isWanting && this.#loading.size < MAX_LOADING) {
      let next: CellNode | undefined;
      for (const node of this.nodes) {
        if (node.wantedAt >= this.#since && !node.view && !node.loading && node.pixel > (next?.pixel ?? -1))
          next = node;
      }
      if (next) void this.#load(next);
      else this.#isWanting = false;
    }
  }

  get isBusy(): boolean {
    return this.#loading.size > 0;
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.race(this.#loading);
  }

  /** Calls `job` with the meshes of these cells, whatever the budget. At once, if they are all at hand. */
  async withViews<T>(nodes: CellNode[], job: (views: TileView[]) => T): Promise<Awaited<T>> {
    for (const node of nodes) {
      node.pins++;
      node.usedAt = Math.max(node.usedAt, this.#since - 0.5);
    }
    try {
      const missing = nodes.filter(({ view }) => !view);
      if (missing.length) await Promise.all(missing.map((node) => this.#load(node)));
      return await job(nodes.flatMap(({ view }) => view ?? []));
    } finally {
      for (const node of nodes) node.pins--;
      this.fetchWanted();
    }
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const node of this.nodes) this.#drop(node);
  }
}
