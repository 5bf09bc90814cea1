// Takes pieces of any length from a stream of chunks.
import type { Chunks } from '../../core/source.ts';

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export class ByteReader {
  readonly #chunks: Chunks;
  #rest: Uint8Array = new Uint8Array();

  constructor(chunks: Chunks) {
    this.#chunks = chunks;
  }

  /** Gives the next bytes, which are fewer only at the end. They are valid until the next call. */
  async take(length: number): Promise<Uint8Array> {
    if (length <= this.#rest.length) return this.#cut(length);
    // The buffer grows as the bytes come, since a damaged length may claim far more than the file has.
    let taken = new Uint8Array(0);
    let size = 0;
    while (size < length && (await this.#fill())) {
      const piece = this.#cut(length - size);
      if (size + piece.length > taken.length) {
        const larger = new Uint8Array(Math.min(length, 4 * (size + piece.length)));
        larger.set(taken);
        taken = larger;
      }
      taken.set(piece, size);
      size += piece.length;
    }
    return taken.subarray(0, size);
  }

  /** Passes over bytes, and returns false if the file ends before they do. */
  async pass(length: number): Promise<boolean> {
    let left = length;
    while (left && (await this.#fill())) left -= this.#cut(left).length;
    return !left;
  }

  #cut(most: number): Uint8Array {
    const piece = this.#rest.subarray(0, most);
    this.#rest = this.#rest.subarray(piece.length);
    return piece;
  }

  async #fill(): Promise<boolean> {
    while (!this.#rest.length) {
      const { done, value } = await this.#chunks.next();
      if (done) return false;
      this.#rest = new Uint8Array(value.buffer, value.byteOffset, value.length);
    }
    return true;
  }
}
