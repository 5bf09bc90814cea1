// A map's instance, with what the other entry points need beyond the public RoadMap.
import { invalidArgument } from './arguments.ts';
import * as c from './boundary.generated.ts';
import { LanewayError } from './errors.ts';
import type { Match } from './match-types.ts';
import { allocated, collect, known, type Pointer } from './instance.ts';
import type { MapWorker } from './map-worker.ts';
import type { LanePosition, Point } from './position-types.ts';
import { nextTask } from './tasks.ts';
import type { Tile } from './tile-types.ts';
import { meshCell } from './tiles.ts';
import type { RoadMap } from './types.ts';

/** The picture on a sign or a stencil. */
export type Face = c.Face;

export const SIGNAL_KEY_BASE: number = c.FIRST_SIGNAL_KEY;
export const OBJECT_KEY_BASE: number = c.FIRST_OBJECT_KEY;
/** Actors exist only in the viewer, which gives them the keys above all objects'. */
export const ACTOR_KEY_BASE = 0xc0000000;

/** A registered symbol, so that a map also works with a second copy of this package. */
export const ENGINE: unique symbol = Symbol.for('laneway.engine');

/** Ends the worker of a map that was dropped without `dispose`. */
const workers = new FinalizationRegistry((worker: MapWorker): void => worker.stop());

export class Engine {
  readonly roadIds: readonly string[];
  #instance: c.Wasm | undefined;
  #worker: MapWorker | undefined;
  #workerBytes: number = 0;
  #router: Pointer<'xodr_router'> = 0;
  #guide: Pointer<'xodr_guide'> = 0;
  readonly #roadNames: string[] = [];

  constructor(instance: c.Wasm, roadIds: readonly string[], worker?: MapWorker) {
    this.#instance = instance;
    this.roadIds = roadIds;
    this.#worker = worker;
    if (worker) workers.register(this, worker, this);
  }

  get instance(): c.Wasm {
    if (!this.#instance) throw new LanewayError('disposed', 'The map has been disposed.');
    return this.#instance;
  }

  /** All routes share one router, which gets faster as it learns the map. */
  get router(): Pointer<'xodr_router'> {
    return (this.#router ||= allocated(c.routerCreate(this.instance)));
  }

  /** So do all questions about the road ahead. */
  get guide(): Pointer<'xodr_guide'> {
    return (this.#guide ||= allocated(c.guideCreate(this.instance)));
  }

  roadName(road: number): string {
    return (this.#roadNames[road] ??= known(c.getRoad(this.instance, { road })).name);
  }

  get isDisposed(): boolean {
    return !this.#instance;
  }

  dispose(): void {
    this.#worker?.stop(new LanewayError('disposed', 'The map has been disposed.'));
    workers.unregister(this);
    this.#instance = this.#worker = undefined;
    this.#workerBytes = 0;
  }

  /** The wasm memory of this thread and the worker. It never shrinks, so this is its peak too. */
  get wasmBytes(): number {
    return (this.#instance?.bytes.length ?? 0) + this.#workerBytes;
  }

  /** Meshes in the worker if there is one, and otherwise in a task of its own. */
  async meshCell(cell: number): Promise<Tile> {
    const reply = await this.#worker?.ask({ cell }).catch((error: unknown): undefined => {
      // The page has the whole map too, and takes over from a worker that has died.
      if (!this.#worker?.isStopped) throw error;
    });
    this.#workerBytes = reply?.memory ?? 0;
    if (reply?.tile) return reply.tile;
    await nextTask();
    return meshCell(this.instance, cell).tile;
  }

  /** Names the lane of a match as the public API does. */
  positionOf({ key, s, t, offset, distance, position: { x, y, z } }: c.Match): LanePosition & Point {
    const { road, section, lane, direction } = known(c.getLaneAddress(this.instance, { key }));
    // Subtracting from zero never gives a negative zero.
    const lateral = direction < 0 ? 0 - offset : offset;
    return { key, road: this.roadIds[road], section, lane, s, t, offset, lateral, distance, x, y, z };
  }

  matchOf({ match, confidence }: c.MatchedFix): Match | null {
    return match.key ? Object.assign(this.positionOf(match), { confidence }) : null;
  }

  rayMeetsLane(key: number, origin: Point, direction: Point): (LanePosition & Point) | null {
    const match = c.rayMeetsLane(this.instance, { key, origin, direction });
    return match ? this.positionOf(match) : null;
  }

  faces(): Face[] {
    return collect((index) => c.getFace(this.instance, { index }));
  }
}

export function isMap(value: unknown): value is RoadMap {
  return typeof value === 'object' && !!value && ENGINE in value;
}

export function engineOf(map: RoadMap): Engine {
  const engine = (map as { [ENGINE]?: Engine } | null)?.[ENGINE];
  if (!engine) throw invalidArgument('The map', 'one that loadMap gave', map);
  return engine;
}
