// Turns a matched trace into what its replay draws.
import type { Fix, Match, Point, RoadMap } from 'laneway';
import { lastOf } from '../../shell/lists.ts';

export type TimedFix = Fix & { time?: number };
/** `time` is in seconds from the first sample. `centre` is the middle of the matched lane, abreast of the sample. */
export type Sample = Point & { time: number; match?: Match & { centre: Point & { heading: number } } };

/** The points of a file without usable times are taken to be this many seconds apart. */
const USUAL_INTERVAL = 0.1;
/** The matched line skips a step of fewer metres than the first, and breaks at one of more than the second. */
const MIN_STEP = 2.5;
const MAX_STEP = 60;

/** `matches` has an entry for each fix. Fixes off the lanes are drawn at the height of the last one on them. */
export function samplesOf(map: RoadMap, fixes: TimedFix[], matches: (Match | null)[]): Sample[] {
  const isTimed =
    fixes.every(({ time }, i) => time !== undefined && time >= (fixes[i - 1]?.time ?? time)) &&
    fixes[0].time !== lastOf(fixes)?.time;
  let z = matches.find(Boolean)?.z ?? 0;
  return fixes.map(({ x, y, time = 0 }, i) => {
    const match = matches[i];
    z = match?.z ?? z;
    return {
      x,
      y,
      z,
      time: isTimed ? time - (fixes[0].time ?? 0) : i * USUAL_INTERVAL,
      match: match ? { ...match, centre: map.lanePoint({ ...match, offset: 0 }) } : undefined,
    };
  });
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
