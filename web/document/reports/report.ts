// Writes the findings of a check for other tools and for people. Each writer is fetched when it is first used.
import { arrayOf, oneOf, optionsOf } from '../../core/arguments.ts';
import { listRules } from '../check.ts';
import { textOf } from '../module.ts';
import type { CheckedFile, ReportFormat, ReportOptions } from './types.ts';

/** Gives the text of one report on the files, to be saved as UTF-8. */
export async function reportOf(
  files: readonly CheckedFile[],
  format: ReportFormat,
  options?: ReportOptions,
): Promise<string> {
  for (const each of arrayOf('files', files)) {
    textOf('file', each?.file);
    arrayOf('findings', each.findings);
  }
  oneOf('format', format, ['xqar', 'sarif', 'html']);
  const { rules: given, version } = optionsOf(options);
  const rules = arrayOf('rules', given ?? listRules());
  if (format === 'xqar') return (await import('./xqar.ts')).xqarOf(files, rules, version);
  if (format === 'sarif') return (await import('./sarif.ts')).sarifOf(files, rules, version);
  const { htmlOf, illustrated } = await import('./html.ts');
  return htmlOf(files.map(illustrated), rules, version);
}
