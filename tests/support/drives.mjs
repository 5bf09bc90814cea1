// Simulated drives with noisy fixes, and the share of them that a matcher gets right.
import { seeded } from '../../scripts/town/furniture.mjs';

const RATE = 10; // fixes a second

export function randomAddress(map, random) {
  for (;;) {
    const { type, road, section, lane, sStart, sEnd } = map.lane(1 + Math.floor(random() * map.laneCount));
    const at = { road, section, lane, s: sStart + random() * (sEnd - sStart) };
    if (type === 'driving' && map.lanePoint(at).width > 2) return at;
  }
}

function* pointsAlong({ points }, spacing) {
  let ahead = 0;
  for (let i = 3; i < points.length; i += 3) {
    const [dx, dy, dz] = [0, 1, 2].map((axis) => points[i + axis] - points[i - 3 + axis]);
    const length = Math.hypot(dx, dy, dz);
    for (; ahead <= length; ahead += spacing)
      yield {
        x: points[i - 3] + (dx * ahead) / length,
        y: points[i - 2] + (dy * ahead) / length,
        z: points[i - 1] + (dz * ahead) / length,
      };
    ahead -= length;
  }
}

/** Routes between random places, each driven at one speed from 6 to 14 m/s, with Gaussian noise on x and y. */
export function simulateDrives(map, count, noise = 0.5) {
  const random = seeded(11);
  const draw = normal(random);
  const drives = [];
  for (let attempt = 0; drives.length < count && attempt < 100 * count; attempt++) {
    const route = map.route(randomAddress(map, random), randomAddress(map, random));
    if (!route || route.length < 100) continue;
    let step = 0;
    const truth = [...pointsAlong(route, (6 + 8 * random()) / RATE)].slice(0, 3000).map((point) => {
      const here = map.locateAll(point);
      const isOn = ({ key, sStart, sEnd }) =>
        here.some((found) => found.key === key && (found.s - sStart) * (found.s - sEnd) <= 0.01);
      step += Math.max(route.steps.slice(step, step + 8).findIndex(isOn), 0);
      return { step, fix: { x: point.x + noise * draw(), y: point.y + noise * draw() } };
    });
    drives.push({ route, fixes: truth.map(({ fix }) => fix), steps: truth.map((sample) => sample.step) });
  }
  return drives;
}

/** Gives a function that draws from the standard normal distribution. */
export const normal = (random) => () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Each of these starts a bias of about 2 m that drifts over a minute. It is then called once for each fix. */
export const BIASES = {
  'Gauss-Markov'(random) {
    const draw = normal(random);
    const kept = Math.exp(-1 / (60 * RATE));
    let bias = [draw(), draw()];
    return () =>
      (bias = bias.map((value) => kept * value + Math.sqrt(1 - kept ** 2) * draw())).map((v) => v * Math.SQRT2);
  },
  rotating(random) {
    let angle = 2 * Math.PI * random();
    return () => {
      angle += (2 * Math.PI) / (60 * RATE);
      return [2 * Math.cos(angle), 2 * Math.sin(angle)];
    };
  },
  swaying(random) {
    let angles = [random(), random()].map((share) => 2 * Math.PI * share);
    return () =>
      (angles = angles.map((angle, axis) => angle + (2 * Math.PI) / ([50, 70][axis] * RATE))).map(
        (a) => 2 * Math.sin(a),
      );
  },
};

/** Adds one of `BIASES` to the fixes of each drive. */
export function withBias(drives, startBias) {
  const random = seeded(5);
  return drives.map((drive) => {
    const next = startBias(random);
    const shifted = ({ x, y }) => {
      const [east, north] = next();
      return { x: x + east, y: y + north };
    };
    return { ...drive, fixes: drive.fixes.map(shifted) };
  });
}

/**
 * `match` gives a position for each fix. One is right if its lane was driven within 0.3 s. Fixes within 1 s of
 * crossing into a neighbouring lane are left out. Gives percentages: the right ones overall and inside junctions, those
 * with a confidence above 0.9 (`sure`), and the wrong ones among those.
 */
export function accuracyOf(map, drives, match) {
  const counts = { all: [0, 0], junctions: [0, 0], sure: [0, 0] };
  for (const { route, fixes, steps } of drives) {
    const around = (i, reach) =>
      route.steps.slice(steps[Math.max(i - reach, 0)], steps[Math.min(i + reach, steps.length - 1)] + 1);
    const changes = ({ road, section }, k, all) => k > 0 && all[k - 1].road === road && all[k - 1].section === section;
    for (const [i, position] of match(fixes).entries()) {
      if (around(i, RATE).some(changes)) continue;
      const isRight = around(i, 3).some(({ key }) => key === position?.key);
      const isInJunction = map.road(route.steps[steps[i]].road).junction;
      for (const count of [counts.all, isInJunction && counts.junctions, position?.confidence > 0.9 && counts.sure]) {
        if (!count) continue;
        count[0] += Number(isRight);
        count[1]++;
      }
    }
  }
  return {
    all: (100 * counts.all[0]) / counts.all[1],
    junctions: (100 * counts.junctions[0]) / counts.junctions[1],
    sure: (100 * counts.sure[1]) / counts.all[1],
    sureButWrong: 100 - (100 * counts.sure[0]) / counts.sure[1],
    fixes: counts.all[1],
  };
}

export const matchers = (map, options) => ({
  whole: (fixes) => map.matchTrace(fixes, options).positions,
  live: (fixes) => {
    const matcher = map.createMatcher(options);
    return fixes.map((fix) => matcher.update(fix));
  },
  nearest: (fixes) =>
    fixes.map(
      (fix) =>
        map
          .locateAll(fix, { maxDistance: 3, types: ['driving'] })
          .toSorted((a, b) => a.distance - b.distance || Math.abs(a.offset) - Math.abs(b.offset))[0],
    ),
});
