// Runs the rules on a document.
import { arrayOf, invalidArgument, jobOptions, oneOf, optionalAtLeast, optionsOf } from '../core/arguments.ts';
import { LanewayError } from '../core/errors.ts';
import { collect } from '../core/instance.ts';
import { hasOwn, throwIfAborted } from '../core/portable.ts';
import { pacer } from '../core/tasks.ts';
import * as c from './boundary.generated.ts';
import type { Checking, CheckOptions, Finding, Rule } from './check-types.ts';
import { createInstance, type Holder, textOf } from './module.ts';

const rulesIn = (wasm: c.Wasm): c.Rule[] => collect((index) => c.getRule(wasm, { index }));
let rules: Rule[] | undefined;

/** Gives every rule, with its usual severity. */
export function listRules(): Rule[] {
  rules ??= rulesIn(createInstance()).map(({ id, severity, description }) => ({ id, severity, description }));
  return rules.map((rule) => ({ ...rule }));
}

function chosenRules(wasm: c.Wasm, { rules: given, severities }: CheckOptions): string[] {
  const all = rulesIn(wasm);
  const set = Array.isArray(given) ? undefined : oneOf('rules', given ?? 'all', ['asam', 'quality', 'all']);
  const ids = set
    ? all.filter(({ isAsam }) => set === 'all' || isAsam === (set === 'asam')).map(({ id }) => id)
    : arrayOf('rules', given as string[]).map((id) => textOf('Each of rules', id));
  for (const [id, severity] of Object.entries(optionsOf(severities, 'severities'))) {
    if (!all.some((rule) => rule.id === id)) throw new LanewayError('unknown-rule', `There is no rule "${id}".`);
    oneOf('Each of severities', severity, ['error', 'warning', 'info', 'off']);
  }
  return ids.filter((id) => severities?.[id] !== 'off');
}

/** Gives C's options, or undefined if no rule is chosen, which C would take for all. */
export function checkOptionsOf(wasm: c.Wasm, options: CheckOptions): c.CheckOptions | undefined {
  const { tolerances } = c.checkDefaults(wasm);
  for (const [name, value] of Object.entries(optionsOf(options.tolerances, 'tolerances'))) {
    if (!hasOwn(tolerances, name))
      throw invalidArgument('A tolerance', `one of ${Object.keys(tolerances).join(', ')}`, name);
    const key = name as keyof c.Tolerances;
    tolerances[key] = optionalAtLeast(`tolerances.${name}`, value, 0, tolerances[key]);
  }
  const chosen = chosenRules(wasm, options);
  return chosen.length ? { rules: chosen, tolerances } : undefined;
}

export function findingOf(found: c.Finding, { severities }: CheckOptions): Finding {
  const { rule, message, line, path, road, position, isFixable } = found;
  const own = severities?.[rule];
  return {
    rule,
    severity: own && own !== 'off' ? own : found.severity,
    message,
    line,
    xpath: path,
    ...(road && { road }),
    ...(!Number.isNaN(position.x) && { position }),
    fixable: isFixable,
  };
}

/** Gives undefined if the document has changed meanwhile. */
async function checkOnce(hold: Holder, options: CheckOptions): Promise<Finding[] | undefined> {
  const { wasm, document } = hold();
  const settings = checkOptionsOf(wasm, options);
  if (!settings) return [];
  const { revision } = c.documentHistory(wasm, { document });
  const check = c.checkCreate(wasm, { document, options: settings });
  const pause = pacer();
  try {
    while (c.checkStep(wasm, { check })) {
      await pause();
      throwIfAborted(options.signal);
      if (c.documentHistory(wasm, hold()).revision !== revision) return undefined;
    }
    return collect((index) => c.getFinding(wasm, { check, index })).map((found) => findingOf(found, options));
  } finally {
    c.checkFree(wasm, { check });
  }
}

export function checking(hold: Holder): Checking {
  return {
    async check(options = {}): Promise<Finding[]> {
      const { signal } = jobOptions(options);
      for (;;) {
        throwIfAborted(signal);
        const findings = await checkOnce(hold, optionsOf(options));
        if (findings) return findings;
      }
    },
  };
}
