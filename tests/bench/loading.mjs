// From uncompressed bytes to a map with its mesh, against a DOM parse of the same bytes.
import { loadMap } from 'laneway';
import { XmlDocument } from 'libxml2-wasm';
import { race } from './measure.mjs';
import { multiply } from '../support/multiply.mjs';

export const READY = 'the same and a 1 cm mesh, ms';

/** The size of the wasm memory, which never shrinks and so is its peak. */
const wasmBytes = (map) => map[Symbol.for('laneway.engine')].wasmBytes;

/** The other parts compare their work with this, and so take it on one core too. */
export async function makeReady(bytes, threads = 1) {
  const map = await loadMap(bytes, { threads });
  const { tiles } = map.buildMesh({ tolerance: 0.01 });
  const triangles = (kind) => tiles.reduce((sum, tile) => sum + tile[kind].indices.length / 3, 0);
  const counts = { memory: wasmBytes(map), lanes: triangles('lanes'), marks: triangles('marks') };
  map.dispose();
  return counts;
}

export async function tenfold(bytes) {
  const map = await loadMap(bytes);
  const { min, max } = map.bounds;
  map.dispose();
  return multiply(bytes.toString(), 10, { x: max.x - min.x, y: max.y - min.y });
}

export async function measureScaling(small, large) {
  const counts = {};
  const contender = (name, bytes) => async () => void (counts[name] = await makeReady(bytes));
  const times = await race({ small: contender('small', small), large: contender('large', large) }, 5, 1);
  return {
    'XML, MB': large.length / 1e6,
    [READY]: times.large,
    'peak wasm memory, MB': counts.large.memory / 1e6,
    'time to load, against one copy': times.large / times.small,
    'wasm memory, against one copy': counts.large.memory / counts.small.memory,
  };
}

export async function measureLoading(bytes) {
  let last;
  const cache = new Map();
  const rounds = bytes.length > 1e8 ? 3 : Math.min(Math.ceil(3e8 / bytes.length), 31);
  const times = await race(
    {
      dom: () => XmlDocument.fromBuffer(bytes).dispose(),
      load: async () => (await loadMap(bytes, { threads: 1 })).dispose(),
      ready: async () => void (last = await makeReady(bytes)),
      together: () => makeReady(bytes, 2),
      cached: async () => (await loadMap(bytes, { cache })).dispose(),
    },
    rounds,
    bytes.length > 1e8 ? 0 : 3,
  );
  return {
    'XML, MB': bytes.length / 1e6,
    'DOM parse by libxml2-wasm, ms': times.dom,
    'parse, graph and index, ms': times.load,
    [READY]: times.ready,
    '  times the DOM parse, on one core': times.ready / times.dom,
    '  times the DOM parse, on two': times.together / times.dom,
    'loading from a cache, against parsing on one core': times.cached / times.load,
    'triangles of lanes': last.lanes,
    'triangles of marks': last.marks,
    'peak wasm memory, MB': last.memory / 1e6,
  };
}
