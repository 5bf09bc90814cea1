// A baseline holds the findings that are known and accepted. It names them by ids, since lines and positions shift.
import { dirname, relative, resolve, sep } from 'node:path';
import type { Finding, MapDocument } from '../../document/index.ts';
import { readWith } from '../input.ts';
import { type Entry, keyOf } from './matching.ts';
import { fieldsOf, readVersioned, wrongValue } from './settings.ts';

const VERSION = 1;
/** The first of these that an element has tells it from its siblings. */
const NAMING_ATTRIBUTES = ['id', 's', 'sOffset', 'from'];
const LINE_NUMBER = /\b(lines?) \d+/gi;

/** These are the entries of each file, by its path from the baseline's folder. */
export type Baseline = { path: string; files: Map<string, Entry[]> };

const nameIn = (baseline: string, file: string): string =>
  relative(dirname(resolve(baseline)), resolve(file)).replaceAll(sep, '/');

/** Gives an entry for each finding, in their order. */
export function entriesOf(document: MapDocument, findings: readonly Finding[]): Entry[] {
  const stepOf = (xpath: string): string => {
    const { name = '', attributes = {} } = document.element(xpath) ?? {};
    const naming = NAMING_ATTRIBUTES.find((attribute) => Object.hasOwn(attributes, attribute));
    if (!naming) return name;
    const value = attributes[naming];
    // Another tool may write the same number in another way.
    return `${name}[@${naming}='${naming === 'id' || Number.isNaN(Number(value)) ? value : Number(value)}']`;
  };
  const paths = new Map<string, string>([['', '']]);
  const pathOf = (xpath: string): string => {
    const path = paths.get(xpath) ?? `${pathOf(xpath.slice(0, xpath.lastIndexOf('/')))}/${stepOf(xpath)}`;
    paths.set(xpath, path);
    return path;
  };
  return findings.map(({ rule, xpath, message }) => ({
    rule,
    element: pathOf(xpath),
    message: message.replaceAll(LINE_NUMBER, '$1 …'),
  }));
}

function entriesIn(file: string, list: unknown): Entry[] {
  if (!Array.isArray(list)) throw wrongValue(`The findings of "${file}"`, 'a list', list);
  return list.map((value: unknown, index) => {
    const name = `Finding ${index + 1} of "${file}"`;
    const { rule, element, message } = fieldsOf(name, value);
    if (typeof rule === 'string' && typeof element === 'string' && typeof message === 'string')
      return { rule, element, message };
    throw wrongValue(name, 'an object with the strings rule, element and message', value);
  });
}

export function readBaseline(path: string): Promise<Baseline> {
  return readWith(path, (bytes) => {
    const files = fieldsOf('"files"', readVersioned(bytes, 'The baseline', VERSION, ['files']).files);
    return { path, files: new Map(Object.entries(files).map(([file, list]) => [file, entriesIn(file, list)])) };
  });
}

/** Gives the text of a baseline at this path. It is sorted, so that it changes only where the findings do. */
export function baselineText(path: string, files: readonly { file: string; entries: Entry[] }[]): string {
  const inOrder = <Item>(items: readonly Item[], key: (item: Item) => string): Item[] =>
    items
      .map((item) => ({ item, text: key(item) }))
      .toSorted((a, b) => Number(a.text > b.text) - Number(a.text < b.text))
      .map(({ item }) => item);
  const named = files.map(({ file, entries }) => [nameIn(path, file), inOrder(entries, keyOf)] as const);
  return `${JSON.stringify({ version: VERSION, files: Object.fromEntries(inOrder(named, ([name]) => name)) }, null, 2)}\n`;
}

/** A baseline of one file serves for one file of any name, such as the map's next delivery. */
export function entriesFor({ path, files }: Baseline, file: string, isOnlyFile: boolean): Entry[] | undefined {
  return isOnlyFile && files.size === 1 ? [...files.values()][0] : files.get(nameIn(path, file));
}
