// The script of a process that runs a demo, for one seed after another.
import { loadMap, type RoadMap, type SignEntry } from '../../core/index.ts';
import { createRecorder } from '../../recording/index.ts';
import { createDemo, demoNavOptions, type DemoSetup } from '../../sim/index.ts';
import { type DemoJob, type Driver, runWith } from './driving.ts';
import { serveJobs } from './pool.ts';
import { type PoseFormat, savePoses } from './pose-formats.ts';
import { type JobOutcome, secondsSince } from './results.ts';

export type DemoPlan = {
  map: { name: string; bytes: Uint8Array; layer: 'permanent' | 'temporary'; signs?: SignEntry[] };
  setup: Omit<DemoSetup, 'seed'>;
  driver: Driver;
  poseFormats: PoseFormat[];
};

async function meshFor(map: RoadMap, setup: DemoPlan['setup']): Promise<Parameters<typeof createDemo>[2]> {
  if (!setup.pedestrians) return undefined;
  return (await import('../../nav/build.ts')).buildNavMesh(map, demoNavOptions(map, setup));
}

serveJobs(async ({ map: { name, bytes, ...options }, setup, driver, poseFormats }: DemoPlan) => {
  // The other cores have processes of their own.
  const map = await loadMap(bytes, { ...options, threads: 1 });
  const mesh = await meshFor(map, setup);
  return async (job: DemoJob): Promise<JobOutcome> => {
    const began = performance.now();
    const demo = createDemo(map, { ...setup, seed: job.seed }, mesh);
    const recorder = poseFormats.length ? createRecorder({ map, mapName: name }) : undefined;
    try {
      const driven = await runWith(driver, demo, { ...job, onFrame: () => recorder?.add(demo.simulation) });
      return { ...driven, poses: await savePoses(recorder, poseFormats), wallTime: secondsSince(began) };
    } finally {
      demo.simulation.dispose();
    }
  };
});
