// The way in to exports: it picks the format's writer.
import { isMap } from '../core/engine.ts';
import type { RoadMap } from '../core/index.ts';
import { surfaceSpares } from '../surfaces/map-surfaces.ts';
import { rethrowNamingMemory } from '../surfaces/memory.ts';
import type { UserMesh } from '../surfaces/user-mesh.ts';
import { writeGeoJson } from './geojson.ts';
import { Job } from './job.ts';
import { writeObj } from './obj.ts';
import { checkedOptions } from './options.ts';
import { writePly } from './ply.ts';
import type { ExportFormat, ExportOptions, ExportResult } from './types.ts';

// The two writers that need glTF-Transform are fetched on demand.
const WRITERS: Record<ExportFormat, (job: Job) => Promise<void>> = {
  glb: async (job) => (await import('./glb.ts')).writeGlb(job),
  obj: writeObj,
  recast: writeObj,
  ply: writePly,
  geojson: writeGeoJson,
  '3dtiles': async (job) => (await import('./tileset.ts')).writeTileset(job),
};

/**
 * Turns a map, or meshes of your own, into files for other tools. Rejects with a LanewayError, or with the signal's
 * reason.
 *
 * @example
 * ```js
 * const { files } = await exportMap(map, { format: 'glb', layers: ['lanes', 'marks'] });
 * for (const { name, bytes } of files) writeFileSync(name, bytes);
 * ```
 */
export async function exportMap(
  source: RoadMap | UserMesh | readonly UserMesh[],
  options: ExportOptions,
): Promise<ExportResult> {
  try {
    if (surfaceSpares && isMap(source)) await surfaceSpares.reserve(1);
    const job = new Job(source, checkedOptions(options));
    await WRITERS[job.options.format](job);
    return job.result;
  } catch (error) {
    return rethrowNamingMemory(error);
  }
}
