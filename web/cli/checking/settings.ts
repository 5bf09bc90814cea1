// Reads the JSON files that steer a check, and names the mistakes in them.
import { LanewayError, messageOf } from '../../core/errors.ts';
import { textOf } from '../../text/text-file.ts';

export type Fields = Record<string, unknown>;

export const mistake = (message: string): LanewayError => new LanewayError('invalid-argument', message);

export function wrongValue(name: string, expected: string, value: unknown): LanewayError {
  const shown = value === undefined ? 'but is missing' : `not ${JSON.stringify(value).slice(0, 60)}`;
  return mistake(`${name} must be ${expected}, ${shown}.`);
}

/** With `known`, it refuses any other field, since that is most likely a misspelling. */
export function fieldsOf(name: string, value: unknown, known?: string[]): Fields {
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw wrongValue(name, 'an object', value);
  const other = known && Object.keys(value).find((key) => !known.includes(key));
  if (other !== undefined) throw mistake(`${name} has no field "${other}". Its fields are ${known?.join(', ')}.`);
  return value as Fields;
}

function parsed(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw mistake(`${name} is not JSON: ${messageOf(error)}.`);
  }
}

/** The version comes first, since a newer file may well have fields that this one lacks. */
export function readVersioned(bytes: Uint8Array, name: string, version: number, known: string[]): Fields {
  const fields = fieldsOf(name, parsed(textOf(bytes), name));
  if (typeof fields.version === 'number' && fields.version > version)
    throw mistake(`${name} has version ${fields.version}, and this Laneway reads only ${version}. Update Laneway.`);
  if (fields.version !== version) throw wrongValue('"version"', String(version), fields.version);
  return fieldsOf(name, fields, ['version', ...known]);
}
