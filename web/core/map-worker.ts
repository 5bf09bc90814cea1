// The page's end of the worker that parses a map, and then meshes it.
import { assetUrls } from './assets.ts';
import { LanewayError } from './errors.ts';
import { startWorker } from './start-worker.ts';
import type { WorkerReply, WorkerRequest } from './worker.ts';

export class MapWorker {
  readonly #worker: Worker = startWorker(
    // Bundlers find the file by this exact form.
    () => (assetUrls.worker ? new Worker(assetUrls.worker) : new Worker(new URL('./worker.js', import.meta.url))),
    () => assetUrls.worker ?? new URL('./worker.js', import.meta.url),
  );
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
