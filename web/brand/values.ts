// Checks the values of a brand, and lists them by their paths, such as `materials.driving`.
import { Color } from 'three';
import { invalidArgument, oneOf, optionsOf } from '../core/arguments.ts';
import { hasOwn } from '../core/portable.ts';
import { usualLook } from './usual.ts';

export type Value = string | number | null;
export type Values = Map<string, Value>;

const SHAPE: Record<string, unknown> = usualLook('light');

/** The numbers that are not listed are opacities. A label's plate has no room for larger type. */
const RANGES: Partial<Record<string, [least: number, most: number]>> = {
  'widths.markScale': [0.25, 4],
  'widths.markPixels': [0, 8],
  'widths.routeMetres': [0, 10],
  'widths.routePixels': [0, 40],
  'widths.outlinePixels': [0.5, 8],
  'widths.signalGlowScale': [1, 12],
  'font.labelWeight': [1, 1000],
  'font.labelPixels': [8, 18],
};
/** For these, null is a value. For the others it stands for one that is left out. */
const NULLABLE = ['ego', 'scenery.lampLens'];

const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/;
const RGB = /^rgb\( ?(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3}) ?\)$/;
/** A family is a name in quotes, or words that CSS reads without them. Nothing else can get into a style sheet. */
const FAMILY = /^("[^"\\\p{Cc}]+"|'[^'\\\p{Cc}]+'|-?[\p{L}_][\p{L}\d_-]*( +-?[\p{L}_][\p{L}\d_-]*)*)$/u;
const MAX_FONT_LENGTH = 1000;

/** Gives six or eight hexadecimal digits, or undefined if the text is no colour. */
function digitsOf(text: string): string | undefined {
  const hex = HEX.exec(text)?.[1];
  if (hex) return hex.length > 4 ? hex : hex.replaceAll(/./g, '$&$&');
  const bytes = RGB.exec(text)?.slice(1).map(Number);
  if (bytes?.every((byte) => byte < 256)) return bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
  return hasOwn(Color.NAMES, text) ? new Color(text).getHexString() : undefined;
}

function checkedColor(name: string, value: unknown, mayBeTranslucent: boolean): string {
  const digits = typeof value === 'string' ? digitsOf(value.trim().toLowerCase()) : undefined;
  if (!digits) throw invalidArgument(name, 'a colour, as #rrggbb, rgb(r, g, b) or a CSS name', value);
  if (['', 'ff'].includes(digits.slice(6))) return `#${digits.slice(0, 6)}`;
  if (!mayBeTranslucent) throw invalidArgument(name, 'an opaque colour', value);
  return `#${digits}`;
}

function checkedFamilies(name: string, value: unknown): string {
  const families = typeof value === 'string' && value.length <= MAX_FONT_LENGTH ? value.split(',') : [''];
  if (!families.every((family) => FAMILY.test(family.trim())))
    throw invalidArgument(name, 'a list of font families, as in CSS', value);
  return families.map((family) => family.trim()).join(', ');
}

function checkedValue(name: string, path: string, value: unknown, usual: unknown): Value {
  if (path === 'font.family') return checkedFamilies(name, value);
  if (typeof usual !== 'number') return checkedColor(name, value, path.startsWith('hud.'));
  const [least, most] = RANGES[path] ?? [0, 1];
  if (typeof value !== 'number' || !(value >= least && value <= most))
    throw invalidArgument(name, `from ${least} to ${most}`, value);
  return value;
}

/** `owner` goes before each key in an error. The `others` are keys that are allowed and passed over. */
export function valuesOf(owner: string, given: object | undefined, others: readonly string[] = []): Values {
  const values: Values = new Map();
  const read = (prefix: string, group: unknown, shape: object, passed: readonly string[]): void => {
    const groupName = `${owner}.${prefix}`.slice(0, -1);
    for (const [key, value] of Object.entries(optionsOf(group as Record<string, unknown>, groupName))) {
      oneOf(`A key of ${groupName}`, key, [...passed, ...Object.keys(shape)]);
      const [path, usual] = [prefix + key, Reflect.get(shape, key) as unknown];
      if (passed.includes(key) || value === undefined) continue;
      if (usual && typeof usual === 'object') read(`${path}.`, value, usual, []);
      else if (value !== null) values.set(path, checkedValue(`${owner}.${path}`, path, value, usual));
      else if (NULLABLE.includes(path)) values.set(path, null);
    }
  };
  read('', given, SHAPE, others);
  return values;
}
