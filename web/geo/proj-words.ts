// Splits a PROJ string into its parameters, and reads their values.
import { Unusable } from './system.ts';

/** A flag's value is empty. */
export type Words = Map<string, string>;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const SEXAGESIMAL = /^([+-]?)([\d.]+)(?:[d°](?:([\d.]+)(?:'(?:([\d.]+)"?)?)?)?)?([nsew]?)$/i;

/** PROJ lets the first of two equal parameters win. */
export function splitWords(text: string, warnings: string[]): Words {
  const words: Words = new Map();
  const repeated = new Set<string>();
  const tidy = text.replaceAll(/\s+/g, ' ').replaceAll(/ ?([=,]) ?/g, '$1');
  for (const word of tidy.trim().split(' ')) {
    const [, name, value = ''] = /^\+?(\w+)(?:=(.*))?$/.exec(word) ?? [];
    if (!name || (!word.startsWith('+') && !value))
      throw new Unusable(`"${text.slice(0, 80)}" is not a PROJ string, an EPSG code or WKT.`);
    if (!words.has(name)) words.set(name, value);
    else if (words.get(name) !== value) repeated.add(name);
  }
  for (const name of repeated) warnings.push(`+${name} is given twice. The first is used, as in PROJ.`);
  return words;
}

export function spelled(words: Words, name: string): string {
  return words.get(name) ? `+${name}=${words.get(name)}` : `+${name}`;
}

/** Unlike `Number`, this gives NaN for an empty text and for other bases. */
export function decimal(text: string): number {
  return DECIMAL.test(text) ? Number(text) : NaN;
}

/** An angle may also be written as 9d30'15"W, or in radians as 0.5r. */
function degrees(text: string): number {
  if (DECIMAL.test(text)) return Number(text);
  if (/r$/i.test(text)) return (decimal(text.slice(0, -1)) * 180) / Math.PI;
  const [, sign, whole, minutes = 0, seconds = 0, side] = SEXAGESIMAL.exec(text) ?? [];
  if (sign === '-' && side) return NaN;
  return (
    (sign === '-' || /^[sw]$/i.test(side) ? -1 : 1) * (Number(whole) + Number(minutes) / 60 + Number(seconds) / 3600)
  );
}

export function numberIn(words: Words, name: string): number | undefined {
  const text = words.get(name);
  if (text === undefined) return undefined;
  const value = /^(lat_|lon|alpha|gamma|pm)/.test(name) ? degrees(text) : decimal(text);
  if (!Number.isFinite(value)) throw new Unusable(`+${name}=${text} is not a usable number.`);
  return value;
}

/** Looks a parameter's value up in a table, in any letter case. */
export function entryFor<Entry>(words: Words, name: string, table: Record<string, Entry>): Entry | undefined {
  const value = words.get(name)?.toLowerCase();
  if (value === undefined) return undefined;
  const entry = Object.entries(table).find(([key]) => key.toLowerCase() === value);
  if (!entry) throw new Unusable(`${spelled(words, name)} is not supported.`);
  return entry[1];
}
