// Usage: node city-job.mjs JOB FILE. It does one job from the file on, and prints its rows of the table as JSON.
import { pathToFileURL } from 'node:url';
import { loadMap } from 'laneway';
import { openDocument } from 'laneway/document';
import { exportMap } from 'laneway/export';

const [job, path] = process.argv.slice(2);
const file = pathToFileURL(path);
const megabytes = (lengths) => lengths.reduce((sum, length) => sum + length, 0) / 1e6;

const JOBS = {
  'load on one core': () => loadMap(file, { threads: 1 }).then(() => ({})),
  async load() {
    const map = await loadMap(file);
    return { '  roads': map.roadIds.length, '  junctions': map.junctionIds.length, '  lanes': map.laneCount };
  },
  async 'load and mesh'() {
    const { tiles } = (await loadMap(file)).buildMesh();
    return { 'triangles of lanes': tiles.reduce((sum, { lanes }) => sum + lanes.indices.length / 3, 0) };
  },
  async 'load and route'() {
    const map = await loadMap(file);
    const { min, max } = map.bounds;
    const at = (share) => ({ x: min.x + share * (max.x - min.x), y: min.y + share * (max.y - min.y) });
    const [from, to] = [0.03, 0.97].map((share) => map.locate(at(share), { maxDistance: 200, types: ['driving'] }));
    const start = performance.now();
    const { length } = map.route(from, to);
    return { '  the first route alone, ms': performance.now() - start, '  its length, km': length / 1000 };
  },
  check: async () => ({ '  findings': (await (await openDocument(file)).check()).length }),
  async crop() {
    const document = await openDocument(file);
    document.crop({ box: { min: { x: 3000, y: 3000 }, max: { x: 4000, y: 4000 } } });
    return { '  a square kilometre, MB': megabytes([document.save().length]) };
  },
  async export() {
    const sizes = [];
    const write = ({ bytes }) => void sizes.push(bytes.length);
    const geo = { definition: '+proj=tmerc +lat_0=48 +lon_0=11 +ellps=WGS84' };
    await exportMap(await loadMap(file), { format: '3dtiles', geo, write });
    return { '  3D Tiles, MB': megabytes(sizes) };
  },
};

const start = performance.now();
const rows = await JOBS[job]();
const [seconds, peak] = [(performance.now() - start) / 1000, process.resourceUsage().maxRSS / 1000];
console.log(JSON.stringify({ [`${job}: s, peak MB`]: `${seconds.toFixed(1)}, ${Math.round(peak)}`, ...rows }));
