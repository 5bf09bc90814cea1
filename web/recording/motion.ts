// Works out from the objects' motion what a file leaves open: headings, speeds, and the unit of its angles.
import type { Draft } from './draft.ts';
import { type Poses, slotOf, type Track } from './poses.ts';

/** These are the ways in which a bare number may be meant. Each gives radians from +x. */
const READINGS = {
  radians: (value: number): number => value,
  degrees: (value: number): number => (value * Math.PI) / 180,
  bearings: (value: number): number => ((90 - value) * Math.PI) / 180,
};
type Reading = keyof typeof READINGS;

/** Below this many m/s, an object's direction of motion is noise. */
export const CREEPING = 0.2;
/** An angle above this is not in radians. */
const MAX_RADIANS = 6.3;
/** Another reading wins if its mean misfit, as 1 - cos, is below the first, and the second times that of the usual one. */
const GOOD_FIT = 0.03;
const BETTER_FIT = 0.1;
/** A usual reading whose misfit is below this needs no rival, and one above the second is reported. */
const PERFECT_FIT = 0.005;
const BAD_FIT = 0.5;
/** About this many poses are compared with their motion. */
const FIT_SAMPLES = 20_000;

/** Gives the velocity at a pose, from the poses on either side. `times` has the frames' seconds. */
function velocityAt(poses: Poses, times: Float64Array, track: Track, index: number): { vx: number; vy: number } {
  const from = slotOf(track, Math.max(index - 1, 0));
  const to = slotOf(track, Math.min(index + 1, track.count - 1));
  const seconds = times[poses.frame.get(to)] - times[poses.frame.get(from)] || 1;
  return { vx: (poses.x.get(to) - poses.x.get(from)) / seconds, vy: (poses.y.get(to) - poses.y.get(from)) / seconds };
}

/** Gives the reading that the size of the numbers suggests, and how badly each fits the motion. */
function judgeReadings(
  { poses, tracks }: Draft,
  times: Float64Array,
): { usual: Reading; misfits: Map<Reading, number> } {
  const stride = Math.ceil(poses.count / FIT_SAMPLES);
  const pairs: { value: number; direction: number }[] = [];
  let usual: Reading = 'radians';
  let seen = 0;
  for (const track of tracks.values()) {
    for (let i = 0; i < track.count; i++) {
      const slot = slotOf(track, i);
      const value = poses.heading.get(slot);
      if (Math.abs(value) > MAX_RADIANS) usual = 'degrees';
      if (seen++ % stride || Number.isNaN(value)) continue;
      const { vx, vy } = velocityAt(poses, times, track, i);
      const sense = poses.speed.get(slot) < 0 ? -1 : 1;
      if (Math.hypot(vx, vy) > CREEPING) pairs.push({ value, direction: Math.atan2(sense * vy, sense * vx) });
    }
  }
  const misfitOf = (reading: Reading): number =>
    pairs.reduce((sum, { value, direction }) => sum + 1 - Math.cos(READINGS[reading](value) - direction), 0) /
    pairs.length;
  const readings: Reading[] = ['radians', 'degrees', 'bearings'];
  return { usual, misfits: new Map(readings.map((reading) => [reading, misfitOf(reading)])) };
}

/** Turns headings without a unit into radians from +x. They are taken as their size suggests, unless the motion denies it. */
export function convertBareHeadings(draft: Draft, times: Float64Array): void {
  const { poses, tracks, warnings } = draft;
  const { usual, misfits } = judgeReadings(draft, times);
  const usualMisfit = misfits.get(usual) ?? NaN;
  const bar = usualMisfit > PERFECT_FIT ? Math.min(GOOD_FIT, BETTER_FIT * usualMisfit) : 0;
  const reading = [...misfits].find(([, misfit]) => misfit < bar)?.[0] ?? usual;
  const messages = {
    radians: 'The headings have no unit. They are read as radians, which fits the motion.',
    degrees: 'The headings have no unit. They are read as degrees, which fits the motion.',
    bearings: 'The headings have no unit. They are read as degrees clockwise from north, which fits the motion.',
  };
  if (reading !== usual) warnings.add('recording-assumed', messages[reading]);
  else if (usualMisfit > BAD_FIT)
    warnings.add('recording-assumed', 'The headings have no unit, and do not fit the motion. Name their unit.');
  if (reading === 'radians') return;
  for (const track of tracks.values()) {
    for (let i = 0; i < track.count; i++) {
      const slot = slotOf(track, i);
      poses.heading.set(slot, READINGS[reading](poses.heading.get(slot)));
    }
  }
}

/**
 * Gives each pose of a track a heading and a speed. An object that stands keeps the heading that it last had, or takes the
 * one that it will first have.
 */
export function completeMotion(poses: Poses, times: Float64Array, track: Track): void {
  let held = NaN;
  let unknown = 0;
  for (let i = 0; i < track.count; i++) {
    const slot = slotOf(track, i);
    let heading = poses.heading.get(slot);
    const speed = poses.speed.get(slot);
    if (Number.isNaN(heading + speed)) {
      const { vx, vy } = velocityAt(poses, times, track, i);
      const pace = Math.sqrt(vx * vx + vy * vy);
      const sense = speed < 0 ? -1 : 1;
      if (Number.isNaN(heading)) heading = pace > CREEPING ? Math.atan2(sense * vy, sense * vx) : held;
      const isReversing = vx * Math.cos(heading) + vy * Math.sin(heading) < 0;
      poses.heading.set(slot, heading);
      if (Number.isNaN(speed)) poses.speed.set(slot, isReversing ? -pace : pace);
    }
    held = heading;
    if (Number.isNaN(heading)) unknown++;
  }
  const first = unknown < track.count ? poses.heading.get(slotOf(track, unknown)) : 0;
  for (let i = 0; i < unknown; i++) poses.heading.set(slotOf(track, i), first);
}
