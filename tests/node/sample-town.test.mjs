import { expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { gap, open } from '../support/maps.mjs';
import { heightsAt, triangles } from '../support/meshes.mjs';

test('the sample town is sound, and its linked lanes meet', async () => {
  const map = await open(sampleTown());
  expect(map.diagnostics).toEqual([]);
  const end = (lane, isExit) => map.lanePoint({ ...lane, s: isExit === lane.direction > 0 ? lane.sEnd : lane.sStart });
  const lanes = Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1));
  for (const lane of lanes) {
    for (const key of lane.successors) expect(gap(end(lane, true), end(map.lane(key), false))).toBeLessThan(1e-4);
  }
  // Three roads leave the town, with five lanes out.
  expect(lanes.filter(({ type, successors }) => type === 'driving' && !successors.length)).toHaveLength(5);
  expect(map.signals.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['trafficLight', 'stop', 'giveWay', 'speedLimit']),
  );
  expect(map.objects.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['crosswalk', 'tree', 'building', 'bridge']),
  );
});

test('its roads have no steps', async () => {
  const map = await open(sampleTown());
  const steps = map.roadIds.flatMap((road) => {
    const heights = Array.from(
      { length: 10 * map.road(road).length },
      (_, i) => map.roadPoint({ road, s: i / 10, t: 3 }).z,
    );
    return heights.filter((z, i) => Math.abs(z - (heights[i - 1] ?? z)) > 0.015).map(() => road);
  });
  expect(steps).toEqual([]);
});

test('holes in its junctions are paved just below the lanes, and nothing outside is', async () => {
  const map = await open(sampleTown());
  const fill = triangles(map.buildMesh(), 'ground').filter(([{ key }]) => key === 0);
  let holes = 0;
  for (let x = -4; x <= 4; x += 0.13) {
    for (let y = 88; y <= 104; y += 0.13) {
      if (map.locate({ x, y })) continue;
      holes++;
      expect(heightsAt(fill, { x, y })[0]).toBeCloseTo(-0.03, 4);
    }
  }
  expect(holes).toBeGreaterThan(100);
  for (const corner of fill.flat()) expect(map.locate(corner, { maxDistance: 3 })).not.toBeNull();
  expect(heightsAt(fill, { x: 16, y: 19 })).toEqual([]);
});
