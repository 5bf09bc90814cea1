import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { chain, star } from '../support/junctions.mjs';
import {
  cubic,
  document,
  fixture,
  gap,
  geometry,
  hasRealMaps,
  lane,
  near,
  open,
  realMaps,
  road,
  section,
} from '../support/maps.mjs';
import { limit, roadType, signal, signals, toKmh } from '../support/signs.mjs';

const at = (id, s, on = '1') => ({ road: on, lane: id, s });
const ofType = ({ events }, ...types) => events.filter(({ type }) => types.includes(type));
const turnBetween = (a, b) => Math.atan2(Math.sin(b - a), Math.cos(b - a));
const both = (id) => `<link><predecessor id="${id}"/><successor id="${id}"/></link>`;
const samples = (horizon, step = 0.5) =>
  Array.from({ length: Math.floor(horizon.length / step) + 1 }, (_, i) => horizon.pointAt(i * step));
const mostOf = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** Two roads in line, of which the second is placed by `options`. */
function twoRoads(options) {
  const lanes = section({ left: [], right: [lane(-1, { inner: both(-1) })] });
  const link = (end, id, contact) =>
    `<link><${end} elementType="road" elementId="${id}" contactPoint="${contact}"/></link>`;
  return document(
    road({ lanes, inner: link('successor', 2, 'start') }),
    road({ id: 2, x: 100, lanes, inner: link('predecessor', 1, 'end'), ...options }),
  );
}

describe('the frame', () => {
  test.each([
    [-1, 0, 1 / 52],
    [1, 100, -1 / 48],
  ])('on lane %i of an arc it has the length and the curvature of the lane itself', async (id, s, curvature) => {
    const map = await open(document(road({ shape: '<arc curvature="0.02"/>' })));
    const horizon = map.horizon(at(id, s));
    expect(horizon.length).toBeCloseTo(2 / Math.abs(curvature), 2);
    for (const share of [0, 0.013, 0.5, 1]) {
      const { x, y, heading } = map.lanePoint(at(id, Math.abs(s - 100 * share)));
      const point = horizon.pointAt(share * horizon.length);
      expect({ ...point, heading: turnBetween(heading, point.heading) }).toEqual(
        near({ x, y, z: 0, heading: 0, curvature, grade: 0 }, 3),
      );
    }
  });

  test("lateral and grade are the driver's", async () => {
    const map = await open(
      document(road({ inner: `<elevationProfile>${cubic('elevation', 0, 0.1)}</elevationProfile>` })),
    );
    const slope = Math.hypot(1, 0.1);
    expect(map.horizon(at(-1, 10)).pointAt(10 * slope, 1)).toMatchObject(near({ x: 20, y: -1, z: 2, grade: 0.1 }, 3));
    expect(map.horizon(at(1, 30)).pointAt(10 * slope, 1)).toMatchObject(near({ x: 20, y: 1, z: 2, grade: -0.1 }, 3));
  });

  test.each([
    ['a gap to the side', { y: 0.4 }, 0.03],
    ['a gap ahead', { x: 102 }, 1e-6],
    ['an overlap', { x: 97 }, 1e-6],
    ['a kink', { hdg: 0.05 }, 0.012],
    ['a step', { inner: `<elevationProfile>${cubic('elevation', 0.2)}</elevationProfile>` }, 1e-6],
  ])('it is smooth across %s', async (_, options, curvature) => {
    const horizon = (await open(twoRoads(options))).horizon(at(-1, 50));
    const points = samples(horizon);
    expect(horizon.length).toBeCloseTo(50 + (options.x ?? 100), 0);
    expect(mostOf(points.map((point) => point.curvature))).toBeLessThan(curvature);
    expect(mostOf(points.map(({ grade }) => grade))).toBeLessThan(0.04);
    expect(mostOf(points.slice(1).map((point, i) => gap(point, points[i]) - 0.5))).toBeLessThan(1e-3);
  });

  test('a kink within a road is rounded too, close to the lane', async () => {
    const width = cubic('width', 4) + cubic('width', 4, 0.1, 0, 0, 50);
    const map = await open(document(road({ lanes: section({ right: [lane(-1, { width })] }) })));
    const points = samples(map.horizon(at(-1, 0)));
    expect(mostOf(points.map(({ curvature }) => curvature))).toBeLessThan(0.012);
    expect(mostOf(points.map((point) => map.locate(point, { maxDistance: 1 }).offset))).toBeLessThan(0.06);
  });

  test('it goes straight on beyond its ends, and has a direction without any length', async () => {
    const map = await open(document(road()));
    expect(map.horizon(at(-1, 10), { length: 20 }).project({ x: 5, y: 0 })).toEqual(near({ distance: -5, lateral: 2 }));
    expect(map.horizon(at(-1, 10), { length: 20 }).pointAt(50)).toMatchObject(near({ x: 60, y: -2 }));
    const none = map.horizon(at(1, 0));
    expect([none.length, Math.abs(none.pointAt(0).heading), none.events.length]).toEqual([
      0,
      near({ a: Math.PI }).a,
      1,
    ]);
  });

  test('on a lane that runs both ways, the direction can be chosen', async () => {
    const map = await open(document(road({ lanes: section({ right: [lane(-1, { type: 'bidirectional' })] }) })));
    expect([1, -1].map((direction) => map.horizon(at(-1, 30), { direction }).length)).toEqual([
      expect.closeTo(70),
      expect.closeTo(30),
    ]);
  });

  test('z tells a bridge from the road below it', async () => {
    const planView = chain({ x: 0, y: 0, hdg: 0 }, [
      [60, 0],
      [30 * Math.PI, 0.05],
      [60, 0],
    ]);
    const inner = `<elevationProfile>${cubic('elevation', 0, 0.05)}</elevationProfile>`;
    const horizon = (await open(document(road({ length: 120 + 30 * Math.PI, planView, inner })))).horizon(at(-1, 0));
    expect([0, 9].map((z) => horizon.project({ x: 38, y: -2, z }).distance > 100)).toEqual([false, true]);
  });
});

describe.each([
  ['the sample town', sampleTown, true],
  ['Town05 (needs ../shared)', () => new URL('carla/Town05.xodr', realMaps), hasRealMaps],
])('on %s', (_, source, isThere) => {
  test.skipIf(!isThere)('a horizon keeps to its route, and agrees with itself and with the lanes', async () => {
    const map = await open(source());
    const lanes = Array.from({ length: map.laneCount }, (__, i) => map.lane(i + 1)).filter(
      ({ type, length }) => type === 'driving' && length > 5,
    );
    const place = (i) => ({ ...lanes[i % lanes.length], s: lanes[i % lanes.length].sStart + 2 });
    const routes = Array.from({ length: 25 }, (__, i) => [
      place(7 * i),
      map.route(place(7 * i), place(31 * i + 5)),
    ]).filter(([, route]) => route);
    expect(routes.length).toBeGreaterThan(10);
    for (const [from, route] of routes) {
      const horizon = map.horizon(from, { route, length: Infinity });
      const points = samples(horizon, 0.25);
      expect(Math.abs(horizon.length - route.length)).toBeLessThan(0.2);
      const line = Array.from({ length: route.points.length / 3 }, (__, i) => route.points.subarray(3 * i));
      expect(mostOf(line.map(([x, y, z]) => horizon.project({ x, y, z }).lateral))).toBeLessThan(0.25);
      const mismatch = (point, i) =>
        4 * turnBetween(points[i].heading, point.heading) - (point.curvature + points[i].curvature) / 2;
      expect(mostOf(points.slice(1).map(mismatch))).toBeLessThan(0.03);
      const distance = Math.min(horizon.length / 2, 30);
      expect(horizon.project(horizon.pointAt(distance, -0.8))).toEqual(near({ distance, lateral: -0.8 }, 4));
      const distances = horizon.events.map((event) => event.distance);
      expect(distances).toEqual(distances.toSorted((a, b) => a - b));
      expect(horizon.events[0]).toEqual({
        type: 'speedLimit',
        distance: 0,
        value: map.laneProperties(from).speedLimit,
      });
    }
  });
});

describe('the path', () => {
  test('along a route it starts at the nearest point, on the same side of the road', async () => {
    const map = await open(sampleTown());
    const route = map.route(at(-1, 50), at(-1, 30, '4'));
    const { x, y } = map.lanePoint(at(-1, 80));
    for (const from of [at(-1, 80), at(-2, 80), at(1, 80)]) {
      const horizon = map.horizon(from, { route, length: Infinity });
      expect(horizon.pointAt(0)).toMatchObject(near({ x, y }, 1));
      expect(route.length - horizon.length).toBeCloseTo(30, -1);
    }
  });

  test('without one it goes straight on, stays off an exit, and leaves a lane that ends', async () => {
    const crossing = await open(star());
    expect(crossing.horizon(at(1, 50, '0')).pointAt(150)).toMatchObject(near({ x: -88, y: 1.75 }, 2));
    const motorway = await open(fixture('cases/direct-junction'));
    expect(ofType(motorway.horizon(at(-1, 1)), 'branch')).toMatchObject([{ road: '3', turn: 'right' }]);
    const drop = await open(fixture('cases/lane-change-needed'));
    const horizon = drop.horizon(at(-1, 100));
    expect(drop.locate(horizon.pointAt(horizon.length - 1)).key).toBe(4);
    expect(ofType(horizon, 'laneEnds').length).toBeGreaterThan(0);
    expect(drop.horizon(at(-1, 199.5)).pointAt(0)).toMatchObject(near({ y: drop.lanePoint(at(-1, 199.5)).y }, 2));
  });

  test('it crosses a roundabout, and does not circle it', async () => {
    const map = await open(sampleTown());
    const [{ roads }] = map.roundabouts;
    const horizon = map.horizon({ road: '4', lane: -1, s: 5 }, { length: 260 });
    const passed = samples(horizon, 5).map((point) => map.locate(point).road);
    expect(passed).toContain('5');
    expect(passed.findLastIndex((id) => roads.includes(id))).toBeLessThan(passed.indexOf('5'));
  });

  test('what cannot be meant is refused', async () => {
    const [map, other] = await Promise.all([open(document(road())), open(sampleTown())]);
    const foreign = other.route(at(-1, 50), at(-1, 30, '4'));
    for (const options of [
      { length: Infinity },
      { length: 2e5 },
      { length: -1 },
      { route: foreign },
      { route: { steps: [] } },
    ])
      expect(() => map.horizon(at(-1, 0), options)).toThrow(expect.objectContaining({ code: 'invalid-argument' }));
    expect(map.horizon(at(-1, 0)).length).toBeCloseTo(100);
  });
});

describe('events', () => {
  test('a limit stands at 0 and wherever it changes, in each direction and for each vehicle', async () => {
    const all = signals(
      limit(60, { s: 20 }),
      limit(60, { s: 40 }),
      signal({ type: 278, s: 70 }),
      limit(30, { s: 50, t: 5, orientation: '-' }),
    );
    const map = await open(document(road({ inner: roadType(100) + '<type s="90" type="rural"/>' + all })));
    const limits = (from) =>
      ofType(map.horizon(from), 'speedLimit').map(({ distance, value }) => [Math.round(distance), toKmh(value)]);
    expect(limits(at(-1, 5))).toEqual([
      [0, 100],
      [15, 60],
      [65, 100],
      [85, null],
    ]);
    expect(limits(at(-1, 20))[0]).toEqual([0, 60]);
    expect(limits(at(1, 95))).toEqual([
      [0, null],
      [5, 100],
      [45, 30],
    ]);
  });

  test('a light has its stop line, and those for others are left out', async () => {
    const light = { type: 1000001, dynamic: 'yes', country: 'OpenDRIVE' };
    const all = signals(
      signal({ ...light, id: 'own', s: 60 }),
      signal({ id: 'line', type: 294, s: 52, zOffset: 0 }),
      signal({ ...light, id: 'oncoming', s: 40, t: 5, orientation: '-' }),
    );
    const map = await open(document(road({ inner: all })));
    const listed = (s) =>
      ofType(map.horizon(at(-1, s)), 'signal', 'stopLine').map(
        ({ type, id, distance }) => `${type} ${id} ${Math.round(distance)}`,
      );
    expect(listed(10)).toEqual(['signal line 42', 'stopLine own 42', 'signal own 50']);
    expect(listed(55)).toEqual(['signal own 5']);
  });

  test('a junction says whom to give way to, and names the branches that are not taken', async () => {
    const map = await open(star().replace('<road id="1" ', '<road id="1" name="North" '));
    const route = map.route(at(1, 50, '0'), at(-1, 20, '3'));
    const horizon = map.horizon(at(1, 50, '0'), { route });
    const [junction, ...others] = ofType(horizon, 'junction');
    expect(others).toEqual([]);
    expect(junction).toMatchObject({
      id: '9',
      turn: 'left',
      rule: 'none',
      distance: expect.closeTo(50),
      length: expect.closeTo((13.75 * Math.PI) / 2, 1),
    });
    const own = route.steps[1].key;
    const expected = map
      .junctionConflicts('9')
      .filter(({ yields }) => yields === own)
      .map(({ lanes }) => lanes.find(({ key }) => key !== own).key);
    expect(new Set(junction.yieldsTo)).toEqual(new Set(expected));
    expect(junction.yieldsTo.map((key) => map.lane(key).road)).toContain('2-0');
    expect(ofType(horizon, 'branch')).toMatchObject([
      { road: '1', name: 'North', turn: 'right' },
      { road: '2', turn: 'straight' },
    ]);
    expect(ofType(horizon, 'bend')).toEqual([]);
    expect(ofType(map.horizon({ ...route.steps[1], s: 5 }), 'junction')).toMatchObject([{ distance: 0, turn: 'left' }]);
  });

  test('its rule comes from the signs before it', async () => {
    const onArm = (arm) => signals(signal({ type: arm % 2 ? 306 : 205, s: 5, t: 5, orientation: '-' }));
    const map = await open(star({ onArm }));
    const junctions = ['0', '1'].map((arm) => ofType(map.horizon(at(1, 50, arm)), 'junction')[0]);
    expect(junctions.map(({ rule, yieldsTo }) => [rule, yieldsTo.length > 0])).toEqual([
      ['giveWay', true],
      ['priority', false],
    ]);
  });

  test('crosswalks, tunnels and bridges have their lengths, across sections', async () => {
    const objects = `<objects><object id="zebra" type="crosswalk" s="50" t="0" length="4" width="8"/>
      <object id="aside" type="crosswalk" s="30" t="9" length="4" width="3"/>
      <tunnel id="t" s="10" length="15" type="standard"/><bridge id="b" s="45" length="40" type="concrete"/></objects>`;
    const lanes = [0, 50]
      .map((s) => section({ s, left: [lane(1, { inner: both(1) })], right: [lane(-1, { inner: both(-1) })] }))
      .join('');
    const map = await open(
      document(road({ lanes, inner: objects + signals(signal({ type: 293, s: 50, zOffset: 0 })) })),
    );
    const listed = (from) =>
      ofType(map.horizon(from), 'crosswalk', 'tunnel', 'bridge').map(
        ({ type, distance, length }) => `${type} ${Math.round(distance)} ${Math.round(length)}`,
      );
    expect(listed(at(-1, 15))).toEqual(['tunnel 0 10', 'bridge 30 40', 'crosswalk 33 4']);
    expect(listed(at(1, 100))).toEqual(['bridge 15 40', 'crosswalk 48 4', 'tunnel 75 15']);
  });

  test('a lane begins and ends where it is wide enough', async () => {
    const width = cubic('width', 0, 0.1) + cubic('width', 3, 0, 0, 0, 30) + cubic('width', 3, -0.1, 0, 0, 70);
    const map = await open(document(road({ lanes: section({ right: [lane(-1), lane(-2, { width })] }) })));
    expect(ofType(map.horizon(at(-1, 0)), 'laneBegins', 'laneEnds')).toEqual([
      { type: 'laneBegins', key: 1, lanes: -1, distance: expect.closeTo(15, -0.7) },
      { type: 'laneEnds', key: 1, lanes: -1, distance: expect.closeTo(85, -0.7) },
    ]);
  });

  test('a bend is sharp by the speed that is allowed in it', async () => {
    const planView =
      geometry({ length: 50 }) + geometry({ s: 50, x: 50, length: 100, shape: '<arc curvature="-0.01"/>' });
    const bends = async (kmh) =>
      ofType((await open(document(road({ length: 150, planView, inner: roadType(kmh) })))).horizon(at(-1, 0)), 'bend');
    expect(await bends(50)).toEqual([]);
    expect(await bends(100)).toEqual([
      {
        type: 'bend',
        turn: 'right',
        distance: expect.closeTo(50, -0.5),
        length: expect.closeTo(98, -0.5),
        radius: expect.closeTo(98, -0.7),
      },
    ]);
  });
});
