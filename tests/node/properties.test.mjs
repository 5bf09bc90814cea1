// Seeded property tests on random roads.
import * as fc from 'fast-check';
import { loadMap } from 'laneway';
import { expect, test } from 'vitest';
import { cubic, document, gap, lane, road, section } from '../support/maps.mjs';
import { heightsAt, triangles, turn } from '../support/meshes.mjs';

const between = (low, high) => fc.integer({ min: 0, max: 1e6 }).map((step) => low + ((high - low) * step) / 1e6);
const curvature = between(-0.02, 0.02);
const shape = fc.oneof(
  fc.constant('<line/>'),
  curvature.map((k) => `<arc curvature="${k}"/>`),
  fc.tuple(curvature, curvature).map(([from, to]) => `<spiral curvStart="${from}" curvEnd="${to}"/>`),
  fc.tuple(between(-0.004, 0.004), between(-2e-5, 2e-5)).map(([c, d]) => `<poly3 a="0" b="0" c="${c}" d="${d}"/>`),
  fc
    .tuple(between(-10, 10), between(-20, 20), between(-10, 10))
    .map(
      ([cU, cV, dV]) => `<paramPoly3 aU="0" bU="${100 - cU}" cU="${cU}" dU="0" aV="0" bV="0" cV="${cV}" dV="${dV}"/>`,
    ),
);
const side = (sign) =>
  fc
    .tuple(
      fc.array(fc.tuple(between(1.5, 4), between(-0.01, 0.02), between(0, 0.3), fc.boolean()), {
        minLength: 1,
        maxLength: 3,
      }),
      fc.nat(4),
    )
    .map(([lanes, firstLevel]) =>
      lanes.map(([a, b, height, isRaised], i) =>
        lane(sign * (i + 1), {
          width: cubic('width', a, b),
          attributes: `level="${i >= firstLevel}"`,
          inner: isRaised ? `<height sOffset="0" inner="${height / 2}" outer="${height}"/>` : '',
        }),
      ),
    );
const roads = fc
  .record({
    shape,
    x: fc.constantFrom(0, 6e5),
    y: fc.constantFrom(0, 5.8e6),
    hdg: between(-7, 7),
    slope: between(-0.1, 0.1),
    crest: between(-5e-4, 5e-4),
    roll: between(-0.2, 0.2),
    twist: between(-0.002, 0.002),
    crown: fc.constantFrom(0, 0.002),
    shift: between(-0.03, 0.03),
    left: side(1),
    right: side(-1),
  })
  .map(({ slope, crest, roll, twist, crown, shift, left, right, ...place }) => {
    const lateral = `${cubic('superelevation', roll, twist)}<shape s="0" t="-25" a="0" b="${50 * crown}" c="${-crown}" d="0"/>`;
    const inner = `<elevationProfile>${cubic('elevation', 5, slope, crest)}</elevationProfile><lateralProfile>${lateral}</lateralProfile>`;
    return document(road({ ...place, inner, lanes: cubic('laneOffset', 0.5, shift) + section({ left, right }) }));
  });
const spots = fc.array(fc.tuple(fc.nat(), between(0.1, 99.9), between(-0.48, 0.48)), { minLength: 25, maxLength: 25 });

/** Calls `check` with the map, and with addresses inside its lanes. */
function forAllRoads(check) {
  const property = fc.asyncProperty(roads, spots, async (source, picks) => {
    const map = await loadMap(source);
    const addresses = picks.map(([index, s, share]) => {
      const at = { road: '1', lane: map.lane((index % map.laneCount) + 1).lane, s };
      return { ...at, offset: share * map.lanePoint(at).width };
    });
    check(map, addresses);
    map.dispose();
  });
  return fc.assert(property, { seed: 20_240, numRuns: 120 });
}

test('the reference line runs evenly along its heading', () =>
  fc.assert(
    fc.asyncProperty(shape, between(-7, 7), async (curve, hdg) => {
      const map = await loadMap(document(road({ shape: curve, hdg })));
      const steps = Array.from({ length: 50 }, (_, i) => {
        const [before, { heading }, after] = [-0.01, 0, 0.01].map((ds) =>
          map.roadPoint({ road: '1', s: 2 * i + 1 + ds, t: 0 }),
        );
        expect((after.y - before.y) * Math.cos(heading) - (after.x - before.x) * Math.sin(heading)).toBeCloseTo(0, 7);
        return gap(before, after);
      });
      // A paramPoly3 that is longer than declared is stretched, by the same factor all along.
      for (const step of steps) expect(step).toBeCloseTo(curve.includes('param') ? steps[0] : 0.02, 7);
      map.dispose();
    }),
    { seed: 20_240, numRuns: 120 },
  ));

test('each lane is continuous in s', () =>
  forAllRoads((map, addresses) => {
    for (const at of addresses)
      expect(gap(map.lanePoint(at), map.lanePoint({ ...at, s: at.s + 1e-4 }))).toBeLessThan(2e-4);
  }));

test('a point on a lane leads back to its s and offset, and lies within the bounds', () =>
  forAllRoads((map, addresses) => {
    for (const at of addresses) {
      const point = map.lanePoint(at);
      const found = map.locateAll(point).find(({ lane: id }) => id === at.lane);
      expect(Math.hypot(found.s - at.s, found.offset - at.offset)).toBeLessThan(1e-5);
      for (const axis of 'xyz')
        expect(point[axis] >= map.bounds.min[axis] && point[axis] <= map.bounds.max[axis]).toBe(true);
    }
  }));

test('the mesh faces up, and stays within its tolerance', () =>
  forAllRoads((map, addresses) => {
    const all = triangles(map.buildMesh({ tolerance: 0.01 }), 'lanes');
    expect(all.every((corners) => turn(...corners) > 0)).toBe(true);
    for (const at of addresses) {
      const [point, key] = [map.lanePoint(at), map.laneKey(at)];
      const [height] = heightsAt(
        all.filter(([corner]) => corner.key === key),
        point,
      );
      expect(Math.abs(height - point.z)).toBeLessThan(0.0101);
    }
  }));
