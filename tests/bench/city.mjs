// A city that SUMO generates: 4,900 junctions on a bent and hilly grid. Each job on it runs in a process of its own.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from '../../scripts/project.mjs';
import { which } from '../../scripts/toolchain/shell.mjs';
import { measureViewing } from './viewing.mjs';

const FOLDER = join(root, 'build/city');
const CITY = join(FOLDER, 'city.xodr');
const NETWORK =
  '--grid --grid.number 70 --grid.length 110 --perturb-x norm(0,12) --perturb-y norm(0,12) --perturb-z norm(0,1) ' +
  '--default.lanenumber 3 --random-lanenumber --random-priority --tls.guess --seed 1 -o city.net.xml';
const CONVERSION =
  '-s city.net.xml --sidewalks.guess --no-turnarounds --junctions.scurve-stretch 1 --xml-validation never ' +
  '--opendrive-output new.xodr';
const JOBS = ['load on one core', 'load', 'load and mesh', 'load and route', 'check', 'crop', 'export'];

function generate() {
  mkdirSync(FOLDER, { recursive: true });
  execFileSync('netgenerate', NETWORK.split(' '), { cwd: FOLDER, stdio: 'ignore' });
  execFileSync('netconvert', CONVERSION.split(' '), { cwd: FOLDER, stdio: 'ignore' });
  rmSync(join(FOLDER, 'city.net.xml'));
  renameSync(join(FOLDER, 'new.xodr'), CITY);
}

export async function measureCity() {
  if (!existsSync(CITY) && !(which('netgenerate') && which('netconvert'))) return { 'XML, MB': 'SUMO is absent' };
  if (!existsSync(CITY)) generate();
  const script = fileURLToPath(new URL('./city-job.mjs', import.meta.url));
  const rows = JOBS.map((job) => JSON.parse(execFileSync(process.execPath, [script, job, CITY], { encoding: 'utf8' })));
  const bytes = readFileSync(CITY);
  return Object.assign(
    { 'XML, MB': bytes.length / 1e6 },
    ...rows,
    await measureViewing(bytes, { hasPicks: false, streetViews: 4 }),
  );
}
