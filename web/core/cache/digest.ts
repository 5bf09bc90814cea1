// Hashes bytes as they come. Web Crypto takes only whole buffers, so this hashes parts, and then their hashes.

/** Each part is hashed on another thread, and copying one takes about a millisecond. */
export const PART_BYTES = 1 << 20;

export async function hashOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export const hashOfAll = async (texts: (string | Promise<string>)[]): Promise<string> =>
  hashOf(new TextEncoder().encode((await Promise.all(texts.map(async (text) => text))).join()));

/** The result does not depend on how the bytes were split into chunks. */
export class Digest {
  size: number = 0;
  readonly #hashes: (string | Promise<string>)[];
  /** It is filled again and again, since Web Crypto copies what it is given at once. */
  readonly #part: Uint8Array<ArrayBuffer> = new Uint8Array(PART_BYTES);

  constructor(prefix: string) {
    this.#hashes = [prefix];
  }

  add(chunk: Uint8Array): void {
    for (let rest = chunk; rest.length;) {
      const at = this.size % PART_BYTES;
      const taken = rest.subarray(0, PART_BYTES - at);
      this.#part.set(taken, at);
      this.size += taken.length;
      if (at + taken.length === PART_BYTES) this.#hashes.push(hashOf(this.#part));
      rest = rest.subarray(taken.length);
    }
  }

  finish(): Promise<string> {
    return hashOfAll([...this.#hashes, hashOf(this.#part.subarray(0, this.size % PART_BYTES))]);
  }
}
