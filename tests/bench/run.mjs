// Usage: npm run bench -- [MAP...]
// Without files it takes a generated map, and Town05 and Town11 where ../shared has them.
import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { shared } from '../../scripts/project.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { measureLoading, READY } from './loading.mjs';
import { printTable } from './measure.mjs';
import { multiply } from './multiply.mjs';
import { measureRouting } from './routing.mjs';

const { positionals } = parseArgs({ allowPositionals: true });
const usual = ['Town05.xodr', 'Town11.xodrz'].map((name) => join(shared, 'maps/carla', name)).filter(existsSync);
const maps = positionals.length ? {} : { '25 sample towns': multiply(sampleTown(), 25, { x: 500, y: 360 }) };
for (const path of positionals.length ? positionals : usual) {
  const bytes = readFileSync(resolve(process.env.INIT_CWD ?? '', path));
  maps[basename(path).replace(/\.\w+$/, '')] = bytes[0] === 0x1f ? gunzipSync(bytes) : bytes;
}

const columns = {};
for (const [name, bytes] of Object.entries(maps)) {
  console.error(`measuring ${name}`);
  const loading = await measureLoading(bytes);
  columns[name] = { ...loading, ...(await measureRouting(bytes, loading[READY])) };
}
console.log(`\nMedians. Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}.\n`);
printTable(columns);
