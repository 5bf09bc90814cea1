// Puts a file together from text and bytes.

/** Text is encoded whenever this many characters have gathered. */
const MAX_PENDING_CHARACTERS = 1 << 16;

const encoder = new TextEncoder();

/** Collects bytes and UTF-8 text in order, since one string could not hold a large map. */
export class Pieces {
  readonly #done: Uint8Array[] = [];
  #text: string = '';

  #flush(): void {
    this.#done.push(encoder.encode(this.#text));
    this.#text = '';
  }

  text(text: string): void {
    if ((this.#text += text).length > MAX_PENDING_CHARACTERS) this.#flush();
  }

  bytes(bytes: Uint8Array): void {
    this.#flush();
    this.#done.push(bytes);
  }

  join(): Uint8Array<ArrayBuffer> {
    this.#flush();
    const all = new Uint8Array(this.#done.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of this.#done) {
      all.set(piece, at);
      at += piece.length;
    }
    return all;
  }
}

export const encode = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text);
