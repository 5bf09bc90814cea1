// The road ahead, from random places of a map.
import { loadMap } from 'laneway';
import { seeded } from '../../scripts/town/furniture.mjs';
import { randomAddress } from '../support/drives.mjs';
import { median, race } from './measure.mjs';

const LENGTH = 2000;

/** `loadMs` is the time from bytes to a mesh. */
export async function measureGuiding(bytes, loadMs) {
  const map = await loadMap(bytes);
  const random = seeded(5);
  const starts = Array.from({ length: 200 }, () => randomAddress(map, random))
    .filter((from) => map.horizon(from, { length: LENGTH }).length > LENGTH - 1)
    .slice(0, 40);
  if (!starts.length) return {};
  const times = await race(
    {
      horizon: () => starts.map((from) => map.horizon(from, { length: LENGTH })),
      lanes: () => starts.map((from) => map.laneGuidance(from)),
    },
    25,
  );
  map.dispose();
  const firstTimes = [];
  for (const from of starts.slice(0, 5)) {
    const fresh = await loadMap(bytes);
    const start = performance.now();
    fresh.horizon(from, { length: LENGTH });
    firstTimes.push(performance.now() - start);
    fresh.dispose();
  }
  return {
    'a 2 km horizon, ms': times.horizon / starts.length,
    '  against loading, %': (100 * times.horizon) / starts.length / loadMs,
    '  the first on a map, against loading, %': (100 * median(firstTimes)) / loadMs,
    'lane guidance, ms': times.lanes / starts.length,
  };
}
