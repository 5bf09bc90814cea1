// Routes across a map, and matching of simulated drives.
import { loadMap } from 'laneway';
import { seeded } from '../../scripts/town/furniture.mjs';
import { accuracyOf, BIASES, matchers, randomAddress, simulateDrives, withBias } from '../support/drives.mjs';
import { median, race } from './measure.mjs';

const trust = ({ all, sure, sureButWrong }) => [all, sure, sureButWrong].map((share) => share.toFixed(1)).join(' / ');

/** Of 300 random pairs, the 5 that have a route and lie farthest apart. */
function farPairs(map) {
  const random = seeded(3);
  const apart = (pair) =>
    Math.hypot(...['x', 'y'].map((axis) => map.lanePoint(pair[0])[axis] - map.lanePoint(pair[1])[axis]));
  const pairs = Array.from({ length: 300 }, () => [randomAddress(map, random), randomAddress(map, random)]);
  return pairs
    .filter((pair) => map.route(...pair))
    .toSorted((a, b) => apart(b) - apart(a))
    .slice(0, 5);
}

/** Matches drives under each kind of bias, with 0.3 m of white noise on top. */
function measureBiases(map) {
  const drives = simulateDrives(map, 40, 0.3);
  const { whole, live } = matchers(map, { accuracy: 1.5 });
  const rows = Object.entries(BIASES).flatMap(([kind, startBias]) =>
    Object.entries({ 'whole trace': whole, live }).map(([name, match]) => [
      `  ${kind}, ${name}`,
      trust(accuracyOf(map, withBias(drives, startBias), match)),
    ]),
  );
  return Object.fromEntries(rows);
}

/** `loadMs` is the time from bytes to a mesh. */
export async function measureRouting(bytes, loadMs) {
  const map = await loadMap(bytes);
  if (
    !Array.from({ length: map.laneCount }, (_, i) => map.lane(i + 1)).some(
      ({ type, successors }) => type === 'driving' && successors.length,
    )
  )
    return {};
  const pairs = farPairs(map);
  const drives = simulateDrives(map, 40);
  if (!pairs.length || !drives.length) return {};
  const fixCount = drives.reduce((sum, { fixes }) => sum + fixes.length, 0);
  const { whole, live, nearest } = matchers(map);
  const routes = await race(
    {
      distance: () => pairs.map((pair) => map.route(...pair)),
      time: () => pairs.map((pair) => map.route(...pair, { cost: 'time' })),
    },
    15,
  );
  const matching = await race(
    { whole: () => drives.map(({ fixes }) => whole(fixes)), live: () => drives.map(({ fixes }) => live(fixes)) },
    3,
    1,
  );
  const firstTimes = [];
  for (const pair of pairs) {
    const fresh = await loadMap(bytes);
    const start = performance.now();
    fresh.route(...pair);
    firstTimes.push(performance.now() - start);
    fresh.dispose();
  }
  const shares = (match) => {
    const { all, junctions } = accuracyOf(map, drives, match);
    return `${all.toFixed(1)} / ${junctions.toFixed(1)}`;
  };
  return {
    'route across the map, km': median(pairs.map((pair) => map.route(...pair).length)) / 1000,
    '  by distance, ms': routes.distance / pairs.length,
    '  as a share of loading, %': (100 * routes.distance) / pairs.length / loadMs,
    '  the first on a map, ms': median(firstTimes),
    '  by time, ms': routes.time / pairs.length,
    'matching a whole trace, µs a fix': (1000 * matching.whole) / fixCount,
    'matching live, µs a fix': (1000 * matching.live) / fixCount,
    'right lane, all / in junctions, %': '',
    '  whole trace': shares(whole),
    '  live': shares(live),
    '  nearest centre line': shares(nearest),
    'right / confident / wrong of those, %': '',
    '  white noise, whole trace': trust(accuracyOf(map, drives, whole)),
    '  white noise, live': trust(accuracyOf(map, drives, live)),
    ...measureBiases(map),
  };
}
