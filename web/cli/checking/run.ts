// This is `laneway check` with rules.
import type { Finding } from '../../document/index.ts';
import { counted } from '../../document/reports/grouping.ts';
import { illustrated } from '../../document/reports/html.ts';
import type { Flags } from '../command.ts';
import { writeWhole } from '../output.ts';
import { complain, print, printVerbatim } from '../terminal.ts';
import { type Baseline, baselineText, entriesFor, readBaseline } from './baseline.ts';
import { type Configuration, configurationOf } from './configuration.ts';
import { examine, type Examined, REFUSAL_RULES } from './examine.ts';
import { compare, type Entry } from './matching.ts';
import { type FileResult, type Format, outputsOf, textIn } from './outputs.ts';

type Job = Configuration & { flags: Flags; baseline?: Baseline; hasPictures: boolean };
type Checked = FileResult & { entries: Entry[]; isWhole: boolean };

function printRules({ rules }: Configuration, flags: Flags): number {
  if (flags.has('json')) return print({ rules });
  return print(rules.flatMap(({ id, severity, description }) => [`${id} (${severity})`, `  ${description}`]));
}

/** Gives the entries that accept findings of this file, or undefined if there is no baseline. */
function knownEntries(file: string, { entries }: Examined, { flags, baseline }: Job): Entry[] | undefined {
  if (!baseline) return flags.has('write-baseline') ? entries : undefined;
  const known = entriesFor(baseline, file, flags.operands.length === 1);
  if (!known) complain(`${baseline.path} says nothing of ${file}, so it accepts none of its findings.`);
  return known ?? [];
}

async function checkFile(file: string, index: number, job: Job): Promise<Checked> {
  const examined = await examine(file, job.flags, job.options);
  const { diagnostics, entries, obstacle, refused, map } = examined;
  const known = knownEntries(file, examined, job);
  const { isAccepted, gone } = compare(entries, known ?? [], job.rules);
  const fresh = examined.findings.filter((_, i) => !isAccepted[i]);
  const findings: Finding[] = obstacle ? [obstacle, ...fresh] : fresh;
  // Where rules could not run, nobody knows whether their findings are gone.
  const baseline = known && { accepted: examined.findings.length - fresh.length, gone: obstacle ? 0 : gone };
  const result = illustrated({ file, findings, refused, baseline, map: job.hasPictures ? map : undefined }, index);
  map?.dispose();
  return { ...result, diagnostics, entries, isWhole: !obstacle };
}

function save(path: string, text: string, inputs: (string | undefined)[]): Promise<void> {
  return writeWhole(path, { inputs }, async (write) => write(Buffer.from(text)));
}

/** `failing` are the severities that make the exit status 1. */
export async function checkWithRules(flags: Flags, failing: readonly string[]): Promise<number> {
  const configuration = await configurationOf(flags);
  if (flags.has('list-rules')) return printRules(configuration, flags);
  const outputs = outputsOf(flags);
  const formats: Format[] = [outputs.printed, ...outputs.files.map(({ format }) => format)];
  const oldBaseline = flags.text('baseline');
  const newBaseline = flags.text('write-baseline');
  const baseline = oldBaseline ? await readBaseline(oldBaseline) : undefined;
  const job = { ...configuration, flags, baseline, hasPictures: formats.includes('html') };
  const files: Checked[] = [];
  for (const [index, file] of flags.operands.entries()) files.push(await checkFile(file, index, job));

  const findings = files.flatMap((file) => file.findings);
  const isUnlisted = (id: string): boolean =>
    !job.rules.some((rule) => rule.id === id) && findings.some(({ rule }) => rule === id);
  const rules = [...job.rules, ...REFUSAL_RULES.filter(({ id }) => isUnlisted(id))];
  const result = { passed: !findings.some(({ severity }) => failing.includes(severity)), files, rules };
  const inputs = [...flags.operands, flags.text('config'), flags.text('signs')];
  for (const { path, format } of outputs.files)
    await save(path, await textIn(format, result), [...inputs, oldBaseline]);

  const partial = newBaseline ? files.find(({ isWhole }) => !isWhole) : undefined;
  if (partial) complain(`${newBaseline} was not written, because ${partial.file} could not be checked in full.`);
  else if (newBaseline) await save(newBaseline, baselineText(newBaseline, files), inputs);
  printVerbatim(await textIn(outputs.printed, result));
  if (outputs.printed === 'text') {
    print(outputs.files.map(({ path }) => `Wrote ${path}`));
    const count = files.reduce((sum, { entries }) => sum + entries.length, 0);
    if (newBaseline && !partial) print([`Wrote ${newBaseline}: ${counted(count, 'finding')}`]);
  }
  return result.passed && !partial ? 0 : 1;
}
