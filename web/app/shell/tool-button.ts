// Puts a tool's button in the toolbar.
import { create, find, isTyping, withAttributes } from './dom.ts';
import { onLanguage, translate } from './language.ts';
import type { Registration } from './tool.ts';

/** Gives the button, or undefined for a tool that has none. */
export function addToolButton({ name, label, button }: Registration): HTMLButtonElement | undefined {
  if (!button) return undefined;
  const { id = name, icon, key, group, needsResult = false } = button;
  const element = Object.assign(withAttributes(create('button'), { id, 'aria-pressed': 'false' }), {
    innerHTML: `<svg viewBox="0 0 24 24">${icon}</svg>`,
    hidden: needsResult,
  });
  find(group === 'output' ? 'nav [aria-controls=layers]' : 'nav hr', HTMLElement).before(element);
  onLanguage((): void => void withAttributes(element, { title: translate(label), 'aria-label': translate(label) }));
  if (key) {
    element.setAttribute('aria-keyshortcuts', key);
    addEventListener('keydown', (event): void => {
      if (event.key !== key || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event))
        return;
      event.preventDefault(); // The tool may focus a field, which must not get the letter.
      element.click();
    });
  }
  return element;
}
