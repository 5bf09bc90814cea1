// The small parts that the timeline is made of.
import { create, withAttributes } from '../dom.ts';

/** These are SVG paths in a square of 24 units, which are drawn as strokes. */
export const ICONS = {
  play: 'M8.5 6l10 6-10 6z',
  pause: 'M8 6h1.5v12H8zM14.5 6H16v12h-1.5z',
  back: 'M14.5 7l-5 5 5 5',
  forth: 'M9.5 7l5 5-5 5',
  previous: 'M17 7l-5 5 5 5M7.5 7v10',
  next: 'M7 7l5 5-5 5M16.5 7v10',
  loop: 'M5 12v-1a4 4 0 0 1 4-4h10M16 4l3 3-3 3M19 12v1a4 4 0 0 1-4 4H5M8 20l-3-3 3-3',
  save: 'M12 5v10M8 11l4 4 4-4M6 19h12',
};

export const part = (className: string, ...children: (Node | string)[]): HTMLElement =>
  Object.assign(create('div', ...children), { className });

/** Gives a picture of one path, which screen readers pass over. */
export function pathPicture(viewBox: string, shape: string = ''): { picture: SVGElement; path: SVGElement } {
  const make = (tag: string): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const picture = withAttributes(make('svg'), { viewBox, 'aria-hidden': 'true' });
  return { picture, path: picture.appendChild(withAttributes(make('path'), { d: shape })) };
}

export function setIcon(button: HTMLElement, icon: keyof typeof ICONS, label: string): void {
  if (button.title === label) return;
  button.replaceChildren(pathPicture('0 0 24 24', ICONS[icon]).picture);
  withAttributes(button, { title: label, 'aria-label': label });
}

export function iconButton(icon: keyof typeof ICONS, label: string, onClick: () => void): HTMLButtonElement {
  const button = Object.assign(create('button'), { className: `icon ${icon}` });
  setIcon(button, icon, label);
  button.addEventListener('click', onClick);
  return button;
}

/** Leaves a text alone that has not changed, so that it can be selected, and is not read out again. */
export function showText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
