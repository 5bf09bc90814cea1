import * as fc from 'fast-check';
import { exportMap } from 'laneway/export';
import { createSimulation } from 'laneway/sim';
import { createHills, createTerrain, sketchRoad, sketchRoads } from 'laneway/terrain';
import { expect, test } from 'vitest';
import { open } from '../support/maps.mjs';
import { turn } from '../support/meshes.mjs';
import { seeded } from '../support/random.mjs';

const places = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));

function terrainOf(heightAt, { side = 101, cellSize = 4, origin = { x: -200, y: -200 } } = {}) {
  const heights = new Float32Array(side * side).map((_, i) =>
    heightAt(origin.x + (i % side) * cellSize, origin.y + Math.floor(i / side) * cellSize),
  );
  return createTerrain({ heights, columns: side, rows: side, cellSize, origin });
}

function trianglesOf({ origin, positions, uvs, indices }) {
  const corner = (i) => ({
    x: origin.x + positions[3 * i],
    y: origin.y + positions[3 * i + 1],
    z: origin.z + positions[3 * i + 2],
    u: uvs[2 * i],
    v: uvs[2 * i + 1],
  });
  return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((j) => corner(indices[3 * i + j])));
}

/** The outline through the mesh's own corners, by their texture coordinates: the footprint of all quads. */
function footprint(triangles) {
  const [left, right] = [0, 1].map((side) =>
    triangles
      .flat()
      .filter(({ u }) => Math.abs(u - side) < 1e-6)
      .toSorted((a, b) => a.v - b.v),
  );
  const ring = [...right, ...left.toReversed()];
  return ring.reduce((sum, point, i) => sum + turn(ring[0], point, ring[(i + 1) % ring.length]) / 2, 0);
}

test('on any rough ground, a road lies at its height plus the lift, and covers its footprint once', async () => {
  const road = fc.array(fc.integer({ min: -25, max: 25 }), { minLength: 2, maxLength: 7 });
  const ground = fc.record({ seed: fc.nat(), cellSize: fc.constantFrom(0.7, 2, 9.3), far: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(
      road,
      ground,
      fc.integer({ min: 1, max: 4 }),
      fc.constantFrom(undefined, 0, 0.2),
      async (swings, { seed, cellSize, far }, lanes, lift) => {
        const [random, origin] = [seeded(seed), far ? { x: 512_345.67, y: 5_412_345.89 } : { x: -50, y: 3 }];
        const terrain = await terrainOf((x) => 900 + 0.1 * (x - origin.x) + 0.5 * cellSize * random(), {
          side: Math.ceil(300 / cellSize),
          cellSize,
          origin,
        });
        const points = swings.map((swing, i) => ({ x: origin.x + 20 + 40 * i, y: origin.y + 100 + swing }));
        const { mesh, length, problems } = sketchRoad(terrain, points, { lanes, lift });
        const triangles = trianglesOf(mesh);
        const middles = triangles.map(([a, b, c]) => ({
          x: (a.x + b.x + c.x) / 3,
          y: (a.y + b.y + c.y) / 3,
          z: (a.z + b.z + c.z) / 3,
        }));
        expect(
          [...triangles.flat(), ...middles].filter(
            ({ x, y, z }) => !(Math.abs(z - terrain.heightAt(x, y) - (lift ?? 0.01)) < 0.001),
          ),
        ).toEqual([]);
        const areas = triangles.map((corners) => turn(...corners) / 2);
        const area = areas.reduce((sum, part) => sum + Math.abs(part));
        expect([area / footprint(triangles), area / (length * 3.5 * lanes)]).toEqual([
          expect.closeTo(1, 5),
          expect.closeTo(1, 3),
        ]);
        expect([areas.some((part) => part < -1e-4), problems.some(({ code }) => code === 'crossing')]).toEqual([
          false,
          false,
        ]);
        terrain.dispose();
      },
    ),
    { numRuns: 25, seed: 10 },
  );
});

test('u and v are the place across and along the road, in a hairpin too', async () => {
  const { mesh, xodr, length } = sketchRoad(await terrainOf(() => 0), places(0, 0, 40, 0, 44, 9, 40, 18, 0, 18), {
    tileLength: 5,
  });
  const map = await open(xodr);
  for (const [a, b, c] of trianglesOf(mesh)) {
    const middle = Object.fromEntries(['x', 'y', 'u', 'v'].map((name) => [name, (a[name] + b[name] + c[name]) / 3]));
    for (const { x, y, u, v } of [a, b, c, middle]) {
      const exact = map.roadPoint({ road: '1', s: Math.min(5 * v, length), t: 7 * (0.5 - u) });
      if (Math.hypot(exact.x - x, exact.y - y) > 0.05) expect.unreachable(`${u}, ${v} is at ${x}, ${y}`);
    }
  }
  const [us, vs] = [0, 1].map((axis) => mesh.uvs.filter((_, i) => i % 2 === axis).toSorted());
  expect([us[0], us.at(-1), vs[0], vs.at(-1)]).toEqual([0, 1, expect.closeTo(0, 6), expect.closeTo(length / 5, 4)]);
});

test('four points give their Bézier curve, and more a B-spline through the two ends', async () => {
  const terrain = await terrainOf(() => 0);
  const bezier = await open(sketchRoad(terrain, places(0, 0, 0, 80, 100, 80, 100, 0)).xodr);
  expect(bezier.roadPoint({ road: '1', s: bezier.road('1').length / 2, t: 0 })).toMatchObject({
    x: expect.closeTo(50, 3),
    y: expect.closeTo(60, 3),
  });
  // Away from the ends, a knot lies at a sixth of each neighbour and two thirds of its own point.
  const { xodr, length } = sketchRoad(terrain, places(-150, 0, -100, 0, -50, 0, 0, 60, 50, 0, 100, 0, 150, 0));
  const map = await open(xodr);
  expect(
    [0, 0.5, 1].map((share) => map.roadPoint({ road: '1', s: share * length, t: 0 })).flatMap(({ x, y }) => [x, y]),
  ).toEqual([-150, 0, 0, 40, 150, 0].map((value) => expect.closeTo(value, 2)));
});

test('on a tilted plane the OpenDRIVE surface is exact, and on hills within the error that is reported', async () => {
  const points = places(-150, -100, 0, -150, 150, 0, 0, 150, -100, 50);
  for (const [terrain, most] of [
    [await terrainOf((x, y) => 0.15 * x - 0.2 * y), 0.003],
    [await createHills({ seed: 5, relief: 120 }), 0.3],
  ]) {
    const { xodr, error, length } = sketchRoad(terrain, points, { lanes: 3, pavementWidth: 2 });
    const map = await open(xodr);
    const gaps = Array.from({ length: 900 }, (_, i) =>
      map.lanePoint({ road: '1', lane: [2, 1, -1, -2, -3][i % 5], s: (length * i) / 900 }),
    ).map(({ x, y, z }) => Math.abs(z - 0.01 - terrain.heightAt(x, y)));
    expect([
      map.diagnostics,
      map.header.version,
      Math.max(...gaps) <= error.max + 0.002,
      error.max < most,
      error.rms < error.max,
    ]).toEqual([[], '1.8', true, true, true]);
  }
});

test.each([
  ['a loop', [places(0, -150, 150, -150, 150, 150, -150, 150, -150, -150, 0, -150)], { lanes: 2 }],
  [
    'three roads that meet head on',
    [places(0, -150, 150, -100, 150, 50), places(-150, 50, 0, 190, 150, 50.001), places(-150, 50, -150, -100, 0, -150)],
    { lanes: 3, pavementWidth: 2 },
  ],
])('%s is linked all round, and takes routes, traffic and exports', async (_, roads, options) => {
  const { xodr, length, problems } = sketchRoads(await createHills({ seed: 2, relief: 40 }), roads, {
    ...options,
    name: '<&"\n',
    geoReference: '+proj=tmerc +lat_0=48 +lon_0=11 +ellps=WGS84',
  });
  const map = await open(xodr);
  expect([map.diagnostics, problems, map.connectivity().deadEnds, map.header.name]).toEqual([[], [], [], '<&" ']);
  expect(map.route({ road: '1', lane: -1, s: 50 }, { road: '1', lane: -1, s: 40 }).length / length).toBeCloseTo(1, 1);
  const simulation = createSimulation(map, { seed: 1, vehicles: 20 });
  simulation.step(120);
  expect([simulation.vehicles.count, Math.min(...simulation.vehicles.speed) > 2]).toEqual([20, true]);
  expect((await exportMap(map, { format: '3dtiles' })).triangles).toBeGreaterThan(100);
});

test.each([
  ['tight-bend', places(0, 0, 50, 0, 50, 3, 0, 3), /half width of 3.5 m, near \d+, \d/],
  ['tight-bend', places(0, 0, 50, 0, 20, 0), /half width/],
  ['tight-bend', places(0, 0, 50, 0, 0, 0), /half width/],
  ['repeated-point', places(0, 0, 50, 0, 50, 0, 90, 9), /50.0, 0.0 twice/],
  ['repeated-point', places(5, 5, 5, 5), /twice/],
  ['off-terrain', places(0, 0, 250, 0), /250.0, 0.0, is off the terrain/],
  ['off-terrain', places(0, 199, 100, 199), /edge of road 1 leaves/],
  ['invalid-argument', places(0, 0), /at least two points/],
  ['invalid-argument', places(0, 0, NaN, 0), /finite/],
])('%s is refused, and the terrain still works', async (code, points, message) => {
  const terrain = await terrainOf(() => 0);
  expect(() => sketchRoad(terrain, points)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
  expect(sketchRoad(terrain, places(0, 0, 30, 40)).length).toBeCloseTo(50, 9);
});

test('a cliff, a crossing and a branch are reported where they are', async () => {
  const problemsOf = async (heightAt, ...roads) =>
    sketchRoads(await terrainOf(heightAt), roads).problems.map(({ code, position: { x, y } }) => [
      code,
      20 * Math.round(x / 20) + 0,
      20 * Math.round(y / 20) + 0,
    ]);
  expect(await problemsOf((x) => (x > 58 ? 20 : 0), places(0, 0, 150, 0))).toEqual([
    ['poor-fit', 60, 0],
    ['steep-grade', 60, 0],
  ]);
  expect(await problemsOf(() => 0, places(-100, 40, 100, 40), places(20, -100, 20, 100))).toEqual([
    ['crossing', 20, 40],
  ]);
  expect((await problemsOf(() => 0, places(-100, 0, 150, 150, -150, 150, 100, 0)))[0][0]).toBe('crossing');
  expect((await problemsOf(() => 0, places(0, 0, 90, 0), places(0, 0, -90, 0), places(0, 0, 0, 90)))[0]).toEqual([
    'branch',
    0,
    0,
  ]);
});
