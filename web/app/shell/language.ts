// The app speaks the language that the user chose last, or else the browser's.
import { loadTranslator, type Translator } from 'laneway';
import type { CHINESE } from './chinese.ts';

/** The shell's phrases. Only a phrase that has a translation passes the type check. */
export type Phrase = keyof typeof CHINESE;
/** Gives an English phrase in the user's language, with each {} replaced by the next value. */
export type Translate<Known extends string> = (phrase: Known, ...values: (string | number)[]) => string;
/** A text in both languages, for where no dictionary is at hand. */
export type Label = { en: string; zh: string };

const STORAGE_KEY = 'laneway-language';
const listeners: (() => void)[] = [];
/** These are the texts and labels of index.html, each with its English. */
const written: [node: Node, english: string][] = [];
/** The shell's dictionary is fetched only for a user who needs it. */
const chinese: Record<string, string> = {};
let engineTranslator: Translator | undefined;

export const isChinese = (): boolean => document.documentElement.lang.startsWith('zh');

/** Makes the `t` of a dictionary. The shell has one, and each tool brings its own. */
export function translator<Known extends string>(words: Record<Known, string>): Translate<Known> {
  return (phrase, ...values) => (isChinese() ? words[phrase] : phrase).replaceAll('{}', () => String(values.shift()));
}

export const t: Translate<Phrase> = translator(chinese);

export const translate = ({ en, zh }: Label): string => (isChinese() ? zh : en);

/** Gives a message of the engine in the user's language, or undefined if that is English or has no translation. */
export const translateMessage: Translator = (message) => engineTranslator?.(message);

export function counted(count: number, noun: 'road' | 'junction' | 'dead end'): string {
  return t(count === 1 ? `{} ${noun}` : `{} ${noun}s`, count.toLocaleString('en'));
}

/** Says whether the dictionary has this text. It has none until the language has been Chinese. */
export function isPhrase(text: string): text is Phrase {
  return Object.prototype.hasOwnProperty.call(chinese, text);
}

/** The listener is called when the app starts, and after each change of language. */
export function onLanguage(listener: () => void): void {
  listeners.push(listener);
}

async function apply(language: string): Promise<void> {
  const [dictionary, messages] = await Promise.all([
    /^zh\b/i.test(language) && import('./chinese.ts'),
    loadTranslator(language),
  ]).catch((): [] => []);
  if (dictionary) Object.assign(chinese, dictionary.CHINESE);
  engineTranslator = messages;
  document.documentElement.lang = dictionary ? 'zh-Hans' : 'en';
  for (const [node, english] of written) if (isPhrase(english)) node.nodeValue = t(english);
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

/** Resolves once the app speaks its first language. If the dictionary cannot be fetched, that is English. */
export async function setUpLanguage(select: HTMLSelectElement): Promise<void> {
  for (const element of document.body.querySelectorAll('*')) {
    for (const node of [
      ...element.childNodes,
      element.getAttributeNode('title'),
      element.getAttributeNode('aria-label'),
    ]) {
      const text = node?.nodeValue?.trim() ?? '';
      if (node && text) written.push([node, text]);
    }
  }
  select.addEventListener('change', (): void => {
    stored(select.value);
    void apply(select.value);
  });
  await apply(stored() ?? navigator.language);
  select.value = document.documentElement.lang;
}
