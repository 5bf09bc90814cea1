// Opens a document, and puts together its parts.
import { invalidArgument, jobOptions } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import type { MapSource } from '../core/index.ts';
import { checkedLimits } from '../core/limits.ts';
import * as c from './boundary.generated.ts';
import { checking } from './check.ts';
import { mapEdits } from './edits.ts';
import { elementEdits } from './elements.ts';
import { fixing } from './fix.ts';
import { createInstance, type Held, type Holder } from './module.ts';
import { readSource } from './reading.ts';
import type { Transcoding } from './transcoding.ts';
import type { DocumentOptions, MapDocument } from './types.ts';

function documentOf(opened: Held | undefined, encode?: Transcoding['encode']): MapDocument {
  const hold: Holder = () => {
    if (!opened) throw new LanewayError('disposed', 'The document has been disposed.');
    return opened;
  };
  const history = (): c.History => c.documentHistory(hold().wasm, hold());
  return {
    ...elementEdits(hold),
    ...mapEdits(hold),
    ...checking(hold),
    ...fixing(hold),
    save(): Uint8Array<ArrayBuffer> {
      const bytes = c.documentText(hold().wasm, hold()).bytes as Uint8Array<ArrayBuffer>;
      return encode ? encode(bytes) : bytes;
    },
    get revision(): number {
      return history().revision;
    },
    get canUndo(): boolean {
      return history().canUndo;
    },
    get canRedo(): boolean {
      return history().canRedo;
    },
    undo: () => c.undo(hold().wasm, hold()),
    redo: () => c.redo(hold().wasm, hold()),
    transaction<Result>(edits: () => Result): Result {
      if (typeof edits !== 'function') throw invalidArgument('edits', 'a function', edits);
      const { wasm, document } = hold();
      const mark = c.beginEdits(wasm, { document });
      let keeps = false;
      try {
        const result = edits();
        if (result instanceof Promise) throw invalidArgument('edits', 'a function that is not asynchronous', edits);
        keeps = true;
        return result;
      } finally {
        c.endEdits(wasm, { document, mark, keeps });
      }
    },
    dispose: (): void => (opened = undefined),
  };
}

/**
 * Opens a map's file, plain or gzipped, in any common encoding, to check, edit and save it. It rejects what `loadMap` rejects,
 * except a map that is only past a limit on its roads or objects, or lacks their geometry.
 */
export async function openDocument(source: MapSource, options: DocumentOptions = {}): Promise<MapDocument> {
  const { signal, limits: given } = jobOptions(options);
  const limits = checkedLimits(given);
  const { utf8, encode } = await readSource(source, limits, signal);
  await createInstance.spares?.reserve(1);
  const wasm = createInstance();
  const document = c.documentOpen(wasm, { bytes: utf8, options: { limits, isTranscoded: !!encode } });
  return documentOf({ wasm, document }, encode);
}
