// Feeds XML to the parser in one instance. The page and the worker both use this.
import * as c from './boundary.generated.ts';
import { allocated, type Pointer } from './instance.ts';

export type LoadSettings = c.Options & { signs: c.SignEntry[] };
/** These are the next bytes of a file. A helper may have recorded a tape of them, which is quicker to read. */
export type Piece = { bytes: Uint8Array; tape?: Uint8Array };

/** A larger chunk is fed in parts of this size, which bounds the copy of it in wasm's memory. */
const FEED_BYTES = 1 << 18;

export class Loader {
  readonly instance: c.Wasm;
  #loader: Pointer<'xodr_loader'>;
  /** Why the loading failed. The worker may be sent one more chunk before the page has heard of that. */
  #failure: unknown;

  constructor(instance: c.Wasm, options: LoadSettings) {
    this.instance = instance;
    this.#loader = allocated(c.loaderCreate(instance, { options }));
    // A failure shows at the first chunk, or at the end.
    options.signs.every((entry) => c.loaderAddSign(instance, { loader: this.#loader, entry }));
  }

  feed({ bytes: all, tape }: Piece): void {
    if (tape && this.#loader && c.loaderPlay(this.instance, { loader: this.#loader, bytes: tape }))
      all = new Uint8Array();
    // Even no bytes are fed once, which shows whether the tape has led to a failure.
    for (let at = 0; !at || at < all.length; at += FEED_BYTES) {
      const bytes = all.subarray(at, at + FEED_BYTES);
      if (!this.#loader || !c.loaderFeed(this.instance, { loader: this.#loader, bytes })) this.finish();
    }
  }

  /** Gives the lines of the roads that have been read since the last call. */
  takeLines(): Float64Array<ArrayBuffer> {
    return c.loaderTakeLines(this.instance, { loader: this.#loader }) as Float64Array<ArrayBuffer>;
  }

  /** Leaves the map in the instance, or throws. */
  finish(): void {
    const loader = this.#loader;
    if (!loader) throw this.#failure;
    this.#loader = 0;
    try {
      this.instance.map = c.loaderFinish(this.instance, { loader });
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }
}
