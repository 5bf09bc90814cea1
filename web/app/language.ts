// The app's language: the one chosen last, or else the browser's.
import { CHINESE } from './chinese.ts';

/** Only what has a translation can be shown. */
export type Phrase = keyof typeof CHINESE;

const STORAGE_KEY = 'laneway-language';
const listeners: (() => void)[] = [];
/** The page's own text and labels, each with its English. */
const written: [node: Node, english: Phrase][] = [];

export const isChinese = (): boolean => document.documentElement.lang.startsWith('zh');

/** Gives `t` for a dictionary. A tool that is fetched on demand brings its own. */
export function translator<Known extends string>(
  chinese: Record<Known, string>,
): (phrase: Known, ...values: (string | number)[]) => string {
  return (phrase, ...values) => (isChinese() ? chinese[phrase] : phrase).replaceAll('{}', () => String(values.shift()));
}

export const t: (phrase: Phrase, ...values: (string | number)[]) => string = translator(CHINESE);

export function isPhrase(text: string): text is Phrase {
  return Object.hasOwn(CHINESE, text);
}

export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

function apply(language: string): void {
  document.documentElement.lang = /^zh\b/i.test(language) ? 'zh-Hans' : 'en';
  for (const [node, english] of written) node.nodeValue = t(english);
  for (const listener of listeners) listener();
}

/** A private window may refuse storage, which only costs the memory of the choice. */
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
