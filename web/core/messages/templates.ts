// Translates a finished English message by finding the template that it was made from.

/**
 * Translations by their English template, which has a {} for each value. In a translation, {} takes the next value and {2}
 * the second, both as they are. {~} and {~2} take a value that is English itself, and translate it if it is known.
 */
export type Dictionary = Record<string, string>;

/** The English is kept as the pieces between its values. What is not a sentence is a phrase for use within one. */
type Template = { pieces: string[]; isSentence: boolean; translation: string };
type Match = [translation: string, values: string[]];

/** These bound the work, whatever a file's ids hold: it grows only with the length of the message. */
const MAX_NESTING = 4;
const MAX_SENTENCES = 32;
const MAX_TEMPLATE_SENTENCES = 6;

/** Gives the values that make the text of these pieces, if any do. Each piece is taken where it first fits. */
function valuesIn(text: string, pieces: string[]): string[] | undefined {
  if (pieces.length === 1) return text === pieces[0] ? [] : undefined;
  const last = pieces[pieces.length - 1];
  const end = text.length - last.length;
  let at = pieces[0].length;
  if (at > end || !text.startsWith(pieces[0]) || !text.endsWith(last)) return undefined;
  const values: string[] = [];
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, at);
    if (found < 0 || found + piece.length > end) return undefined;
    values.push(text.slice(at, found));
    at = found + piece.length;
  }
  return [...values, text.slice(at, end)];
}

/** Makes a function that gives a message's translation, or undefined if the dictionary has none. */
export function translatorOf(dictionary: Dictionary): (message: string) => string | undefined {
  const fixedLength = ({ pieces }: Template): number => pieces.join('').length;
  // Where several templates fit, the one that says most is meant.
  const templates = Object.entries(dictionary)
    .map(([english, translation]): Template => ({
      pieces: english.split('{}'),
      isSentence: /(\.|[.:] \{\})$/.test(english),
      translation,
    }))
    .sort((a, b) => fixedLength(b) - fixedLength(a));

  function filled(translation: string, values: string[], depth: number): string {
    let next = 0;
    return translation.replaceAll(/\{(~?)(\d?)\}/g, (_hole, isEnglish: string, place: string): string => {
      const value = values[place ? Number(place) - 1 : next++];
      return (isEnglish && translate(value.trim(), depth + 1)) || value;
    });
  }

  function match(text: string): Match | undefined {
    for (const { pieces, isSentence, translation } of templates) {
      // Otherwise a phrase such as "Road {}" would pass for the translation of an unknown sentence.
      if (!isSentence && text.endsWith('.')) continue;
      const values = valuesIn(text, pieces);
      if (values) return [translation, values];
    }
    return undefined;
  }

  /** A text may be several messages in a row, such as an error and a hint. Each takes as few sentences as it can. */
  function matchInTurn(text: string): Match[] | undefined {
    const sentences = text.split(/(?<=\.) (?=[A-Z])/, MAX_SENTENCES + 1);
    if (sentences.length > MAX_SENTENCES) return undefined;
    const matches: Match[] = [];
    let first = 0;
    for (let end = 1; end <= sentences.length && end - first <= MAX_TEMPLATE_SENTENCES; end++) {
      const found = match(sentences.slice(first, end).join(' '));
      if (!found) continue;
      matches.push(found);
      first = end;
    }
    return first === sentences.length ? matches : undefined;
  }

  function translate(text: string, depth: number): string | undefined {
    if (depth > MAX_NESTING) return undefined;
    const matches = matchInTurn(text);
    if (matches) return matches.map(([translation, values]) => filled(translation, values, depth)).join('');
    const whole = match(text);
    return whole && filled(...whole, depth);
  }

  return (message) => translate(message, 0);
}
