// Loads a map for the viewer, and keeps its bytes so that lines of it can be shown later.
import type { LoadOptions, RoadMap } from '../core/index.ts';
import { loadMap } from '../core/load-map.ts';
import { fetchMap } from '../core/source.ts';

/** A copy of this size is quick, and browsers move large blobs to disk. */
const PART_BYTES = 2 << 20;

/** Passes a response on, and keeps what has passed. A clone would read ahead, and block the page while it queues. */
function recorded(response: Response): { passed: Response; copy: () => Blob } {
  const parts: Blob[] = [];
  let chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const transform = (chunk: Uint8Array<ArrayBuffer>, next: TransformStreamDefaultController<Uint8Array>): void => {
    next.enqueue(chunk);
    chunks.push(chunk);
    if ((size += chunk.length) < PART_BYTES) return;
    parts.push(new Blob(chunks));
    [chunks, size] = [[], 0];
  };
  const passed =
    response.ok && response.body
      ? new Response(response.body.pipeThrough(new TransformStream({ transform })), response)
      : response;
  return { passed, copy: (): Blob => new Blob([...parts, ...chunks]) };
}

export async function loadWithSource(
  source: Blob | URL,
  options: LoadOptions,
): Promise<{ map: RoadMap; source: Blob }> {
  if (!(source instanceof URL)) return { map: await loadMap(source, options), source };
  const { passed, copy } = recorded(await fetchMap(source, options.signal));
  return { map: await loadMap(passed, options), source: copy() };
}
