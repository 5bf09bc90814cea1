// Shows the lines of a map's file that a diagnostic points to, just as the parser read them.
import { finite } from './arguments.ts';
import { type Exports, repairUtf8 } from './boundary.generated.ts';
import { utf8Chunks } from './decode.ts';
import { Instance } from './instance.ts';
import { type Chunks, openSource } from './source.ts';
import type { MapSource } from './types.ts';
import { wasmModule } from './wasm-module.ts';

const NEWLINE = 10;
const MAX_LINE_CHARACTERS = 2000;
/** No character takes more than four bytes. */
const MAX_LINE_BYTES = 4 * MAX_LINE_CHARACTERS;

/** Gives the first bytes of each line in the range. They are valid until the next line is asked for. */
async function* linesOf(chunks: Chunks, first: number, last: number): Chunks {
  const kept = new Uint8Array(MAX_LINE_BYTES);
  let size = 0;
  let line = 1;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; line++) {
      if (line > last) return;
      const end = chunk.indexOf(NEWLINE, start);
      if (line >= first) {
        const part = chunk.subarray(start, end < 0 ? undefined : end).subarray(0, MAX_LINE_BYTES - size);
        kept.set(part, size);
        size += part.length;
      }
      if (end < 0) break;
      if (line >= first) yield kept.subarray(0, size);
      size = 0;
      start = end + 1;
    }
  }
  if (size) yield kept.subarray(0, size);
}

/** Lines `first` to `last` of a map's XML, numbered as in diagnostics. Each is cut after 2,000 characters. */
export async function readLines(source: MapSource, first: number, last: number = first): Promise<string[]> {
  finite('first', first);
  finite('last', last);
  const decoder = new TextDecoder();
  const lines: string[] = [];
  let engine: Instance<Exports> | undefined;
  for await (const bytes of linesOf(utf8Chunks(await openSource(source)), first, last)) {
    let text = decoder.decode(bytes);
    // Only a line with stray bytes needs the engine, so that others can be shown even when it cannot start.
    if (text.slice(0, MAX_LINE_CHARACTERS).includes('\uFFFD')) {
      engine ??= await Instance.create<Exports>(await wasmModule());
      text = decoder.decode(repairUtf8(engine, { bytes }));
    }
    lines.push(text.slice(0, MAX_LINE_CHARACTERS).replace(/\r$/, ''));
  }
  return lines;
}
