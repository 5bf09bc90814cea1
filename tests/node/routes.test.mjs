import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../scripts/town/furniture.mjs';
import { sampleTown } from '../../scripts/town/town.mjs';
import { findRoute, routerSetExhaustive } from '../../web/core/boundary.generated.ts';
import { randomAddress } from '../support/drives.mjs';
import {
  cubic,
  document,
  fixture,
  gap,
  hasRealMaps,
  lane,
  near,
  open,
  realMaps,
  road,
  section,
} from '../support/maps.mjs';

const cases = Object.entries(
  JSON.parse(readFileSync(new URL('../fixtures/cases/expected.json', import.meta.url), 'utf8')),
);
const roadsOf = (route) => route?.steps.map((step) => step.road).filter((id, i, all) => id !== all[i - 1]) ?? null;
const lineOf = ({ points }) =>
  Array.from({ length: points.length / 3 }, (_, i) => ({
    x: points[3 * i],
    y: points[3 * i + 1],
    z: points[3 * i + 2],
  }));
const at = (id, s, roadId = '1') => ({ road: roadId, lane: id, s });
const mark = (laneChange, s = 0) => `<roadMark sOffset="${s}" type="broken" laneChange="${laneChange}"/>`;
const carriageway = (...inners) =>
  document(road({ length: 200, lanes: section({ right: inners.map((inner, i) => lane(-i - 1, { inner })) }) }));
const lanesOf = (route) => route?.steps.map((step) => step.lane) ?? null;

test.each(cases.filter(([, { routes }]) => routes))('%s', async (name, { routes }) => {
  const map = await open(fixture(`cases/${name}`));
  for (const { from, to, roads } of routes) expect(roadsOf(map.route(from, to))).toEqual(roads);
});

test('a route runs between the exact positions, against s too', async () => {
  const map = await open(document(road()));
  const route = map.route({ ...at(1, 80), offset: 0.5 }, { ...at(1, 20), offset: -1 });
  expect(route.steps).toEqual([{ key: 2, road: '1', section: 0, lane: 1, sStart: 80, sEnd: 20 }]);
  expect([lineOf(route)[0], lineOf(route).at(-1)]).toEqual([
    near({ x: 80, y: 2.5, z: 0 }),
    near({ x: 20, y: 1, z: 0 }),
  ]);
  expect(route).toMatchObject(near({ length: 60.07, duration: 60.07 / (50 / 3.6) }, 1));
  expect(map.route(at(1, 20), at(1, 80))).toBeNull();
  expect(map.route(at(1, 20), at(1, 20))).toMatchObject({ length: 0, steps: [{ sStart: 20, sEnd: 20 }] });
});

test('a goal behind the start is reached by going round', async () => {
  const map = await open(fixture('cases/closed-loop-road'));
  const { length } = map.road('1');
  expect(map.route(at(-1, 100), at(-1, 10)).steps).toMatchObject([
    { sStart: 100, sEnd: length },
    { sStart: 0, sEnd: 10 },
  ]);
});

describe('lane changes', () => {
  test('blend smoothly, and cross the border where the steps hand over', async () => {
    const route = (await open(carriageway('', ''))).route(at(-1, 10), at(-2, 190));
    expect(route.steps).toMatchObject([
      { lane: -1, sStart: 10, sEnd: 25 },
      { lane: -2, sStart: 25, sEnd: 190 },
    ]);
    expect(route.manoeuvres).toEqual([
      { type: 'change', direction: 'right', distance: 0, key: 1, position: { x: 10, y: -2, z: 0 } },
    ]);
    const line = lineOf(route);
    const headings = line.slice(1).map((to, i) => Math.atan2(to.y - line[i].y, to.x - line[i].x));
    expect(Math.max(...headings.slice(1).map((heading, i) => Math.abs(heading - headings[i])))).toBeLessThan(0.06);
    for (const { x, y } of line) expect(x < 25 ? y >= -4 : y <= -4).toBe(true);
  });

  test('do not swing out of a narrow lane beside a very wide one', async () => {
    const right = [lane(-1), lane(-2, { width: cubic('width', 60) })];
    const map = await open(document(road({ length: 200, lanes: section({ left: [], right }) })));
    expect(Math.max(...lineOf(map.route(at(-1, 10), at(-2, 190))).map(({ y }) => y))).toBe(-2);
  });

  test('happen only where the marks allow, in that direction', async () => {
    const map = await open(carriageway(mark('none') + mark('decrease', 100) + mark('none', 150), ''));
    expect(map.route(at(-1, 0), at(-2, 200)).manoeuvres[0].position.x).toBe(100);
    expect([
      map.route(at(-2, 0), at(-1, 200)),
      map.route(at(-1, 145), at(-2, 200)),
      map.route(at(-1, 0), at(-2, 200), { laneChanges: false }),
    ]).toEqual([null, null, null]);
    expect(map.neighbours(2)).toEqual({
      left: { key: 3, sameDirection: false, changes: [] },
      right: { key: 1, sameDirection: true, changes: [{ sStart: 100, sEnd: 150 }] },
    });
    expect(map.neighbours(3)).toMatchObject({ left: { key: 2 }, right: null });
  });

  test('need 10 m each', async () => {
    const map = await open(carriageway('', '', ''));
    expect([9, 11].map((s) => lanesOf(map.route(at(-1, 0), at(-2, s))))).toEqual([null, [-1, -2]]);
    expect([19, 21].map((s) => lanesOf(map.route(at(-1, 0), at(-3, s))))).toEqual([null, [-1, -2, -3]]);
  });

  test('wait for a lane to open', async () => {
    const map = await open(
      document(road({ lanes: section({ right: [lane(-1), lane(-2, { width: cubic('width', 0, 0.03) })] }) })),
    );
    expect(map.route(at(-1, 0), at(-2, 100)).manoeuvres[0].position.x).toBeCloseTo(50, 0);
  });

  test('may span sections that are each too short', async () => {
    const linked = (id) => lane(id, { inner: `<link><predecessor id="${id}"/><successor id="${id}"/></link>` });
    const lanes = Array.from({ length: 25 }, (_, i) => section({ s: 4 * i, right: [linked(-1), linked(-2)] })).join('');
    const route = (await open(document(road({ lanes })))).route(at(-1, 0), at(-2, 40));
    expect(lanesOf(route).join('')).toMatch(/^(-1){4,}(-2){4,}$/);
    expect(route.manoeuvres).toHaveLength(1);
    expect(route.length).toBeCloseTo(40.3, 1);
  });
});

test('access rules and lane types decide who may drive where', async () => {
  const rule = (kind, who, s = 0) => `<access sOffset="${s}" rule="${kind}" restriction="${who}"/>`;
  const map = await open(
    carriageway(rule('deny', 'truck'), rule('allow', 'bus') + rule('allow', 'taxi') + rule('deny', 'none', 120)),
  );
  const reaches = (goal, vehicle) => map.route(at(-1, 0), goal, { vehicle }) !== null;
  expect(['passengerCar', 'bus', 'taxi'].map((vehicle) => reaches(at(-2, 100), vehicle))).toEqual([false, true, true]);
  expect(map.route(at(-1, 0), at(-2, 200)).manoeuvres[0].position.x).toBe(120);
  expect(reaches(at(-1, 100), 'truck')).toBe(false);
  const typed = await open(
    document(
      road({
        lanes: section({ right: ['bus', 'biking', 'sidewalk', 'onRamp'].map((type, i) => lane(-i - 1, { type })) }),
      }),
    ),
  );
  const usable = (vehicle) => [-1, -2, -3, -4].filter((id) => typed.route(at(id, 0), at(id, 50), { vehicle }));
  expect(['passengerCar', 'bus', 'bicycle'].map(usable)).toEqual([[-4], [-1, -4], [-2, -4]]);
  expect(() => usable('tank')).toThrow(/vehicle/);
});

test('by time, it takes the faster lane', async () => {
  const map = await open(
    carriageway('<speed sOffset="0" max="30"/>', '<speed sOffset="0" max="5"/>').replaceAll(
      'length="200"',
      'length="400"',
    ),
  );
  const link = (id) => `<link><successor id="${id}"/><predecessor id="${id}"/></link>`;
  const lanes = [0, 200].map((s) =>
    section({
      s,
      right: [
        lane(-1, { inner: `${link(-1)}<speed sOffset="0" max="30"/>` }),
        lane(-2, { inner: `${link(-2)}<speed sOffset="0" max="5"/>` }),
      ],
    }),
  );
  const split = await open(document(road({ length: 240, lanes: lanes.join('') })));
  expect(lanesOf(split.route(at(-2, 0), at(-2, 240)))).toEqual([-2, -2]);
  expect(lanesOf(split.route(at(-2, 0), at(-2, 240), { cost: 'time' }))).toEqual([-2, -1, -1, -2]);
  expect(map.route(at(-1, 0), at(-1, 300), { cost: 'time' }).duration).toBeCloseTo(10, 6);
});

test('a virtual junction joins the middle of an uncut road', async () => {
  const map = await open(fixture('virtual-junction'));
  expect(map.diagnostics).toEqual([]);
  const into = map.route(at(-1, 10, 'main'), at(-1, 20, 'yard'));
  expect(into.steps).toMatchObject([
    { road: 'main', sStart: 10, sEnd: 40 },
    { road: 'in' },
    { road: 'yard', sEnd: 20 },
  ]);
  expect(into).toMatchObject({
    length: expect.closeTo(50 + 4 * Math.PI, 1),
    manoeuvres: [{ type: 'turn', direction: 'right', distance: expect.closeTo(30, 3) }],
  });
  expect(map.route(at(-1, 41, 'main'), at(-1, 20, 'yard'))).toBeNull();
  expect(map.route(at(1, 20, 'yard'), at(-1, 90, 'main')).steps.at(-1)).toMatchObject({ sStart: 60, sEnd: 90 });
  expect(map.route(at(1, 20, 'yard'), at(-1, 55, 'main'))).toBeNull();
  expect(map.route(at(1, 20, 'yard'), at(1, 5, 'main')).manoeuvres).toMatchObject([{ direction: 'left' }]);
  expect(
    map
      .advance(at(-1, 35, 'main'), 10)
      .map((found) => found.road)
      .toSorted(),
  ).toEqual(['in', 'main']);
});

test('turns and exits are named, and going straight on is not', async () => {
  const town = await open(sampleTown());
  const names = (route) => route.manoeuvres.map(({ type, direction }) => `${type} ${direction}`);
  expect(names(town.route(at(-2, 50), at(-1, 30, '4')))).toEqual(['change left', 'turn left']);
  expect(names(town.route(at(-2, 50), at(-2, 30, '3')))).toEqual([]);
  const turning = town.route(at(-1, 50), at(-1, 30, '4')).steps[1];
  expect(names(town.route(at(-1, 50), { ...turning, s: 2 }))).toEqual(['turn left']);
  const motorway = await open(fixture('cases/direct-junction'));
  expect([names(motorway.route(at(-2, 1), at(-1, 5, '3'))), names(motorway.route(at(-1, 1), at(-1, 5, '2')))]).toEqual([
    ['exit right'],
    [],
  ]);
});

describe.each([
  ['the sample town', sampleTown, true],
  ['Town05 (needs ../shared)', () => new URL('carla/Town05.xodr', realMaps), hasRealMaps],
])('on %s', (_, source, isThere) => {
  test.skipIf(!isThere)("A* costs equal Dijkstra's", async () => {
    const map = await open(source());
    // The search's own cost and its exhaustive mode are not public.
    const { instance, router } = map[Symbol.for('laneway.engine')];
    const costOf = (ends, [allowsLaneChanges, isByTime], isExhaustive) => {
      const [from, to] = ends.map((end) => ({ key: map.laneKey(end), s: end.s, offset: 0 }));
      const options = { vehicle: 'passengerCar', cost: isByTime ? 'time' : 'distance', allowsLaneChanges };
      routerSetExhaustive(instance, { router, isExhaustive });
      return findRoute(instance, { router, from, to, options })?.cost ?? Infinity;
    };
    let found = 0;
    const property = fc.property(fc.nat(), fc.nat(1), fc.nat(1), (seed, ...settings) => {
      const random = seeded(seed);
      const ends = [randomAddress(map, random), randomAddress(map, random)];
      const cost = costOf(ends, settings, 1);
      found += Number(Number.isFinite(cost));
      expect(costOf(ends, settings, 0)).toBeCloseTo(cost, 6);
    });
    fc.assert(property, { seed: 4, numRuns: 600 });
    expect(found).toBeGreaterThan(200);
  });

  test.skipIf(!isThere)('the line stays inside its lanes, and the steps join', async () => {
    const map = await open(source());
    const random = seeded(5);
    const routes = Array.from({ length: 60 }, () =>
      map.route(randomAddress(map, random), randomAddress(map, random)),
    ).filter(Boolean);
    expect(routes.length).toBeGreaterThan(30);
    for (const route of routes) {
      const [line, keys] = [lineOf(route), new Set(route.steps.map(({ key }) => key))];
      const middles = line.slice(1).map((to, i) => ({ x: (to.x + line[i].x) / 2, y: (to.y + line[i].y) / 2 }));
      expect(
        middles.filter((middle) => !map.locateAll(middle, { maxDistance: 0.01 }).some(({ key }) => keys.has(key))),
      ).toEqual([]);
      expect(line.slice(1).reduce((sum, to, i) => sum + gap(line[i], to), 0)).toBeCloseTo(route.length, 6);
      for (const [i, { key }] of route.steps.slice(1).entries()) {
        const { left, right } = map.neighbours(route.steps[i].key);
        expect([...map.lane(route.steps[i].key).successors, left?.key, right?.key]).toContain(key);
      }
    }
  });
});
