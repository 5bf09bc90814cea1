// Lets a clock count on past midnight, where its file starts again from zero.

/** `midnights` counts the days that were added to the last time. */
export type Clock = { values: number[]; midnights: number };

const DAY = 86_400;
/** Two times that lie within this many seconds of each other are taken to follow on. */
const CLOSE = 600;

/**
 * A time of day that falls by over 12 hours has passed midnight. Any other number may have fallen for another reason, so
 * it must fall by almost a whole day, as seconds of the day do, or a date that is not moved on. NaN stays NaN.
 */
export function pastMidnight(times: number[], isTimeOfDay: boolean): Clock {
  let midnights = 0;
  let last = NaN;
  let lastButOne = NaN;
  const values = times.map((given) => {
    if (Number.isNaN(given)) return given;
    const time = given + midnights * DAY;
    const followsOn = (days: number, before: number): boolean => Math.abs(time + days * DAY - before) < CLOSE;
    if (followsOn(1, last) || (isTimeOfDay && given < DAY / 2 && time < last - DAY / 2 && time > last - DAY))
      midnights++;
    // A late row from before midnight, or a single faulty time, must not add a day for good.
    else if (midnights && (followsOn(-1, last) || followsOn(-1, lastButOne))) midnights--;
    lastButOne = last;
    last = given + midnights * DAY;
    return last;
  });
  return { values, midnights };
}
