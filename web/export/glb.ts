// Writes the whole map as one GLB.
import { offsetOf } from '../surfaces/chunks.ts';
import { FRAMES } from '../surfaces/frames.ts';
import { GltfFile, TO_Y_UP } from './gltf-file.ts';
import type { Job } from './job.ts';

export async function writeGlb(job: Job): Promise<void> {
  const { origin, frame, source } = job;
  const file = new GltfFile(source.laneCount);
  const { signs, unitsPerMetre } = FRAMES[frame];
  if (frame === 'y-up') file.root.setRotation(TO_Y_UP);
  else file.root.setScale([signs[0] * unitsPerMetre, signs[1] * unitsPerMetre, signs[2] * unitsPerMetre]);
  for await (const chunk of job.chunks()) file.add(chunk, offsetOf(chunk.origin, origin));
  job.result.triangles = file.triangles;
  await job.write({ name: `${job.name}.glb`, bytes: await file.finish(source, { origin, frame }) });
}
