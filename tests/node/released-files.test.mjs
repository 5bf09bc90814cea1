// Files and links that the first release wrote. Every later one must read them whole.
import { gunzipSync } from 'node:zlib';
import { buildNavMesh, importNavMesh } from 'laneway/nav';
import { createDemo, DEMO_VERSIONS, demoNavOptions } from 'laneway/sim';
import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { controllerOf } from '../support/demos.mjs';
import { near, open, released } from '../support/maps.mjs';

// Both meshes are of a street 60 m long, with a crosswalk at 45 m and a cost of 50 for the road.
const ORIGIN = { x: 500_000, y: 4_000_000, z: 0 };
const at = (x, y, z = 0) => ({ x: ORIGIN.x + x, y: ORIGIN.y + y, z });
const WALKS = [
  [at(5, -5), at(25, -5)],
  [at(20, 6.5), at(40, 6.5)],
  [at(5, -6), at(5, 6)],
];

async function openMesh(name, mode) {
  const mesh = await importNavMesh(released(name));
  expect(mesh).toMatchObject({ mode, origin: ORIGIN, report: { tiles: 14 } });
  expect([at(45, 0), at(20, 0), at(20, 6)].map((point) => mesh.nearestPoint(point).area)).toEqual([
    'crosswalk',
    'road',
    'pavement',
  ]);
  expect(Buffer.from(mesh.save()).equals(released(name))).toBe(true);
  return mesh;
}

function expectWalks(mesh, lengths) {
  expect(WALKS.map(([from, to]) => mesh.findPath(from, to))).toMatchObject(
    lengths.map((length) => near({ length, complete: true }, 2)),
  );
}

test('a dynamic navigation file keeps its obstacles, costs and origin', async () => {
  const mesh = await openMesh('obstacles.tset', 'dynamic');
  expect([...mesh.obstacles.values()]).toEqual([
    { shape: 'box', center: at(15, -5, 1), size: { x: 3, y: 2, z: 2 }, heading: 0.3 },
    { shape: 'cylinder', center: at(30, 6.5, 1), radius: 1, height: 2 },
  ]);
  expectWalks(mesh, [20.292, 20.182, 83.958]);
  for (const id of mesh.obstacles.keys()) mesh.removeObstacle(id);
  expectWalks(mesh, [20, 20, 83.858]);
});

test('a tiled navigation file keeps its costs and origin', async () => {
  expectWalks(await openMesh('street.mset', 'tiled'), [20, 20, 83.858]);
});

// The link names the sample town, so this also fails if that changes. Its code drives otherwise in the present model.
test("a demo link's code still drives", async () => {
  const state = new URLSearchParams(released('demo-link.txt').toString().trim()).get('state');
  const stored = JSON.parse(gunzipSync(Buffer.from(state, 'base64url'))).demo;
  const map = await open(sampleTown());
  const demo = createDemo(map, stored, await buildNavMesh(map, demoNavOptions(map, stored)));
  const control = controllerOf(stored.code, stored.seed);
  for (let step = 0; step < 300; step++) demo.advance(control(demo.observe()));
  expect(stored.versions).not.toEqual(DEMO_VERSIONS);
  expect(demo.simulation.score.measures.distance).toBeGreaterThan(100);
});
