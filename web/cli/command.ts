// What a command is, and reading its words.
import { parseArgs } from 'node:util';

export type Command = {
  summary: string;
  /** The words after the command. The last may end in three dots, for one or more. */
  operands: string[];
  /** With this flag, it needs none of them. */
  withoutOperands?: string;
  /** By name: what it does, after a name for its value if it takes one, as in "METRES: how far". */
  flags: Record<string, string>;
  notes?: string[];
  /** Gives the exit status. */
  run(flags: Flags): Promise<number>;
};

export class UsageError extends Error {
  readonly code: string = 'usage';
}

const COMMON = { json: 'print the result as JSON', help: 'print this' };
const SHORT: Record<string, string | undefined> = { output: 'o', help: 'h' };
const VALUE = /^([A-Z][A-Z\d,[\]=/]*): /;
/** Hides the minus of a negative number, which would pass for a flag. No argument can hold this character. */
const MINUS = '\0';

export function numbersIn(name: string, text: string, least: number, most: number = least): number[] {
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  if (numbers.length >= least && numbers.length <= most && numbers.every(Number.isFinite)) return numbers;
  const count = least === most ? least : `${least} or ${most}`;
  throw new UsageError(
    `${name} must be ${most === 1 ? 'a number' : `${count} numbers with commas between`}, not "${text}".`,
  );
}

export class Flags {
  readonly operands: string[];
  readonly #values: Map<string, string[]>;

  constructor(operands: string[], values: Map<string, string[]>) {
    this.operands = operands;
    this.#values = values;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  /** Gives every value of a flag that may be repeated. */
  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  /** Gives a copy in which a repeated flag has only the values that pass the test. */
  keeping(name: string, test: (value: string) => boolean): Flags {
    return new Flags(this.operands, new Map(this.#values).set(name, this.all(name).filter(test)));
  }

  text(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : numbersIn(`--${name}`, text, 1)[0];
  }

  choice<Name extends string>(name: string, names: readonly Name[]): Name | undefined {
    const text = this.text(name);
    if (text === undefined || names.includes(text as Name)) return text as Name | undefined;
    throw new UsageError(`--${name} must be one of ${names.join(', ')}, not "${text}".`);
  }
}

export function parseFlags({ operands: wanted, withoutOperands = 'help', flags }: Command, words: string[]): Flags {
  const options = Object.fromEntries(
    Object.entries({ ...flags, ...COMMON }).map(([name, text]) => [
      name,
      {
        type: VALUE.test(text) ? ('string' as const) : ('boolean' as const),
        ...(SHORT[name] && { short: SHORT[name] }),
      },
    ]),
  );
  const args = words.map((word) => word.replace(/^-(?=\.?\d)/, MINUS));
  const operands: string[] = [];
  const values = new Map<string, string[]>();
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') operands.push(token.value.replace(MINUS, '-'));
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name)) throw new UsageError(`There is no option ${rawName}.`);
    if (options[name].type === 'boolean' && value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    if (options[name].type === 'string' && (!value || (!inlineValue && value.startsWith('--'))))
      throw new UsageError(`${rawName} needs a value.`);
    values.set(name, [...(values.get(name) ?? []), value?.replace(MINUS, '-') ?? '']);
  }
  if (values.has('help') || values.has(withoutOperands)) return new Flags(operands, values);
  if (operands.length < wanted.length)
    throw new UsageError(`${wanted[operands.length].replace('...', '')} is missing.`);
  if (operands.length > wanted.length && !wanted.at(-1)?.endsWith('...'))
    throw new UsageError(`"${operands[wanted.length]}" is one word too many.`);
  return new Flags(operands, values);
}

export function helpFor(name: string, { summary, operands, flags, notes = [] }: Command): string[] {
  const rows = Object.entries({ ...flags, ...COMMON }).map(([flag, text]) => {
    const usage = `${SHORT[flag] ? `-${SHORT[flag]}, ` : ''}--${flag} ${VALUE.exec(text)?.[1] ?? ''}`;
    return `  ${usage.padEnd(25)}${text.replace(VALUE, '')}`;
  });
  return [`Usage: laneway ${name} ${operands.join(' ')} [options]`, '', `${summary}.`, ...notes, '', ...rows];
}
