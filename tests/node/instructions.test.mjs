// Lane guidance, roundabouts, and the line of a route.
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { star } from '../support/junctions.mjs';
import { document, fixture, geometry, hasRealMaps, lane, open, realMaps, road, section } from '../support/maps.mjs';

const at = (id, s, on = '1') => ({ road: on, lane: id, s });

describe('lane guidance', () => {
  const strip = (map, guidance) =>
    guidance.lanes.map(({ key, turns, recommended }) => `${map.lane(key).lane} ${turns}${recommended ? ' *' : ''}`);

  test('lists the turns from left to right, and the lanes that a route can be followed from', async () => {
    const map = await open(sampleTown());
    const from = at(-2, 50);
    expect(map.laneGuidance(from)).toMatchObject({
      turn: null,
      distance: expect.closeTo(map.road('1').length - 50, -1.3),
    });
    expect(strip(map, map.laneGuidance(from))).toEqual(['-1 left,straight', '-2 straight,right']);
    const left = map.laneGuidance(from, map.route(from, at(-1, 30, '4')));
    expect([left.turn, strip(map, left)]).toEqual(['left', ['-1 left,straight *', '-2 straight,right']]);
    const straight = (s) =>
      map.laneGuidance(from, map.route(from, at(-2, s, '2'))).lanes.map(({ recommended }) => recommended);
    // Just past the junction there is no room to change.
    expect([straight(40), straight(2)]).toEqual([
      [true, true],
      [false, true],
    ]);
  });

  test.each(['RHT', 'LHT'])("left is the driver's in %s, against s too", async (rule) => {
    const map = await open(star({ rule }));
    const [id, back] = rule === 'RHT' ? [1, -1] : [-1, 1];
    const guidance = map.laneGuidance(at(id, 40, '0'), map.route(at(id, 40, '0'), at(back, 9, '1')));
    expect(guidance).toMatchObject({
      distance: expect.closeTo(40),
      turn: 'right',
      lanes: [{ turns: ['left', 'straight', 'right'], recommended: true }],
    });
  });

  test('the lesser branch of a fork leads to its side', async () => {
    const map = await open(fixture('cases/direct-junction'));
    const guidance = map.laneGuidance(at(-1, 1), map.route(at(-1, 1), at(-1, 5, '3')));
    expect(strip(map, guidance)).toEqual(['-1 straight', '-2 right *']);
  });

  test('there is none past the last junction, beyond 2 km, or past the goal', async () => {
    const map = await open(star().replaceAll('length="100"', 'length="2500"'));
    expect(map.laneGuidance(at(1, 1990, '0')).distance).toBeCloseTo(1990);
    expect([map.laneGuidance(at(1, 2010, '0')), map.laneGuidance(at(-1, 5, '0'))]).toEqual([null, null]);
    expect(map.laneGuidance(at(1, 90, '0'), map.route(at(1, 90, '0'), at(1, 10, '0')))).toBeNull();
  });
});

describe('a roundabout is one exit with its number', () => {
  const exitsOf = (route) =>
    route.manoeuvres
      .filter(({ type }) => type !== 'change')
      .map(({ type, roundaboutExit, roundaboutTurn }) => [
        type,
        roundaboutExit,
        Math.round(roundaboutTurn / (Math.PI / 2)) + 0,
      ]);

  test('in the sample town', async () => {
    const map = await open(sampleTown());
    const goals = [at(-1, 9, '6'), at(-1, 9, '5'), at(-1, 9, '7'), at(1, map.road('4').length - 9, '4')];
    const routes = goals.map((goal) => map.route(at(-1, 9, '4'), goal));
    expect(routes.map(exitsOf)).toEqual([1, 2, 3, 4].map((number) => [['exit', number, number - 2]]));
    expect(routes[2].manoeuvres[0].distance).toBeCloseTo(map.road('4').length - 9, 0);

    const ring = routes[2].steps.filter(
      (step) => map.roundabouts[0].roads.includes(step.road) && !map.road(step.road).junction,
    );
    const middleOf = (step) => ({ ...step, s: (step.sStart + step.sEnd) / 2 });
    expect(map.route(middleOf(ring.at(-1)), goals[2]).manoeuvres).toMatchObject([{ distance: 0, roundaboutExit: 1 }]);
    expect(map.route(at(-1, 9, '4'), middleOf(ring.at(-1))).manoeuvres).toEqual([]);
  });

  test.skipIf(!hasRealMaps)('in Town03 (needs ../shared)', async () => {
    const map = await open(new URL('carla/Town03.xodr', realMaps));
    const middle = (id, on) => at(id, map.road(on).length / 2, on);
    const outOf = (on) =>
      map
        .road(on)
        .sections[0].keys.map((key) => map.lane(key))
        .findLast(({ type }) => type === 'driving');
    const numbers = (from) =>
      ['55', '17', '27', '16'].map((on) =>
        exitsOf(map.route(from, middle(outOf(on).lane, on))).map(([, number]) => number),
      );
    expect(numbers(middle(-4, '79'))).toEqual([[1], [4], [3], [2]]);
    // From the inner lane, the first exit can only be reached after a whole round.
    expect(numbers(middle(-2, '26'))).toEqual([[3], [2], [5], [4]]);
  });
});

describe('a line never doubles back', () => {
  const reversals = ({ points: p }) =>
    Array.from({ length: p.length / 3 - 2 }, (_, i) => 3 * i).filter(
      (i) => (p[i + 3] - p[i]) * (p[i + 6] - p[i + 3]) + (p[i + 4] - p[i + 1]) * (p[i + 7] - p[i + 4]) < 0,
    );
  const lanes = section({
    left: [],
    right: [lane(-1, { inner: '<link><predecessor id="-1"/><successor id="-1"/></link>' })],
  });
  const link = (end, id, contact) =>
    `<link><${end} elementType="road" elementId="${id}" contactPoint="${contact}"/></link>`;

  test.each([0.002, 0.02, 0.5, 4, 9, 30].flatMap((overlap) => [0.1, 3, 90].map((s) => [overlap, s])))(
    'where linked lanes overlap by %d m, and the goal is at %d m',
    async (overlap, s) => {
      const map = await open(
        document(
          road({ lanes, inner: link('successor', 2, 'start') }),
          road({ id: 2, x: 100 - overlap, lanes, inner: link('predecessor', 1, 'end') }),
        ),
      );
      const route = map.route(at(-1, 10), at(-1, s, '2'));
      expect(reversals(route)).toEqual([]);
      expect([route.length, route.points.at(-3)]).toEqual([
        expect.closeTo(90 - overlap + s, 3),
        expect.closeTo(100 - overlap + s, 3),
      ]);
    },
  );

  test('where the reference line itself jumps back', async () => {
    const planView =
      geometry({ length: 50 }) + geometry({ s: 50, x: 48, length: 50, shape: '<arc curvature="0.02"/>' });
    expect(reversals((await open(document(road({ planView })))).route(at(-1, 0), at(-1, 100)))).toEqual([]);
  });
});
