// The ego's speed, heading and lane, from poses as receivers and simulators really give them.
import { describe, expect, test } from 'vitest';
import { sampleTown } from '../../scripts/town/town.mjs';
import { Ego } from '../../web/element/ego.ts';
import { BIASES, normal } from '../support/drives.mjs';
import { document, lane, open, road, section } from '../support/maps.mjs';
import { seeded } from '../support/random.mjs';

/** It runs east along y = 0. The centres of its lanes are at y = -6 and -2, and those of the oncoming ones at 2 and 6. */
const straight = document(
  road({ length: 3000, lanes: section({ left: [lane(2), lane(1)], right: [lane(-1), lane(-2)] }) }),
);

/** Gives the ego a pose from `at(time, index)` at each tick, and returns its statuses with their times. */
function drive(map, { rate, seconds, noise = 0, seed = 1 }, at) {
  const draw = normal(seeded(seed));
  const ego = new Ego(map);
  return Array.from({ length: Math.round(seconds * rate) + 1 }, (_, i) => {
    const time = i / rate;
    const pose = at(time, i);
    const status = ego.update({ time, ...pose, x: pose.x + noise * draw(), y: pose.y + noise * draw() });
    return { time, ...status, lane: status.lane?.lane, key: status.lane?.key, heading: status.pose.heading };
  });
}

const from = (start, statuses) => statuses.filter(({ time }) => time >= start - 1e-9);
const valuesOf = (statuses, name) => [...new Set(statuses.map((status) => status[name]))];
const facings = (statuses) => [...new Set(statuses.map(({ heading }) => Math.round(Math.cos(heading))))];
const worstError = (statuses, speedAt) =>
  Math.max(...statuses.map(({ time, speed }) => Math.abs(speed - speedAt(time))));
const meanError = (statuses, speedAt) =>
  statuses.reduce((sum, { time, speed }) => sum + Math.abs(speed - speedAt(time)), 0) / statuses.length;

describe.each([1, 10, 50])('at %i Hz', (rate) => {
  /** The seconds that a reading may take: this many, or this many fixes if they take longer. */
  const soon = (seconds, fixes) => Math.max(seconds, fixes / rate);

  test('a parked car reads 0, and keeps its heading and its lane', async () => {
    const map = await open(straight);
    for (let seed = 1; seed <= 8; seed++) {
      const statuses = drive(map, { rate, seconds: 60, noise: 0.5, seed }, () => ({ x: 50, y: -2 }));
      expect([valuesOf(statuses, 'speed'), facings(statuses), valuesOf(statuses, 'lane')]).toEqual([[0], [1], [-1]]);
    }
  });

  test('a steady speed is exact with exact poses, and close with noise', async () => {
    const map = await open(straight);
    for (const speed of [1.5, 14, 45]) {
      const at = (time) => ({ x: 10 + speed * time, y: -2 });
      expect(worstError(from(4 / rate, drive(map, { rate, seconds: 10 }, at)), () => speed)).toBeLessThan(1e-6);
      const noisy = drive(map, { rate, seconds: 60, noise: 0.5 }, at);
      expect(meanError(from(soon(2, 5), noisy), () => speed)).toBeLessThan(0.5);
      expect(worstError(from(soon(2, 5), noisy), () => speed)).toBeLessThan(2);
      expect(facings(noisy)).toEqual([1]);
    }
  });

  test('setting off and stopping show promptly', async () => {
    const map = await open(straight);
    // It stands for 10 s, gains 2 m/s² for 6 s, cruises for 10 s, and brakes at 3 m/s² for 4 s.
    const since = (time, start) => Math.max(time - start, 0);
    const ramps = [
      [10, 2],
      [16, -2],
      [26, -3],
      [30, 3],
    ];
    const speedAt = (time) => ramps.reduce((sum, [start, gain]) => sum + gain * since(time, start), 0);
    const at = (time) => ({
      x: ramps.reduce((sum, [start, gain]) => sum + (gain * since(time, start) ** 2) / 2, 20),
      y: -2,
    });
    const exact = drive(map, { rate, seconds: 45 }, at);
    expect(worstError(exact, speedAt)).toBeLessThan(rate === 1 ? 3.1 : 0.7);
    expect(valuesOf(from(30 + soon(0.5, 2), exact), 'speed')).toEqual([0]);
    for (let seed = 1; seed <= 5; seed++) {
      const noisy = drive(map, { rate, seconds: 45, noise: 0.5, seed }, at);
      expect(meanError(noisy, speedAt)).toBeLessThan(rate === 1 ? 0.9 : 0.6);
      expect(worstError(noisy, speedAt)).toBeLessThan(rate === 1 ? 6.1 : 4);
      expect([valuesOf(from(30 + soon(3, 5), noisy), 'speed'), facings(noisy)]).toEqual([[0], [1]]);
    }
  });

  test.each([0, 0.5])('a car that reverses with %f m of noise keeps its heading and its lane', async (noise) => {
    const at = (time) => ({ x: 100 + 5 * Math.min(time, 6) - 2 * Math.max(time - 10, 0), y: -2 });
    const statuses = drive(await open(straight), { rate, seconds: 30, noise }, at);
    expect(meanError(from(10 + soon(2, 4), statuses), () => 2)).toBeLessThan(noise ? 0.5 : 0.01);
    expect([facings(statuses), valuesOf(statuses, 'lane')]).toEqual([[1], [-1]]);
  });

  test.each([
    [0, 12, -2, 2],
    [0, 0, -2, 2],
    [0.3, 12, -2, 2],
    [0.5, 0, -2, 2],
    [0.5, 12, -6, 6],
    [0, 3, -6, 2],
  ])(
    'with %f m of noise at %i m/s, one stray fix from y = %i to %i changes nothing',
    async (noise, speed, y, stray) => {
      const map = await open(straight);
      for (const heading of [undefined, 0, Math.PI]) {
        const at = (time, i) => ({
          x: 20 + speed * time,
          ...(i === 12 * rate ? { y: stray, heading } : { y, heading: heading && 0 }),
        });
        const statuses = from(8, drive(map, { rate, seconds: 16, noise }, at));
        expect([valuesOf(statuses, 'lane'), facings(statuses)]).toEqual([[y === -2 ? -1 : -2], [1]]);
        expect(worstError(statuses, () => speed)).toBeLessThan(noise && speed ? 1.5 : 1e-6);
      }
    },
  );

  test.each([0, 0.5])('a U-turn with %f m of noise is followed', async (noise) => {
    // At 4 m/s it turns left on a radius of 4 m, from 10 s on.
    const at = (time) => {
      const turn = Math.min(Math.max(time - 10, 0), Math.PI);
      const along = Math.min(time, 10) - Math.max(time - 10 - Math.PI, 0) + Math.sin(turn);
      return { x: 100 + 4 * along, y: -2 - 4 * (Math.cos(turn) - 1) - 4 };
    };
    const after = from(10 + Math.PI + soon(0.5, 1), drive(await open(straight), { rate, seconds: 25, noise }, at));
    expect([valuesOf(after, 'lane'), facings(after)]).toEqual([[1], [-1]]);
    expect(meanError(after, () => 4)).toBeLessThan(0.6);
  });

  test('a U-turn is followed with a poor receiver too', async () => {
    const at = (time) => {
      const turn = Math.min(Math.max(time - 10, 0), Math.PI);
      const along = Math.min(time, 10) - Math.max(time - 10 - Math.PI, 0) + Math.sin(turn);
      return { x: 100 + 4 * along, y: -1 - 4 * Math.cos(turn), accuracy: 1.5 };
    };
    const after = from(10 + Math.PI + soon(1.5, 2), drive(await open(straight), { rate, seconds: 25, noise: 0.3 }, at));
    expect([valuesOf(after, 'lane'), facings(after)]).toEqual([[1], [-1]]);
  });

  test('a jump with exact poses is followed by the second pose, and is no speed', async () => {
    const map = await open(straight);
    for (const [speed, x, y, wanted] of [
      [10, 0, 2, 1],
      [0, 0, 2, 1],
      [10, 30, 6, 2],
      [10, 900, 2, 1],
    ]) {
      const at = (time) => (time < 10 ? { x: 50 + speed * time, y: -2 } : { x: 50 + x + speed * (20 - time), y });
      const statuses = drive(map, { rate, seconds: 18 }, at);
      const after = from(10 + 1 / rate, statuses);
      expect([valuesOf(after, 'lane'), facings(after)]).toEqual([[wanted], [-1]]);
      expect(Math.max(...statuses.map((status) => status.speed))).toBeLessThan(speed + 2.5);
      expect(worstError(from(10 + 5 / rate, statuses), () => speed)).toBeLessThan(0.1);
    }
  });
});

test('a parked car stays put under a drifting bias, and where the lanes of a junction overlap', async () => {
  const map = await open(straight);
  for (const startBias of Object.values(BIASES)) {
    const next = startBias(seeded(3));
    const statuses = drive(map, { rate: 10, seconds: 120, noise: 0.3 }, () => {
      const [x, y] = next();
      return { x: 50 + x, y: -3 + y, accuracy: 1.5 };
    });
    expect(statuses.filter(({ speed }) => speed).length / statuses.length).toBeLessThan(0.02);
    expect(facings(statuses)).toHaveLength(1);
  }
  const at = (time) => ({ x: -1.75, y: Math.max(50 - 5 * time, 8) });
  const waiting = from(13, drive(await open(sampleTown()), { rate: 10, seconds: 60, noise: 0.5 }, at));
  expect(['speed', 'key', 'heading'].map((name) => valuesOf(waiting, name).length)).toEqual([1, 1, 1]);
});

test('a car that overtakes in the oncoming lane faces the way that it goes', async () => {
  const at = (time) => ({ x: 20 + 15 * time, y: -2 + 4 * Math.min(Math.max(time - 5, 0) / 3, 1) });
  const statuses = drive(await open(straight), { rate: 10, seconds: 15, noise: 0.2 }, at);
  expect([facings(statuses), valuesOf(from(9, statuses), 'lane')]).toEqual([[1], [1]]);
});

test('beside the lanes it faces the way that it moves, even if the poses come all at once', async () => {
  const map = await open(straight);
  for (const interval of [0.1, 1e-4, 0]) {
    const at = (_, i) => ({ x: 50 + 20 * Math.sin(i / 25), y: 60 - 20 * Math.cos(i / 25), time: i * interval });
    for (const [i, { heading, speed }] of [...drive(map, { rate: 10, seconds: 15 }, at).entries()].slice(10)) {
      expect(Math.cos(heading - i / 25)).toBeGreaterThan(0.99);
      expect(speed).toBeCloseTo(interval === 0.1 ? 8 : 0, 0);
    }
  }
});

test('a car that starts slowly beside the lanes faces the way that it goes', async () => {
  const map = await open(straight);
  for (const sign of [1, -1]) {
    const statuses = drive(map, { rate: 10, seconds: 5 }, (time) => ({ x: 50 + sign * 2 * time, y: -30 }));
    expect([statuses[0].heading, facings(from(1, statuses))]).toEqual([0, [sign]]);
  }
});

test('on a lane that runs both ways, a slow car faces the way that it goes', async () => {
  const map = await open(
    document(road({ lanes: section({ left: [], right: [lane(-1, { type: 'bidirectional' })] }) })),
  );
  for (const sign of [1, -1]) {
    const statuses = from(
      1,
      drive(map, { rate: 10, seconds: 8 }, (time) => ({ x: 50 + sign * 3 * time, y: -2 })),
    );
    expect([valuesOf(statuses, 'lane'), facings(statuses)]).toEqual([[-1], [sign]]);
  }
});

test('poses that are stamped on arrival, sent twice or far apart still give the speed', async () => {
  const map = await open(straight);
  const random = seeded(4);
  const late = drive(map, { rate: 20, seconds: 30 }, (time) => ({ x: 20 * time, y: -2, time: time + 0.03 * random() }));
  const repeated = drive(map, { rate: 60, seconds: 30 }, (_, i) => ({ x: 2 * Math.floor(i / 6), y: -2 }));
  const sparse = drive(map, { rate: 0.1, seconds: 100 }, (time) => ({ x: 20 * time, y: -2 }));
  const slow = drive(map, { rate: 10, seconds: 30 }, (_, i) => ({ x: 20 * Math.floor(i / 10), y: -2 }));
  for (const statuses of [late, repeated, slow, sparse])
    expect(worstError(from(8, statuses), () => 20)).toBeLessThan(1.5);
});
