// What it costs to record a run, and to open an hour of 200 objects at 25 Hz.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { loadMap } from 'laneway';
import { createRecorder } from 'laneway/recording';
import { createSimulation } from 'laneway/sim';
import { race } from './measure.mjs';

const [VEHICLES, STEPS, STEP, ROUNDS] = [150, 250, 0.04, 5];
const FORMATS = ['csv', 'fcd', 'osi', 'mcap'];

export async function measureRecorder(bytes) {
  const map = await loadMap(bytes);
  const [bare, recorded] = [0, 1].map(() => createSimulation(map, { seed: 1, vehicles: VEHICLES }));
  const run = (simulation, recorder) => {
    for (let i = 0; i < STEPS; i++) {
      simulation.step(STEP);
      recorder?.add(simulation);
    }
    return recorder;
  };
  let recorder;
  const times = await race(
    {
      bare: () => run(bare),
      recorded: () => (recorder = run(recorded, createRecorder())),
      csv: () => recorder.save('csv'),
      osi: () => recorder.save('osi'),
    },
    ROUNDS,
    1,
  );
  for (const each of [bare, recorded, map]) each.dispose();
  return {
    [`a run of ${VEHICLES} vehicles, recorded at 25 Hz, against the bare run`]: times.recorded / times.bare,
    '  saving it as CSV, against the bare run': times.csv / times.bare,
    '  saving it as OSI, against the bare run': times.osi / times.bare,
  };
}

/** Each format is read in a process of its own, whose peak of memory is then the reader's. */
export function measureRecordings() {
  const script = fileURLToPath(new URL('recorded-hour.mjs', import.meta.url));
  return Object.fromEntries(
    FORMATS.map((format) => {
      console.error(`measuring an hour of ${format}`);
      return [
        `an hour of ${format}`,
        JSON.parse(execFileSync(process.execPath, [script, format], { encoding: 'utf8' })),
      ];
    }),
  );
}
