// Decides where the result of a check goes, and words it.
import { extname } from 'node:path';
import type { Diagnostic } from '../../core/index.ts';
import { type Finding, reportOf, type Rule } from '../../document/index.ts';
import { counted, countsIn } from '../../document/reports/grouping.ts';
import { htmlOf, type IllustratedFile } from '../../document/reports/html.ts';
import type { Flags } from '../command.ts';
import { type Destinations, destinationsOf } from '../destinations.ts';
import { inert, linesOf } from '../terminal.ts';
import { packageVersion } from '../version.ts';

const FORMATS = ['text', 'json', 'xqar', 'sarif', 'html'] as const;
export type Format = (typeof FORMATS)[number];
const BY_EXTENSION: Record<string, Format | undefined> = {
  '.txt': 'text',
  '.json': 'json',
  '.xqar': 'xqar',
  '.sarif': 'sarif',
  '.html': 'html',
  '.htm': 'html',
};

export type FileResult = IllustratedFile & { diagnostics: Diagnostic[] };
export type Result = { passed: boolean; files: FileResult[]; rules: Rule[] };
export type Outputs = Destinations<Format>;

const formatOf = (path: string): Format | undefined =>
  path.endsWith('.sarif.json') ? 'sarif' : BY_EXTENSION[extname(path)];

export const outputsOf = (flags: Flags): Outputs =>
  destinationsOf(flags, FORMATS, formatOf, flags.all('write-baseline'));

function findingLine(file: string, { line, severity, message, rule }: Finding): string {
  return `${file}:${line}: ${severity}: ${message} [${rule}]`;
}

function baselineTotals(files: FileResult[]): FileResult['baseline'] {
  const sum = (name: 'accepted' | 'gone'): number =>
    files.reduce((all, { baseline }) => all + (baseline?.[name] ?? 0), 0);
  return files.some(({ baseline }) => baseline) ? { accepted: sum('accepted'), gone: sum('gone') } : undefined;
}

function textLines({ files }: Result): string[] {
  const all = files.flatMap(({ findings }) => findings);
  const fixable = all.filter((finding) => finding.fixable).length;
  const baseline = baselineTotals(files);
  return [
    ...files.flatMap(({ file, findings }) => findings.map((finding) => findingLine(file, finding))),
    `Checked ${counted(files.length, 'file')}: ${countsIn(all)}.${fixable ? ` laneway fix can repair ${fixable}.` : ''}`,
    ...(baseline ? [`Baseline: ${baseline.accepted} accepted, ${baseline.gone} gone.`] : []),
  ];
}

function jsonOf({ passed, files }: Result): object {
  return {
    passed,
    baseline: baselineTotals(files),
    files: files.map(({ file, diagnostics, findings, baseline }) => ({ file, diagnostics, findings, baseline })),
  };
}

export async function textIn(format: Format, result: Result): Promise<string> {
  const { files, rules } = result;
  if (format === 'html') return htmlOf(files, rules, packageVersion());
  if (format === 'xqar' || format === 'sarif') return reportOf(files, format, { rules, version: packageVersion() });
  return linesOf(format === 'json' ? jsonOf(result) : textLines(result))
    .map((line) => `${inert(line)}\n`)
    .join('');
}
