// Matches a track to the map's lanes, and turns it into what its replay draws.
import type { Match, Point, RoadMap } from 'laneway';
import { messageOf } from '../../shell/errors.ts';
import { lastOf } from '../../shell/lists.ts';
import type { Shell } from '../../shell/tool.ts';
import { t } from './chinese.ts';
import { pointsOf, type TimedFix, type TimedGeoFix, type Track } from './track.ts';

/** `time` is in seconds from the first sample. `centre` is the middle of the matched lane, abreast of the sample. */
export type Sample = Point & { time: number; match?: Match & { centre: Point & { heading: number } } };
/** A track has samples, or a fault. That is a function, so that it is worded in the language of the moment. */
export type Outcome = { samples: Sample[]; fault?: undefined } | { samples?: undefined; fault: () => string };

/** A trace's points are taken to be this many metres from the truth. */
const ACCURACY = 1;
/** The matched line skips a step of fewer metres than the first, and breaks at one of more than the second. */
const MIN_STEP = 2.5;
const MAX_STEP = 60;

/** `matches` has an entry for each fix. Fixes off the lanes are drawn at the height of the last one on them. */
function samplesOf(map: RoadMap, fixes: TimedFix[], matches: (Match | null)[]): Sample[] {
  let z = matches.find(Boolean)?.z ?? 0;
  return fixes.map(({ x, y, time }, i) => {
    const match = matches[i];
    z = match?.z ?? z;
    return { x, y, z, time, match: match ? { ...match, centre: map.lanePoint({ ...match, offset: 0 }) } : undefined };
  });
}

async function fit(track: Track, { places, requireMap }: Shell): Promise<Outcome> {
  const globe = track.coordinates === 'geo' ? await places.load() : undefined;
  if (typeof globe === 'string')
    return { fault: () => t('The trace is in degrees, which cannot be placed on this map. {}', messageOf(globe)) };
  const fixes = pointsOf(track).map((point) =>
    globe ? { ...globe.fromLonLat(point as TimedGeoFix), time: point.time } : (point as TimedFix),
  );
  const { map } = requireMap();
  // Times that were made up would mislead the matcher about the speed.
  const isTimed = !track.notes.untimed && !track.notes.frozen;
  const { positions } = map.matchTrace(isTimed ? fixes : fixes.map((fix) => ({ ...fix, time: undefined })), {
    accuracy: ACCURACY,
  });
  if (positions.some(Boolean)) return { samples: samplesOf(map, fixes, positions) };
  return { fault: () => t("None of the trace's points lies near a lane of this map.") };
}

/** Matches the track that `load` gives to the map that is shown. It never rejects. */
export async function outcomeOf(load: () => Track, shell: Shell): Promise<Outcome> {
  try {
    return await fit(load(), shell);
  } catch (error) {
    return { fault: () => messageOf(error) };
  }
}

/** Gives the index of the last sample that is not later than a time, or else 0. */
export function indexAt(samples: Sample[], time: number): number {
  let low = 0;
  let high = samples.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (samples[middle].time <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** Thins points out, since noise makes them step back and forth, and starts a new stretch at each jump. */
export function stretchesOf(points: Point[]): Point[][] {
  const stretches: Point[][] = [];
  for (const point of points) {
    const last = lastOf(lastOf(stretches) ?? []);
    const step = last ? Math.hypot(point.x - last.x, point.y - last.y) : Infinity;
    if (step > MAX_STEP) stretches.push([point]);
    else if (step > MIN_STEP) stretches[stretches.length - 1].push(point);
  }
  return stretches;
}
