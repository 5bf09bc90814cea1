// Puts a sketch's problems into the lines of a card.
import type { SketchProblem } from 'laneway/terrain';
import { messageOf } from '../../shell/errors.ts';
import { t } from './chinese.ts';

/** This many problems are listed, and the rest are only counted. */
export const MAX_PROBLEMS = 3;
/** These say that a junction or a bridge is not as it was drawn. */
export const NETWORK_PROBLEMS: ReadonlySet<string> = new Set<SketchProblem['code']>([
  'sharp-angle',
  'cramped',
  'one-way',
  'no-ramp',
  'cut-off',
]);

export function listed(problems: { message: string }[]): string[] {
  const more = problems.length > MAX_PROBLEMS ? [t('And {} more.', problems.length - MAX_PROBLEMS)] : [];
  return [...problems.slice(0, MAX_PROBLEMS).map(({ message }) => messageOf(message)), ...more];
}
