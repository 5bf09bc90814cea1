// Words what was left out of a track, or mended in it.
import { type Phrase, t } from './chinese.ts';
import { USUAL_INTERVAL } from './timing.ts';
import type { Notes } from './track.ts';

/** Each note has a phrase for a count of one, and one for more. */
const COUNTED: Record<Exclude<keyof Notes, 'untimed' | 'frozen'>, [Phrase, Phrase]> = {
  skipped: ['{} row without a fix was skipped.', '{} rows without a fix were skipped.'],
  midnights: ['The clock passes midnight, and counts on.', 'The clock passes midnight {} times, and counts on.'],
  sorted: ['{} points were put in order of time.', '{} points were put in order of time.'],
  missing: [
    '{} point has no time, and was timed by its neighbours.',
    '{} points have no time, and were timed by their neighbours.',
  ],
  stray: [
    '{} time is out of order, and was estimated from its neighbours.',
    '{} times are out of order, and were estimated from their neighbours.',
  ],
  equal: [
    '{} point repeats the time before it, and was moved later.',
    '{} points repeat the time before them, and were spread out.',
  ],
  jumps: [
    'The clock jumps once. The replay runs on without a gap.',
    'The clock jumps {} times. The replay runs on without gaps.',
  ],
};

export function warningsOf(notes: Notes): string[] {
  const warnings = Object.entries(COUNTED).flatMap(([name, [one, many]]) => {
    const count = notes[name as keyof Notes];
    return typeof count === 'number' && count > 0 ? t(count === 1 ? one : many, count.toLocaleString('en')) : [];
  });
  if (notes.untimed)
    warnings.push(t('The trace has no usable times, so its points replay {} s apart.', USUAL_INTERVAL));
  if (notes.frozen) warnings.push(t('All points have the same time, so they replay {} s apart.', USUAL_INTERVAL));
  return warnings;
}
