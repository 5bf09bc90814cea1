// Reads XML of any kind with libxml2.
import { allocated } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';

/** Only the events of one such chunk are in memory at a time. */
const CHUNK_BYTES = 1 << 16;
/** This is as deep as libxml2 itself ever lets elements nest. */
const MAX_DEPTH = 2048;

/** Gives a document's events in order. It throws `limit-nesting`, or `malformed-xml` with the bare reason and the line. */
export function* xmlEvents(text: string): Generator<c.XmlEvent> {
  const bytes = new TextEncoder().encode(text);
  const wasm = createInstance();
  try {
    const reader = allocated(c.xmlReaderCreate(wasm, { maxDepth: MAX_DEPTH }));
    for (let start = 0; start <= bytes.length; start += CHUNK_BYTES) {
      const end = start + CHUNK_BYTES;
      yield* c.xmlRead(wasm, { reader, bytes: bytes.subarray(start, end), isLast: end > bytes.length }).events ?? [];
    }
  } finally {
    createInstance.spares?.giveBack(wasm);
  }
}
