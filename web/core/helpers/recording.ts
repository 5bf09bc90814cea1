// Cuts a file into pieces, and has helpers record tapes of those ahead. xodr/src/xml/tape.h says why any cut is safe.
import type { Piece } from '../loader.ts';
import type { Chunks } from '../source.ts';
import type { WorkerReply } from '../worker.ts';
import { type Helper, takeHelpers } from './helper.ts';

const PIECE_BYTES = 1 << 17;
/** Bytes in which no road ends are passed on once there are this many. */
const MAX_PIECE_BYTES = 1 << 23;
/** A helper starts this many pieces ahead, so that it has finished when the parser gets there. */
const LEAD = 3;
/** With two, a helper has its next piece at hand while this thread is busy. */
const BACKLOG = 2;
const PIECES_AHEAD = 12;
const CLOSE = '>'.charCodeAt(0);
const END_TAGS = ['</road', '</junction'].map((tag) => new TextEncoder().encode(tag));

type Queued = Piece & { recording?: Promise<void> };

/** Gives the index after the first end tag of a road or a junction that closes at or after `from`, or 0. */
function cutAfter(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(CLOSE, from); at >= 0; at = bytes.indexOf(CLOSE, at + 1)) {
    for (const tag of END_TAGS) {
      let matched = 0;
      while (matched < tag.length && bytes[at - 1 - matched] === tag[tag.length - 1 - matched]) matched++;
      if (matched === tag.length) return at + 1;
    }
  }
  return 0;
}

async function* cut(chunks: Chunks): Chunks {
  let parts: Uint8Array[] = [];
  let size = 0;
  const take = (last: Uint8Array): Uint8Array => {
    if (!parts.length) return last;
    const piece = new Uint8Array(size + last.length);
    let at = 0;
    for (const part of [...parts, last]) {
      piece.set(part, at);
      at += part.length;
    }
    [parts, size] = [[], 0];
    return piece;
  };
  try {
    for await (let rest of chunks) {
      for (let end; (end = cutAfter(rest, Math.max(PIECE_BYTES - size, 0))); rest = rest.subarray(end))
        yield take(rest.subarray(0, end));
      parts.push(rest);
      size += rest.length;
      if (size > MAX_PIECE_BYTES) yield take(new Uint8Array());
    }
  } catch (error) {
    // What came before a failure to read may hold a fault of its own, which one thread would have met first.
    yield take(new Uint8Array());
    throw error;
  }
  yield take(new Uint8Array());
}

function handOut(helpers: Helper[], queue: Queued[]): void {
  for (const helper of helpers) {
    helper.poll();
    for (const piece of queue.slice(LEAD)) {
      if (piece.recording || helper.backlog >= BACKLOG) continue;
      piece.recording = new Promise((resolve): void => {
        const record = new Uint8Array(piece.bytes);
        const onReply = ({ tape }: WorkerReply): void => {
          piece.tape = tape;
          resolve();
          handOut([helper], queue);
        };
        helper.send({ record }, onReply, [record.buffer]);
      });
    }
  }
}

/** Passes on all the bytes in their order, many of them with a tape. */
export async function* recordedPieces(
  chunks: Chunks,
  module: WebAssembly.Module,
  threads?: number,
): AsyncGenerator<Piece, void> {
  const { helpers, release } = takeHelpers(module, threads);
  const queue: Queued[] = [];
  async function* passOn(keep: number): AsyncGenerator<Piece, void> {
    while (queue.length > keep) {
      handOut(helpers, queue);
      const [piece] = queue.splice(0, 1);
      await piece.recording;
      yield piece;
    }
  }
  try {
    if (!helpers.length) for await (const bytes of chunks) yield { bytes };
    for await (const bytes of cut(chunks)) {
      queue.push({ bytes });
      yield* passOn(PIECES_AHEAD);
    }
    yield* passOn(0);
  } catch (error) {
    yield* passOn(0);
    throw error;
  } finally {
    queue.length = 0;
    release();
  }
}
