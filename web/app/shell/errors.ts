// Words errors, and the engine's other messages, for the user.
import { create } from './dom.ts';
import { translateMessage } from './language.ts';

/** Gives the text to show for whatever was thrown, or for a warning's text. It is translated if the engine's dictionary has it. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return translateMessage(message) ?? message;
}

/** Gives the same as an element. A text with no Chinese punctuation was not translated, and is marked as English. */
export function messageElement(error: unknown): HTMLElement {
  const text = messageOf(error);
  return Object.assign(create('span', text), /[。：]/.test(text) ? {} : { lang: 'en' });
}
