// The threads that take a share of loading a large map. One that cannot start, or dies, only leaves its share undone.
import { assetUrls } from '../assets.ts';
import { MapWorker } from '../map-worker.ts';
import { isOnPage } from '../parsers.ts';
import type { WorkerReply, WorkerRequest } from '../worker.ts';

export type Helper = {
  /** This counts the requests that it has not answered. It is infinite until the helper has started, and once it has died. */
  backlog: number;
  /** The callback is called once, with an empty reply if the request has failed. */
  send(request: WorkerRequest, onReply?: (reply: WorkerReply) => void, transfer?: ArrayBuffer[]): void;
  /** Takes in the replies that have come, without a turn of the event loop. Only Node can do that. */
  poll(): void;
  stop(): void;
};

/** A thread that plays the tapes of three helpers is busy all the time. */
const MAX_THREADS = 4;
/** Node's helpers wait this long for more work, such as the map's mesh. They never keep a process alive. */
const IDLE_MS = 5000;

const kept: Helper[] = [];

function pageHelper(module: WebAssembly.Module): Helper {
  const worker = new MapWorker();
  const helper: Helper = {
    backlog: Infinity,
    send(request, onReply, transfer): void {
      helper.backlog++;
      void worker
        .ask(request, transfer)
        .catch((): WorkerReply => ({}))
        .then((reply): void => {
          helper.backlog = worker.isStopped ? Infinity : helper.backlog - 1;
          onReply?.(reply);
        });
    },
    poll(): void {},
    stop: (): void => worker.stop(),
  };
  worker.ask({ module }).then(
    (): void => void (helper.backlog = 0),
    (): void => {},
  );
  return helper;
}

function nodeHelper(module: WebAssembly.Module): Helper {
  const threads = process.getBuiltinModule('node:worker_threads');
  const { port1: port, port2 } = new threads.MessageChannel();
  // In the usual form, a bundler for browsers would take the script for one more asset.
  const script = assetUrls.worker ?? new URL(import.meta.url.replace(/[^/]*$/, 'worker.js'));
  const worker = new threads.Worker(script, { workerData: port2, transferList: [port2], execArgv: [] });
  const waiting: ((reply: WorkerReply) => void)[] = [];
  const receive = (reply: WorkerReply): void => {
    helper.backlog--;
    waiting.shift()?.(reply);
    if (!waiting.length) port.unref();
  };
  const stop = (): void => {
    if (kept.includes(helper)) kept.splice(kept.indexOf(helper), 1);
    port.close();
    void worker.terminate();
    for (const onReply of waiting.splice(0)) onReply({});
    helper.backlog = Infinity;
  };
  const idle = setTimeout((): unknown => (waiting.length ? idle.refresh() : stop()), IDLE_MS).unref();
  const helper: Helper = {
    backlog: Infinity,
    send(request, onReply = (): void => {}, transfer): void {
      helper.backlog++;
      waiting.push(onReply);
      port.postMessage(request, transfer);
      port.ref();
      idle.refresh();
    },
    poll(): void {
      for (let next; (next = threads.receiveMessageOnPort(port));) receive(next.message as WorkerReply);
    },
    stop,
  };
  worker.on('error', stop).on('exit', stop).unref();
  port.on('message', receive);
  helper.send({ module }, ({ failure }): void => void (helper.backlog = failure ? Infinity : 0));
  port.unref();
  return helper;
}

/** Gives one helper less than `threads`, which by default is the number of cores. Call `release` when the job is done. */
export function takeHelpers(module: WebAssembly.Module, threads?: number): { helpers: Helper[]; release: () => void } {
  const inNode = !isOnPage() && !!globalThis.process?.getBuiltinModule;
  // On a page, one core is left for reading the file and drawing.
  const cores = inNode
    ? process.getBuiltinModule('node:os').availableParallelism()
    : globalThis.navigator?.hardwareConcurrency - 1;
  const count = inNode || isOnPage() ? Math.min(threads ?? (cores || 1), MAX_THREADS) - 1 : 0;
  const helpers = inNode ? kept : [];
  try {
    while (helpers.length < count) helpers.push((inNode ? nodeHelper : pageHelper)(module));
  } catch {
    // Workers may be forbidden.
  }
  const release = (): void => {
    if (!inNode) for (const helper of helpers) helper.stop();
  };
  return { helpers: helpers.slice(0, count), release };
}
