// Gives each point of a trace a time for its replay, where the file's times are missing, equal or out of order.
import { lastOf } from '../../shell/lists.ts';

/** x and y may be in any one unit, since they only show which of two orders is the smoother. */
export type Timed = { x: number; y: number; time?: number };
/** Each counts the points that had this fault, but `jumps` counts the places where the clock was set. */
export type Mends = Partial<Record<'untimed' | 'frozen' | 'sorted' | 'missing' | 'equal' | 'stray' | 'jumps', number>>;
/** `order` lists the points' indices as they are replayed, and `times` has their seconds from the first. */
export type Timing = { order: number[]; times: number[]; mends: Mends };
/** The point at this index has a time that can be trusted. */
type Anchor = { index: number; time: number };

/** The points of a file without usable times are taken to be this many seconds apart. */
export const USUAL_INTERVAL = 0.1;
/** Up to this many times in a row may be faulty. If more are out of line, the clock itself has been set. */
const MAX_STRAYS = 5;
/** A step of more seconds than this is no pause, but a clock that has learnt the date. */
const MAX_PAUSE = 30 * 86_400;
/** A point that repeats a time is put at most this many usual intervals after the one before. */
const MAX_SPREAD = 2;

/** Gives the first point of each run of equal times. */
function anchorsOf(points: Timed[]): Anchor[] {
  const anchors: Anchor[] = [];
  for (const [index, { time }] of points.entries())
    if (time !== undefined && time !== lastOf(anchors)?.time) anchors.push({ index, time });
  return anchors;
}

/** Gives the seconds per point from each anchor to the next. */
const pacesOf = (anchors: Anchor[]): number[] =>
  anchors.slice(1).map(({ index, time }, i) => (time - anchors[i].time) / (index - anchors[i].index));

/** The rows are put in order of time if they run backwards, or if that shortens the path. Otherwise the times are at fault. */
function orderOf(points: Timed[]): number[] {
  const paces = pacesOf(anchorsOf(points));
  const falls = paces.filter((pace) => pace < 0).length;
  const given = [...points.keys()];
  if (!falls) return given;
  const filed = falls > paces.length / 2 ? given.reverse() : given;
  // A point without a time stays behind the one that it follows.
  const keys: number[] = [];
  let key = -Number.MAX_VALUE;
  for (const index of filed) keys[index] = key = points[index].time ?? key;
  const byTime = [...filed].sort((a, b) => keys[a] - keys[b]);
  const lengthOf = (order: number[]): number =>
    order
      .slice(1)
      .reduce(
        (sum, to, i) => sum + Math.hypot(points[to].x - points[order[i]].x, points[to].y - points[order[i]].y),
        0,
      );
  return lengthOf(byTime) < lengthOf(filed) * (1 - 1e-9) ? byTime : filed;
}

/** Gives anchors whose times rise. It drops those that are out of line, and closes the gaps where the clock was set. */
function rising(anchors: Anchor[], interval: number): { kept: Anchor[]; stray: number; jumps: number } {
  const kept = [anchors[0]];
  let shift = 0;
  let jumps = 0;
  const shifted = ({ index, time }: Anchor): Anchor => ({ index, time: time + shift });
  const leadsTo = (from: Anchor | undefined, to: Anchor | undefined): boolean =>
    !!from && !!to && to.time - from.time >= (interval * (to.index - from.index)) / 2;
  const counts = Array.from({ length: MAX_STRAYS }, (_, i) => i + 1);
  for (let at = 1; at < anchors.length; at++) {
    const last = kept[kept.length - 1];
    const next = shifted(anchors[at]);
    if (next.time > last.time && next.time - last.time < MAX_PAUSE) {
      kept.push(next);
      continue;
    }
    const ahead = anchors.slice(at, at + MAX_STRAYS + 1).map(shifted);
    const isBack = next.time <= last.time;
    const tooEarly = counts.find((count) => isBack && leadsTo(last, ahead[count])) ?? Infinity;
    const tooLate = counts.find((count) => isBack && leadsTo(kept[kept.length - 1 - count], next)) ?? Infinity;
    // Nothing follows the last time to speak for it, so it may overrule only one other.
    if (isBack && ahead.length === 1 && tooLate > 1) break;
    if (tooLate < tooEarly) {
      kept.splice(-tooLate, tooLate, next);
    } else if (tooEarly < Infinity) {
      at += tooEarly - 1;
    } else {
      shift += last.time + interval * (next.index - last.index) - next.time;
      kept.push(shifted(anchors[at]));
      jumps++;
    }
  }
  return { kept, stray: anchors.length - kept.length, jumps };
}

export function timingOf(given: Timed[]): Timing {
  const order = orderOf(given);
  const points = order.map((index) => given[index]);
  const anchors = anchorsOf(points);
  const paces = pacesOf(anchors).filter((pace) => pace > 0);
  if (!paces.length) {
    const isFrozen = points.filter(({ time }) => time !== undefined).length > 1;
    const mends = points.length > 1 ? { [isFrozen ? 'frozen' : 'untimed']: points.length } : {};
    return { order, times: order.map((_, index) => index * USUAL_INTERVAL), mends };
  }
  const interval = paces.sort((a, b) => a - b)[(paces.length - 1) >> 1];
  const { kept, stray, jumps } = rising(anchors, interval);
  const sorted = order.filter((index, at) => index !== at).length;
  const counts = { sorted, stray, jumps, missing: 0, equal: 0 };
  const times: number[] = [];
  let at = 0;
  for (const [index, { x, y, time }] of points.entries()) {
    if (kept[at + 1]?.index === index) at++;
    const from = kept[at];
    const isBetween = index > from.index && at + 1 < kept.length;
    const pace = isBetween ? pacesOf([from, kept[at + 1]])[0] : interval;
    const before = points[Math.max(index - 1, 0)];
    const isEqual = index > 0 && time !== undefined && time === before.time;
    // A row that only repeats the one before needs no time of its own.
    const isRepeat = isEqual && x === before.x && y === before.y;
    if (time === undefined) counts.missing++;
    else if (isEqual && !isRepeat) counts.equal++;
    if (isEqual) times.push(times[index - 1] + (isRepeat ? 0 : Math.min(pace, MAX_SPREAD * interval)));
    else times.push(from.time + (index - from.index) * pace);
  }
  const mends = Object.fromEntries(Object.entries(counts).filter(([, count]) => count));
  return { order, times: times.map((time) => time - times[0]), mends };
}
