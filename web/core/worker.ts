// The worker that parses a map, and meshes its cells. It is built as a classic script with no imports.
import type { Exports } from './boundary.generated.ts';
import { LanewayError, messageOf } from './errors.ts';
import { type Failure, Instance } from './instance.ts';
import { Loader, type LoadSettings } from './loader.ts';
import { mapBlocks } from './map-blocks.ts';
import type { Tile } from './tile-types.ts';
import { buffersOf, meshCell } from './tiles.ts';

export type WorkerRequest =
  | { module: WebAssembly.Module; settings: LoadSettings }
  | { chunk: Uint8Array }
  | { finish: true }
  | { cell: number };
/** Each request gets one reply. `blocks` is the map, as in mapBlocks, and `memory` the size of the wasm memory. */
export type WorkerReply = { failure?: Failure; blocks?: Uint8Array<ArrayBuffer>[]; tile?: Tile; memory?: number };

let started: Promise<Loader>;

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  if ('module' in request)
    started = Instance.create<Exports>(request.module).then((instance) => new Loader(instance, request.settings));
  const loader = await started;
  const { instance } = loader;
  if ('chunk' in request) loader.feed(request.chunk);
  if ('cell' in request) return { tile: meshCell(instance, request.cell).tile, memory: instance.bytes.length };
  if (!('finish' in request)) return {};
  loader.finish();
  return { blocks: mapBlocks(instance).map((block) => block.slice()) };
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
