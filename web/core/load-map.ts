import { having, invalidArgument, isAbsent, jobOptions, optionalAtLeast, optionalFunction } from './arguments.ts';
import { utf8Chunks } from './decode.ts';
import { LanewayError } from './errors.ts';
import { checkedLimits } from './limits.ts';
import type { LoadSettings, Piece } from './loader.ts';
import { checkedSigns } from './own-signs.ts';
import { isOnPage, type Parsed, type ParserOptions, startParser } from './parsers.ts';
import { throwIfAborted } from './portable.ts';
import { whenReady } from './preparing.ts';
import { mapOf } from './road-map.ts';
import { type Chunks, type OpenSource, openSource } from './source.ts';
import type { Tile } from './tile-types.ts';
import type { LoadOptions, MapSource, RoadMap } from './types.ts';
import { wasmModule } from './wasm-module.ts';

/** Below this, helpers would not have started by the end. */
const SHARED_BYTES = 2e6;

function loadSettings({ limits, layer = 'permanent', signs }: LoadOptions): LoadSettings {
  if (layer !== 'permanent' && layer !== 'temporary')
    throw invalidArgument('layer', '"permanent" or "temporary"', layer);
  return {
    limits: checkedLimits(limits),
    temporaryLayer: layer === 'temporary',
    signs: checkedSigns(signs),
  };
}

/** Helpers join in once the file is known to be large. `onRead` is called when all of it has been fed. */
async function parse(
  source: OpenSource,
  options: ParserOptions,
  threads: number | undefined,
  onRead: () => void,
): Promise<Parsed> {
  const { module, signal } = options;
  const parser = await startParser(options);
  const chunks = utf8Chunks(source);
  try {
    let helpers: typeof import('./helpers/index.ts') | undefined;
    const feed = async (piece: Piece): Promise<void> => {
      await parser.feed(piece);
      throwIfAborted(signal);
    };
    for (let fed = 0; !helpers;) {
      if (threads !== 1 && Math.max(fed, source.total ?? 0) >= SHARED_BYTES)
        helpers = await import('./helpers/index.ts').catch((): undefined => void (threads = 1));
      const next = helpers ? undefined : await chunks.next();
      if (!next || next.done) break;
      fed += next.value.length;
      await feed({ bytes: next.value });
    }
    if (helpers) for await (const piece of helpers.recordedPieces(chunks, module, threads)) await feed(piece);
    onRead();
    const parsed = await parser.finish();
    const together = isOnPage() ? undefined : helpers?.meshTilesTogether;
    if (together) parsed.meshTiles = (wasm, tolerance): Tile[] => together(wasm, tolerance, module, threads);
    return parsed;
  } finally {
    parser.close();
    void chunks.return();
  }
}

/**
 * Loads an OpenDRIVE map, plain or gzipped, in any common encoding. On a page it is parsed in a worker.
 * Rejects with a LanewayError, or with the signal's reason.
 */
export async function loadMap(source: MapSource, options: LoadOptions = {}): Promise<RoadMap> {
  const { signal, onProgress } = jobOptions(options);
  const settings = loadSettings(options ?? {});
  const { cache, threads: givenThreads, onRoads } = options ?? {};
  const threads = isAbsent(givenThreads) ? undefined : Math.floor(optionalAtLeast('threads', givenThreads, 1, 1));
  optionalFunction('onRoads', onRoads);
  if (cache && cache !== true)
    for (const name of ['get', 'set']) having('cache', cache, name, 'true, or an object with get and set');
  throwIfAborted(signal);
  const [opened, module] = await Promise.all([openSource(source, signal), wasmModule(), whenReady()]);
  throwIfAborted(signal);
  let loaded = 0;
  const report = (stage: string): void => {
    // Across origins a content encoding is hidden, and the announced length then falls short.
    onProgress?.(
      opened.total !== undefined && loaded <= opened.total ? { stage, loaded, total: opened.total } : { stage, loaded },
    );
    throwIfAborted(signal);
  };
  async function* counted({ chunks }: OpenSource): Chunks {
    for await (const chunk of chunks) {
      loaded += chunk.length;
      report('read');
      yield chunk;
    }
  }

  const parsing = { module, settings, signal, onRoads };
  const read = { ...opened, chunks: counted(opened) };
  const caching =
    cache &&
    (await import('./cache/index.ts').catch((cause: unknown): never => {
      throw new LanewayError('engine-unavailable', 'The code for the cache could not be fetched.', { cause });
    }));
  const lookup = caching ? await caching.lookUp(cache, read, parsing) : undefined;
  const parsed = lookup?.found ?? (await parse({ ...read, ...lookup }, parsing, threads, (): void => report('index')));
  if (!lookup?.found) lookup?.keep?.(parsed);
  const map = await mapOf(parsed);
  if (signal?.aborted) map.dispose();
  throwIfAborted(signal);
  return map;
}
