// Finds the tag of each diagnostic, which its line alone cannot do in XML that has long lines.
//
// The engine records only lines, which keeps loading fast and maps small. So the file is loaded once more with a line break
// before each "<". The line of a diagnostic then names one piece of the file, and a second reading finds that piece.
import { jobOptions, optionsOf } from './arguments.ts';
import { type Exports, repairUtf8 } from './boundary.generated.ts';
import { utf8Chunks } from './decode.ts';
import { LanewayError } from './errors.ts';
import { Instance } from './instance.ts';
import { loadMap } from './load-map.ts';
import { throwIfAborted } from './portable.ts';
import { type Chunks, openSource } from './source.ts';
import { pacer } from './tasks.ts';
import type { Diagnostic, LoadOptions } from './types.ts';
import { wasmModule } from './wasm-module.ts';

/** This is the XML at a diagnostic. Its three texts follow each other on the diagnostic's line. */
export type Excerpt = {
  /** This equals one of the map's diagnostics. */
  diagnostic: Diagnostic;
  /** The tag starts in this column, counted in characters from 1. */
  column: number;
  /** This comes before the tag. It is up to three tags and 200 bytes. */
  before: string;
  /** This is the start tag of the element concerned, with any text up to the next tag. It is cut after 2,000 bytes. */
  tag: string;
  /** This comes after the tag, within the same bounds as `before`. */
  after: string;
};

/** A piece starts at each line and at each "<". Its `offset` counts bytes of UTF-8, and `bytes` are those round it. */
type Piece = { line: number; column: number; offset: number; bytes: Uint8Array };

const NEWLINE = 10;
const LESS_THAN = 60;
const BYTE_ORDER_MARK = Uint8Array.of(0xef, 0xbb, 0xbf);
const CONTEXT_TAGS = 3;
const CONTEXT_BYTES = 200;
const TAG_BYTES = 2000;
const KEPT_BYTES = CONTEXT_BYTES + TAG_BYTES + CONTEXT_BYTES;

const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** Gives the chunks with a line break before each "<". Its byte order mark outweighs the encoding that the XML declares. */
function withLineForEachTag(chunks: Chunks): ReadableStream<Uint8Array> {
  return new ReadableStream<Uint8Array>({
    start: (stream): void => stream.enqueue(BYTE_ORDER_MARK),
    async pull(stream): Promise<void> {
      const { done, value } = await chunks.next();
      if (done) return stream.close();
      const broken = new Uint8Array(2 * value.length);
      let size = 0;
      for (let at = 0; at < value.length; at++) {
        if (value[at] === LESS_THAN) broken[size++] = NEWLINE;
        broken[size++] = value[at];
      }
      stream.enqueue(broken.subarray(0, size));
    },
    cancel: (): void => void chunks.return(),
  });
}

/** Follows the place in a file, and notes the wanted pieces as they start. Pieces are numbered from 1. */
class PieceFinder {
  readonly found: Map<number, Piece> = new Map();
  offset: number = 0;
  readonly #wanted: number[];
  #piece: number = 1;
  #line: number = 1;
  #column: number = 1;
  /** The character that is being read may have this many more bytes. Any other byte is a character, as in Latin-1. */
  #awaited: number = 0;

  constructor(wanted: number[]) {
    this.#wanted = [...new Set(wanted)].sort((a, b) => a - b);
  }

  get isDone(): boolean {
    return this.found.size === this.#wanted.length;
  }

  scan(chunk: Uint8Array): void {
    // The byte order mark is no character.
    if (!this.offset && chunk[0] === BYTE_ORDER_MARK[0]) this.#column = 0;
    let wanted = this.#wanted[this.found.size] ?? 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === LESS_THAN) this.#piece++;
      if (wanted && this.#piece >= wanted) {
        const bytes = new Uint8Array(KEPT_BYTES);
        this.found.set(wanted, { line: this.#line, column: this.#column, offset: this.offset + at, bytes });
        wanted = this.#wanted[this.found.size] ?? 0;
      }
      if (byte === NEWLINE) {
        this.#piece++;
        this.#line++;
        this.#column = 0;
      }
      if (this.#awaited && isContinuation(byte)) this.#awaited--;
      else {
        this.#column++;
        this.#awaited = byte < 0xc2 ? 0 : Math.clz32(~byte << 24) - 1;
      }
    }
    this.offset += chunk.length;
  }
}

/** Reads only as far as the last wanted piece. Bytes outside the file stay zero, which XML cannot hold. */
async function findPieces(chunks: Chunks, wanted: number[], signal?: AbortSignal): Promise<Map<number, Piece>> {
  const finder = new PieceFinder(wanted);
  const pause = pacer();
  let recent = new Uint8Array();
  for await (const chunk of chunks) {
    finder.scan(chunk);
    const window = new Uint8Array(recent.length + chunk.length);
    window.set(recent);
    window.set(chunk, recent.length);
    let isFilled = true;
    for (const { offset, bytes } of finder.found.values()) {
      const from = offset - CONTEXT_BYTES - (finder.offset - window.length);
      if (from + KEPT_BYTES > 0) bytes.set(window.subarray(Math.max(from, 0), from + KEPT_BYTES), Math.max(-from, 0));
      isFilled &&= from + KEPT_BYTES <= window.length;
    }
    if (finder.isDone && isFilled) break;
    recent = window.slice(-CONTEXT_BYTES);
    await pause();
    throwIfAborted(signal);
  }
  return finder.found;
}

/** Walks from an index by `step`, to the line's end, to the start of the given number of tags, or by at most `most` bytes. */
function boundary(bytes: Uint8Array, from: number, step: 1 | -1, tags: number, most: number): number {
  let at = from;
  for (let left = tags; left && Math.abs(at - from) < most;) {
    const passed = bytes[step > 0 ? at : at - 1];
    if (!passed || passed === NEWLINE) return at;
    at += step;
    if (bytes[at] === LESS_THAN) left--;
  }
  // A cut must not fall within a character.
  while (at !== from && isContinuation(bytes[at])) at -= step;
  return at;
}

/** Gives the bytes before a piece's tag, those of the tag, and those after it. */
function partsOf({ bytes }: Piece): Uint8Array[] {
  const first = boundary(bytes, CONTEXT_BYTES, -1, CONTEXT_TAGS, CONTEXT_BYTES);
  const tagEnd = boundary(bytes, CONTEXT_BYTES, 1, 1, TAG_BYTES);
  const end = boundary(bytes, tagEnd, 1, CONTEXT_TAGS, CONTEXT_BYTES - 1);
  return [bytes.subarray(first, CONTEXT_BYTES), bytes.subarray(CONTEXT_BYTES, tagEnd), bytes.subarray(tagEnd, end)];
}

/**
 * Gives the column and the XML of each of a map's diagnostics, by severity and then by place. It suits files with long
 * lines, where {@link readLines} shows too little. Pass the options that the map was loaded with. It takes about twice as
 * long as loading, and reads the source twice, so that cannot be a stream or a Response.
 */
export async function readExcerpts(
  source: Uint8Array | ArrayBuffer | Blob | URL | string,
  options: LoadOptions = {},
): Promise<Excerpt[]> {
  const { signal, limits } = jobOptions(options);
  const read = async (): Promise<Chunks> => utf8Chunks(await openSource(source, signal));
  // The line breaks must not take a map past its limit.
  const { bytes } = optionsOf(limits, 'limits');
  const roomy = typeof bytes === 'number' ? { ...limits, bytes: 2 * bytes } : limits;
  const map = await loadMap(withLineForEachTag(await read()), { ...options, limits: roomy });
  const { diagnostics } = map;
  map.dispose();

  const pieces = await findPieces(
    await read(),
    diagnostics.map(({ line }) => line),
    signal,
  );
  const engine = await Instance.create<Exports>(await wasmModule());
  const decoder = new TextDecoder();
  return diagnostics.map((diagnostic): Excerpt => {
    const piece = pieces.get(diagnostic.line);
    if (!piece) throw new LanewayError('read-failed', 'The file changed while it was read.');
    const [before, tag, after] = partsOf(piece).map((part) =>
      decoder.decode(repairUtf8(engine, { bytes: part })).replace(/\r$/, ''),
    );
    return { diagnostic: { ...diagnostic, line: piece.line }, column: piece.column, before, tag, after };
  });
}
