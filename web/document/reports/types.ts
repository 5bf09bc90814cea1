import type { RoadMap } from '../../core/index.ts';
import type { Finding, Rule } from '../check-types.ts';

/** These are the result format of ASAM's Quality Checker framework, SARIF 2.1.0, and one page that needs no other file. */
export type ReportFormat = 'xqar' | 'sarif' | 'html';

/** This is the result of checking one file. */
export type CheckedFile = {
  /** This is its name or path. */
  file: string;
  findings: readonly Finding[];
  /** With the loaded map, the HTML report has a picture of each place. */
  map?: RoadMap | null;
  /** This is true if the file could not be opened, so that no rule ran. Its findings say why. */
  refused?: boolean;
  /** A baseline accepted this many more findings, and holds this many that no longer occur. */
  baseline?: { accepted: number; gone: number };
};

export type ReportOptions = {
  /** These rules ran, with these severities. The default is all of `listRules`. */
  rules?: readonly Rule[];
  /** The report names this version of Laneway. */
  version?: string;
};
