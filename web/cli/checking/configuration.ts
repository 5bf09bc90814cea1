// Chooses the rules of a check, their severities and the tolerances, from the flags and a configuration file.
import { checkDefaults } from '../../document/boundary.generated.ts';
import { type CheckOptions, listRules, type Rule, type Severity, type Tolerances } from '../../document/index.ts';
import { createInstance } from '../../document/module.ts';
import { SEVERITIES } from '../../document/reports/grouping.ts';
import type { Flags } from '../command.ts';
import { readWith } from '../input.ts';
import { fieldsOf, mistake, readVersioned, wrongValue } from './settings.ts';

const VERSION = 1;
const SETS = new Map([
  ['all', '*'],
  ['asam', 'asam.net:*'],
  ['quality', 'laneway:*'],
]);

/** The rules have the severities that were chosen for them. */
export type Configuration = { rules: Rule[]; options: CheckOptions };
type Choices = { ids?: Set<string>; severities?: Map<string, Severity | 'off'>; tolerances?: Partial<Tolerances> };

/** Gives the ids that a set, an id or a pattern with stars stands for. There must be one at least. */
function idsMatching(pattern: string): string[] {
  const parts = (SETS.get(pattern) ?? pattern).split(/\*+/).map((part) => part.replaceAll(/\W/g, '\\$&'));
  const expression = new RegExp(`^${parts.join('.*')}$`);
  const all = listRules().map(({ id }) => id);
  const ids = all.filter((id) => expression.test(id));
  if (ids.length) return ids;
  const similar = pattern ? all.find((id) => id.includes(pattern)) : undefined;
  const advice = similar ? `Did you mean "${similar}"?` : 'Name asam, quality, all, or rules that --list-rules prints.';
  throw mistake(`No rule matches "${pattern}". ${advice}`);
}

/** Each pattern adds its rules or, after a "!", takes them away. A list that starts by taking away starts from all. */
function idsChosenBy(patterns: string[]): Set<string> {
  const ids = new Set(patterns[0]?.startsWith('!') ? idsMatching('all') : []);
  for (const pattern of patterns) {
    if (pattern.startsWith('!')) for (const id of idsMatching(pattern.slice(1))) ids.delete(id);
    else for (const id of idsMatching(pattern)) ids.add(id);
  }
  return ids;
}

function idsIn(value: unknown): Set<string> {
  const patterns: unknown[] = [value].flat();
  if (!patterns.every((pattern) => typeof pattern === 'string'))
    throw wrongValue('"rules"', 'a string or a list of strings', value);
  return idsChosenBy(patterns);
}

function severitiesIn(value: unknown): Choices['severities'] {
  const entries = Object.entries(fieldsOf('"severities"', value)).flatMap(([pattern, given]) => {
    const severity = [...SEVERITIES, 'off' as const].find((name) => name === given);
    if (!severity) throw wrongValue(`The severity of "${pattern}"`, 'error, warning, info or off', given);
    return idsMatching(pattern).map((id) => [id, severity] as const);
  });
  return new Map(entries);
}

function tolerancesIn(value: unknown): Partial<Tolerances> {
  const defaults = checkDefaults(createInstance()).tolerances;
  const given = fieldsOf('"tolerances"', value, Object.keys(defaults));
  for (const [name, size] of Object.entries(given))
    if (typeof size !== 'number' || size < 0)
      throw wrongValue(`The tolerance "${name}"`, 'a number of at least 0', size);
  const all = { ...defaults, ...given };
  for (const [least, most] of [
    ['minWidth', 'maxWidth'],
    ['minSpeed', 'maxSpeed'],
  ] as const)
    if (all[least] > all[most])
      throw mistake(`"${least}" is ${all[least]}, which is above the ${all[most]} of "${most}".`);
  return given;
}

function readChoices(bytes: Uint8Array): Choices {
  const fields = readVersioned(bytes, 'The configuration', VERSION, ['rules', 'severities', 'tolerances']);
  const { rules = 'all', severities = {}, tolerances = {} } = fields;
  return { ids: idsIn(rules), severities: severitiesIn(severities), tolerances: tolerancesIn(tolerances) };
}

/** `--rules` replaces the file's `rules`, and leaves the rest of it in force. */
export async function configurationOf(flags: Flags): Promise<Configuration> {
  const path = flags.text('config');
  const { ids: ofFile, severities, tolerances = {} }: Choices = path ? await readWith(path, readChoices) : {};
  const patterns = flags.all('rules').flatMap((list) => list.split(',').map((pattern) => pattern.trim()));
  const ids = patterns.length ? idsChosenBy(patterns) : ofFile;
  const rules = listRules().flatMap((rule) => {
    const severity = severities?.get(rule.id) ?? rule.severity;
    return severity === 'off' || ids?.has(rule.id) === false ? [] : [{ ...rule, severity }];
  });
  if (!rules.length) throw mistake('No rule is left to check.');
  const options = { rules: rules.map(({ id }) => id), severities: Object.fromEntries(severities ?? []), tolerances };
  return { rules, options };
}
