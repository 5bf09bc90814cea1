// The two places where a map can be parsed: in a worker, which keeps a page responsive, or on the calling thread.
import { LanewayError } from './errors.ts';
import type { LoadSettings } from './exports.ts';
import { Instance } from './instance.ts';
import type { WorkerReply, WorkerRequest } from './parse-worker.ts';
import { nextTask } from './tasks.ts';

export interface Parser {
  feed(chunk: Uint8Array): Promise<void>;
  /** An instance on this thread that holds the map. */
  finish(): Promise<Instance>;
  close(): void;
}

// One copy of 60 MB blocks a page for over 80 ms.
const COPY_SLICE_BYTES = 4 << 20;
const MAX_BUSY_MS = 20;

/** Gives a function to await between steps. It lets other tasks run once this one has taken long enough. */
function pacer(): () => Promise<void> {
  let since = performance.now();
  return async (): Promise<void> => {
    if (performance.now() - since < MAX_BUSY_MS) return;
    await nextTask();
    since = performance.now();
  };
}

async function localParser(module: WebAssembly.Module, settings: LoadSettings): Promise<Parser> {
  const instance = await Instance.create(module);
  const pause = pacer();
  instance.beginLoad(settings);
  return {
    feed(chunk: Uint8Array): Promise<void> {
      instance.feed(chunk);
      return pause();
    },
    async finish(): Promise<Instance> {
      instance.finishLoad();
      return instance;
    },
    close(): void {},
  };
}

async function adopt(module: WebAssembly.Module, [struct, ...arrays]: Uint8Array[]): Promise<Instance> {
  const instance = await Instance.create(module);
  const original = instance.scratch(struct.length);
  instance.bytes.set(struct, original);
  if (!instance.exports.adoptMap(original)) throw instance.failure();
  const pause = pacer();
  const targets = instance.readBlocks(instance.exports.mapBlocks()).slice(1);
  for (const [index, array] of arrays.entries()) {
    for (let at = 0; at < array.length; at += COPY_SLICE_BYTES) {
      targets[index].set(array.subarray(at, at + COPY_SLICE_BYTES), at);
      await pause();
    }
  }
  return instance;
}

function startWorker(): Worker {
  try {
    // Bundlers find the file by this exact form.
    return new Worker(new URL('./parse-worker.js', import.meta.url));
  } catch {
    // A worker's script must be of the page's origin, but may import one from a CDN.
    const script = `importScripts(${JSON.stringify(new URL('./parse-worker.js', import.meta.url).href)})`;
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      return new Worker(url);
    } finally {
      URL.revokeObjectURL(url);
    }
  }
}

async function workerParser(module: WebAssembly.Module, settings: LoadSettings, signal?: AbortSignal): Promise<Parser> {
  const worker = startWorker();
  const waiting: { resolve: (reply: WorkerReply) => void; reject: (error: unknown) => void }[] = [];
  let stopped: { error: unknown } | undefined;
  const stop = (error: unknown): void => {
    stopped ??= { error };
    worker.terminate();
    signal?.removeEventListener('abort', onAbort);
    for (const { reject } of waiting.splice(0)) reject(error);
  };
  const onAbort = (): void => stop(signal?.reason);
  const onError = (): void => stop(new LanewayError('internal', 'The worker that reads the map stopped.'));
  signal?.addEventListener('abort', onAbort);
  worker.addEventListener('error', onError);
  worker.addEventListener('messageerror', onError);
  worker.addEventListener('message', ({ data }: MessageEvent<WorkerReply>): void => {
    if (data.failure) stop(new LanewayError(data.failure.code, data.failure.message, data.failure));
    else waiting.shift()?.resolve(data);
  });
  const ask = (request: WorkerRequest, transfer: Transferable[] = []): Promise<WorkerReply> =>
    new Promise((resolve, reject): void => {
      if (stopped) throw stopped.error;
      waiting.push({ resolve, reject });
      worker.postMessage(request, transfer);
    });

  await ask({ module, settings }).catch((error: unknown): never => {
    stop(error);
    throw error;
  });
  let previous: Promise<unknown> = Promise.resolve();
  return {
    // One chunk ahead, so that the worker parses while the page reads.
    async feed(chunk: Uint8Array): Promise<void> {
      const copy = chunk.slice();
      const earlier = previous;
      previous = ask({ chunk: copy }, [copy.buffer]).catch((): void => {});
      await earlier;
      if (stopped) throw stopped.error;
    },
    async finish(): Promise<Instance> {
      const { blocks = [] } = await ask({ finish: true });
      worker.terminate();
      return adopt(module, blocks);
    },
    close: (): void => stop(undefined),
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
      signal?.throwIfAborted();
    }
  }
  return localParser(module, settings);
}
