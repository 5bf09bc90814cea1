// Whom a sign addresses, how far it holds, and which way it faces.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { codesOf, kmhAt, limit, roadType, signal, signals, withSignals } from '../support/signs.mjs';

const links = (from, to) =>
  `<link>${from ? `<predecessor id="${from}"/>` : ''}${to ? `<successor id="${to}"/>` : ''}</link>`;
const linked = (id, from, to) => lane(id, { inner: links(from, to) });
const validity = (from, to = from, more = '') => `<validity fromLane="${from}" toLane="${to}" ${more}/>`;
const idsOf = (map, keys) => keys.map((key) => map.lane(key).lane);

describe('lanes are followed by their links', () => {
  // At s = 50 a lane opens on the inside of each direction.
  const lanes =
    section({ left: [linked(1, 0, 2), lane(2)], right: [linked(-1, 0, -2)] }) +
    section({ s: 50, left: [lane(1), linked(2, 1, 0)], right: [lane(-1), linked(-2, -1, 0)] });

  test('a sign for one lane stays with it, in both directions', async () => {
    const map = await withSignals(
      [limit(30, { inner: validity(-1) }), limit(40, { s: 90, orientation: '-', inner: validity(2) })],
      { lanes },
    );
    expect([-2, -1].map((id) => kmhAt(map, id, 80))).toEqual([30, 100]);
    expect([1, 2].map((id) => kmhAt(map, id, 10))).toEqual([40, 100]);
    expect(map.laneProperties({ road: '1', lane: -2, s: 80 }).speedSignal).toBe(map.signals[0].key);
  });

  test('a sign for the whole road also holds on a lane that opens', async () => {
    const map = await withSignals([limit(30)], { lanes });
    expect([-2, -1, 1].map((id) => kmhAt(map, id, 80))).toEqual([30, 30, 100]);
  });

  test('without any links, the same id goes on', async () => {
    const two = { right: [lane(-1), lane(-2)] };
    const map = await withSignals([limit(30, { inner: validity(-2) })], {
      lanes: section(two) + section({ s: 50, ...two }),
    });
    expect([-2, -1].map((id) => kmhAt(map, id, 80))).toEqual([30, 100]);
  });
});

describe('past the end of its road', () => {
  const to = (name, id, end) => `<${name} elementType="road" elementId="${id}" contactPoint="${end}"/>`;
  const toJunction = (name) => `<${name} elementType="junction" elementId="9"/>`;
  const lanes = section({ left: [linked(1, 1, 1)], right: [linked(-1, -1, -1)] });
  /** Four roads in a row. The third lies in a junction. */
  const row = (inners) =>
    open(
      document(
        road({ id: 1, lanes, inner: `<link>${to('successor', 2, 'start')}</link>${inners[0]}` }),
        road({
          id: 2,
          x: 100,
          lanes,
          inner: `<link>${to('predecessor', 1, 'end')}${toJunction('successor')}</link>${inners[1]}`,
        }),
        road({
          id: 3,
          x: 200,
          lanes,
          junction: 9,
          inner: `<link>${to('predecessor', 2, 'end')}${to('successor', 4, 'start')}</link>`,
        }),
        road({ id: 4, x: 300, lanes, inner: `<link>${toJunction('predecessor')}</link>${inners[2]}` }),
        '<junction id="9"><connection id="0" incomingRoad="2" connectingRoad="3" contactPoint="start"><laneLink from="-1" to="-1"/></connection></junction>',
      ),
    );
  const limits = (map) => ['1', '2', '3', '4'].map((id) => kmhAt(map, -1, 60, { road: id }));
  const town = roadType(50, 'town');

  test('a limit holds up to the junction', async () => {
    expect(limits(await row([signals(limit(30)), '', '']))).toEqual([30, 30, null, null]);
  });

  test('a road that states its own limit ends it', async () => {
    expect(limits(await row([town + signals(limit(30)), town, town]))).toEqual([30, 50, null, 50]);
  });

  test('a zone holds through the junction, until its end', async () => {
    const zone = town + signals(signal({ type: '274.1' }));
    expect(limits(await row([zone, town, town]))).toEqual([30, 30, 30, 30]);
    expect(limits(await row([zone, town, town + signals(signal({ type: '274.2' }))]))).toEqual([30, 30, 30, 50]);
    expect(limits(await row([zone, roadType(70), town]))).toEqual([30, 70, null, 50]);
    // Its end is on the back of the sign for the other direction.
    expect(limits(await row([zone, town + signals(signal({ type: '274.1', orientation: '-' })), town]))).toEqual([
      30,
      30,
      null,
      50,
    ]);
  });

  test('a plate limits its length', async () => {
    const plate = signal({ type: 1001, subtype: 30, value: 120, unit: 'm', zOffset: 1.5 });
    const map = await row([town + signals(limit(30), plate), '', '']);
    expect([39, 41].map((s) => kmhAt(map, -1, s, { road: '2' }))).toEqual([30, null]);
  });
});

test('on a lane that runs both ways, each direction has its own signs', async () => {
  const lanes = section({ left: [], right: [lane(-1, { attributes: 'direction="both"' })] });
  const map = await withSignals([limit(30), limit(60, { s: 80, orientation: '-' })], { lanes });
  expect([10, 50, 90].map((s) => kmhAt(map, -1, s))).toEqual([100, 30, 30]);
  expect([10, 50, 90].map((s) => kmhAt(map, -1, s, { direction: -1 }))).toEqual([60, 60, 100]);
  const route = map.route({ road: '1', lane: -1, s: 70 }, { road: '1', lane: -1, s: 30 });
  expect((3.6 * route.length) / route.duration).toBeCloseTo(60);
});

describe('supplementary plates', () => {
  const plate = (type, more) => signal({ id: 'plate', type, zOffset: 1.5, ...more });
  const depends = { inner: '<dependency id="plate"/>' };
  const byVehicle = (map) => ['passengerCar', 'truck', 'bus'].map((vehicle) => kmhAt(map, -1, 50, { vehicle }));
  const narrowed = (inner) => limit(60, { inner: `<semantics>${inner}</semantics>` });

  test.each([
    ['a dependency', [limit(60, depends), plate('1048-12', { s: 5 })], [100, 60, 100]],
    [
      'a dependency the other way',
      [limit(60, { id: 'sign' }), plate('1010-51', { s: 5, inner: '<dependency id="sign"/>' })],
      [100, 60, 100],
    ],
    ['one pole', [limit(60), plate('1049-13')], [100, 60, 60]],
    ['the nearer of two signs', [limit(80, { zOffset: 3 }), limit(60), plate('1048-12')], [80, 60, 80]],
    ['another pole', [limit(60), plate('1048-12', { s: 25 })], [60, 60, 60]],
    ['an exception', [limit(60, depends), plate('1024-14')], [60, 60, 100]],
    ['wet weather', [limit(60, depends), plate('1053-35')], [100, 100, 100]],
    ['an invalidated plate', [limit(60, depends), plate('1048-12', { invalidated: true })], [60, 60, 60]],
    ['a US sign for trucks', [signal({ country: 'US', type: 'R2-2', value: 55 })], [100, 88.5, 100]],
    [
      'semantics',
      [
        narrowed(
          '<supplementaryProhibits><vehicle type="bus"/><vehicle><type>heavyTruck</type></vehicle></supplementaryProhibits>',
        ),
      ],
      [100, 60, 60],
    ],
    ['semantics for a time', [narrowed('<supplementaryTime type="time" value="22"/>')], [100, 100, 100]],
    ['a later sign for all', [limit(60, depends), plate('1048-12'), limit(80, { s: 40 })], [80, 80, 80]],
  ])('with %s', async (_, all, expected) => {
    expect(byVehicle(await withSignals(all))).toEqual(expected);
  });

  test('one router times each vehicle by its own limit', async () => {
    const map = await withSignals([limit(50, { s: 0, ...depends }), plate('1048-12', { s: 0 })]);
    const seconds = (vehicle) =>
      map.route({ road: '1', lane: -1, s: 0 }, { road: '1', lane: -1, s: 100 }, { vehicle, cost: 'time' }).duration;
    expect(['passengerCar', 'truck'].map(seconds)).toEqual([expect.closeTo(3.6), expect.closeTo(7.2)]);
  });

  test('a distance moves a limit, and makes a stop sign an announcement', async () => {
    const ahead = { value: 40, unit: 'm' };
    const map = await withSignals([
      limit(60),
      plate(1004, ahead),
      signal({ s: 5, type: 206 }),
      plate(1004, { id: 'far', s: 5, ...ahead }),
    ]);
    expect([55, 65].map((s) => kmhAt(map, -1, s))).toEqual([100, 60]);
    expect([map.signals[2].startsAfter, map.signalStops(map.signals[2].key)]).toEqual([40, []]);
  });
});

test('lights for walkers and cyclists govern their lanes, and stop no car', async () => {
  const lanes = section({
    left: [lane(1), lane(2, { type: 'sidewalk' })],
    right: [lane(-1), lane(-2, { type: 'biking' }), lane(-3, { type: 'sidewalk' })],
  });
  const map = await withSignals(
    [1_000_002, 1_000_007, 1_000_013, 1_000_001]
      .map((type) => signal({ type }))
      .concat(signal({ type: 1_000_002, inner: validity(-1) })),
    { lanes },
  );
  expect(map.signals.map((own) => idsOf(map, own.lanes))).toEqual([[-3, 2], [-3, -2, 2], [-2], [-2, -1], [-1]]);
  expect(map.signalStops(map.signals[4].key)).toEqual([]);
});

test('an invalidated signal governs nothing, and is no fault', async () => {
  const map = await withSignals([limit(30, { invalidated: true }), signal({ type: 206, invalidated: true })]);
  expect(map.signals).toMatchObject([{ invalidated: true, lanes: [] }, { lanes: [] }]);
  expect([kmhAt(map, -1, 50), map.signalStops(map.signals[1].key), codesOf(map)]).toEqual([100, [], []]);
});

test('a validity holds in its own layer', async () => {
  const xml = document(
    road({
      inner:
        roadType(100) +
        signals(limit(40, { inner: validity(-1, -1, 'layer="temporary"') }), limit(70, { s: 10, inner: validity(-1) })),
    }).replace('</road>', `<lanes layer="temporary">${section()}</lanes></road>`),
  );
  const [permanent, temporary] = [await open(xml), await open(xml, { layer: 'temporary' })];
  expect([15, 50].map((s) => [kmhAt(permanent, -1, s), kmhAt(temporary, -1, s)])).toEqual([
    [70, 100],
    [70, 40],
  ]);
  expect(permanent.signals[0].validity).toEqual([{ fromLane: -1, toLane: -1, layer: 'temporary' }]);
  expect([codesOf(permanent), codesOf(temporary)]).toEqual([['temporary-layer'], []]);
});

test('a signal that governs no lane is reported, and one that names the empty side is mirrored', async () => {
  const all = [
    signal({ type: 206, inner: validity(1) }),
    signal({ s: 30, type: 205, orientation: '-' }),
    signal({ s: 40, type: 437, orientation: '-' }),
  ];
  const map = await withSignals(all, { lanes: section({ left: [] }) });
  expect(map.signals.map((own) => idsOf(map, own.lanes))).toEqual([[-1], [], []]);
  expect(codesOf(map)).toEqual(['signal-without-lane', 'signal-without-lane', 'sign-without-lane']);
});

describe('facing', () => {
  test.each([
    [1_000_001, 0.4, Math.PI + 0.4],
    [1_000_001, Math.PI + 0.2, Math.PI + 0.2],
    [1_000_001, Math.PI / 2, Math.PI],
    [206, Math.PI / 2, 1.5 * Math.PI],
    [206, Math.PI, Math.PI],
  ])('type %d with an hOffset of %d', async (type, hOffset, heading) => {
    const map = await withSignals([signal({ type, hOffset })]);
    expect(Math.cos(map.signals[0].heading - heading)).toBeCloseTo(1, 6);
    expect(codesOf(map)).toEqual(Math.cos(Math.PI + hOffset - heading) > 0.999 ? [] : ['signal-facing']);
  });

  test('traffic stops at a light that stands before the place where it applies', async () => {
    const reference = `<signalReference id="light" s="60" t="0" orientation="+">${validity(-1)}</signalReference>`;
    const map = await withSignals([signal({ id: 'light', s: 52, type: 1_000_001, inner: validity(0) }), reference]);
    expect(map.signalStops(map.signals[0].key)).toMatchObject([
      { s: expect.closeTo(52), x: expect.closeTo(52), y: -2, z: 0 },
    ]);
  });

  test.runIf(hasRealMaps)("each light of CARLA's Town10HD looks at its stop lines", async () => {
    const map = await open(readFileSync(new URL('carla/Town10HD.xodr', realMaps)));
    const views = map.signals
      .filter(({ kind }) => kind === 'trafficLight')
      .flatMap(({ key, heading }) =>
        map.signalStops(key).map((stop) => -Math.cos(map.lanePoint(stop).heading - heading)),
      );
    expect(views.length).toBeGreaterThan(20);
    expect(Math.min(...views)).toBeGreaterThan(0.5);
  });
});
