// Form controls for the tools that are fetched on demand. Their texts are already translated.
import { create } from './dom.ts';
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

export function tickBox(checked: boolean): HTMLInputElement {
  return Object.assign(create('input'), { type: 'checkbox', checked });
}

export function textButton(text: string, onClick: () => void, className: string = 'plain'): HTMLButtonElement {
  const button = Object.assign(create('button', text), { className });
  button.addEventListener('click', onClick);
  return button;
}

export function statusLine(): HTMLElement {
  return Object.assign(create('p'), { role: 'status' });
}

export function form(...children: Node[]): HTMLElement {
  return Object.assign(create('div', ...children), { className: 'form' });
}
