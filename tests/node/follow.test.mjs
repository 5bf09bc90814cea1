import { expect, test } from 'vitest';
import { Follower } from '../../web/element/follow.ts';

const subject = (heading, speed) => ({ x: 0, y: 0, z: 0, grade: 0, isVehicle: true, heading, speed });

function after(seconds, framesPerSecond) {
  const follower = new Follower();
  follower.advance(subject(3, 0), Infinity);
  for (let frame = 0; frame < seconds * framesPerSecond; frame++)
    follower.advance(subject(-3, 20), 1 / framesPerSecond);
  return follower;
}

test('a following camera lags alike at any frame rate, and turns the short way', () => {
  const [slow, fast] = [after(0.5, 10), after(0.5, 240)];
  expect(slow.heading).toBeCloseTo(fast.heading, 9);
  expect(slow.speed).toBeCloseTo(fast.speed, 9);
  expect(slow.heading).toBeGreaterThan(3.1);
  expect(slow.heading).toBeLessThan(2 * Math.PI - 3);
});

test('it comes to rest', () => {
  expect(after(10, 60).advance(subject(-3, 20), 1 / 60)).toBe(false);
});
