// Which map the element shows, who owns it, and the load that may replace it.
import { LanewayError } from '../core/errors.ts';
import type { LoadOptions, Progress, RoadMap } from '../core/index.ts';
import { throwIfAborted } from '../core/portable.ts';
import { nextTask } from '../core/tasks.ts';
import type { MapLayer } from '../three/index.ts';
import { loadWithSource } from './map-source.ts';

/** It has a layer while the element is awake. */
export type Held = { map: RoadMap; source: Blob | null; isOwned: boolean; layer?: MapLayer };

export type HolderHooks = {
  createLayer: (map: RoadMap) => MapLayer;
  /** Is awaited before a map that has been loaded is shown. */
  beforeShowing: () => Promise<void> | undefined;
  loadOptions: () => Pick<LoadOptions, 'limits' | 'signs' | 'layer' | 'cache' | 'onRoads'> & { base: string };
  /** `current` has changed. The one before is disposed straight after. */
  onReplace: (before: Held | undefined) => void;
  onProgress: (progress: Progress) => void;
  onLoad: (map: RoadMap) => void;
  /** A load has ended without a map: by an error, or else by being cancelled. */
  onStop: (error?: unknown) => void;
  /** After that, whatever is shown stays. */
  onStay: () => void;
};

export function addressOf(source: string, base: string): URL {
  try {
    return new URL(source, base);
  } catch {
    throw new LanewayError('fetch-failed', `${JSON.stringify(source)} is not a valid address.`);
  }
}

export class MapHolder {
  current?: Held;
  /** What to load on waking, and again after a sleep. */
  wanted?: Blob | string;
  readonly #hooks: HolderHooks;
  #loading?: AbortController;
  #isAwake: boolean = false;

  constructor(hooks: HolderHooks) {
    this.#hooks = hooks;
  }

  /** Whether the map that is shown, if any, is about to be replaced. */
  get isWaiting(): boolean {
    return !!this.#loading || !this.current?.layer;
  }

  wake(): void {
    if (this.#isAwake) return;
    this.#isAwake = true;
    if (this.wanted) void this.#load(this.wanted);
    if (this.current) this.#borrow(this.current.map);
  }

  /** Tries again if the last load failed, and left no map. */
  retry(): void {
    if (this.#isAwake && this.wanted && !this.current && !this.#loading) void this.#load(this.wanted);
  }

  /** Frees all but a borrowed map. */
  sleep(): void {
    const { current } = this;
    this.#abort();
    this.#isAwake = false;
    this.#replace(current && !current.isOwned ? { ...current, layer: undefined } : undefined);
  }

  open(source: Blob | string): void {
    this.wanted = source;
    if (this.#isAwake) void this.#load(source);
  }

  assign(map: RoadMap | null): void {
    if (map && map === this.current?.map) return this.cancel();
    const layer = map && this.#isAwake ? this.#hooks.createLayer(map) : undefined;
    if (this.#abort()) this.#hooks.onStop();
    this.wanted = undefined;
    if (map) this.#borrow(map, layer);
    else this.#replace(undefined);
  }

  #borrow(map: RoadMap, made?: MapLayer): void {
    const layer = made ?? (this.#isAwake ? this.#hooks.createLayer(map) : undefined);
    this.#replace({ map, source: null, isOwned: false, layer });
    layer?.ready.then((): void => {
      if (this.current?.layer === layer) this.#hooks.onLoad(map);
    }, this.#hooks.onStop);
  }

  /** Gives whether there was a load to end. */
  #abort(): boolean {
    const loading = this.#loading;
    this.#loading = undefined;
    loading?.abort();
    return !!loading;
  }

  cancel(error?: unknown): void {
    if (!this.#abort()) return;
    if (this.current || !error) this.wanted = this.current?.source ?? undefined;
    this.#hooks.onStop(error);
    // A listener for the error may have asked for another map already.
    if (!this.#loading) this.#hooks.onStay();
  }

  async #load(source: Blob | string): Promise<void> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const { onProgress, createLayer, loadOptions, onLoad } = this.#hooks;
    let next: Held | undefined;
    try {
      // An error must not come before the caller has added its listeners.
      await Promise.resolve();
      throwIfAborted(signal);
      const { base, ...options } = loadOptions();
      onProgress({ stage: 'read', loaded: 0 });
      const address = typeof source === 'string' ? addressOf(source, base) : source;
      next = { ...(await loadWithSource(address, { ...options, signal, onProgress })), isOwned: true };
      await nextTask(); // taking the map in has been long enough for one task
      throwIfAborted(signal);
      onProgress({ stage: 'mesh', loaded: 0 });
      next.layer = createLayer(next.map);
      await next.layer.ready;
      await this.#hooks.beforeShowing();
      throwIfAborted(signal);
    } catch (error) {
      next?.layer?.dispose();
      next?.map.dispose();
      if (!signal.aborted) this.cancel(error);
      return;
    }
    this.#loading = undefined;
    this.#replace(next);
    if (this.current === next) onLoad(next.map);
  }

  #replace(next: Held | undefined): void {
    const before = this.current;
    this.current = next;
    this.#hooks.onReplace(before);
    before?.layer?.dispose();
    if (before?.isOwned) before.map.dispose();
  }
}
