// The timeline's gap and time to collision follow the lanes.
import { expect, test } from 'vitest';
import { readingOf } from '../../web/app/shell/timeline/reading.ts';
import { document as xodr, lane, open, road, section } from '../support/maps.mjs';

const car = (id, x, y, heading, speed) => ({ id, kind: 'car', x, y, heading, speed, length: 4, width: 2, height: 1.5 });

/** Road 1 runs 100 m east. Road 2 goes on from there, and turns left on a radius of 50 m. */
const bend = () =>
  open(
    xodr(
      road({
        inner: '<link><successor elementType="road" elementId="2" contactPoint="start"/></link>',
        lanes: section({
          left: [lane(1, { inner: '<link><successor id="1"/></link>' })],
          right: [lane(-1, { inner: '<link><successor id="-1"/></link>' })],
        }),
      }),
      road({
        id: 2,
        x: 100,
        shape: '<arc curvature="0.02"/>',
        inner: '<link><predecessor elementType="road" elementId="1" contactPoint="end"/></link>',
        lanes: section({
          left: [lane(1, { inner: '<link><predecessor id="1"/></link>' })],
          right: [lane(-1, { inner: '<link><predecessor id="-1"/></link>' })],
        }),
      }),
    ),
  );

test('the gap runs along the lanes, round a bend and across roads, in either direction', async () => {
  const map = await bend();
  const all = [
    car('me', 80, -2, 0, 20),
    car('ahead', 152, 50, Math.PI / 2, 5),
    car('oncoming', 148, 50, -Math.PI / 2, 10),
    car('beside', 90, 2, Math.PI, 10),
    car('behind', 60, -2, 0, 20),
  ];
  const [me, ahead, oncoming, , behind] = all.map((actor) => readingOf(map, actor, all));
  const gap = 20 + (52 * Math.PI) / 2 - 4;
  expect(me.lane).toMatchObject({ road: '1', lane: -1, s: expect.closeTo(80) });
  expect(me.leader).toEqual({ id: 'ahead', gap: expect.closeTo(gap), timeToCollision: expect.closeTo(gap / 15) });
  expect(oncoming.leader).toEqual({ id: 'beside', gap: expect.closeTo(10 + (48 * Math.PI) / 2 - 4) });
  expect([ahead.leader, behind.leader]).toEqual([undefined, { id: 'me', gap: expect.closeTo(16) }]);
});

test('one who cuts in counts once its side is in the lane, and one who comes head-on closes the gap', async () => {
  const map = await bend();
  const me = car('me', 10, -2, 0, 10);
  const leaderOf = (other, own = me) => readingOf(map, own, [own, other]).leader;
  expect([leaderOf(car(1, 30, 1.1, 0, 5)), leaderOf(car(1, 30, 0.9, 0, 5))?.id]).toEqual([undefined, 1]);
  expect(leaderOf(car(1, 54, -2, Math.PI, 10)).timeToCollision).toBeCloseTo(2);
  expect(leaderOf(car(1, 54, 2, Math.PI, 10), car('me', 10, 2, 0, 10)).timeToCollision).toBeCloseTo(2);
  // A crossing car shows its side, and beside the lanes the way is a straight line.
  expect(leaderOf(car(1, 33, -2, Math.PI / 2, 9))).toMatchObject({ gap: expect.closeTo(20) });
  expect(leaderOf(car(1, 0, 64, Math.PI / 2, 0), car('me', 0, 40, Math.PI / 2, 4)).timeToCollision).toBeCloseTo(5);
});
