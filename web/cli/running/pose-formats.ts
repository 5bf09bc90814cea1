// Turns a run's frames into the bytes of its files of poses.
import type { Recorder } from '../../recording/index.ts';

export const POSE_FORMATS = ['csv', 'osi'] as const;
export type PoseFormat = (typeof POSE_FORMATS)[number];
export type Poses = Partial<Record<PoseFormat, Uint8Array>>;

export async function savePoses(recorder: Recorder | undefined, formats: PoseFormat[]): Promise<Poses | undefined> {
  if (!recorder) return undefined;
  const poses: Poses = {};
  for (const format of formats) poses[format] ??= new Uint8Array(await (await recorder.save(format)).arrayBuffer());
  return poses;
}
