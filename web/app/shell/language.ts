// The app speaks the language that the user chose last, or else the browser's.
import { CHINESE } from './chinese.ts';

/** The shell's phrases. Only a phrase that has a translation passes the type check. */
export type Phrase = keyof typeof CHINESE;
/** Gives an English phrase in the user's language, with each {} replaced by the next value. */
export type Translate<Known extends string> = (phrase: Known, ...values: (string | number)[]) => string;
/** A text in both languages, for where no dictionary is at hand. */
export type Label = { en: string; zh: string };

const STORAGE_KEY = 'laneway-language';
const listeners: (() => void)[] = [];
/** These are the texts and labels of index.html, each with its English. */
const written: [node: Node, english: Phrase][] = [];

export const isChinese = (): boolean => document.documentElement.lang.startsWith('zh');

/** Makes the `t` of a dictionary. The shell has one, and each tool brings its own. */
export function translator<Known extends string>(chinese: Record<Known, string>): Translate<Known> {
  return (phrase, ...values) => (isChinese() ? chinese[phrase] : phrase).replaceAll('{}', () => String(values.shift()));
}

export const t: Translate<Phrase> = translator(CHINESE);

export const translate = ({ en, zh }: Label): string => (isChinese() ? zh : en);

export function counted(count: number, noun: 'road' | 'junction' | 'dead end'): string {
  return t(count === 1 ? `{} ${noun}` : `{} ${noun}s`, count.toLocaleString('en'));
}

export function isPhrase(text: string): text is Phrase {
  return Object.prototype.hasOwnProperty.call(CHINESE, text);
}

/** The listener is called when the app starts, and after each change of language. */
export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

function apply(language: string): void {
  document.documentElement.lang = /^zh\b/i.test(language) ? 'zh-Hans' : 'en';
  for (const [node, english] of written) node.nodeValue = t(english);
  for (const listener of listeners) listener();
}

/** Gives the stored choice, after storing `change` if there is one. A private window may refuse, and then forgets the choice. */
function stored(change?: string): string | null {
  try {
    if (change) localStorage.setItem(STORAGE_KEY, change);
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

export function setUpLanguage(select: HTMLSelectElement): void {
  for (const element of document.body.querySelectorAll('*')) {
    for (const node of [
      ...element.childNodes,
      element.getAttributeNode('title'),
      element.getAttributeNode('aria-label'),
    ]) {
      const text = node?.nodeValue?.trim() ?? '';
      if (node && isPhrase(text)) written.push([node, text]);
    }
  }
  select.addEventListener('change', (): void => {
    stored(select.value);
    apply(select.value);
  });
  apply(stored() ?? navigator.language);
  select.value = document.documentElement.lang;
}
