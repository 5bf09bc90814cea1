// Making a map's ground: how long it takes, and how long it holds up its thread at most.
import { loadMap } from 'laneway';
import { createGround } from 'laneway/terrain';
import { median } from './measure.mjs';

const ROUNDS = 3;

function processorMs() {
  const { user, system } = process.threadCpuUsage?.() ?? process.cpuUsage();
  return (user + system) / 1000;
}

/** Gives the processor time of the job, and of the longest stretch in which no other task could run. */
async function watch(job) {
  const start = processorMs();
  let last = start;
  let longest = 0;
  let ticker;
  const tick = () => {
    longest = Math.max(longest, processorMs() - last);
    last = processorMs();
    ticker = setImmediate(tick);
  };
  tick();
  (await job()).dispose();
  clearImmediate(ticker);
  return { whole: processorMs() - start, longest: Math.max(longest, processorMs() - last) };
}

export async function measureGround(bytes) {
  const map = await loadMap(bytes);
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await watch(() => createGround(map)));
  map.dispose();
  const whole = median(runs.map((run) => run.whole));
  const longest = Math.max(...runs.map((run) => run.longest));
  return {
    'making the ground, ms': whole,
    '  its longest task, ms': longest,
    '  that task, share of the whole': longest / whole,
  };
}
