// Prints a report, and writes it as text, JSON or JUnit XML. docs/running.md gives the formats.
import { extname } from 'node:path';
import { writeXml, type XmlElement } from '../../xml/write.ts';
import type { Flags } from '../command.ts';
import { type Destinations, destinationsOf } from '../destinations.ts';
import { writeWhole } from '../output.ts';
import { inert, linesOf, printVerbatim } from '../terminal.ts';
import { packageVersion } from '../version.ts';
import { poseFormatOf } from './pose-files.ts';
import { hasCollided, hasFailed, type Report, type Run, summaryOf } from './results.ts';
import { eventLines, nameOf, textLines, verdictOf } from './table.ts';

const FORMATS = ['text', 'json', 'junit'] as const;
type Format = (typeof FORMATS)[number];
const BY_EXTENSION: Record<string, Format | undefined> = { '.txt': 'text', '.json': 'json', '.xml': 'junit' };
const JSON_VERSION = 1;

/** If every variation was skipped, nothing has been shown to work. */
const allPassed = ({ runs, isShard = false }: Report): boolean =>
  !runs.some(hasFailed) && (isShard || runs.some(({ passed }) => passed));
const joined = (lines: string[]): string => lines.map((line) => `${inert(line)}\n`).join('');

function jsonOf(report: Report): object {
  const { passMark, details, linkNotes, runs } = report;
  return {
    version: JSON_VERSION,
    laneway: packageVersion(),
    passed: allPassed(report),
    passMark,
    summary: summaryOf(report),
    ...details,
    linkNotes,
    runs: runs.map(({ key, passed, ...rest }) => ({ ...key, passed, ...rest })),
  };
}

const element = (
  name: string,
  attributes: XmlElement['attributes'],
  content: XmlElement['content'] = [],
): XmlElement => ({
  name,
  attributes,
  content,
});

function failureOf(run: Run, report: Report): XmlElement {
  const message = inert(verdictOf(run, report));
  const { error, link, finish, hash } = run;
  const errorType = report.isScenario && (finish !== 'error' || !hash) ? 'scenario' : 'controller';
  const failureType = report.isScenario && hasCollided(run) ? 'collision' : 'score';
  return element(
    error ? 'error' : 'failure',
    { type: error ? errorType : failureType, message },
    joined([message, ...eventLines(run), ...(link ? [link] : []), ...report.linkNotes]),
  );
}

function testCaseOf(run: Run, report: Report): XmlElement {
  const { passed, skipped, score, completion, hash, output, wallTime, parameters = {} } = run;
  const facts = [
    ...(skipped ? [] : [`${score === null ? '' : `score ${score}, completion ${completion}, `}state ${hash}`]),
    ...Object.entries(parameters).map(([name, value]) => `${name}=${value}`),
    ...(passed ? eventLines(run) : []),
  ];
  // Servers take the dots of a class's name for the bounds of packages.
  const classname = `laneway.${inert(report.subject).replaceAll('.', '_')}`;
  return element('testcase', { name: inert(nameOf(run)), classname, time: wallTime.toFixed(3) }, [
    ...(skipped ? [element('skipped', { message: inert(skipped) })] : []),
    ...(hasFailed(run) ? [failureOf(run, report)] : []),
    element('system-out', {}, joined([...facts, ...outputLines(output)])),
  ]);
}

function junitOf(report: Report): string {
  const { subject, driver, passMark, runs } = report;
  const { passed, errors, skipped } = summaryOf(report);
  const totals = {
    tests: runs.length,
    failures: runs.length - passed - errors - skipped,
    errors,
    time: runs.reduce((sum, { wallTime }) => sum + wallTime, 0).toFixed(3),
  };
  const properties = Object.entries({ laneway: packageVersion(), passMark: passMark ?? 'none' }).map(([name, value]) =>
    element('property', { name, value }),
  );
  const suite = element('testsuite', { name: inert(`${driver} on ${subject}`), ...totals, skipped }, [
    element('properties', {}, properties),
    ...runs.map((run) => testCaseOf(run, report)),
  ]);
  return writeXml(element('testsuites', { name: 'laneway run', ...totals }, [suite]));
}

function textIn(format: Format, report: Report): string {
  if (format === 'junit') return junitOf(report);
  return joined(linesOf(format === 'json' ? jsonOf(report) : textLines(report)));
}

/** Splits what a controller has printed. */
export const outputLines = (output: string): string[] => (output ? output.replace(/\r?\n$/, '').split(/\r?\n/) : []);

export const reportsWanted = (flags: Flags): Destinations<Format> =>
  destinationsOf(
    flags.keeping('output', (path) => !poseFormatOf(path)),
    FORMATS,
    (path) => BY_EXTENSION[extname(path)],
    flags.all('output').filter(poseFormatOf),
  );

/**
 * Delivers the report that `produce` makes, and gives the exit status. A file that cannot be written, or is one of the
 * `inputs`, is refused before the runs begin.
 */
export async function deliver(
  { printed, files }: Destinations<Format>,
  inputs: (string | undefined)[],
  produce: () => Promise<Report>,
): Promise<number> {
  const writeFrom = (index: number): Promise<Report> => {
    if (index === files.length) return produce();
    return writeWhole(files[index].path, { inputs }, async (write) => {
      const report = await writeFrom(index + 1);
      write(Buffer.from(textIn(files[index].format, report)));
      return report;
    });
  };
  const report = await writeFrom(0);
  return printVerbatim(textIn(printed, report), allPassed(report) ? 0 : 1);
}
