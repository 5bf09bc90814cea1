import { type Diagnostic, LanewayError } from '../core/index.ts';
import type { Command, Flags } from './command.ts';
import { MAP_FLAGS, readMap } from './input.ts';
import { print, reasonOf } from './terminal.ts';

const SEVERITIES = ['error', 'warning', 'info'] as const;

/** A file that cannot be read has that as its one error. */
async function diagnosticsOf(file: string, flags: Flags): Promise<Diagnostic[]> {
  try {
    const map = await readMap(file, flags);
    map.dispose();
    return map.diagnostics.toSorted((a, b) => a.line - b.line);
  } catch (error) {
    if (!(error instanceof LanewayError)) throw error;
    return [{ severity: 'error', code: error.code, message: reasonOf(error), line: error.line ?? 1, count: 1 }];
  }
}

function lineOf(file: string, { line, severity, message, count, code }: Diagnostic): string {
  return `${file}:${line}: ${severity}: ${message}${count > 1 ? ` (${count} times)` : ''} [${code}]`;
}

export const check: Command = {
  summary: 'List what is wrong with maps, as file:line: severity: message [code]',
  operands: ['FILE...'],
  flags: { 'fail-on': 'SEVERITY: exit with 1 from this one up: error (default), warning, info or never', ...MAP_FLAGS },
  async run(flags): Promise<number> {
    const threshold = flags.choice('fail-on', [...SEVERITIES, 'never']) ?? 'error';
    const failing: readonly string[] = SEVERITIES.slice(0, SEVERITIES.findIndex((name) => name === threshold) + 1);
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
