// GeoJSON at the antimeridian and the poles, and polygons with holes.
import * as fc from 'fast-check';
import { exportMap } from 'laneway/export';
import { expect, test } from 'vitest';
import { Pieces } from '../../web/core/pieces.ts';
import { writeGeometry } from '../../web/export/geojson-geometry.ts';
import { singleRing, withHoles } from '../../web/surfaces/plans.ts';
import { document, open, road } from '../support/maps.mjs';
import { text } from '../support/read-back.mjs';

const steps = (ring) => ring.slice(1).map((to, i) => [ring[i], to]);
const areaOf = (ring) =>
  steps(ring).reduce((sum, [[ax, ay], [bx, by]]) => sum + ((ax - bx) * (ay + by - 2 * ring[0][1])) / 2, 0);
const partsOf = ({ type, coordinates }) => (type.startsWith('Multi') ? coordinates : [coordinates]);
const totalArea = (geometry) =>
  partsOf(geometry)
    .flat()
    .reduce((sum, ring) => sum + areaOf(ring), 0);
const flat = (corners) => Float64Array.from(corners.flatMap(([x, y, z = 0]) => [x, y, z]));
const box = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];
const isInRing = ([x, y], ring) =>
  steps(ring).filter(([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay))
    .length %
    2 ===
  1;
const isInPolygon = (point, [outline, ...holes]) =>
  isInRing(point, outline) && !holes.some((hole) => isInRing(point, hole));

/** Writes a shape whose x and y are degrees, with x counted from the antimeridian. */
function written(kind, outline, ...holes) {
  const out = new Pieces();
  const globe = { toLonLat: ({ x, y, z }) => ({ lon: 180 + x, lat: y, alt: z }) };
  writeGeometry(out, globe, [{ kind, points: flat(outline), holes: holes.map(flat) }]);
  return JSON.parse(text({ bytes: out.join() }));
}

function expectSound(geometry) {
  for (const polygon of partsOf(geometry)) {
    for (const [index, ring] of polygon.entries()) {
      expect([ring.at(-1), Math.sign(areaOf(ring))]).toEqual([ring[0], index ? -1 : 1]);
      expect(steps(ring).filter(([[a], [b]]) => Math.abs(a) > 180 || Math.abs(a - b) > 90)).toEqual([]);
    }
  }
}

test.each([0, -40, -100])('a road that starts %i m from the antimeridian keeps its area', async (x) => {
  const map = await open(document(road({ x, hdg: x === -40 ? 0.4 : 0 })));
  const [cut, whole] = await Promise.all(
    [180, 0].map(async (lon) => {
      const geo = { definition: `+proj=tmerc +lat_0=-16.8 +lon_0=${lon}` };
      return JSON.parse(text((await exportMap(map, { format: 'geojson', geo })).files[0])).features;
    }),
  );
  const prefix = x === -40 ? 'Multi' : '';
  expect(cut.map(({ geometry }) => geometry.type)).toEqual(whole.map(({ geometry }) => prefix + geometry.type));
  for (const [index, { geometry }] of cut.entries()) {
    if (geometry.type.endsWith('Polygon')) {
      expectSound(geometry);
      expect(totalArea(geometry) / totalArea(whole[index].geometry)).toBeCloseTo(1, 4);
    } else for (const line of partsOf(geometry)) expect(new Set(line.map(([lon]) => Math.sign(lon))).size).toBe(1);
  }
});

test('a line is cut where it crosses, and not where it touches', () => {
  expect(
    written('line', [
      [-1, 10, 0],
      [3, 14, 8],
    ]).coordinates,
  ).toEqual([
    [
      [179, 10, 0],
      [180, 11, 2],
    ],
    [
      [-180, 11, 2],
      [-177, 14, 8],
    ],
  ]);
  expect(
    written('line', [
      [0, 0],
      [0, 1],
      [1, 1],
      [0, 2],
      [0, 3],
      [1, 3],
    ]).coordinates.map(([lon]) => lon),
  ).toEqual([-180, -180, -179, -180, -180, -179]);
});

test.each([
  ['far from the cut', box(1, 0, 9, 8), [box(2, 2, 4, 4)], [2], 60],
  ['on each side', box(-4, 0, 4, 8), [box(1, 2, 3, 4), box(-3, 2, -1, 4).toReversed()], [2, 2], 56],
  ['across the cut', box(-4, 0, 4, 8).toReversed(), [box(-1, 2, 1, 4)], [1, 1], 60],
  ['along the cut', box(-4, 0, 4, 8), [box(0, 2, 2, 4)], [1, 1], 60],
])('holes %s run clockwise', (_, outline, holes, ringCounts, area) => {
  const geometry = written('area', outline, ...holes);
  expectSound(geometry);
  expect([partsOf(geometry).map(({ length }) => length), totalArea(geometry)]).toEqual([ringCounts, area]);
});

test('the pieces of a concave polygon with a hole cover what it does', () => {
  const radii = fc.array(fc.integer({ min: 4, max: 12 }), { minLength: 8, maxLength: 24 });
  const property = fc.property(radii, fc.integer({ min: -12, max: 12 }), fc.boolean(), (given, shift, isReversed) => {
    // Whole degrees of longitude put many corners and edges right on the antimeridian.
    const outline = given.map((radius, i) => {
      const angle = (2 * Math.PI * i) / given.length;
      return [Math.round(radius * Math.cos(angle)) + shift, radius * Math.sin(angle)];
    });
    const hole = box(shift - 1, -1, shift + 1, 1);
    const geometry = written('area', isReversed ? outline.toReversed() : outline, hole);
    const rings = [outline, hole].map((ring) => [...ring, ring[0]]);
    expect(totalArea(geometry)).toBeCloseTo(areaOf(rings[0]) - 4, 6);
    for (let i = 0; i < 100; i++) {
      const [x, y] = [shift + ((i * 7.31) % 24) - 12.003, ((i * 3.17) % 24) - 12.003];
      const pieces = partsOf(geometry).filter((polygon) => isInPolygon([x > 0 ? x - 180 : x + 180, y], polygon));
      expect(pieces.length > 0).toBe(isInPolygon([x, y], rings));
    }
  });
  fc.assert(property, { seed: 14, numRuns: 150 });
});

test.each([1, -1])('a polygon around the pole at %i times 90 degrees reaches it', (side) => {
  const circle = (lat) => [-170, -80, 10, 100].map((x) => [x, side * lat]);
  for (const outline of [circle(88), circle(88).toReversed()]) {
    expect(totalArea(written('area', outline))).toBe(2 * 360);
    expect(totalArea(written('area', outline, circle(89)))).toBe(360);
  }
});

test('a hole goes to the latest area of its key, and is outside the solid of a navigation mesh', () => {
  const [outline, hole] = [box(0, 0, 9, 9), box(3, 3, 6, 6)].map(flat);
  const plans = withHoles([
    { key: 2, kind: 'hole', points: hole },
    { key: 1, kind: 'area', points: outline },
    { key: 1, kind: 'area', points: outline },
    { key: 1, kind: 'line', points: hole },
    { key: 2, kind: 'area', points: outline },
    { key: 1, kind: 'hole', points: hole },
  ]);
  expect(plans.map(({ holes }) => holes)).toEqual([undefined, [hole], undefined, undefined]);
  const ring = singleRing(plans[1]);
  const inside = [
    [1, 2],
    [2, 1],
    [4, 5],
    [8, 5],
  ].map((point) => isInRing(point, [...ring, ring[0]]));
  expect(inside).toEqual([true, true, false, true]);
});
