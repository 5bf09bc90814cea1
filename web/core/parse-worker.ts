// The worker that parses a map. It is built as a classic script with no imports.
import { LanewayError, messageOf } from './errors.ts';
import type { LoadSettings } from './exports.ts';
import { type Failure, Instance } from './instance.ts';

export type WorkerRequest =
  | { module: WebAssembly.Module; settings: LoadSettings }
  | { chunk: Uint8Array }
  | { finish: true };
/** Each request gets one reply. The last holds the map, as in mapBlocks. */
export type WorkerReply = { failure?: Failure; blocks?: Uint8Array<ArrayBuffer>[] };

let instance: Promise<Instance>;

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  if ('module' in request) instance = Instance.create(request.module);
  const engine = await instance;
  if ('module' in request) engine.beginLoad(request.settings);
  else if ('chunk' in request) engine.feed(request.chunk);
  else {
    engine.finishLoad();
    return { blocks: engine.readBlocks(engine.exports.mapBlocks()).map((block) => block.slice()) };
  }
  return {};
}

function failureReply(error: unknown): WorkerReply {
  const { code = 'internal', line, column }: Partial<Failure> = error instanceof LanewayError ? error : {};
  return { failure: { code, line, column, message: messageOf(error) } };
}

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>): void => {
  void answer(data)
    .catch(failureReply)
    .then((reply): void => postMessage(reply, { transfer: reply.blocks?.map((block) => block.buffer) }));
});
