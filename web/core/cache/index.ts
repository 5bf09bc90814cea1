// Keeps compiled maps, by the content of their files and the build. It is fetched when a load first asks for a cache.
import build from 'laneway:build';
import { isSmall } from '../cells.ts';
import { DEFAULT_MAX_BYTES } from '../limits.ts';
import { MapWorker } from '../map-worker.ts';
import { adopt, isOnPage, type Parsed, type ParserOptions } from '../parsers.ts';
import type { Chunks, OpenSource } from '../source.ts';
import type { MapCache } from '../types.ts';
import { browserStore } from './browser-store.ts';
import { Digest } from './digest.ts';
import { packed, unpacked } from './entry.ts';

export type Lookup = {
  /** This is the map, if the cache had it. */
  found?: Parsed;
  /** These are all the source's bytes, to be parsed otherwise. */
  chunks: Chunks;
  /** Stores the map that they gave, in the background. */
  keep?: (parsed: Parsed) => void;
};

function warn(error: unknown): undefined {
  console.warn('The cache of maps failed.', error);
}

async function* replayed(held: Uint8Array[], rest: Chunks): Chunks {
  try {
    held.reverse();
    for (let chunk = held.pop(); chunk; chunk = held.pop()) yield chunk;
    yield* rest;
  } finally {
    void rest.return();
  }
}

async function restored(blocks: Uint8Array<ArrayBuffer>[], module: WebAssembly.Module): Promise<Parsed> {
  const instance = await adopt(module, blocks);
  if (!isOnPage() || isSmall(instance)) return { instance };
  try {
    const worker = new MapWorker();
    // It takes the map in while the page goes on. If it fails, the page meshes.
    Promise.all([worker.ask({ module }), worker.ask({ blocks }, [blocks[0].buffer])]).catch((): void => worker.stop());
    return { instance, worker };
  } catch {
    return { instance };
  }
}

/** Reads the whole source, and looks for its compiled map. A store that fails only makes the load slower. */
export async function lookUp(
  cache: true | MapCache,
  { chunks, isUtf8 }: OpenSource,
  { module, settings }: ParserOptions,
): Promise<Lookup> {
  const store = cache === true ? browserStore() : cache;
  if (!globalThis.crypto?.subtle) {
    console.warn('Laneway caches maps only on pages from https, localhost or a file.');
    return { chunks };
  }
  const held: Uint8Array[] = [];
  const digest = new Digest(JSON.stringify([settings, isUtf8]));
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    held.push(next.value);
    digest.add(next.value);
    // A source past the limit is not held back, but left for the parser to refuse.
    if (digest.size > (settings.limits.bytes || DEFAULT_MAX_BYTES)) return { chunks: replayed(held, chunks) };
  }
  const key = `${build}-${await digest.finish()}`;
  const read = async (): Promise<Uint8Array<ArrayBuffer>[] | undefined> => unpacked(key, await store.get(key));
  const blocks = await read().catch(warn);
  return {
    found: blocks && (await restored(blocks, module)),
    chunks: replayed(held, chunks),
    keep: ({ instance }): void => {
      packed(key, instance)
        .then((entry) => store.set(key, entry))
        .catch(warn);
    },
  };
}
