// The two places where a map can be parsed: in a worker, which keeps a page responsive, or on the calling thread.
import type { Exports, Wasm } from './boundary.generated.ts';
import { isSmall } from './cells.ts';
import { Instance } from './instance.ts';
import { Loader, type LoadSettings } from './loader.ts';
import { makeRoomForMap } from './map-blocks.ts';
import { MapWorker } from './map-worker.ts';
import { abortReason, throwIfAborted } from './portable.ts';
import { pacer } from './tasks.ts';

/** An instance on this thread that holds the map. A large map also keeps its worker, which has a copy, for meshing. */
export type Parsed = { instance: Wasm; worker?: MapWorker };

export interface Parser {
  feed(chunk: Uint8Array): Promise<void>;
  finish(): Promise<Parsed>;
  close(): void;
}

// Fresh memory is slow at its first touch, so even a few megabytes can block a page.
const COPY_SLICE_BYTES = 1 << 19;

async function localParser(module: WebAssembly.Module, settings: LoadSettings): Promise<Parser> {
  const loader = new Loader(await Instance.create<Exports>(module), settings);
  const pause = pacer();
  return {
    feed(chunk: Uint8Array): Promise<void> {
      loader.feed(chunk);
      return pause();
    },
    async finish(): Promise<Parsed> {
      loader.finish();
      return { instance: loader.instance };
    },
    close(): void {},
  };
}

async function adopt(module: WebAssembly.Module, [struct, ...arrays]: Uint8Array[]): Promise<Wasm> {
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

async function workerParser(module: WebAssembly.Module, settings: LoadSettings, signal?: AbortSignal): Promise<Parser> {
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
  let previous: Promise<unknown> = Promise.resolve();
  return {
    // One chunk ahead, so that the worker parses while the page reads.
    async feed(chunk: Uint8Array): Promise<void> {
      const copy = chunk.slice();
      const earlier = previous;
      const fed = worker.ask({ chunk: copy }, [copy.buffer]);
      previous = fed.catch(stop);
      await earlier;
      if (worker.isStopped) await fed;
    },
    async finish(): Promise<Parsed> {
      const { blocks = [] } = await worker.ask({ finish: true });
      const instance = await adopt(module, blocks);
      throwIfAborted(signal);
      isKept = !isSmall(instance);
      return { instance, worker: isKept ? worker : undefined };
    },
    close,
  };
}

export async function startParser(
  module: WebAssembly.Module,
  settings: LoadSettings,
  signal?: AbortSignal,
): Promise<Parser> {
  if (typeof document === 'object' && typeof Worker === 'function') {
    try {
      return await workerParser(module, settings, signal);
    } catch {
      // A content security policy may forbid workers. The page then parses in short steps.
      throwIfAborted(signal);
    }
  }
  return localParser(module, settings);
}
