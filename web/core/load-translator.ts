import { invalidArgument } from './arguments.ts';

/** Gives one of Laneway's English messages in another language, with its values as they are, or undefined if it is not known. */
export type Translator = (message: string) => string | undefined;

/**
 * Fetches the translations of errors, diagnostics and warnings for a language tag, such as `zh-CN`. There are some for
 * Simplified Chinese. For any other language nothing is fetched, and the translator knows no message.
 */
export async function loadTranslator(language: string): Promise<Translator> {
  if (typeof language !== 'string') throw invalidArgument('language', 'a string', language);
  return /^zh\b/i.test(language) ? (await import('./messages/chinese.ts')).toChinese : (): undefined => undefined;
}
