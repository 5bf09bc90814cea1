// One wasm instance, and reading and writing its memory. The page and the worker both use this.
import { LanewayError, messageOf } from './errors.ts';
import type { LoadSettings, Pointer, WasmExports } from './exports.ts';

export type Failure = { code: string; message: string; line?: number; column?: number };

const FEED_BYTES = 1 << 18;
const decoder = new TextDecoder();

type Host = { instance?: Instance };

/** A module has no files, clock or environment. Only the seed for libxml2's hash tables is real. */
function importsFor(module: WebAssembly.Module, host: Host): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: space, name } of WebAssembly.Module.imports(module)) {
    (imports[space] ??= {})[name] = (at: Pointer, size: number): number => {
      if (name === 'proc_exit') throw new LanewayError('internal', 'The engine stopped unexpectedly.');
      if (name === 'random_get' && host.instance) crypto.getRandomValues(host.instance.bytes.subarray(at, at + size));
      return 0;
    };
  }
  return imports;
}

function refuse(cause: unknown): never {
  if (!(cause instanceof RangeError)) throw cause;
  throw new LanewayError(
    'too-many-maps',
    `There is no room for another map. A browser holds about a hundred; dispose of those that are not in use. (${messageOf(cause)})`,
    { cause },
  );
}

export class Instance {
  readonly exports: WasmExports;
  #bytes: Uint8Array<ArrayBuffer> = new Uint8Array();
  #doubles: Float64Array<ArrayBuffer> = new Float64Array();

  private constructor({ exports }: WebAssembly.Instance, host: Host) {
    this.exports = exports as unknown as WasmExports;
    host.instance = this;
    this.exports._initialize();
  }

  static async create(module: WebAssembly.Module): Promise<Instance> {
    const host: Host = {};
    return new Instance(await WebAssembly.instantiate(module, importsFor(module, host)).catch(refuse), host);
  }

  /** Blocks, so only for a small module. */
  static createNow(module: WebAssembly.Module): Instance {
    const host: Host = {};
    try {
      return new Instance(new WebAssembly.Instance(module, importsFor(module, host)), host);
    } catch (cause) {
      return refuse(cause);
    }
  }

  // Growing the memory empties every view of it, so each access checks.
  get bytes(): Uint8Array<ArrayBuffer> {
    if (!this.#bytes.length) this.#bytes = new Uint8Array(this.exports.memory.buffer);
    return this.#bytes;
  }

  get doubles(): Float64Array<ArrayBuffer> {
    if (!this.#doubles.length) this.#doubles = new Float64Array(this.exports.memory.buffer);
    return this.#doubles;
  }

  /** The caller names the type, which the C side has written to match. */
  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters
  json<T>(text: Pointer): T {
    if (!text) throw new LanewayError('out-of-memory', 'There is not enough memory for this map.');
    return JSON.parse(decoder.decode(this.bytes.subarray(text, this.bytes.indexOf(0, text)))) as T;
  }

  /** The failure that C recorded last. */
  failure(): LanewayError {
    const failure = this.json<Failure>(this.exports.describeError());
    return new LanewayError(failure.code, failure.message, failure);
  }

  scratch(size: number): Pointer {
    const room = this.exports.scratch(size);
    if (!room) throw this.failure();
    return room;
  }

  /** Copies them into the scratch room. */
  writeDoubles(numbers: ArrayLike<number>): Pointer {
    const room = this.scratch(8 * numbers.length);
    this.doubles.set(numbers, room / 8);
    return room;
  }

  /** Views of the memory that a list of blocks names, valid until the next call into wasm. */
  readBlocks(list: Pointer): Uint8Array<ArrayBuffer>[] {
    const { buffer } = this.bytes;
    const pairs = new Int32Array(buffer, list);
    const blocks: Uint8Array<ArrayBuffer>[] = [];
    for (let i = 0; pairs[i + 1] >= 0; i += 2) blocks.push(new Uint8Array(buffer, pairs[i], pairs[i + 1]));
    return blocks;
  }

  /** Takes the first of another instance's `mapBlocks`, and gives views for the caller to copy the others into. */
  makeRoomForMap(struct: Uint8Array): Uint8Array[] {
    const original = this.scratch(struct.length);
    this.bytes.set(struct, original);
    if (!this.exports.adoptMap(original)) throw this.failure();
    return this.readBlocks(this.exports.mapBlocks()).slice(1);
  }

  beginLoad(settings: LoadSettings): void {
    if (!this.exports.loadBegin(...settings)) throw this.failure();
  }

  feed(chunk: Uint8Array): void {
    const room = this.scratch(FEED_BYTES);
    for (let at = 0; at < chunk.length; at += FEED_BYTES) {
      const part = chunk.subarray(at, at + FEED_BYTES);
      this.bytes.set(part, room);
      if (!this.exports.loadFeed(room, part.length)) this.finishLoad();
    }
  }

  finishLoad(): void {
    if (!this.exports.loadFinish()) throw this.failure();
  }
}
