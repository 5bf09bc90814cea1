import type { Point } from '../core/index.ts';

export type Severity = 'error' | 'warning' | 'info';

export type Rule = {
  /** This is ASAM's UID, or starts with `laneway:`. */
  id: string;
  severity: Severity;
  description: string;
};

/** This is one occurrence of a fault. */
export type Finding = {
  /** This is ASAM's UID, or starts with `laneway:`. */
  rule: string;
  severity: Severity;
  message: string;
  /** The faulty element starts on this line, counted from 1. */
  line: number;
  xpath: string;
  road?: string;
  position?: Point;
  /** This says whether `fix` knows the one right repair. */
  fixable: boolean;
};

/** The rules of quality report only what lies beyond these. The manual's page on checking gives the defaults. */
export type Tolerances = {
  /** Linked lanes may lie this many metres apart in plan. */
  gap: number;
  /** They may differ by this many metres in height. */
  step: number;
  /** Their headings may differ by this many radians. */
  kink: number;
  /** Their widths may differ by this many metres. */
  widthChange: number;
  /** Lanes of two roads may overlap by this many metres outside a junction. */
  overlap: number;
  /** A driving lane that is not opening or closing is at least this many metres wide. */
  minWidth: number;
  /** A driving lane is at most this many metres wide. */
  maxWidth: number;
  /** A speed limit is at least this many m/s. */
  minSpeed: number;
  /** A speed limit is at most this many m/s. */
  maxSpeed: number;
  /** A road rises or falls by at most this many metres in one. */
  maxSlope: number;
  /** A road is banked by at most this many radians. */
  maxBanking: number;
  /** A driving lane's bends have a radius of at least this many metres. */
  minRadius: number;
  /** A reference line may jump, and its s and length may be off, by this many metres. */
  geometryGap: number;
  /** A reference line may turn at once by this many radians. */
  geometryKink: number;
};

export type CheckOptions = {
  /** This is a set of rules, or a list of their ids. The default is `all`. */
  rules?: 'asam' | 'quality' | 'all' | readonly string[];
  /** These replace the severities of rules, by their ids. `off` leaves a rule out. */
  severities?: Readonly<Record<string, Severity | 'off'>>;
  tolerances?: Partial<Tolerances>;
  signal?: AbortSignal;
};

export interface Checking {
  /**
   * Checks the file as it is written, and gives the findings in its order. Other tasks run between groups of rules. If one of
   * them edits the document, the check starts again, so its result is always that of the present text.
   */
  check(options?: CheckOptions): Promise<Finding[]>;
}
