// A map's instance, with what the other entry points need beyond the public RoadMap.
import { invalidArgument } from './arguments.ts';
import { LanewayError } from './errors.ts';
import type { SignalKind } from './furniture-types.ts';
import type { Match } from './graph-types.ts';
import type { Instance } from './instance.ts';
import type { MapWorker } from './map-worker.ts';
import type { LanePosition, Point } from './position-types.ts';
import { nextTask } from './tasks.ts';
import type { Tile } from './tile-types.ts';
import { readTile } from './tiles.ts';
import type { RoadMap } from './types.ts';

/** A picture for a sign or a stencil. */
export type Face = { kind: SignalKind; label: string };

// As in xodr/src/model/furniture.h.
export const SIGNAL_KEY_BASE = 0x40000000;
export const OBJECT_KEY_BASE = 0x80000000;
export const ACTOR_KEY_BASE = 0xc0000000;

const POSITION_DOUBLES = 13;

/** A registered symbol, so that a map also works with a second copy of this package. */
export const ENGINE: unique symbol = Symbol.for('laneway.engine');

/** Ends the worker of a map that was dropped without `dispose`. */
const workers = new FinalizationRegistry((worker: MapWorker): void => worker.stop());

export class Engine {
  readonly roadIds: readonly string[];
  #instance: Instance | undefined;
  #worker: MapWorker | undefined;
  #workerBytes: number = 0;

  constructor(instance: Instance, roadIds: readonly string[], worker?: MapWorker) {
    this.#instance = instance;
    this.roadIds = roadIds;
    this.#worker = worker;
    if (worker) workers.register(this, worker, this);
  }

  get instance(): Instance {
    if (!this.#instance) throw new LanewayError('disposed', 'The map has been disposed.');
    return this.#instance;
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

  /** In the worker if there is one, and otherwise in a task of its own. */
  async meshCell(cell: number): Promise<Tile> {
    const reply = await this.#worker?.ask({ cell }).catch((error: unknown): undefined => {
      // The page has the whole map too, and takes over from a worker that has died.
      if (!this.#worker?.isStopped) throw error;
    });
    this.#workerBytes = reply?.memory ?? 0;
    if (reply?.tile) return reply.tile;
    await nextTask();
    return readTile(this.instance, this.instance.exports.meshCell(cell, 0)).tile;
  }

  /** One of the positions that the last query found. */
  readPosition(index: number): LanePosition {
    const { doubles, exports } = this.instance;
    const at = exports.positions() / 8 + index * POSITION_DOUBLES;
    return {
      key: doubles[at],
      road: this.roadIds[doubles[at + 1]],
      section: doubles[at + 2],
      lane: doubles[at + 3],
      s: doubles[at + 4],
      t: doubles[at + 5],
      offset: doubles[at + 6],
      lateral: doubles[at + 7],
      distance: doubles[at + 8],
    };
  }

  /** Takes what an export gave: their number, or -1 after an error. */
  readPositions(count: number): LanePosition[] {
    if (count < 0) throw this.instance.failure();
    return Array.from({ length: count }, (_, index) => this.readPosition(index));
  }

  readMatch(index: number): Match | null {
    const position = this.readPosition(index);
    const confidence =
      this.instance.doubles[this.instance.exports.positions() / 8 + (index + 1) * POSITION_DOUBLES - 1];
    return position.key ? Object.assign(position, this.readPoint(index), { confidence }) : null;
  }

  readPoint(index: number): Point {
    const { doubles, exports } = this.instance;
    const at = exports.positions() / 8 + index * POSITION_DOUBLES;
    return { x: doubles[at + 9], y: doubles[at + 10], z: doubles[at + 11] };
  }

  rayMeetsLane(key: number, origin: Point, direction: Point): (LanePosition & Point) | null {
    const found = this.instance.exports.rayMeetsLane(
      key,
      origin.x,
      origin.y,
      origin.z,
      direction.x,
      direction.y,
      direction.z,
    );
    return found ? { ...this.readPosition(0), ...this.readPoint(0) } : null;
  }

  faces(): Face[] {
    return this.instance.json(this.instance.exports.describeFaces());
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
