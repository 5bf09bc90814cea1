// The two places where a map can be parsed: in a worker, which keeps a page responsive, or on the calling thread.
import type { Exports, Wasm } from './boundary.generated.ts';
import { isSmall } from './cells.ts';
import { Instance } from './instance.ts';
import { Loader, type LoadSettings, type Piece } from './loader.ts';
import { makeRoomForMap } from './map-blocks.ts';
import { MapWorker } from './map-worker.ts';
import { abortReason, throwIfAborted } from './portable.ts';
import { pacer } from './tasks.ts';
import type { Tile } from './tile-types.ts';
import type { WorkerReply } from './worker.ts';

/** An instance on this thread that holds the map. A large map also keeps its worker, which has a copy, for meshing. */
export type Parsed = {
  instance: Wasm;
  worker?: MapWorker;
  /** This takes the place of the usual one, where helpers can share the work. */
  meshTiles?: (wasm: Wasm, tolerance: number) => Tile[];
};

export type ParserOptions = {
  module: WebAssembly.Module;
  settings: LoadSettings;
  signal?: AbortSignal;
  onRoads?: (lines: Float64Array) => void;
};

export interface Parser {
  feed(piece: Piece): Promise<void>;
  finish(): Promise<Parsed>;
  close(): void;
}

// Fresh memory is slow at its first touch, so even a few megabytes can block a page.
const COPY_SLICE_BYTES = 1 << 19;

async function localParser({ module, settings, onRoads }: ParserOptions): Promise<Parser> {
  const loader = new Loader(await Instance.create<Exports>(module), settings);
  const pause = pacer();
  return {
    feed(piece: Piece): Promise<void> {
      loader.feed(piece);
      onRoads?.(loader.takeLines());
      return pause();
    },
    async finish(): Promise<Parsed> {
      loader.finish();
      return { instance: loader.instance };
    },
    close(): void {},
  };
}

/** Copies the blocks of a map into a new instance, in short steps. */
export async function adopt(module: WebAssembly.Module, [struct, ...arrays]: Uint8Array[]): Promise<Wasm> {
  const instance = await Instance.create<Exports>(module);
  const targets = makeRoomForMap(instance, struct);
  const pause = pacer();
  for (const [index, array] of arrays.entries()) {
    for (let at = 0; at < array.length; at += COPY_SLICE_BYTES) {
      targets[index].set(array.subarray(at, at + COPY_SLICE_BYTES), at);
      await pause();
    }
  }
  return instance;
}

async function workerParser({ module, settings, signal, onRoads }: ParserOptions): Promise<Parser> {
  const worker = new MapWorker();
  const stop = (error: unknown): void => worker.stop(error);
  const onAbort = (): void => stop(signal && abortReason(signal));
  const close = (): void => {
    signal?.removeEventListener('abort', onAbort);
    if (!isKept) worker.stop();
  };
  let isKept = false;
  signal?.addEventListener('abort', onAbort);
  await worker.ask({ module, settings }).catch((error: unknown): never => {
    close();
    throw error;
  });
  let previous: Promise<WorkerReply> | undefined;
  const awaitPrevious = async (): Promise<void> => {
    const lines = (await previous)?.lines;
    if (lines) onRoads?.(lines);
  };
  return {
    // One piece ahead, so that the worker parses while the page reads.
    async feed({ bytes, tape }: Piece): Promise<void> {
      const copy = bytes.slice();
      const fed = worker.ask({ piece: { bytes: copy, tape }, wantsLines: !!onRoads }, [copy.buffer]);
      fed.catch(stop);
      await awaitPrevious();
      previous = fed;
    },
    async finish(): Promise<Parsed> {
      await awaitPrevious();
      const { blocks = [] } = await worker.ask({ finish: true });
      const instance = await adopt(module, blocks);
      throwIfAborted(signal);
      isKept = !isSmall(instance);
      return { instance, worker: isKept ? worker : undefined };
    },
    close,
  };
}

export const isOnPage = (): boolean => typeof document === 'object' && typeof Worker === 'function';

export async function startParser(options: ParserOptions): Promise<Parser> {
  if (isOnPage()) {
    try {
      return await workerParser(options);
    } catch {
      // A content security policy may forbid workers. The page then parses in short steps.
      throwIfAborted(options.signal);
    }
  }
  return localParser(options);
}
