import type { CheckOptions, Finding } from './check-types.ts';

/** This names the findings of one rule on one element, or with a message, one of them. A `Finding` will do. */
export type FixTarget = { rule: string; xpath: string; message?: string };

export type FixOptions = Omit<CheckOptions, 'signal'> & {
  /** Only these are repaired. One that names no finding is passed over. */
  only?: readonly FixTarget[];
};

/** The findings are as they were found, with the lines and paths of the text before any repair. */
export type FixResult = {
  fixed: Finding[];
  /** These have a repair, but it would have added a finding, or did not help. */
  refused: Finding[];
};

export interface Fixing {
  /**
   * Makes the repairs that have one right answer, as one step to undo. They add no finding of any rule, chosen or not, and a
   * second call changes nothing.
   */
  fix(options?: FixOptions): FixResult;
}
