// The page's end of the worker that parses a map, and then meshes it.
import { assetUrls } from './assets.ts';
import { LanewayError } from './errors.ts';
import type { WorkerReply, WorkerRequest } from './worker.ts';

function startWorker(): Worker {
  try {
    // Bundlers find the file by this exact form.
    return assetUrls.worker ? new Worker(assetUrls.worker) : new Worker(new URL('./worker.js', import.meta.url));
  } catch {
    // A worker's script must be of the page's origin, but may import one from a CDN.
    const script = `importScripts(${JSON.stringify(assetUrls.worker ?? new URL('./worker.js', import.meta.url))})`;
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      return new Worker(url);
    } finally {
      URL.revokeObjectURL(url);
    }
  }
}

export class MapWorker {
  readonly #worker: Worker = startWorker();
  readonly #waiting: { resolve: (reply: WorkerReply) => void; reject: (error: unknown) => void }[] = [];
  #stopped?: { error: unknown };

  constructor() {
    const onError = (): void => this.stop(new LanewayError('internal', 'The worker that reads the map stopped.'));
    this.#worker.addEventListener('error', onError);
    this.#worker.addEventListener('messageerror', onError);
    this.#worker.addEventListener('message', ({ data }: MessageEvent<WorkerReply>): void => {
      const asker = this.#waiting.shift();
      if (data.failure) asker?.reject(new LanewayError(data.failure.code, data.failure.message, data.failure));
      else asker?.resolve(data);
    });
  }

  get isStopped(): boolean {
    return !!this.#stopped;
  }

  ask(request: WorkerRequest, transfer: Transferable[] = []): Promise<WorkerReply> {
    return new Promise((resolve, reject): void => {
      if (this.#stopped) throw this.#stopped.error;
      this.#worker.postMessage(request, transfer);
      this.#waiting.push({ resolve, reject });
    });
  }

  /** What is or will be asked rejects with the first error given here. */
  stop(error?: unknown): void {
    this.#stopped ??= { error };
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(this.#stopped.error);
  }
}
