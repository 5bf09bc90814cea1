// A navigation mesh is either built or imported.
import { invalidArgument, jobOptions } from '../core/arguments.ts';
import { isMap } from '../core/engine.ts';
import { LanewayError } from '../core/errors.ts';
import type { RoadMap } from '../core/index.ts';
import { abortReason, throwIfAborted } from '../core/portable.ts';
import { startWorker } from '../core/start-worker.ts';
import { pacer } from '../core/tasks.ts';
import { rethrowNamingMemory } from '../surfaces/memory.ts';
import { bake, type Baked } from './bake.ts';
import { damaged, readFile } from './file.ts';
import { groundOfTriangles } from './ground.ts';
import { groundOfMap } from './map-ground.ts';
import { LoadedNavMesh } from './nav-mesh.ts';
import type { NavReply, NavRequest } from './nav-worker.ts';
import { startRecast } from './recast.ts';
import { recipeOf } from './settings.ts';
import { nothingWalkable } from './tile-grid.ts';
import type { NavMesh, NavOptions, NavTriangles } from './types.ts';

/** Gives undefined where no worker can start, as under some content security policies. */
async function bakeInWorker(request: NavRequest, { signal, onProgress }: NavOptions): Promise<Baked | undefined> {
  if (typeof document !== 'object' || typeof Worker !== 'function') return undefined;
  let worker: Worker;
  try {
    // Bundlers find the file by this exact form.
    worker = startWorker(
      () => new Worker(new URL('./nav-worker.js', import.meta.url)),
      () => new URL('./nav-worker.js', import.meta.url),
    );
  } catch {
    return undefined;
  }
  const done = new AbortController();
  return new Promise<Baked | undefined>((resolve, reject): void => {
    throwIfAborted(signal);
    signal?.addEventListener('abort', (): void => reject(abortReason(signal)), { signal: done.signal });
    worker.addEventListener('error', (): void => resolve(undefined));
    worker.addEventListener('message', ({ data: { progress, baked, failure } }: MessageEvent<NavReply>): void => {
      if (progress) onProgress?.({ stage: 'build', loaded: progress[0], total: progress[1] });
      else if (failure) reject(new LanewayError(failure.code, failure.message));
      else resolve(baked);
    });
    worker.postMessage(request);
  }).finally((): void => {
    done.abort();
    worker.terminate();
  });
}

/**
 * Builds a mesh for pedestrians, from a map or from triangles of your own. On a page, Recast runs in a worker. Rejects
 * with a LanewayError, or with the signal's reason.
 *
 * @example
 * ```js
 * const mesh = await buildNavMesh(map, { carriageway: 'forbidden' });
 * const { points, complete } = mesh.findPath({ x: -30, y: -10, z: 0 }, { x: 60, y: 10, z: 0 });
 * ```
 */
export async function buildNavMesh(source: RoadMap | NavTriangles, given: NavOptions = {}): Promise<NavMesh> {
  const options = jobOptions(given);
  if (!isMap(source) && !source?.positions) throw invalidArgument('The source', 'a map or triangles', source);
  const recipe = recipeOf(options);
  const pause = pacer();
  const { signal, onProgress } = options;
  const stepOf =
    (stage: string) =>
    async (loaded: number, total: number): Promise<void> => {
      onProgress?.({ stage, loaded, total });
      await pause();
      throwIfAborted(signal);
    };
  const start = performance.now();
  const ground = isMap(source)
    ? await groundOfMap(source, recipe, stepOf('surfaces')).catch(rethrowNamingMemory)
    : groundOfTriangles(source, recipe);
  const surfaces = performance.now() - start;
  const [recast, inWorker] = await Promise.all([startRecast(), bakeInWorker({ ground, recipe }, options)]);
  const { file, times } = inWorker ?? (await bake(recast, ground, recipe, stepOf('build')));
  throwIfAborted(signal);
  const mesh = new LoadedNavMesh(recast, file, recipe.mode, {
    times: { surfaces, ...times },
    triangles: ground.areas.length,
    warnings: recipe.warnings,
  });
  if (!mesh.report.polygons)
    throw nothingWalkable(
      'No surface is wide enough for agentRadius, with room for agentHeight above it. Check the scale.',
    );
  return mesh;
}

/**
 * Reads an MSET or a TSET file, as {@link NavMesh.save} or RecastDemo writes them. Rejects with `invalid-navmesh` or
 * `unsupported-navmesh`.
 */
export async function importNavMesh(bytes: Uint8Array | ArrayBuffer): Promise<NavMesh> {
  if (typeof bytes?.byteLength !== 'number') throw invalidArgument('The navigation file', 'bytes', bytes);
  const file = readFile(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes));
  const recast = await startRecast();
  try {
    return new LoadedNavMesh(recast, file, file.cache ? 'dynamic' : file.mesh.maxTiles > 1 ? 'tiled' : 'solo', {
      times: {},
      triangles: 0,
      warnings: [],
    });
  } catch (cause) {
    throw damaged('Detour refuses one of its tiles', cause);
  }
}
