import { invalidArgument, jobOptions } from './arguments.ts';
import { utf8Chunks } from './decode.ts';
import { checkedLimits } from './limits.ts';
import type { LoadSettings } from './loader.ts';
import { checkedSigns } from './own-signs.ts';
import { startParser } from './parsers.ts';
import { throwIfAborted } from './portable.ts';
import { whenReady } from './preparing.ts';
import { LoadedMap } from './road-map.ts';
import { type Chunks, type OpenSource, openSource } from './source.ts';
import type { LoadOptions, MapSource, RoadMap } from './types.ts';
import { wasmModule } from './wasm-module.ts';

function loadSettings({ limits, layer = 'permanent', signs }: LoadOptions): LoadSettings {
  if (layer !== 'permanent' && layer !== 'temporary')
    throw invalidArgument('layer', '"permanent" or "temporary"', layer);
  return {
    limits: checkedLimits(limits),
    temporaryLayer: layer === 'temporary',
    signs: checkedSigns(signs),
  };
}

/**
 * Loads an OpenDRIVE map, plain or gzipped, in any common encoding. On a page it is parsed in a worker.
 * Rejects with a LanewayError, or with the signal's reason.
 */
export async function loadMap(source: MapSource, options: LoadOptions = {}): Promise<RoadMap> {
  const { signal, onProgress } = jobOptions(options);
  const settings = loadSettings(options ?? {});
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

  const parser = await startParser(module, settings, signal);
  try {
    for await (const chunk of utf8Chunks({ ...opened, chunks: counted(opened) })) {
      await parser.feed(chunk);
      throwIfAborted(signal);
    }
    report('index');
    return new LoadedMap(await parser.finish());
  } finally {
    parser.close();
  }
}
