// Who gives way, and what a roundabout is.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loop, star } from '../support/junctions.mjs';
import { document, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';
import { signal, signals } from '../support/signs.mjs';

/** Gives the road that yields where two roads meet, or null. */
function yielder(map, first, second, junction = '9') {
  const roadOf = (key) => map.lane(key).road;
  const found = map
    .junctionConflicts(junction)
    .filter(({ lanes }) => [first, second].every((id) => lanes.some(({ key }) => roadOf(key) === id)));
  const answers = new Set(found.map(({ yields }) => yields && roadOf(yields)));
  expect(answers.size).toBe(1);
  return [...answers][0];
}

/** Puts a sign of each of these types on the arm of that number. */
const signed = (types, more) => (arm) =>
  types[arm] ? signals(signal({ s: 3, t: 5, orientation: '-', type: types[arm], ...more })) : '';

// Arm 0 lies to the east, and arm 1 to the north. So a driver from arm 0 has arm 1 to the right.
describe('the rule of the road', () => {
  test('in right-hand traffic', async () => {
    const map = await open(star());
    expect(yielder(map, '0-2', '1-3')).toBe('0-2');
    expect(yielder(map, '0-2', '3-1')).toBe('3-1');
    expect(yielder(map, '0-2', '1-2')).toBe('0-2');
    expect(yielder(map, '0-3', '2-0')).toBe('0-3');
    expect(yielder(map, '0-3', '2-3')).toBe('0-3');
    expect(yielder(map, '0-1', '0-2')).toBe(null);
  });

  test('in left-hand traffic', async () => {
    const map = await open(star({ rule: 'LHT' }));
    expect(yielder(map, '0-2', '1-3')).toBe('1-3');
    expect(yielder(map, '0-1', '2-0')).toBe('0-1');
    expect(yielder(map, '0-1', '2-1')).toBe('0-1');
  });
});

describe('signs and lights', () => {
  test.each([
    ['giving way', { 1: 205, 3: 205 }, '1-3'],
    ['stopping', { 1: 206, 3: 206 }, '1-3'],
    ['a priority road alone', { 0: 306, 2: 306 }, '1-3'],
    ['the same sign for all', { 0: 205, 1: 205, 2: 205, 3: 205 }, '0-2'],
    ['lights', { 0: 1_000_001, 1: 1_000_001, 2: 1_000_001, 3: 1_000_001 }, null],
    ['a sign beside the lights of others', { 0: 1_000_001, 1: 205 }, '1-3'],
  ])('with %s', async (_, types, expected) => {
    expect(yielder(await open(star({ onArm: signed(types) })), '0-2', '1-3')).toBe(expected);
  });

  test('on a priority road, a turn still gives way to oncoming traffic', async () => {
    const map = await open(star({ onArm: signed({ 0: 306, 1: 205, 2: 306, 3: 205 }) }));
    expect([yielder(map, '0-3', '2-0'), yielder(map, '0-3', '1-3')]).toEqual(['0-3', '1-3']);
  });

  test('an invalidated sign, or one for the other direction, says nothing', async () => {
    for (const more of [{ invalidated: true }, { orientation: '+' }])
      expect(yielder(await open(star({ onArm: signed({ 1: 205 }, more) })), '0-2', '1-3')).toBe('0-2');
  });

  test('at an all-way stop, the first to come goes first', async () => {
    const onArm = signed({ 0: 1, 1: 1, 2: 1, 3: 1 }, { inner: '<semantics><priority type="4way"/></semantics>' });
    expect(yielder(await open(star({ onArm })), '0-2', '1-3')).toBe(null);
  });
});

test('<priority> outranks the rule of the road, and signs outrank it', async () => {
  for (const inner of ['<priority high="0-2" low="1-3"/>', '<priority high="0" low="1"/>']) {
    const map = await open(star({ inner }));
    expect([yielder(map, '0-2', '1-3'), yielder(map, '0-2', '3-1')]).toEqual(['1-3', '3-1']);
    expect(yielder(await open(star({ inner, onArm: signed({ 0: 205 }) })), '0-2', '1-3')).toBe('0-2');
  }
});

test('by movement, sections make no difference', async () => {
  const [plain, cut] = [await open(star()), await open(star({ sections: 5 }))];
  const summary = (map) =>
    map
      .junctionConflicts('9', { by: 'movement' })
      .map(({ kind, lanes, yields }) => [
        kind,
        yields && map.lane(yields).road,
        ...lanes.map(({ key, sStart, sEnd }) => [map.lane(key).road, sStart, sEnd]),
      ]);
  const roughly = summary(plain).map(([kind, yields, ...sides]) => [
    kind,
    yields,
    ...sides.map(([id, ...ends]) => [id, ...ends.map((s) => expect.closeTo(s, -0.3))]),
  ]);
  expect(summary(cut)).toEqual(roughly);
  expect(cut.junctionConflicts('9').length).toBeGreaterThan(3 * roughly.length);
  for (const { key, sStart } of cut.junctionConflicts('9', { by: 'movement' }).flatMap(({ lanes }) => lanes))
    expect(cut.lane(key)).toSatisfy((own) => own.sStart <= sStart && sStart <= own.sEnd);
});

describe('a crossing', () => {
  const crossing = (type, inner = '') =>
    open(
      document(
        road({ lanes: section({ left: [] }) }),
        road({ id: 2, x: 50, y: 50, hdg: -Math.PI / 2, lanes: section({ left: [], right: [lane(-1, { type })] }) }),
        `<junction id="9" type="crossing">${inner}<roadSection id="0" roadId="1" sStart="40" sEnd="60"/><roadSection id="1" roadId="2" sStart="40" sEnd="60"/></junction>`,
      ),
    );

  test('has a conflict and bounds', async () => {
    const map = await crossing('driving');
    expect(map.junctionConflicts('9')).toMatchObject([
      { kind: 'cross', position: { x: expect.closeTo(48), y: expect.closeTo(-2) } },
    ]);
    expect(map.junctionBounds('9')).toMatchObject({ min: { x: 40, y: -10 }, max: { x: 60, y: 10 } });
    expect(yielder(map, '1', '2')).toBe('2');
  });

  test('gives a railway the right of way, unless the file says otherwise', async () => {
    expect(yielder(await crossing('rail'), '1', '2')).toBe('1');
    expect(yielder(await crossing('tram', '<priority high="1" low="2"/>'), '1', '2')).toBe('2');
  });
});

describe('roundabouts', () => {
  const group = `<junctionGroup id="g" name="Square" type="roundabout">${[0, 1, 2, 3].map((i) => `<junctionReference junction="j${i}"/>`).join('')}</junctionGroup>`;
  const junctions = ['j0', 'j1', 'j2', 'j3'];

  test('a ring is found by its shape, and traffic on it goes first', async () => {
    const map = await open(loop({ radius: 15, straight: 2 }));
    expect(map.roundabouts).toMatchObject([
      {
        group: null,
        junctions,
        centre: { x: expect.closeTo(0, -0.5), y: expect.closeTo(0, -0.5) },
        radius: expect.closeTo(16.3, 0),
      },
    ]);
    expect(map.roundabouts[0].roads.toSorted()).toEqual(['on0', 'on1', 'on2', 'on3', 'r0', 'r1', 'r2', 'r3']);
    expect(yielder(map, 'on0', 'in0', 'j0')).toBe('in0');
  });

  test('one-way streets around a block are none, unless a group says so', async () => {
    expect((await open(loop({ radius: 10, straight: 80 }))).roundabouts).toEqual([]);
    const map = await open(loop({ radius: 10, straight: 80, more: group }));
    expect(map.junctionGroups).toEqual([{ id: 'g', name: 'Square', type: 'roundabout', junctions }]);
    expect(map.roundabouts).toMatchObject([{ group: 'g', junctions, radius: null }]);
    expect(yielder(map, 'on1', 'in1', 'j1')).toBe('in1');
  });

  test('a single junction around an island is one too', async () => {
    // Each way swings out by 60 degrees, follows a circle of 10 m around the middle, and swings out again.
    const swing = [(10 * Math.PI) / 3, -0.1];
    const curvesOf = (step) => [swing, [10 * ((step * Math.PI) / 2 - Math.PI / 3), 0.1], swing];
    const map = await open(star({ radius: 10 * Math.sqrt(3), curvesOf }));
    expect(map.roundabouts).toMatchObject([
      {
        junctions: ['9'],
        roads: [],
        radius: expect.closeTo(10),
        centre: { x: expect.closeTo(0), y: expect.closeTo(0) },
      },
    ]);
    expect(yielder(map, '0-2', '1-3')).toBe('1-3');
    expect((await open(star())).roundabouts).toEqual([]);
  });

  test.runIf(hasRealMaps).each([
    ['carla/Town03', 1],
    ['carla/Town05', 0],
    ['zalazone/ZalaZONE_full', 1],
  ])('%s has %d', async (name, count) => {
    expect((await open(readFileSync(new URL(`${name}.xodr`, realMaps)))).roundabouts).toHaveLength(count);
  });
});
