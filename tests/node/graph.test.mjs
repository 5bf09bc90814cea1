import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { document, fixture, lane, near, open, road, section } from '../support/maps.mjs';

const at = (roadId, id, s) => ({ road: roadId, lane: id, s });

describe('advance', () => {
  test('measures along the centre line, forwards and back, and keeps the offset', async () => {
    const map = await open(document(road({ shape: '<arc curvature="0.02"/>' })));
    expect(map.advance({ ...at('1', -1, 10), offset: 0.3 }, 52)).toMatchObject([
      near({ s: 60, offset: 0.3, lateral: 0.3 }, 2),
    ]);
    expect(map.advance(at('1', 1, 60), 48)).toMatchObject([near({ s: 10 }, 2)]);
    expect(map.advance(at('1', 1, 10), -48)).toMatchObject([near({ s: 60 }, 2)]);
    expect(map.advance(at('1', 1, 10), 0)).toMatchObject([{ s: 10 }]);
    expect(map.advance(at('1', 1, 10), 20)).toEqual([]);
    expect(map.lane(1).length).toBeCloseTo(104, 2);
  });

  test('gives every branch of a junction', async () => {
    const map = await open(sampleTown());
    const start = at('4', 1, 5);
    const found = map.advance(start, 60);
    expect(found.map(({ road: id }) => id).toSorted()).toEqual(['1', '2', '7']);
    for (const position of found) {
      expect(map.route(start, position).length).toBeCloseTo(60, 0);
      expect(map.advance(position, -60)).toContainEqual(expect.objectContaining(near({ road: '4', s: 5 }, 2)));
    }
  });

  test('goes round a loop, both ways on a two-way lane, and refuses to branch without end', async () => {
    const loop = await open(fixture('cases/closed-loop-road'));
    expect(loop.advance(at('1', -1, 7), 10 * loop.lane(1).length)).toMatchObject([near({ s: 7 }, 2)]);
    const twoWay = await open(document(road({ lanes: section({ right: [lane(-1, { type: 'bidirectional' })] }) })));
    expect(twoWay.advance(at('1', -1, 50), 10).map(({ s }) => s)).toEqual([60, 40]);
    const town = await open(sampleTown());
    expect(() => town.advance(at('4', 1, 5), 1e6)).toThrow(expect.objectContaining({ code: 'limit-branches' }));
  });
});

describe('junctions', () => {
  test('have bounds, direct ones too', async () => {
    const town = await open(sampleTown());
    expect(town.junctionBounds(town.junctionIds[0])).toEqual({
      min: near({ x: -16, y: -19.5, z: 0 }, 2),
      max: near({ x: 16, y: 19.5, z: 0.14 }, 2),
    });
    const direct = await open(fixture('cases/direct-junction'));
    const { min, max } = direct.junctionBounds(direct.junctionIds[0]);
    expect(max.y - min.y).toBeGreaterThan(7);
  });

  test('say which lanes cross, merge or split', async () => {
    const map = await open(sampleTown());
    // Park Corner: the avenue runs from road 2 to road 3, and road 6 comes from the north.
    const name = ({ key }) =>
      [map.lane(key).predecessors, map.lane(key).successors].map(([other]) => map.lane(other).road).join('>');
    const conflicts = map.junctionConflicts(map.junctionIds[1]);
    const pairs = (kind) =>
      [
        ...new Set(
          conflicts
            .filter((conflict) => conflict.kind === kind)
            .map(({ lanes }) => lanes.map(name).toSorted().join(' ')),
        ),
      ].toSorted((a, b) => a.localeCompare(b));
    expect(pairs('cross')).toEqual(['2>6 3>2', '2>6 6>3', '3>2 6>3']);
    expect(pairs('merge')).toEqual(['2>3 6>3', '2>6 3>6', '3>2 6>2']);
    expect(pairs('split')).toEqual(['2>3 2>6', '3>2 3>6', '6>2 6>3']);
    for (const { position, lanes } of conflicts) {
      for (const { key, sStart, sEnd } of lanes) {
        const { s } = map.locateAll(position, { maxDistance: 0.3 }).find((found) => found.key === key);
        expect(s >= sStart - 0.5 && s <= sEnd + 0.5).toBe(true);
      }
    }
  });

  test('a virtual one conflicts with its main road', async () => {
    const map = await open(fixture('virtual-junction'));
    const found = map
      .junctionConflicts('gate')
      .map(
        ({ kind, lanes }) =>
          `${kind} ${lanes.map(({ key }) => `${map.lane(key).road}${map.lane(key).lane}`).join(' ')}`,
      );
    expect(found).toEqual(
      expect.arrayContaining(['split in-1 main-1', 'merge east-1 main-1', 'cross west-1 main-1', 'merge west-1 main1']),
    );
  });
});

describe('a signal stops its lanes', () => {
  const stopsOf = (map, id) =>
    map
      .signalStops(map.signals.find((signal) => signal.id === id).key)
      .map((stop) => [stop.road, stop.lane, Number(stop.s.toFixed(3))]);

  test('at the line that it links to, or where it stands', async () => {
    const map = await open(fixture('furniture'));
    expect(stopsOf(map, 'light')).toEqual([
      ['1', -2, 76],
      ['1', -1, 76],
    ]);
    expect(stopsOf(map, 'stop')).toEqual([['1', 1, 30]]);
    expect(() => map.signalStops(1)).toThrow(expect.objectContaining({ code: 'unknown-signal' }));
  });

  test('at a painted line on the road before', async () => {
    const linked = (end) => section({ left: [], right: [lane(-1, { inner: `<link><${end} id="-1"/></link>` })] });
    const line =
      '<objects><object id="1" name="StopLine" type="-1" s="94" t="-2" hdg="1.5708" length="4" width="0"/></objects>';
    const light = '<signals><signal id="light" s="3" t="-6" orientation="+" dynamic="yes" type="1000001"/></signals>';
    const first = road({
      inner: `<link><successor elementType="road" elementId="2" contactPoint="start"/></link>${line}`,
      lanes: linked('successor'),
    });
    expect(
      stopsOf(
        await open(document(first, road({ id: 2, x: 100, inner: light, lanes: linked('predecessor') }))),
        'light',
      ),
    ).toEqual([['1', -1, 94]]);
  });
});

describe('connectivity', () => {
  const names = (map, keys) => keys.map((key) => `${map.lane(key).road}/${map.lane(key).lane}`);

  test('in a town, the roads out lead nowhere, and those in cannot be reached', async () => {
    const map = await open(sampleTown());
    const { deadEnds, unreachable } = map.connectivity();
    expect(names(map, deadEnds)).toEqual(['1/1', '1/2', '3/-2', '3/-1', '5/-1']);
    expect(names(map, unreachable)).toEqual(expect.arrayContaining(['1/-1', '1/-2', '3/1', '3/2', '5/1']));
    expect(names(map, unreachable)).not.toContain('2/-1');
  });

  test('a lane that can be left by a change is no dead end', async () => {
    const map = await open(fixture('cases/lane-change-needed'));
    expect(names(map, map.connectivity().deadEnds)).toEqual(['1/-3', '2/-1']);
  });
});
