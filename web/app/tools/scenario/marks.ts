// Turns the storyboard's transitions into marks on the timeline.
import type { StoryboardElement, Transition } from 'laneway/scenario';
import type { TimelineMark } from '../../shell/timeline/source.ts';
import { type Phrase, t } from './chinese.ts';

const WORDS: Record<Transition['kind'], Phrase> = {
  start: '{} starts',
  end: '{} ends',
  stop: '{} is stopped',
  skip: '{} is skipped',
};
/** A mark names at most this many of the transitions at its time. */
const MAX_NAMED = 3;

/** Gives one mark for each time. Events are named before acts, since they say more. */
export function marksOf(transitions: readonly Transition[], storyboard: readonly StoryboardElement[]): TimelineMark[] {
  const byTime = new Map<number, Transition[]>();
  for (const transition of transitions) {
    const together = byTime.get(transition.time) ?? [];
    byTime.set(transition.time, together);
    together.push(transition);
  }
  const rank = ({ element }: Transition): number => Number(storyboard[element].type !== 'event');
  return Array.from(byTime, ([time, together]) => ({
    time,
    isMinor: true,
    get label(): string {
      const named = together.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_NAMED);
      return named.map(({ kind, element }) => t(WORDS[kind], storyboard[element].name)).join(' · ');
    },
  }));
}
