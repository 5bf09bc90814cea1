import { finite } from './arguments.ts';
import { utf8Chunks } from './decode.ts';
import { openSource } from './source.ts';
import type { MapSource } from './types.ts';

const NEWLINE = 10;
const MAX_LINE_CHARACTERS = 2000;

/** Lines `first` to `last` of a map's XML, numbered as in diagnostics. Each is cut after 2,000 characters. */
export async function readLines(source: MapSource, first: number, last: number = first): Promise<string[]> {
  finite('first', first);
  finite('last', last);
  const decoder = new TextDecoder();
  const lines: string[] = [];
  const finish = (): string[] => lines.map((text) => text.slice(0, MAX_LINE_CHARACTERS).replace(/\r$/, ''));
  let line = 1;
  for await (const chunk of utf8Chunks(await openSource(source))) {
    for (let start = 0; start < chunk.length;) {
      const found = chunk.indexOf(NEWLINE, start);
      if (line > last) return finish();
      if (line >= first) {
        const index = line - Math.max(first, 1);
        lines[index] ??= '';
        if (lines[index].length < MAX_LINE_CHARACTERS)
          lines[index] += decoder.decode(chunk.subarray(start, found < 0 ? undefined : found), { stream: found < 0 });
      }
      if (found < 0) break;
      line++;
      start = found + 1;
    }
  }
  return finish();
}
