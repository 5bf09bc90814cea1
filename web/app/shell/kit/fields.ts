// Form controls for tools. Give them texts that are already translated.
import { create, withAttributes } from '../dom.ts';
import './card-parts.css';
import './fields.css';

export const row = (...children: Node[]): HTMLElement =>
  Object.assign(create('div', ...children), { className: 'row' });

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return Object.assign(create('label', create('span', label), control), { className: 'field' });
}

/** Takes each option's text by its value. */
export function selectOf(options: Record<string, string>, value?: string): HTMLSelectElement {
  return create(
    'select',
    ...Object.entries(options).map(([name, text]) => new Option(text, name, false, name === value)),
  );
}

export function numberInput(value: number | undefined, step: number | 'any' = 'any'): HTMLInputElement {
  return Object.assign(create('input'), { type: 'number', step: String(step), value: String(value ?? '') });
}

export function textButton(text: string, onClick: () => void, className: string = 'plain'): HTMLButtonElement {
  const button = Object.assign(create('button', text), { className });
  button.addEventListener('click', onClick);
  return button;
}

export function statusLine(): HTMLElement {
  return withAttributes(create('p'), { role: 'status' });
}

export function form(...children: Node[]): HTMLElement {
  return Object.assign(create('div', ...children), { className: 'form' });
}

/** Makes a row of buttons of which one is pressed at a time. The first starts pressed. */
export function choiceButtons<Name extends string>(
  texts: Record<Name, string>,
  onChoice: (name: Name) => void,
): HTMLElement {
  const buttons = (Object.keys(texts) as Name[]).map((name, index) => {
    const button = textButton(texts[name], (): void => {
      for (const other of buttons) other.setAttribute('aria-pressed', String(other === button));
      onChoice(name);
    });
    return withAttributes(button, { 'aria-pressed': String(!index) });
  });
  return Object.assign(row(...buttons), { className: 'row choices' });
}

export function fileButton(text: string, onFile: (file: File) => void, accept: string = ''): HTMLButtonElement {
  const input = Object.assign(create('input'), { type: 'file', accept });
  input.addEventListener('change', (): void => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = ''; // This lets the same file be chosen again.
  });
  return textButton(text, (): void => input.click());
}
