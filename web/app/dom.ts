// Text from a map reaches the page only through these, and so only ever as text.
import { type Phrase, t } from './language.ts';

export function find<Type extends HTMLElement>(selector: string, type: new () => Type): Type {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export function counted(count: number, noun: 'road' | 'junction' | 'dead end' | 'point'): string {
  return t(count === 1 ? `{} ${noun}` : `{} ${noun}s`, count.toLocaleString('en'));
}

export function distance(metres: number): string {
  return metres < 1000 ? `${metres.toFixed(0)} m` : `${(metres / 1000).toFixed(2)} km`;
}

/** A row without a value is left out. */
export type Rows = Partial<Record<Phrase, Node | string | number | false | null>>;

/** The children of a <dl>. */
export function definitions(rows: Rows): HTMLElement[] {
  return Object.entries(rows).flatMap(([name, value]) =>
    value || value === 0
      ? [create('dt', t(name as Phrase)), create('dd', value instanceof Node ? value : String(value))]
      : [],
  );
}

export function tickBox(checked: boolean): HTMLInputElement {
  return Object.assign(create('input'), { type: 'checkbox', checked });
}

export function checkbox(text: Phrase, checked: boolean): [HTMLLabelElement, HTMLInputElement] {
  const input = tickBox(checked);
  return [create('label', input, t(text)), input];
}

export function swatch(color: string, text: string): HTMLElement {
  const sample = Object.assign(create('i'), { className: 'swatch' });
  sample.style.background = color;
  return create('span', sample, text);
}

const REVOKE_MS = 60_000;

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout((): void => URL.revokeObjectURL(href), REVOKE_MS);
}
