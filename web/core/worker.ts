// The worker that parses a map, and meshes its cells. It is built as a classic script with no imports.
import { LanewayError, messageOf } from './errors.ts';
import type { LoadSettings } from './exports.ts';
import { type Failure, Instance } from './instance.ts';
import type { Tile } from './tile-types.ts';
import { buffersOf, readTile } from './tiles.ts';

export type WorkerRequest =
  | { module: WebAssembly.Module; settings: LoadSettings }
  | { chunk: Uint8Array }
  | { finish: true }
  | { cell: number };
/** Each request gets one reply. `blocks` is the map, as in mapBlocks, and `memory` the size of the wasm memory. */
export type WorkerReply = { failure?: Failure; blocks?: Uint8Array<ArrayBuffer>[]; tile?: Tile; memory?: number };

let instance: Promise<Instance>;

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  if ('module' in request) instance = Instance.create(request.module);
  const engine = await instance;
  if ('module' in request) engine.beginLoad(request.settings);
  else if ('chunk' in request) engine.feed(request.chunk);
  else if ('cell' in request) {
    return { tile: readTile(engine, engine.exports.meshCell(request.cell, 0)).tile, memory: engine.bytes.length };
  } else {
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
    .then((reply): void =>
      postMessage(reply, { transfer: reply.tile ? buffersOf(reply.tile) : reply.blocks?.map((block) => block.buffer) }),
    );
});
