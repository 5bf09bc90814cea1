// One wasm instance, and the reading and writing of its memory that the generated boundary needs.
import { LanewayError, messageOf } from './errors.ts';

/** A byte offset in an instance's memory, where 0 is C's NULL. `To` names the C type, so that no two get mixed up. */
export type Pointer<To extends string = string> = number & { readonly to?: To };

export type Failure = { code: string; message: string; line?: number; column?: number };

/** Every module exports these. */
type Runtime = {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
};
type Host = { instance?: Instance<unknown> };
/** A piece of memory that is replaced when it is too small. */
type Room = { address: number; size: number };
type TypedArray = Uint8Array | Int8Array | Uint32Array | Float32Array | Float64Array;
type TypedArrayClass<Items> = { new (buffer: ArrayBuffer): Items; BYTES_PER_ELEMENT: number };

/** No module's memory grows past this. */
const MAX_BYTES = 2 ** 31;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** A module has no files, clock or environment. It tells when its memory grows, and asks for a seed for libxml2's hash tables. */
function importsFor(module: WebAssembly.Module, host: Host): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: space, name } of WebAssembly.Module.imports(module)) {
    (imports[space] ??= {})[name] = (at: Pointer, size: number): number => {
      if (name === 'proc_exit') throw new LanewayError('internal', 'The engine stopped unexpectedly.');
      if (name === 'emscripten_notify_memory_growth') host.instance?.renewViews();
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

/** Returns a pointer that C has just allocated, or throws if it is NULL. */
export function allocated<Address extends number>(pointer: Address): Address {
  if (!pointer) throw new LanewayError('out-of-memory', 'There is not enough memory for this map.');
  return pointer;
}

/** Returns what C has answered to a question that is known to have an answer. */
export function known<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new LanewayError('internal', 'The engine has no answer.');
  return answer;
}

/** Asks for the item at index 0, 1, 2 and so on, until there is none. */
export function collect<Item>(itemAt: (index: number) => Item | undefined): Item[] {
  const items: Item[] = [];
  for (let item = itemAt(0); item !== undefined; item = itemAt(items.length)) items.push(item);
  return items;
}

export class Instance<Exports> {
  readonly exports: Exports & Runtime;
  /** An instance holds at most one map. Every call that takes a map gets this one. */
  map: Pointer<'xodr_map'> = 0;
  /** Growing the memory empties these two and replaces them, so neither may be kept across a call. */
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array();
  view: DataView = new DataView(this.bytes.buffer);
  readonly #frame: Room = { address: 0, size: 0 };
  readonly #scratch: Room = { address: 0, size: 0 };
  readonly #lent: number[] = [];
  readonly #host: Host;

  private constructor({ exports }: { exports: object }, host: Host) {
    // The module and its Exports are generated from the same declaration.
    this.exports = exports as Exports & Runtime;
    this.#host = host;
    const isNew = !host.instance;
    host.instance = this;
    this.renewViews();
    if (isNew) this.exports._initialize();
  }

  static async create<Exports>(module: WebAssembly.Module): Promise<Instance<Exports>> {
    const host: Host = {};
    return new Instance(await WebAssembly.instantiate(module, importsFor(module, host)).catch(refuse), host);
  }

  /** This blocks, so on a page it suits only a small module. */
  static createNow<Exports>(module: WebAssembly.Module): Instance<Exports> {
    const host: Host = {};
    try {
      return new Instance(new WebAssembly.Instance(module, importsFor(module, host)), host);
    } catch (cause) {
      return refuse(cause);
    }
  }

  /** Gives a new instance in this one's memory, which must not be used again. `fresh` is that of one that has just started. */
  restarted(fresh: Uint8Array): Instance<Exports> {
    this.bytes.fill(0, fresh.length).set(fresh);
    return new Instance(this, this.#host);
  }

  renewViews(): void {
    this.bytes = new Uint8Array(this.exports.memory.buffer);
    this.view = new DataView(this.bytes.buffer);
  }

  #allocate(size: number): number {
    return allocated(size < MAX_BYTES ? this.exports.malloc(size || 1) : 0);
  }

  #fit(room: Room, size: number): number {
    if (size <= room.size && room.address) return room.address;
    this.exports.free(room.address);
    room.address = 0;
    room.address = this.#allocate(size);
    room.size = size;
    return room.address;
  }

  /** Returns room for C to write results in. It lasts until this is called again. */
  scratch(size: number): number {
    return this.#fit(this.#scratch, size);
  }

  /** Frees what was lent to the last call, and returns room for the structs of the next. Its first bytes are zeroed. */
  beginCall(frameSize: number, zeroedSize: number = 0): number {
    while (this.#lent.length) this.exports.free(this.#lent.pop() ?? 0);
    const frame = this.#fit(this.#frame, frameSize);
    const { view } = this;
    // For so few bytes, a loop is faster than a call to fill.
    for (let at = frame; at < frame + zeroedSize; at += Float64Array.BYTES_PER_ELEMENT) view.setFloat64(at, 0);
    return frame;
  }

  // The functions that lend return the address of a copy, which lasts for one call.

  #lend(size: number): number {
    const address = this.#allocate(size);
    this.#lent.push(address);
    return address;
  }

  lendBytes({ buffer, byteOffset, byteLength }: TypedArray): number {
    const address = this.#lend(byteLength);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  lendString(text: string): number {
    return this.lendBytes(encoder.encode(`${text}\0`));
  }

  lendArray<Item>(items: readonly Item[], itemSize: number, write: (at: number, item: Item) => void): number {
    const address = this.#lend(items.length * itemSize);
    this.bytes.fill(0, address, address + items.length * itemSize);
    this.writeArray(address, items, itemSize, write);
    return address;
  }

  writeArray<Item>(
    at: number,
    items: readonly Item[],
    itemSize: number,
    write: (at: number, item: Item) => void,
  ): void {
    for (let i = 0; i < items.length; i++) write(at + i * itemSize, items[i]);
  }

  /** NULL reads as the empty string. */
  readString(at: number): string {
    const { bytes } = this;
    return at && bytes[at] ? decoder.decode(bytes.subarray(at, bytes.indexOf(0, at))) : '';
  }

  readArray<Item>(at: number, count: number, itemSize: number, read: (at: number) => Item): Item[] {
    const items: Item[] = [];
    for (let i = 0; i < count; i++) items.push(read(at + i * itemSize));
    return items;
  }

  /** Copies numbers into an array that has a buffer of its own. */
  copy<Items extends TypedArray>(Kind: TypedArrayClass<Items>, at: number, count: number): Items {
    return new Kind(this.bytes.buffer.slice(at, at + count * Kind.BYTES_PER_ELEMENT));
  }

  fail(failure: Failure): never {
    throw new LanewayError(failure.code, failure.message, failure);
  }
}
