// The worker that parses a map and meshes it, or helps another thread to. It is built as a classic script with no imports.
import * as c from './boundary.generated.ts';
import { LanewayError, messageOf } from './errors.ts';
import { type Failure, Instance } from './instance.ts';
import { Loader, type LoadSettings, type Piece } from './loader.ts';
import { makeRoomForMap, mapBlocks } from './map-blocks.ts';
import type { Tile } from './tile-types.ts';
import { buffersOf, meshCell, meshTile } from './tiles.ts';

export type WorkerRequest =
  /** This starts a new instance, with a loader if there are settings. */
  | { module: WebAssembly.Module; settings?: LoadSettings }
  /** This gives an instance that has no map a copy of one, as in mapBlocks. */
  | { blocks: Uint8Array[] }
  | { piece: Piece; wantsLines: boolean }
  | { record: Uint8Array }
  | { finish: true }
  | { cell: number }
  | { tile: number; tolerance: number };

/** Each request gets one reply, in their order. */
export type WorkerReply = {
  failure?: Failure;
  tape?: Uint8Array<ArrayBuffer>;
  lines?: Float64Array<ArrayBuffer>;
  /** This is the map, as in mapBlocks. */
  blocks?: Uint8Array<ArrayBuffer>[];
  tile?: Tile;
  triangles?: number;
  /** This is the size of the wasm memory. */
  memory?: number;
};

let instance: c.Wasm;
let loader: Loader;

function answer(request: WorkerRequest): WorkerReply {
  if ('module' in request) {
    instance = Instance.createNow<c.Exports>(request.module);
    if (request.settings) loader = new Loader(instance, request.settings);
    return {};
  }
  if ('blocks' in request) {
    const [struct, ...arrays] = request.blocks;
    for (const [index, target] of makeRoomForMap(instance, struct).entries()) target.set(arrays[index]);
    return {};
  }
  if ('record' in request)
    return { tape: c.recordTape(instance, { bytes: request.record }) as Uint8Array<ArrayBuffer> };
  if ('cell' in request) return { tile: meshCell(instance, request.cell).tile, memory: instance.bytes.length };
  if ('tile' in request) return meshTile(instance, request.tile, request.tolerance, 0);
  if ('piece' in request) {
    loader.feed(request.piece);
    return { lines: request.wantsLines ? loader.takeLines() : undefined };
  }
  loader.finish();
  return { blocks: mapBlocks(instance).map((block) => block.slice()) };
}

function replyTo(request: WorkerRequest): WorkerReply {
  try {
    return answer(request);
  } catch (error) {
    const { code = 'internal', line, column }: Partial<Failure> = error instanceof LanewayError ? error : {};
    return { failure: { code, line, column, message: messageOf(error) } };
  }
}

// In Node the worker is given a port, which has the two methods of a browser's worker.
const port = (globalThis.process?.getBuiltinModule('node:worker_threads').workerData ?? globalThis) as MessagePort;

port.addEventListener('message', ({ data }: MessageEvent<WorkerRequest>): void => {
  const reply = replyTo(data);
  const { tile, tape, blocks = tape ? [tape] : [] } = reply;
  port.postMessage(reply, { transfer: tile ? buffersOf(tile) : blocks.map((block) => block.buffer) });
});
