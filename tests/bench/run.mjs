// Usage: npm run bench -- [--only PART,...] [--baseline FOLDER] [MAP...]
// Without files it takes a generated map, and Town05 and Town11 where ../shared has them.
// The baseline is a built checkout of another release, with whose frames the part `frames` compares.
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { shared } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { CHECK, EDIT, measureChecking } from './checking.mjs';
import { measureCity } from './city.mjs';
import { measureDraping } from './draping.mjs';
import { measureExporting } from './exporting.mjs';
import { measureLoading, measureScaling, READY, tenfold } from './loading.mjs';
import { measureLocating } from './locating.mjs';
import { printTable } from './measure.mjs';
import { multiply } from '../support/multiply.mjs';
import { measureNavigating } from './navigating.mjs';
import { measureGround } from './ground.mjs';
import { measureGuiding } from './guiding.mjs';
import { measurePlaying } from './playing.mjs';
import { measureRecorder, measureRecordings } from './recording.mjs';
import { measureRouting } from './routing.mjs';
import { measureScoring } from './scoring.mjs';
import { measureSettingUp, measureSimulating } from './simulating.mjs';
import { measureStaging } from './staging.mjs';
import { measureFrames, measureReopening, measureViewing } from './viewing.mjs';

const PARTS = [
  'loading',
  'routing',
  'guiding',
  'locating',
  'checking',
  'scoring',
  'simulating',
  'staging',
  'playing',
  'exporting',
  'navigating',
  'draping',
  'recording',
  'viewing',
  'reopening',
  'frames',
  'scaling',
  'city',
];

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, baseline: { type: 'string' } },
});
const baseline = values.baseline && resolve(process.env.INIT_CWD ?? '', values.baseline);
const parts = values.only?.split(',') ?? PARTS;
if (parts.some((part) => !PARTS.includes(part))) throw new Error(`--only takes any of ${PARTS.join(',')}`);
const usual = ['Town05.xodr', 'Town11.xodrz'].map((name) => join(shared, 'maps/carla', name)).filter(existsSync);
const maps = positionals.length ? {} : { '25 sample towns': multiply(sampleTown(), 25, { x: 500, y: 360 }) };
for (const path of positionals.length ? positionals : usual) {
  const bytes = readFileSync(resolve(process.env.INIT_CWD ?? '', path));
  maps[basename(path).replace(/\.\w+$/, '')] = bytes[0] === 0x1f ? gunzipSync(bytes) : bytes;
}

const columns = {};
// A part that fails does not take the others' figures with it.
process.on('exit', () => {
  console.log(
    `\nMedians. Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}, software rendering.\n`,
  );
  printTable(columns);
});
const locating = parts.includes('locating') ? await measureLocating(maps) : {};
for (const [name, bytes] of Object.entries(maps)) {
  console.error(`measuring ${name}`);
  const rows = (columns[name] = {});
  if (['loading', 'routing', 'guiding'].some((part) => parts.includes(part)))
    Object.assign(rows, await measureLoading(bytes));
  if (parts.includes('routing')) Object.assign(rows, await measureRouting(bytes, rows[READY]));
  if (parts.includes('guiding')) Object.assign(rows, await measureGuiding(bytes, rows[READY]));
  Object.assign(rows, locating[name]);
  if (parts.includes('checking')) Object.assign(rows, await measureChecking(bytes));
  if (parts.includes('scoring')) Object.assign(rows, await measureScoring(bytes));
  if (parts.includes('simulating')) Object.assign(rows, await measureSimulating(bytes));
  if (parts.includes('staging')) Object.assign(rows, await measureStaging(bytes));
  if (parts.includes('playing')) Object.assign(rows, await measurePlaying(bytes));
  if (parts.includes('recording')) Object.assign(rows, await measureRecorder(bytes));
  if (parts.includes('exporting')) Object.assign(rows, await measureExporting(bytes));
  if (parts.includes('navigating')) Object.assign(rows, await measureNavigating(bytes));
  if (parts.includes('draping')) Object.assign(rows, await measureGround(bytes));
  if (parts.includes('viewing')) Object.assign(rows, await measureViewing(bytes));
  if (parts.includes('reopening')) Object.assign(rows, await measureReopening(bytes));
  if (parts.includes('frames')) Object.assign(rows, await measureFrames(bytes, baseline));
}
if (parts.includes('simulating')) columns['lone lights'] = await measureSettingUp();
if (parts.includes('draping')) columns['seeded hills'] = await measureDraping();
if (parts.includes('recording')) Object.assign(columns, measureRecordings());
if (parts.includes('scaling')) {
  const [name, bytes] = Object.entries(maps).at(-1);
  console.error(`measuring ten times ${name}`);
  const large = await tenfold(bytes);
  const checked = parts.includes('checking') && (await measureChecking(large));
  columns[`10 × ${name}`] = {
    ...(checked && {
      ...checked,
      'time to check, against one copy': checked[CHECK] / columns[name][CHECK],
      'time to edit, against one copy': checked[EDIT] / columns[name][EDIT],
    }),
    ...(await measureScaling(bytes, large)),
    ...(parts.includes('viewing') && (await measureViewing(large, { hasPicks: false }))),
  };
}
if (parts.includes('city')) columns['a city'] = await measureCity();
