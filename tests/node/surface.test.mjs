// Lateral profiles and layers, with answers worked out from the standard's formulas.
import { expect, test } from 'vitest';
import { cubic, document, fixture, lane, near, open, road, section } from '../support/maps.mjs';
import { extent, heightsAt, triangles, vertices } from '../support/meshes.mjs';

test.each([
  ['crossfall', 10, 6, -6 * Math.tan(0.02)],
  ['crossfall', 60, 6, -6 * Math.tan(0.05)],
  ['crossfall', 60, -6, -6 * Math.tan(0.02)],
  // dt = t - 1. The left inner strip is 3 wide, and the right one 5.
  ['strips', 50, 3, 0.15 + 0.02 * 2],
  ['strips', 50, 6, 0.15 + 0.02 * 3 + 0.05 * 2 ** 2],
  ['strips', 50, -2, 0.15 + 0.03 * -3],
  ['strips', 80, -7, 0.03 + 0.004 * (-3) ** 3],
  ['crown', 50, 2, 0.16 * 10 - 0.01 * 100],
])('%s at s = %d, t = %d', async (id, s, t, z) => {
  const map = await open(fixture('surfaces'));
  const y = 100 * map.roadIds.indexOf(id) + t;
  expect(map.roadPoint({ road: id, s, t })).toMatchObject(near({ x: s, y, z }));
  expect(map.locate({ x: s, y })).toMatchObject(near({ road: id, s, t }));
});

test('banking rolls about the pitched line, and a level lane keeps its width in plan', async () => {
  const map = await open(fixture('surfaces'));
  const [roll, pitch] = [0.3, Math.atan(0.1)];
  const rise = 4 * Math.sin(roll);
  const edge = { x: 100 - rise * Math.sin(pitch), y: 300 + 4 * Math.cos(roll), z: 10 + rise * Math.cos(pitch) };
  expect(map.lanePoint({ road: 'banked-hill', lane: 1, s: 100, offset: 2 })).toMatchObject(near(edge));
  const pavement = { x: edge.x - 0.15 * Math.sin(pitch), y: edge.y + 2, z: edge.z + 0.15 * Math.cos(pitch) };
  expect(map.lanePoint({ road: 'banked-hill', lane: 2, s: 100, offset: 1 })).toMatchObject(near(pavement));
});

test('the mesh follows a surface that curves across its lanes', async () => {
  const map = await open(fixture('surfaces'));
  const all = triangles(map.buildMesh({ tolerance: 0.005 }), 'lanes');
  for (const id of ['crossfall', 'strips', 'crown']) {
    for (let t = -7.9; t < 8; t += 0.37) {
      const point = map.roadPoint({ road: id, s: 50.7 + 3 * t, t });
      // The right strips meet at a step, at t = -4, which one border cannot follow on both sides.
      if (id !== 'strips' || Math.abs(t + 4) > 0.3)
        expect(Math.abs(heightsAt(all, point)[0] - point.z)).toBeLessThan(0.005);
    }
  }
});

test('the mesh keeps its tolerance in height on a road that rolls to 75 degrees', async () => {
  const map = await open(
    document(road({ inner: `<lateralProfile>${cubic('superelevation', 0, 0.013)}</lateralProfile>` })),
  );
  const all = triangles(map.buildMesh({ tolerance: 0.01 }), 'lanes');
  for (let s = 0.3; s < 100; s += 0.37) {
    const point = map.lanePoint({ road: '1', lane: 1, s });
    expect(Math.abs(heightsAt(all, point)[0] - point.z)).toBeLessThan(0.01);
  }
});

test('temporary lanes are left out by default, and override the others on request', async () => {
  const permanent = await open(fixture('layers'));
  expect(permanent.road('1').sections).toHaveLength(1);
  expect(permanent.diagnostics).toMatchObject([{ code: 'temporary-layer', severity: 'info' }]);
  const map = await open(fixture('layers'), { layer: 'temporary' });
  expect(map.road('1').sections.map(({ sStart, sEnd }) => [sStart, sEnd])).toEqual([
    [0, 30],
    [30, 70],
    [70, 100],
  ]);
  const at = (s) => ({ road: '1', lane: -1, s });
  expect([20, 50, 80].map((s) => map.lanePoint(at(s)).width)).toEqual([4, 3, 4]);
  expect(map.lanePoint(at(50)).y).toBe(-2);
  expect(map.lane(map.laneKey(at(50)))).toMatchObject({
    predecessors: [map.laneKey(at(20))],
    successors: [map.laneKey(at(80))],
  });
});

test('the side that a singleSide section leaves out stays linked', async () => {
  const map = await open(fixture('cases/single-side-sections'));
  expect(map.lane(map.laneKey({ road: '1', lane: 1, s: 30 })).successors).toEqual([
    map.laneKey({ road: '1', lane: 1, s: 10 }),
  ]);
});

test('a raised lane gets upright faces on both sides', async () => {
  const pavement = lane(-2, { type: 'sidewalk', inner: '<height sOffset="0" inner="0.15" outer="0.2"/>' });
  const map = await open(
    document(
      road({ lanes: section({ right: [lane(-1, { inner: '<roadMark sOffset="0" type="curb"/>' }), pavement] }) }),
    ),
  );
  const faces = vertices(map.buildMesh(), 'ground');
  expect(extent(faces.filter(({ y }) => y > -6))).toEqual({ x: [0, 100], y: [-4, -4], z: [0, 0.15] });
  expect(extent(faces.filter(({ y }) => y < -6))).toEqual({ x: [0, 100], y: [-8, -8], z: [0, 0.2] });
});

test('right borders that are written as distances are mirrored', async () => {
  const right = [3, 7].map((t, i) => lane(-i - 1, { width: cubic('border', t) }));
  const map = await open(document(road({ lanes: section({ right }) })));
  expect(map.lanePoint({ road: '1', lane: -2, s: 1 })).toMatchObject({ y: -5, width: 4 });
});
