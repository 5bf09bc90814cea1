// Text for files. Whatever comes from a map passes through `inertName` or `inertJson`.

const encoder = new TextEncoder();

/** For formats without quoting. It can end no line, start no comment, and name no path or option. */
export function inertName(name: string): string {
  return name.replaceAll(/[^\p{L}\p{N}_]+/gu, '_').slice(0, 100) || '_';
}

/** JSON that is also safe inside HTML and scripts. */
export function inertJson(value: unknown): string {
  return JSON.stringify(value).replaceAll(
    /[<>&\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** To four decimals, so never with an exponent. */
export function decimal(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}

/** Collects bytes and text. One string could not hold a large map. */
export class Pieces {
  readonly #done: Uint8Array[] = [];
  #text: string = '';

  #flush(): void {
    this.#done.push(encoder.encode(this.#text));
    this.#text = '';
  }

  text(text: string): void {
    if ((this.#text += text).length > 1 << 16) this.#flush();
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
