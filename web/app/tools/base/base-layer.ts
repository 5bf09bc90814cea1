// Keeps the tiles that the views need under the map: it loads them, shows coarser ones meanwhile, and frees old ones.
import type { RoadMap } from 'laneway';
import type { MapLayer, Overlay } from 'laneway/three';
import { type Box3, BufferGeometry, type Camera, Vector3, Vector4 } from 'three';
import { chooseTiles, View } from './choosing.ts';
import { Drape } from './drape.ts';
import { MissingTile, nameOf, parentOf, type Source, type Tile } from './source.ts';
import { createTileMesh, disposeTileMesh, type TileMesh } from './tile-mesh.ts';

/** These count the tiles that the views need. `error` is that of the first which failed. */
export type Status = { total: number; loading: number; failed: number; level: number; error?: unknown };

type Entry = {
  tile: Tile;
  size?: { box: Box3; side: number };
  mesh?: TileMesh;
  overlay?: Overlay;
  loading?: AbortController;
  error?: unknown;
};

/** Tiles are chosen this long after a frame, so that a moving view does not ask for all that it passes. */
const PAUSE_MS = 150;
const MAX_LOADING = 6;
/** Beside those in use, this many pictures are kept, and this many tiles' boxes and errors. */
const MAX_SPARE_PICTURES = 96;
const MAX_ENTRIES = 4000;
/** After this many failures in a row, other than of missing tiles, nothing more is asked for until `retry`. */
const MAX_FAILURES = 12;

export class BaseLayer {
  readonly #layer: MapLayer;
  readonly #source: Source;
  readonly #drape: Drape;
  readonly #onStatus: (status: Status) => void;
  /** Those that were used last come last. */
  readonly #entries: Map<string, Entry> = new Map();
  /** It has no triangles, and only learns of each camera that draws the map. */
  readonly #lookout: TileMesh = createTileMesh(new BufferGeometry(), 0);
  readonly #lookoutOverlay: Overlay;
  readonly #views: Map<Camera, View> = new Map();
  #wanted: Entry[] = [];
  #failures: unknown[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(map: RoadMap, layer: MapLayer, source: Source, onStatus: (status: Status) => void) {
    this.#layer = layer;
    this.#source = source;
    this.#drape = new Drape(map, source);
    this.#onStatus = onStatus;
    this.#lookout.frustumCulled = false;
    this.#lookout.onBeforeRender = (renderer, _, camera): void => {
      if (renderer.getRenderTarget()) return;
      this.#views.set(camera, new View(camera, this.#lookout.matrixWorld, renderer.getViewport(new Vector4()).w));
      this.#timer ??= setTimeout((): void => this.#choose(), PAUSE_MS);
    };
    this.#lookoutOverlay = layer.addObject(this.#lookout);
  }

  #entryOf(tile: Tile): Entry {
    const name = nameOf(tile);
    const entry = this.#entries.get(name) ?? { tile, size: this.#drape.measure(tile) };
    this.#entries.delete(name);
    this.#entries.set(name, entry);
    return entry;
  }

  #choose(): void {
    this.#timer = undefined;
    const tiles = chooseTiles(this.#source, (tile) => this.#entryOf(tile).size, [...this.#views.values()]);
    this.#views.clear();
    this.#wanted = tiles.map((tile) => this.#entryOf(tile));
    this.#refresh();
  }

  /** Gives the entry and its ancestors, from fine to coarse. */
  #lineOf(entry: Entry): Entry[] {
    const isRoot = entry.tile.level === this.#source.roots[0].level;
    return isRoot ? [entry] : [entry, ...this.#lineOf(this.#entryOf(parentOf(entry.tile)))];
  }

  #refresh(): void {
    const lines = this.#wanted.map((entry) => this.#lineOf(entry));
    // The roots lie under all, where they fill the cracks between levels, and what a moving view uncovers.
    lines.push(...lines.map((line) => line.slice(-1)));
    const needed = new Set(lines.flatMap((line) => line.find(({ error }) => !(error instanceof MissingTile)) ?? []));
    const hasGivenUp = this.#failures.length >= MAX_FAILURES;
    const waiting = hasGivenUp ? [] : [...needed].filter(({ mesh, error }) => !mesh && !error);
    const shown = new Set(lines.flatMap((line) => line.find(({ mesh }) => mesh) ?? []));
    const hasHoles = waiting.length > 0 && lines.some((line) => !line.some(({ mesh }) => mesh));
    for (const entry of this.#entries.values()) {
      if (!waiting.includes(entry)) this.#stopLoading(entry);
      // While a view that has moved out waits for its tiles, the finer ones stay.
      this.#show(entry, shown.has(entry) || (hasHoles && !!entry.overlay));
    }
    const free = MAX_LOADING - waiting.filter(({ loading }) => loading).length;
    for (const entry of waiting.filter(({ loading }) => !loading).slice(0, free)) void this.#load(entry);
    this.#trim();
    const failed = this.#wanted.filter(({ mesh, error }) => error ?? (hasGivenUp && !mesh));
    this.#onStatus({
      total: this.#wanted.length,
      loading: waiting.length,
      failed: failed.length,
      level: Math.max(...this.#wanted.map(({ tile }) => tile.level)),
      error: failed.length ? (failed[0].error ?? this.#failures[0]) : undefined,
    });
  }

  #stopLoading(entry: Entry): void {
    entry.loading?.abort();
    entry.loading = undefined;
  }

  #show(entry: Entry, isShown: boolean): void {
    if (isShown && entry.mesh) entry.overlay ??= this.#layer.addObject(entry.mesh, entry.size?.box.min);
    if (isShown) return;
    entry.overlay?.remove();
    entry.overlay = undefined;
  }

  async #load(entry: Entry): Promise<void> {
    const { tile, size } = entry;
    const { signal } = (entry.loading = new AbortController());
    try {
      const picture = await this.#source.load(tile, signal);
      if (signal.aborted) return picture.close();
      const geometry = this.#drape.geometryOf(tile, size?.side ?? 0, size?.box.min ?? new Vector3());
      entry.mesh = createTileMesh(geometry, tile.level, picture);
      this.#failures = [];
    } catch (error) {
      if (signal.aborted) return;
      entry.error = error;
      if (!(error instanceof MissingTile)) this.#failures.push(error);
    }
    entry.loading = undefined;
    this.#refresh();
  }

  #drop(entry: Entry): void {
    this.#stopLoading(entry);
    this.#show(entry, false);
    if (entry.mesh) disposeTileMesh(entry.mesh);
    this.#entries.delete(nameOf(entry.tile));
  }

  #trim(): void {
    const spare = [...this.#entries.values()].filter(
      (entry) => !entry.overlay && !entry.loading && !this.#wanted.includes(entry),
    );
    const pictures = spare.filter(({ mesh }) => mesh).slice(0, -MAX_SPARE_PICTURES);
    for (const entry of new Set([...pictures, ...spare.slice(0, -MAX_ENTRIES)])) this.#drop(entry);
  }

  /** Asks again for the tiles that have failed. */
  retry(): void {
    this.#failures = [];
    for (const entry of this.#entries.values()) entry.error = undefined;
    this.#refresh();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    for (const entry of this.#entries.values()) this.#drop(entry);
    this.#lookoutOverlay.remove();
    disposeTileMesh(this.#lookout);
  }
}
