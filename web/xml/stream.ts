// Reads XML of any length with libxml2, as it arrives.
import { allocated } from '../core/instance.ts';
import * as c from './boundary.generated.ts';
import { createInstance } from './module.ts';

export type XmlEvent = c.XmlEvent;

/** A fault loses the events of the piece that has it, so pieces are small. */
const PIECE_BYTES = 1 << 13;
const MAX_DEPTH = 256;

/** Both methods give the events that are complete by then, and throw as `xmlEvents` does. */
export type XmlStream = {
  /** Takes the next bytes of UTF-8. */
  read(bytes: Uint8Array): Generator<XmlEvent[]>;
  /** Tells that there are no more. It throws if the document is not complete. */
  end(): XmlEvent[];
};

export async function openXmlStream(): Promise<XmlStream> {
  await createInstance.spares?.reserve(1);
  const wasm = createInstance();
  const reader = allocated(c.xmlReaderCreate(wasm, { maxDepth: MAX_DEPTH }));
  return {
    *read(bytes): Generator<XmlEvent[]> {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES)
        yield c.xmlRead(wasm, { reader, bytes: bytes.subarray(at, at + PIECE_BYTES), isLast: false }).events ?? [];
    },
    end: () => c.xmlRead(wasm, { reader, bytes: new Uint8Array(), isLast: true }).events ?? [],
  };
}
