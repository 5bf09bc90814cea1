import type { Finding } from '../document/index.ts';
import { byRule, counted, countsIn } from '../document/reports/grouping.ts';
import type { Command } from './command.ts';
import { openForEditing, outputOf, saveDocument } from './editing.ts';
import { isStandardOutput } from './output.ts';
import { complain, print } from './terminal.ts';

export const fix: Command = {
  summary: 'Make the repairs that have one right answer, and touch nothing else',
  operands: ['FILE'],
  flags: {
    output: 'OUT: the file to write, which may be FILE itself; .xodrz is gzipped',
    rules: 'LIST: repair only for these rules, as check takes them; all by default',
    config: 'FILE: JSON that chooses rules, severities and tolerances',
  },
  async run(flags): Promise<number> {
    const [input] = flags.operands;
    const output = outputOf(flags);
    const { configurationOf } = await import('./checking/configuration.ts');
    const { loaded } = await import('./checking/examine.ts');
    const { options } = await configurationOf(flags);
    const document = await openForEditing(input);
    const { fixed, refused } = document.fix(options);
    const { obstacle } = await loaded(input, flags, document);
    const left = [...(obstacle ? [obstacle] : []), ...(await document.check(options))];
    await saveDocument(document, output, [flags.text('config')]);
    const summary = `Wrote ${output}: fixed ${counted(fixed.length, 'finding')}. Left: ${countsIn(left)}.`;
    if (isStandardOutput(output)) {
      complain(summary);
      return 0;
    }
    if (flags.has('json')) return print({ output, fixed, refused, left });
    const lineOf = (verb: string, { line, message, rule }: Finding): string =>
      `${input}:${line}: ${verb}: ${message} [${rule}]`;
    return print([
      ...fixed.map((finding) => lineOf('fixed', finding)),
      ...refused.map((finding) => lineOf('not fixed, as its repair would not help or would add a finding', finding)),
      summary,
      ...byRule(left, [])
        .toSorted((a, b) => b.findings.length - a.findings.length)
        .map(({ rule, findings }) => `${String(findings.length).padStart(7)}  ${rule.id}`),
    ]);
  },
};
