import { type Diagnostic, LanewayError } from '../core/index.ts';
import type { Command, Flags } from './command.ts';
import { diagnosticOf, diagnosticsIn, MAP_FLAGS, readMap } from './input.ts';
import { print } from './terminal.ts';

const SEVERITIES = ['error', 'warning', 'info'] as const;

/** Any of these makes it run rules, in place of listing the loader's diagnostics. */
const RULE_FLAGS = {
  rules: 'LIST: asam, quality, all, or ids with * for any text; a ! in front takes rules away',
  config: 'FILE: JSON that chooses rules, severities and tolerances',
  baseline: 'FILE: accept the findings that this holds',
  'write-baseline': 'FILE: write all findings as a baseline',
  output: 'OUT: write a report, as .txt, .json, .xqar, .sarif or .html; may be repeated',
  format: 'NAME: text, json, xqar, sarif or html; of OUT, or else of what is printed',
  'list-rules': 'print the chosen rules, and check nothing',
};

async function diagnosticsOf(file: string, flags: Flags): Promise<Diagnostic[]> {
  try {
    const map = await readMap(file, flags);
    map.dispose();
    return diagnosticsIn(map);
  } catch (error) {
    if (!(error instanceof LanewayError)) throw error;
    return [diagnosticOf(error)];
  }
}

function lineOf(file: string, { line, severity, message, count, code }: Diagnostic): string {
  return `${file}:${line}: ${severity}: ${message}${count > 1 ? ` (${count} times)` : ''} [${code}]`;
}

export const check: Command = {
  summary: 'List what is wrong with maps, as file:line: severity: message [code]',
  operands: ['FILE...'],
  withoutOperands: 'list-rules',
  notes: [
    'By itself it lists what loading repaired. With --rules or an option below that, it checks the file as written.',
  ],
  flags: {
    'fail-on': 'SEVERITY: exit with 1 from this one up: error (default), warning, info or never',
    ...MAP_FLAGS,
    ...RULE_FLAGS,
  },
  async run(flags): Promise<number> {
    const threshold = flags.choice('fail-on', [...SEVERITIES, 'never']) ?? 'error';
    const failing: readonly string[] = SEVERITIES.slice(0, SEVERITIES.findIndex((name) => name === threshold) + 1);
    if (Object.keys(RULE_FLAGS).some((name) => flags.has(name)))
      return (await import('./checking/run.ts')).checkWithRules(flags, failing);
    const files: { file: string; diagnostics: Diagnostic[] }[] = [];
    for (const file of flags.operands) {
      const diagnostics = await diagnosticsOf(file, flags);
      files.push({ file, diagnostics });
      if (!flags.has('json')) print(diagnostics.map((found) => lineOf(file, found)));
    }
    const all = files.flatMap(({ diagnostics }) => diagnostics);
    const passed = !all.some(({ severity }) => failing.includes(severity));
    const counts = SEVERITIES.map((name) => `${name} ${all.filter(({ severity }) => severity === name).length}`);
    const summary = `Checked ${files.length} ${files.length === 1 ? 'file' : 'files'}: ${counts.join(', ')}.`;
    return print(flags.has('json') ? { passed, files } : [summary], passed ? 0 : 1);
  },
};
