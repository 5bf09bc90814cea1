// Finds and makes elements. A string that is given to these functions is only ever text, so a map's names cannot become markup.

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

/** Sets attributes, and gives the element back. Properties such as `role` and `ariaLabel` do nothing in older browsers. */
export function withAttributes<Target extends Element>(element: Target, attributes: Record<string, string>): Target {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Values by the English phrase that names them. A row without a value is left out. */
export type Rows<Phrase extends string> = Partial<Record<Phrase, Node | string | number | false | null>>;

/** Gives the children of a <dl>, with the names translated by `t`. */
export function definitions<Phrase extends string>(
  rows: Rows<NoInfer<Phrase>>,
  t: (name: Phrase) => string,
): HTMLElement[] {
  return Object.entries<Rows<Phrase>[Phrase]>(rows).flatMap(([name, value]) =>
    value || value === 0
      ? [create('dt', t(name as Phrase)), create('dd', value instanceof Node ? value : String(value))]
      : [],
  );
}

export function tickBox(checked: boolean): HTMLInputElement {
  return Object.assign(create('input'), { type: 'checkbox', checked });
}

export function checkbox(text: string, checked: boolean): { label: HTMLLabelElement; input: HTMLInputElement } {
  const input = tickBox(checked);
  return { label: create('label', input, text), input };
}

export function swatch(color: string, text: string): HTMLElement {
  const sample = Object.assign(create('i'), { className: 'swatch' });
  sample.style.background = color;
  return create('span', sample, text);
}

/** Whether a key goes to a field or an editor, and so is no command. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof HTMLElement && !!target.closest('input, select, textarea, [contenteditable]');
}
