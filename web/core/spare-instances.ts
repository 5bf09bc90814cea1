// Before version 115, Chrome lets a page start a wasm module of more than 4 kB only asynchronously. There, the functions
// that must start one at once take an instance that was started in advance.
import { LanewayError } from './errors.ts';
import { Instance } from './instance.ts';
import { prepare } from './preparing.ts';

/** This starts a module that is empty, but for a custom section of 4,096 bytes. */
const PADDED_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 0, 128, 32];
const PADDING_BYTES = 4096;

export function needsSpares(): boolean {
  if (typeof document !== 'object') return false;
  const bytes = new Uint8Array(PADDED_MODULE.length + PADDING_BYTES);
  bytes.set(PADDED_MODULE);
  try {
    return !new WebAssembly.Module(bytes);
  } catch (error) {
    return error instanceof RangeError;
  }
}

export class Spares<Exports> {
  readonly #bytes: () => Uint8Array<ArrayBuffer>;
  readonly #stock: number;
  readonly #ready: Instance<Exports>[] = [];
  #module?: Promise<WebAssembly.Module>;
  /** This is the memory of an instance that has just started. It is all of a module's state. */
  #fresh?: Uint8Array;
  #failure?: Error;
  #isFilling: boolean = false;

  /** It keeps `stock` instances ready, and replaces those that are taken. */
  constructor(bytes: () => Uint8Array<ArrayBuffer>, stock: number) {
    this.#bytes = bytes;
    this.#stock = stock;
    this.#restock();
  }

  #compiled(): Promise<WebAssembly.Module> {
    return (this.#module ??= WebAssembly.compile(this.#bytes()));
  }

  async #start(): Promise<Instance<Exports>> {
    return Instance.create<Exports>(await this.#compiled());
  }

  /** A failure is kept for the caller who finds no instance. */
  async #fill(): Promise<void> {
    try {
      await this.#compiled(); // By then, what was taken may have been given back.
      while (this.#ready.length < this.#stock) {
        const instance = await this.#start();
        this.#fresh ??= instance.bytes.slice();
        this.#ready.push(instance);
      }
      this.#failure = undefined;
    } catch (error) {
      this.#failure = error as Error;
    }
    this.#isFilling = false;
  }

  #restock(): void {
    if (this.#isFilling || !this.#stock) return;
    this.#isFilling = true;
    prepare(this.#fill());
  }

  /** Starts instances for a caller who takes them as soon as this resolves. */
  async reserve(count: number): Promise<void> {
    this.#ready.push(...(await Promise.all(Array.from({ length: count }, () => this.#start()))));
  }

  take(): Instance<Exports> {
    const instance = this.#ready.pop();
    this.#restock();
    if (instance) return instance;
    throw (
      this.#failure ??
      new LanewayError(
        'engine-unavailable',
        'This browser needs a moment to start WebAssembly. Await whenReady() first.',
      )
    );
  }

  /** Takes back an instance that nobody uses any more, and wipes it. */
  giveBack(instance: Instance<Exports>): void {
    if (this.#fresh && this.#ready.length < this.#stock) this.#ready.push(instance.restarted(this.#fresh));
  }
}
