import { expect, test } from 'vitest';
import { seeded } from '../../scripts/town/furniture.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, fixture, near, open, road } from '../support/maps.mjs';

const ids = (items) => items.map(({ id }) => id);

test('the nearest lanes, signals and objects agree with a scan', async () => {
  const map = await open(sampleTown());
  const random = seeded(1);
  for (let trial = 0; trial < 30; trial++) {
    const point = { x: 800 * random() - 400, y: 800 * random() - 400 };
    const scan = (items, count) =>
      items
        .map(({ position, radius = 0 }) => Math.max(0, Math.hypot(position.x - point.x, position.y - point.y) - radius))
        .toSorted((a, b) => a - b)
        .slice(0, count)
        .map((value) => expect.closeTo(value, 1)); // A tree's crown counts as a polygon.
    const distances = (found) => found.map(({ distance }) => distance);
    const isTree = ({ type }) => type === 'tree';
    expect(distances(map.nearestSignals(point, { count: 3 }))).toEqual(scan(map.signals, 3));
    expect(distances(map.nearestObjects(point, { count: 5, filter: isTree }))).toEqual(
      scan(map.objects.filter(isTree), 5),
    );
    const all = map.locateAll(point, { maxDistance: Infinity, types: ['driving'] }).filter(({ lane }) => lane > 0);
    expect(
      distances(map.nearestLanes(point, { count: 4, types: ['driving'], filter: ({ lane }) => lane > 0 })),
    ).toEqual(distances(all.slice(0, 4)).map((value) => expect.closeTo(value, 5)));
  }
});

test('a search can come up short, and finds a repeat where its copies stand', async () => {
  const map = await open(fixture('furniture'));
  expect(map.nearestSignals({ x: 20, y: -8 }, { count: 9, maxDistance: 2 })).toMatchObject([
    { signal: { id: 'limit' }, distance: 1 },
  ]);
  expect(map.nearestSignals({ x: 0, y: 0 }, { filter: () => false })).toEqual([]);
  expect(map.nearestSignals({ x: 1e7, y: 0 }, { count: Infinity })).toHaveLength(7);
  expect(map.nearestObjects({ x: 50, y: -12.5 })).toMatchObject([{ object: { id: 'posts' }, distance: near(0.45) }]);
  expect((await open(document(road()))).nearestObjects({ x: 0, y: 0 })).toEqual([]);
});

test('a box holds what reaches into it', async () => {
  const map = await open(fixture('furniture'));
  const { lanes, signals, objects } = map.withinBox({ min: { x: 15, y: -14 }, max: { x: 25, y: -7.9 } });
  expect([lanes.map((key) => map.lane(key).lane), ids(signals), ids(objects)]).toEqual([
    [-3, -2],
    ['limit'],
    ['posts'],
  ]);
  expect(map.withinBox({ min: { x: 50, y: 1 }, max: { x: 50.1, y: 1.1 } }).lanes).toEqual([4]);
  expect(map.withinBox({ min: { x: -Infinity, y: -Infinity, z: 1 }, max: { x: Infinity, y: Infinity } }).lanes).toEqual(
    [],
  );
  expect(map.withinBox({ min: { x: -Infinity, y: -Infinity }, max: { x: Infinity, y: Infinity } }).lanes).toHaveLength(
    5,
  );
});

test('a box inside a bend holds no lane, though their bounding boxes overlap it', async () => {
  const map = await open(document(road({ length: 31, shape: '<arc curvature="0.05"/>' })));
  const reaching = (x) => map.withinBox({ min: { x: 0, y: 20 - x }, max: { x, y: 20 } }).lanes;
  expect([reaching(16 / Math.SQRT2 - 0.02), reaching(16 / Math.SQRT2 + 0.02)]).toEqual([[], [2]]);
});

test('a polyline crosses lanes in order, and one lane more than once', async () => {
  const map = await open(document(road()));
  const crossings = map.lanesCrossed([
    { x: 10, y: -10 },
    { x: 10, y: 2 },
    { x: 90, y: 2 },
    { x: 90, y: -1 },
  ]);
  expect(crossings[1]).toMatchObject({
    entryPoint: near({ x: 10, y: 0, z: 0 }),
    exitPoint: near({ x: 90, y: 0, z: 0 }),
  });
  expect(crossings.map(({ key, entry, exit }) => ({ key, entry, exit }))).toEqual([
    near({ key: 1, entry: 6, exit: 10 }),
    near({ key: 2, entry: 10, exit: 94 }),
    near({ key: 1, entry: 94, exit: 95 }),
  ]);
  expect([
    map.lanesCrossed([]),
    map.lanesCrossed([
      { x: -1e6, y: 9 },
      { x: 1e6, y: 9 },
    ]),
  ]).toEqual([[], []]);
});

test('crossings agree with locateAll', async () => {
  const map = await open(sampleTown());
  const [from, to] = [
    { x: -20, y: -31 },
    { x: 14, y: 160 },
  ];
  const [crossings, length] = [map.lanesCrossed([from, to]), Math.hypot(34, 191)];
  expect(crossings.length).toBeGreaterThan(20);
  for (let along = 0; along < length; along += 0.37) {
    if (crossings.some(({ entry, exit }) => Math.min(Math.abs(entry - along), Math.abs(exit - along)) < 0.15)) continue;
    const here = map.locateAll({ x: from.x + (34 * along) / length, y: from.y + (191 * along) / length });
    expect(new Set(crossings.filter(({ entry, exit }) => entry < along && along < exit).map(({ key }) => key))).toEqual(
      new Set(here.map(({ key }) => key)),
    );
  }
});
