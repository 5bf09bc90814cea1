// Traffic keeps to signs, lights, the right of way and the lanes' access rules, and makes room for the ego and actors.
import { describe, expect, test } from 'vitest';
import { cubic, document, lane, open, road, section } from '../support/maps.mjs';
import { run } from '../support/runs.mjs';
import { roadType, signal, signals } from '../support/signs.mjs';
import { crossroads, GIVE_WAY, LIGHT, STOP } from '../support/staged.mjs';
import { expectNoFaults, listOf, ONLY_CARS, tracksOf } from '../support/traffic.mjs';

const dashed = '<roadMark sOffset="0" type="broken" laneChange="both"/>';
const fromCentre = ({ x, y }) => Math.hypot(x, y);
const armOf = ({ x, y }) => (Math.round(Math.atan2(y, x) / (Math.PI / 2)) + 4) % 4;
const slowest = (track) => Math.min(...track.map(({ speed }) => speed));
const shareOf = (items, isCounted) => items.filter(isCounted).length / items.length;

/** Gives those who have come along one arm of a crossroads and left by another. A turn of 1 is to the right. */
function crossings(map, vehicles, seconds) {
  return tracksOf(run(map, { vehicles, mix: ONLY_CARS }), seconds)
    .filter(
      (track) => fromCentre(track[0]) > 90 && fromCentre(track.at(-1)) > 90 && track.some((at) => fromCentre(at) < 12),
    )
    .map((track) => ({
      arm: armOf(track[0]),
      turn: (armOf(track.at(-1)) - armOf(track[0]) + 4) % 4,
      stood: slowest(track.filter((at) => fromCentre(at) < 40)) < 0.5,
      track,
    }));
}

describe('at a crossroads', () => {
  test('all stop at a stop sign, just before its line, and those on the main road do not', async () => {
    const map = await crossroads({ 1: STOP, 3: STOP });
    const all = crossings(map, 4, 900);
    const stopping = all.filter(({ arm }) => arm % 2);
    expect(stopping.length).toBeGreaterThan(40);
    // The line lies 13 m from the centre, and a stop lasts a second.
    for (const { track } of stopping) {
      const atLine = track.filter((at) => at.speed < 0.05 && Math.abs(at.y) - at.length / 2 < 16);
      expect(atLine.length).toBeGreaterThanOrEqual(4);
      expect(Math.abs(atLine[0].y) - atLine[0].length / 2).toBeGreaterThan(13);
    }
    const straightOn = all.filter(({ arm, turn }) => arm % 2 === 0 && turn === 2);
    expect(shareOf(straightOn, ({ stood }) => stood)).toBeLessThan(0.15);
  });

  test.each([
    [0, 2],
    [1, 3],
  ])('those who wait are behind the give-way signs of arms %i and %i', async (...arms) => {
    const map = await crossroads(Object.fromEntries(arms.map((arm) => [arm, GIVE_WAY])));
    const straightOn = crossings(map, 10, 1200).filter(({ turn }) => turn === 2);
    const [minor, major] = [true, false].map((isMinor) =>
      shareOf(
        straightOn.filter(({ arm }) => arms.includes(arm) === isMinor),
        ({ stood }) => stood,
      ),
    );
    expect(minor).toBeGreaterThan(0.15);
    expect(minor).toBeLessThan(1); // With nobody near, they roll through.
    expect(major).toBeLessThan(minor / 2); // They wait only behind one who turns left.
  });

  test.each([
    ['no signs', {}, {}],
    ['no signs, driving on the left', {}, { rule: 'LHT' }],
    ['stop signs all round', { 0: STOP, 1: STOP, 2: STOP, 3: STOP }, {}],
    ['lights', { 0: LIGHT, 1: LIGHT, 2: LIGHT, 3: LIGHT }, {}],
  ])('dense traffic gets through with %s', async (_, types, options) => {
    const { left, longestStand } = expectNoFaults(await crossroads(types, options), { seed: 3, vehicles: 24 }, 600);
    expect([left > 80, longestStand < 120]).toEqual([true, true]);
  });

  test('a light that is held red stops its arm until it is released', async () => {
    const simulation = run(await crossroads({ 0: LIGHT, 1: LIGHT, 2: LIGHT, 3: LIGHT }), { vehicles: 12 });
    const comingBy = (arm, tracks) =>
      tracks.filter(
        (track) => armOf(track[0]) === arm && fromCentre(track[0]) > 13 && track.some((at) => fromCentre(at) < 11),
      );
    simulation.setLight('s0', 'red');
    const held = tracksOf(simulation, 120);
    expect([comingBy(0, held).length, comingBy(2, held).length > 0]).toEqual([0, true]);
    simulation.setLight('s0', null);
    expect(comingBy(0, tracksOf(simulation, 120)).length).toBeGreaterThan(2);
  });

  test('nobody drives into an ego that stands in the middle', async () => {
    const simulation = run(await crossroads(), { vehicles: 16, ego: { road: '0-2', lane: -1, s: 12 } });
    simulation.step(300);
    expect(simulation.collisions).toEqual([]);
    expect(listOf(simulation).filter((car) => fromCentre(car) < 30).length).toBeGreaterThan(2);
  });
});

test('a pedestrian light is green only well within the red of the vehicles', async () => {
  const lights = signals(
    signal({ id: 'cars', type: LIGHT, dynamic: 'yes', s: 96 }),
    signal({ id: 'people', type: 1_000_002, dynamic: 'yes', s: 99 }),
  );
  const simulation = run(await open(document(road({ length: 200, inner: lights }))), { vehicles: 6 });
  const states = Array.from({ length: 300 }, () => {
    simulation.step(0.5);
    return simulation.signals;
  });
  expect(new Set(states.map(({ people }) => people))).toEqual(new Set(['red', 'green']));
  for (const [i, { people }] of states.entries()) {
    const around = states.slice(Math.max(i - 3, 0), i + 4).map(({ cars }) => cars);
    if (people === 'green') expect(new Set(around)).toEqual(new Set(['red']));
  }
});

describe('kinds of vehicle', () => {
  const access = (rule, type) => `<access sOffset="0" rule="${rule}" restriction="${type}"/>`;
  const mix = { trucks: 0.2, buses: 0.2, cyclists: 0.2 };
  const oneWay = (right, kmh = 50, type = 'town') =>
    open(document(road({ length: 800, inner: roadType(kmh, type), lanes: section({ left: [], right }) })));

  /** Gives the lanes that each kind has used, where all are 4 m wide. */
  function lanesByKind(map) {
    const used = {};
    for (const { kind, y } of tracksOf(run(map, { vehicles: 25, mix }), 300).flat())
      (used[kind] ??= new Set()).add(Math.floor(y / 4));
    return Object.fromEntries(
      Object.entries(used).map(([kind, lanes]) => [kind, [...lanes].toSorted((a, b) => b - a)]),
    );
  }

  test('each keeps to the lanes that admit it', async () => {
    const { car, truck, bus, cyclist } = lanesByKind(
      await oneWay([
        lane(-1, { inner: dashed + access('deny', 'truck') }),
        lane(-2, { inner: dashed }),
        lane(-3, { inner: dashed + access('allow', 'bus') }),
        lane(-4, { type: 'biking' }),
      ]),
    );
    expect({ car, truck }).toEqual({ car: [-1, -2], truck: [-2] });
    expect([bus.includes(-3), bus.includes(-4), cyclist.includes(-4), cyclist.includes(-3)]).toEqual([
      true,
      false,
      true,
      false,
    ]);
  });

  test('a motorway has no cyclists, and its lorries keep to 88 km/h', async () => {
    const map = await oneWay([lane(-1, { inner: dashed }), lane(-2)], 130, 'motorway');
    const simulation = run(map, { vehicles: 10, mix });
    const fastest = {};
    for (const { kind, speed } of tracksOf(simulation, 200).flat())
      fastest[kind] = Math.max(fastest[kind] ?? 0, 3.6 * speed);
    expect([simulation.placed, Object.keys(fastest).toSorted()]).toEqual([10, ['bus', 'car', 'truck']]);
    expect([fastest.truck > 75, fastest.truck < 88.1, fastest.car > 110]).toEqual([true, true, true]);
  });

  test('the mix decides their shares', async () => {
    const map = await oneWay([lane(-1), lane(-2), lane(-3)]);
    const count = (given, kind) =>
      listOf(run(map, { vehicles: 50, mix: given })).filter((it) => it.kind === kind).length;
    expect(['car', 'truck', 'bus', 'cyclist'].map((kind) => count(mix, kind))).toEqual([20, 10, 10, 10]);
    expect(count(ONLY_CARS, 'car')).toBe(50);
  });
});

describe('a parked actor', () => {
  const parked = [{ kind: 'truck', lane: { road: '1', lane: -1, s: 200 } }];
  const withMark = (mark) =>
    open(document(road({ length: 400, lanes: section({ left: [], right: [lane(-1, { inner: mark }), lane(-2)] }) })));
  const behindIt = (tracks) => tracks.filter(([first]) => first.x < 150 && first.y > -4);

  test('is passed where the line allows that', async () => {
    const tracks = tracksOf(run(await withMark(dashed), { vehicles: 5, actors: parked, mix: ONLY_CARS }), 300);
    expect(behindIt(tracks).filter((track) => track.at(-1).x > 300).length).toBeGreaterThan(10);
    expect(tracks.flat().filter(({ x, y }) => Math.abs(x - 200) < 6.5 && y > -4.3)).toEqual([]);
  });

  test('is queued behind where it does not', async () => {
    const map = await withMark('<roadMark sOffset="0" type="solid" laneChange="none"/>');
    const ends = behindIt(tracksOf(run(map, { vehicles: 5, actors: parked, mix: ONLY_CARS }), 300)).map((track) =>
      track.at(-1),
    );
    const gap = 195.5 - Math.max(...ends.map(({ x, length }) => x + length / 2));
    expect([gap > 1.5, gap < 3]).toEqual([true, true]);
  });
});

describe('on a map with faults', () => {
  test('a lane drop does not lock, although its line forbids changing', async () => {
    const solid = '<roadMark sOffset="0" type="solid" laneChange="none"/>';
    const lanes =
      section({ left: [], right: [lane(-1, { inner: `<link><successor id="-1"/></link>${solid}` }), lane(-2)] }) +
      section({ s: 300, left: [], right: [lane(-1, { inner: '<link><predecessor id="-1"/></link>' })] });
    const { left } = expectNoFaults(await open(document(road({ length: 600, lanes }))), { seed: 1, vehicles: 30 }, 900);
    expect(left).toBeGreaterThan(150);
  });

  test.each([90, 12])('roads that cross at %i degrees without a junction take turns', async (degrees) => {
    const hdg = (degrees * Math.PI) / 180;
    const across = road({ id: 2, length: 400, x: 200 - 200 * Math.cos(hdg), y: -200 * Math.sin(hdg), hdg });
    const { left } = expectNoFaults(
      await open(document(road({ length: 400 }), across)),
      { seed: 1, vehicles: 16 },
      600,
    );
    expect(left).toBeGreaterThan(80);
  });

  test('a bridge is no crossing', async () => {
    const inner = `<elevationProfile>${cubic('elevation', 6)}</elevationProfile>`;
    const above = road({ id: 2, length: 400, x: 200, y: -200, hdg: Math.PI / 2, inner });
    const simulation = run(await open(document(road({ length: 400 }), above)), { vehicles: 12, mix: ONLY_CARS });
    simulation.step(60);
    expect(slowest(tracksOf(simulation, 300).flat())).toBeGreaterThan(3);
  });

  test('cars that leave at a dead end are replaced, even with no road at the edge', async () => {
    const roads = Array.from({ length: 6 }, (_, i) => road({ id: i, length: 150, y: 40 * i }));
    const { placed, fewest, left } = expectNoFaults(await open(document(...roads)), { seed: 1, vehicles: 40 }, 600);
    expect([placed, fewest >= 34, left > 1000]).toEqual([40, true, true]);
  });
});
