// locateMany on random points of lanes, against three-mesh-bvh casting rays down on our own mesh.
import { loadMap } from 'laneway';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { seeded } from '../../scripts/town/furniture.mjs';
import { race } from './measure.mjs';

const POINTS = 100_000;

/** Spread evenly over the length of all lanes that have a width. */
export function randomPoints(map, count) {
  const random = seeded(5);
  const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1));
  let total = 0;
  const ends = lanes.map(({ sStart, sEnd }) => (total += sEnd - sStart));
  const xyz = new Float64Array(3 * count);
  for (let made = 0; made < count;) {
    const along = random() * total;
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] < along) low = middle + 1;
      else high = middle;
    }
    const at = { ...lanes[low], s: lanes[low].sEnd - (ends[low] - along) };
    const { width } = map.lanePoint(at);
    const { x, y, z } = map.lanePoint({ ...at, offset: (random() - 0.5) * 0.9 * width });
    if (width > 0.1) xyz.set([x, y, z], 3 * made++);
  }
  return xyz;
}

function mergedLanes(map, origin) {
  const { tiles } = map.buildMesh({ tolerance: 0.01 });
  const total = (name) => tiles.reduce((sum, { lanes }) => sum + lanes[name].length, 0);
  const [positions, indices] = [new Float32Array(total('positions')), new Uint32Array(total('indices'))];
  let [values, corners] = [0, 0];
  for (const tile of tiles) {
    const shift = new Vector3().subVectors(tile.origin, origin).toArray();
    for (const index of tile.lanes.indices) indices[corners++] = index + values / 3;
    for (const value of tile.lanes.positions) positions[values] = value + shift[values++ % 3];
  }
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
}

/** All maps race together, so that their times can be compared too. */
export async function measureLocating(maps) {
  const contenders = {};
  const loaded = [];
  for (const [name, bytes] of Object.entries(maps)) {
    const map = await loadMap(bytes);
    const { min } = map.bounds;
    const xyz = randomPoints(map, POINTS);
    const bvh = new MeshBVH(mergedLanes(map, min));
    const ray = new Ray(new Vector3(), new Vector3(0, 0, -1));
    loaded.push(map);
    contenders[`${name} ours`] = () => map.locateMany(xyz);
    contenders[`${name} bvh`] = () => {
      for (let i = 0; i < xyz.length; i += 3) {
        ray.origin.set(xyz[i] - min.x, xyz[i + 1] - min.y, xyz[i + 2] - min.z + 1);
        bvh.raycastFirst(ray, DoubleSide);
      }
    };
  }
  const times = await race(contenders, 7, 2);
  for (const map of loaded) map.dispose();
  const rows = (name) => ({
    'locateMany, µs a point': (1000 * times[`${name} ours`]) / POINTS,
    '  times the rate of three-mesh-bvh': times[`${name} bvh`] / times[`${name} ours`],
  });
  return Object.fromEntries(Object.keys(maps).map((name) => [name, rows(name)]));
}
