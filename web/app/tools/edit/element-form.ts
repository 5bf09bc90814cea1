// Shows any element with its ancestors and children, and edits its attributes.
import type { DocumentElement, MapDocument } from 'laneway/document';
import { create, withAttributes } from '../../shell/dom.ts';
import { row, textButton } from '../../shell/kit/fields.ts';
import type { Bench } from './bench.ts';
import { t } from './chinese.ts';
import { parentOf } from './selection.ts';

/** The list of children grows by this many at a time. */
const PAGE = 60;
/** The first of these that an element has tells it from its siblings. */
const NAMING_ATTRIBUTES = ['id', 's', 'sOffset'];

function labelOf({ name, attributes }: DocumentElement): string {
  const key = NAMING_ATTRIBUTES.find((each) => each in attributes);
  if (!key) return name;
  const value = attributes[key];
  return key === 'id' ? `${name} ${value}` : `${name} ${key}=${Number(Number(value).toFixed(2))}`;
}

function textInput(label: string, value: string = ''): HTMLInputElement {
  const input = Object.assign(create('input'), { type: 'text', value, spellcheck: false });
  return withAttributes(input, { 'aria-label': label, autocapitalize: 'off' });
}

/** Makes a row whose button Enter presses too. */
function addingRow(inputs: HTMLInputElement[], text: string, add: () => void): HTMLElement {
  for (const input of inputs) input.placeholder = input.getAttribute('aria-label') ?? '';
  const form = Object.assign(
    create(
      'form',
      ...inputs,
      textButton(text, (): void => {}),
    ),
    { className: 'row' },
  );
  form.addEventListener('submit', (event): void => {
    event.preventDefault();
    add();
  });
  return form;
}

export class ElementForm {
  readonly element: HTMLElement = create('div');
  readonly #bench: Bench;
  readonly #inputs: Map<string, HTMLInputElement> = new Map();
  /** While this stays the same, only the values are renewed, so that the focus and a click under way are not lost. */
  #shape: string = '';

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  #link(element: DocumentElement): HTMLElement {
    return textButton(labelOf(element), (): void => this.#bench.focus(element.xpath));
  }

  #attributeRow(xpath: string, name: string): HTMLElement {
    const { edit } = this.#bench;
    const input = textInput(name);
    input.addEventListener('change', (): void => {
      const { value } = input;
      edit(t('{} is set.', name), (document): void => document.setAttribute(xpath, name, value));
    });
    this.#inputs.set(name, input);
    const remove = (): void =>
      edit(t('{} is removed.', name), (document): void => document.removeAttribute(xpath, name));
    const button = withAttributes(textButton('×', remove, ''), { 'aria-label': t('Remove {}', name) });
    return Object.assign(row(create('span', name), input, button), { className: 'row attribute' });
  }

  #childList(children: DocumentElement[]): HTMLElement {
    const list = Object.assign(row(), { className: 'row elements' });
    const extend = (from: number): void => {
      more.remove();
      list.append(...children.slice(from, from + PAGE).map((child) => this.#link(child)));
      if (children.length > from + PAGE) list.append(more);
    };
    const more = textButton(t('Show more'), (): void => extend(list.children.length - 1));
    extend(0);
    return list;
  }

  #addingRows({ xpath }: DocumentElement): HTMLElement[] {
    const { edit } = this.#bench;
    const [name, value, xml] = [t('Name'), t('Value'), t('XML of a new child')].map((label) => textInput(label));
    const addAttribute = (): void =>
      edit(t('{} is set.', name.value), (document): void =>
        document.setAttribute(xpath, name.value.trim(), value.value),
      );
    const addElement = (): void => {
      const text = xml.value.trim();
      // A bare name stands for an empty element.
      edit(t('It is added.'), (document): void => document.addElement(xpath, /^\w+$/.test(text) ? `<${text}/>` : text));
    };
    return [addingRow([name, value], t('Add attribute'), addAttribute), addingRow([xml], t('Add element'), addElement)];
  }

  #build(element: DocumentElement, ancestors: DocumentElement[], children: DocumentElement[]): void {
    const { edit, focus } = this.#bench;
    const { xpath, attributes } = element;
    const remove = textButton(t('Remove element'), (): void =>
      edit(t('{} is removed.', labelOf(element)), (document): void => {
        // Otherwise the next sibling would come into focus, since it inherits the path.
        focus(parentOf(xpath));
        document.removeElement(xpath);
      }),
    );
    remove.disabled = !ancestors.length;
    this.#inputs.clear();
    const [addAttribute, addElement] = this.#addingRows(element);
    this.element.replaceChildren(
      Object.assign(row(...ancestors.map((each) => this.#link(each))), { className: 'row elements path' }),
      Object.assign(row(create('h3', labelOf(element)), remove), { className: 'row setting' }),
      ...Object.keys(attributes).map((name) => this.#attributeRow(xpath, name)),
      addAttribute,
      this.#childList(children),
      addElement,
    );
  }

  show(document: MapDocument, xpath: string): void {
    const element = document.element(xpath);
    if (!element) return;
    const ancestors: DocumentElement[] = [];
    for (let path = parentOf(element.xpath); path; path = parentOf(path))
      ancestors.unshift(document.element(path) ?? element);
    const children = document.children(xpath);
    const labels = [...ancestors, element, ...children].map(labelOf);
    const shape = JSON.stringify([element.xpath, Object.keys(element.attributes), labels]);
    if (shape !== this.#shape) this.#build(element, ancestors, children);
    this.#shape = shape;
    // The picture of one edit may arrive while the user types the next.
    for (const [name, input] of this.#inputs)
      if (input.defaultValue !== element.attributes[name]) input.value = input.defaultValue = element.attributes[name];
  }
}
