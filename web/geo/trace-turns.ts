// Finds rows that take turns between several objects, by their places alone.

type Step = { x: number; y: number };
/** Gives the step from one fix to another, in metres. */
type Stepper = (from: number, to: number) => Step;

/** A stretch of at most this many fixes is judged at a time, and at most this many stretches of a file. */
const STRETCH = 1200;
const MAX_STRETCHES = 8;
/** A pattern must come round at least this often. */
const LEAST_ROUNDS = 4;
/** A period is judged by about this many of its fixes. */
const SAMPLES = 40;
/** Steps below this many metres may be noise. */
const NOISE = 2;
/** The fix one round later must be nearer than this share of the step to the next row. */
const NEARER = 0.25;
/** A step doubles back if it turns by more than about 110°. */
const BACKWARDS = -1 / 3;
/** This share of the fixes must keep to the pattern. */
const MOST = 0.7;

const lengthOf = ({ x, y }: Step): number => Math.hypot(x, y);

function hasPeriod(start: number, end: number, period: number, stepOf: Stepper): boolean {
  const room = end - period - start;
  const count = Math.min(room, SAMPLES);
  let fitting = 0;
  for (let sample = 0; sample < count; sample++) {
    const at = start + Math.floor((sample * room) / count);
    const leap = lengthOf(stepOf(at, at + 1));
    if (leap > NOISE && lengthOf(stepOf(at, at + period)) < NEARER * leap) fitting++;
  }
  return fitting >= MOST * count;
}

/** Laps of a circuit come round too. But they never double back, and their points stay where they are. */
function isSeveral(start: number, end: number, period: number, stepOf: Stepper): boolean {
  const lastRound = (Math.floor((end - start) / period) - 1) * period;
  let doublesBack = false;
  let drifts = false;
  for (let at = start; at < start + period; at++) {
    const [a, b] = [stepOf(at, at + 1), stepOf(at + 1, at + 2)];
    doublesBack ||= a.x * b.x + a.y * b.y < BACKWARDS * lengthOf(a) * lengthOf(b);
    const drift = lengthOf(stepOf(at, at + lastRound));
    // Noise does not add up from round to round, as motion does.
    drifts ||= drift > NOISE && drift > 2 * lengthOf(stepOf(at, at + period));
  }
  return doublesBack && drifts;
}

/** Gives the index of a fix at which the rows take turns between objects, or -1. */
export function turnTakingAt(count: number, stepOf: Stepper): number {
  const stride = Math.max(STRETCH, Math.ceil(count / MAX_STRETCHES));
  for (let start = 0; start < count; start += stride) {
    for (let period = 2; period * LEAST_ROUNDS <= Math.min(STRETCH, count - start); period++) {
      // Objects come and go, which changes the period, so only its first rounds are looked at.
      const end = Math.min(count, start + Math.min(STRETCH, period * SAMPLES));
      if (hasPeriod(start, end, period, stepOf)) {
        if (isSeveral(start, end, period, stepOf)) return start + 1;
        break;
      }
    }
  }
  return -1;
}
